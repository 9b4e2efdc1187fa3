// Package xvfb gives a test a screen of its own.
package xvfb

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"testing"
)

// Start runs an X server until the test ends, and returns the value for DISPLAY.
// It skips the test unless Xvfb and the other programs are installed.
func Start(t testing.TB, programs ...string) string {
	t.Helper()
	for _, program := range append(programs, "Xvfb") {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip("needs", program)
		}
	}
	server := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x720x24")
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) }
	announcement, err := server.StdoutPipe()
	if err = errors.Join(err, server.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	var display int
	if _, err := fmt.Fscan(announcement, &display); err != nil {
		t.Fatal("Xvfb did not start:", err)
	}
	return fmt.Sprint(":", display)
}
