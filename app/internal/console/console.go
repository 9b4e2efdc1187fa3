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
	log.SetOutput(io.Discard) // a closed console's handle may come to name a file
	return withAlerts(alert, main)
}

func withAlerts(show func(string), main func(stderr io.Writer) int) int {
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
