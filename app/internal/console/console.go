// Package console lets one program be both a command and a window on Windows,
// where a program is linked as one or the other. Elsewhere it changes nothing.
package console

import (
	"bytes"
	"io"
	"log"
	"os"
	"sync/atomic"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"
)

// Run calls main with somewhere to print, and returns its exit status. A command
// borrows the console that it was typed in. After a double click there is none,
// so a failure is shown in a message box. Read os.Stdin and os.Stdout within main.
func Run(command bool, main func(stderr io.Writer) int) int {
	cobra.MousetrapHelpText = "" // or cobra ends any program that Explorer started
	// A box would stall a command that a scheduler runs.
	if connect(command) || command && !mousetrap.StartedByExplorer() {
		return main(os.Stderr)
	}
	return withAlerts(alert, main)
}

const noOpenGL = "The window cannot be opened. It needs OpenGL 2.1, which comes with the graphics driver, " +
	"and which some virtual machines and remote desktops lack. The commands work without it: see unmask --help."

func withAlerts(show func(string), main func(stderr io.Writer) int) int {
	defer log.SetOutput(log.Writer())
	// Fyne logs this and ends the program, with no error for us to return.
	log.SetOutput(lines(func(line []byte) {
		if bytes.Contains(line, []byte("window creation error")) {
			show(noOpenGL)
		}
	}))
	var last atomic.Value
	status := main(lines(func(line []byte) { last.Store(string(bytes.TrimSpace(line))) }))
	if text, ok := last.Load().(string); ok && status != 0 {
		show(text)
	}
	return status
}

// lines is a writer for those who write a message at a time.
type lines func([]byte)

func (f lines) Write(line []byte) (int, error) {
	f(line)
	return len(line), nil
}
