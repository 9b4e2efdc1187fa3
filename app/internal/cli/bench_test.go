package cli

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestBenchCountsArithmetic(t *testing.T) {
	out := succeed(t, "", "bench", "--preset", "sokoban-small", "--batch", "2", "--time", "0", "--device", "cpu", "--json")
	lines := strings.Split(strings.TrimSpace(out), "\n")
	if len(lines) != 2 {
		t.Fatal(out)
	}
	var sample struct {
		Job        string
		BoardsPerS float64 `json:"boards_per_s"`
		GFLOPS     float64
		Parameters float64
	}
	if err := json.Unmarshal([]byte(lines[1]), &sample); err != nil || sample.Job != "sample" {
		t.Fatal(lines[1], err)
	}
	// Nearly every weight is multiplied and added once for each cell, in each of 64 calls.
	if share := sample.GFLOPS * 1e9 / sample.BoardsPerS / (2 * sample.Parameters * 64 * 64); share < 0.9 || share > 1 {
		t.Errorf("a board costs %.2f of what its parameters suggest", share)
	}
	refuse(t, "have a sample job", "", "bench", "--job", "sample", "--preset", "maze-small", "--device", "cpu")
	refuse(t, "walk", "", "bench", "--job", "walk")
}
