package cli

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

func TestAblateSetsQualityAgainstCalls(t *testing.T) {
	t.Chdir(t.TempDir())
	succeed(t, "", "ablate", "--vary", "sampler=plain,fast", "-n", "3", "--no-repair", "--device", "cpu", "-o", "out", smallCharts)
	var got struct {
		Rows []struct {
			Calls float64 `json:"calls_mean"`
		}
	}
	data, err := os.ReadFile("out/results.json")
	if err != nil || json.Unmarshal(data, &got) != nil || len(got.Rows) != 2 {
		t.Fatalf("%v: %.200s", err, data)
	}
	if plain, fast := got.Rows[0].Calls, got.Rows[1].Calls; plain != 64 || fast < 20 || fast >= plain {
		t.Errorf("a board of 64 cells took %v calls by plain sampling, and %v by fast", plain, fast)
	}
	if chart, err := os.ReadFile("out/solvable_by_calls.svg"); err != nil || !strings.Contains(string(chart), "network calls a board") {
		t.Errorf("the chart lacks its axis: %v", err)
	}
}
