package cli

import (
	"strings"
	"testing"
)

func TestTidyNamesTheGameThatItDrops(t *testing.T) {
	got := run(t, "; Hall\n\n########\n#@$  .##\n# *  ###\n########\n\nSolution\nRRR\n\nSnapshot\ndR\n", "tidy", "-")
	if !strings.Contains(got.stdout, "; Hall\n\n#######\n#@$  .#\n#######\n") || !strings.Contains(got.stdout, "RRR") ||
		!strings.Contains(got.stderr, `level "Hall": dropped the saved game "Snapshot"`) || !strings.Contains(got.stderr, "1 box turned to wall") {
		t.Errorf("got %+v", got)
	}
}
