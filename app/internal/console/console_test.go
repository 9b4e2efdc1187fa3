package console

import (
	"fmt"
	"io"
	"log"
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

func TestOnlyFailuresGetAMessageBox(t *testing.T) {
	for _, c := range []struct {
		logged string
		status int
		want   []string
	}{
		{"Fyne error:  no such font", 0, nil},
		{"", 1, []string{"unmask: the last word"}},
		{"Fyne error:  window creation error", 0, []string{noOpenGL}},
	} {
		var shown []string
		status := withAlerts(func(text string) { shown = append(shown, text) }, func(stderr io.Writer) int {
			log.Print(c.logged)
			fmt.Fprintln(stderr, "progress")
			fmt.Fprintln(stderr, "unmask: the last word")
			return c.status
		})
		if status != c.status || !slices.Equal(shown, c.want) {
			t.Errorf("%+v gave %d and %q", c, status, shown)
		}
	}
}
