package console

import (
	"fmt"
	"io"
	"slices"
	"testing"

	"github.com/spf13/cobra"
)

func TestExplorerMayStartTheProgram(t *testing.T) {
	Run(true, func(io.Writer) int {
		if cobra.MousetrapHelpText != "" {
			t.Error("cobra would end the program after a double click")
		}
		return 0
	})
}

func TestOnlyAFailureGetsAMessageBox(t *testing.T) {
	for status, want := range [][]string{nil, {"unmask: the last word"}} {
		var shown []string
		got := withAlerts(func(text string) { shown = append(shown, text) }, func(stderr io.Writer) int {
			fmt.Fprintln(stderr, "progress")
			fmt.Fprintln(stderr, "unmask: the last word")
			return status
		})
		if got != status || !slices.Equal(shown, want) {
			t.Errorf("status %d gave %d and %q", status, got, shown)
		}
	}
}
