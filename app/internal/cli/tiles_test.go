package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
)

// trainTiles trains the run "run" on some levels, in a new working folder.
func trainTiles(t *testing.T, ending string, levels ...string) {
	t.Helper()
	enterManualFolder(t)
	if err := os.Mkdir("levels", 0o700); err != nil {
		t.Fatal(err)
	}
	for i, text := range levels {
		if err := os.WriteFile(fmt.Sprintf("levels/%d.%s", i, ending), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	succeed(t, "", strings.Fields("train --preset tiles --data levels --out run --steps 2 --set channels=4 --set blocks=2")...)
}

var tileLevels = []string{"--?-\nM-<>\nXXXX\n", "-?---\nM<>--\nXXX-X\n", "??----\n-M-<>-\nXXXXXX\n"}

func TestGenerateWritesAGamesOwnSymbols(t *testing.T) {
	trainTiles(t, "txt", tileLevels...)
	generate := func(flags string) []string { return strings.Fields("generate --model run --steps 4 " + flags) }
	var level struct{ Rows []string }
	line := succeed(t, "", generate("--size 40x3 -n 1 --count M=2 --format jsonl")...)
	if err := json.Unmarshal([]byte(line), &level); err != nil || len(level.Rows) != 3 || len(level.Rows[0]) != 40 || strings.Count(line, "M") != 2 {
		t.Errorf("got %s, %v", line, err)
	}
	if text := succeed(t, "", generate("--count 3")...); strings.Count(text, "M") != 3 || strings.Count(text, "\n\n") != 2 {
		t.Errorf("three levels with a player each came out as\n%s", text)
	}
	if text := succeed(t, "-?--\n____\nXXXX\n", generate("-n 1 --from - --blank _")...); !strings.HasPrefix(text, "-?--\n") || strings.Contains(text, "_") {
		t.Errorf("the sketch became\n%s", text)
	}
	succeed(t, "", generate("-n 2 -o made/")...)
	if got, err := os.ReadFile("made/seed-1-level-1.txt"); err != nil || string(got) != succeed(t, "", generate("-n 1 --start 1")...) {
		t.Errorf("the folder's second level is %q, %v", got, err)
	}
	refuse(t, "--blank", "-?--\n????\nXXXX\n", generate("--from -")...)
	refuse(t, "--boxes 2 is for Sokoban", "", generate("--boxes 2")...)
	refuse(t, "Sokoban", "", generate("-o pack.sok")...)
	refuse(t, "tiles preset", "", "generate", "--count", "M=1")
}

func TestTiledLayersComeBackAsLayers(t *testing.T) {
	trainTiles(t, "csv", "-1,-1,-1\n-1,17,-1\n3,3,3\n", "-1,-1,-1\n17,-1,-1\n3,3,3\n")
	text := succeed(t, "?,?,?\n?,17,?\n?,?,?\n", strings.Fields("generate --model run -n 1 --from -")...)
	if text != "-1,-1,-1\n-1,17,-1\n3,3,3\n" {
		t.Errorf("the layer is\n%s", text)
	}
}

func TestATileModelIsMeasuredAgainstItsExamples(t *testing.T) {
	trainTiles(t, "txt", tileLevels...)
	var result struct {
		N         int
		Copied    float64 `json:"copied_levels"`
		Players   float64 `json:"count_M"`
		Rows      []struct{ Label string }
		Baselines []struct{ Label string }
	}
	measure := func(command string) {
		t.Helper()
		if err := json.Unmarshal([]byte(succeed(t, "", strings.Fields(command+" --model run --json")...)), &result); err != nil {
			t.Fatal(err)
		}
	}
	// Two of the three examples were trained on.
	if err := os.WriteFile("all.txt", []byte(strings.Join(tileLevels, "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	measure("eval all.txt")
	if result.N != 3 || result.Copied != 2.0/3 || result.Baselines[0].Label != "Markov chain" {
		t.Errorf("the examples measure %+v", result)
	}
	measure("eval -n 4")
	if result.N != 4 || result.Players != 1 {
		t.Errorf("the model measures %+v", result)
	}
	measure("ablate -n 2 " + smallCharts)
	if _, err := os.Stat("ablation/tile_counts.svg"); err != nil || len(result.Rows) != 2 || result.Rows[1].Label != "confidence" {
		t.Errorf("the ablation gave %+v, %v", result, err)
	}
	if err := os.Rename("levels", "moved"); err != nil {
		t.Fatal(err)
	}
	refuse(t, "name their folder", "", "eval", "--model", "run")
	measure("eval -n 1 --data moved")
}
