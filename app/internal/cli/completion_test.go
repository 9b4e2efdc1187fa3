package cli

import (
	"slices"
	"strings"
	"testing"
)

func TestShellCompletion(t *testing.T) {
	for typed, want := range map[string]string{
		"gen":                 "generate",
		"generate --device o": "opencl",
		"generate --model s":  "sokoban-small",
		"generate --order c":  "confidence",
		"train --preset m":    "maze-dit",
	} {
		if got := succeed(t, "", append([]string{"__completeNoDesc"}, strings.Fields(typed)...)...); !slices.Contains(strings.Fields(got), want) {
			t.Errorf("%q offers %q, not %s", typed, got, want)
		}
	}
	if got := succeed(t, "", "__completeNoDesc", "maze", "solve", "--model", ""); strings.Contains(got, "sokoban") {
		t.Errorf("a maze command offers %q", got)
	}
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		if !strings.Contains(succeed(t, "", "completion", shell), "__complete") {
			t.Errorf("there is no script for %s", shell)
		}
	}
}
