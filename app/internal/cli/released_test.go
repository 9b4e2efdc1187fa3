package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"
)

// The files in testdata/released are what release 0.1.0 printed on a processor with AVX2. Never remake them.
func TestASeedGivesWhatItGaveWhenReleased(t *testing.T) {
	for _, c := range []struct {
		file, command, stdin string
		network              bool
	}{
		{file: "generate.jsonl", command: "generate -f jsonl", network: true},
		{file: "refined.jsonl", command: "generate -f jsonl --raw --seed 2", network: true},
		{file: "plain.jsonl", command: "generate -f jsonl --raw --seed 3 --sampler plain --start 1000", network: true},
		{file: "answers.csv", command: "maze solve -", stdin: released(t, "small-mazes.csv"), network: true},
		{file: "mazes.csv", command: "maze generate -n 2"},
		{file: "small-mazes.csv", command: "maze generate -n 5 --size 10 --seed 7"},
		{file: "data.txt", command: "data make -n 8"},
	} {
		t.Run(c.file, func(t *testing.T) {
			got := records(t, succeed(t, c.stdin, strings.Fields(c.command+" --device cpu")...))
			want := records(t, released(t, c.file))
			if len(got) != len(want) {
				t.Fatalf("%d lines, want %d", len(got), len(want))
			}
			// Other instruction sets round differently, which now and then changes a board.
			spare := 0
			if c.network && (!cpu.X86.HasAVX2 || !cpu.X86.HasFMA) {
				spare = 1
			}
			for i := range want {
				if got[i] != want[i] {
					if spare--; spare < 0 {
						t.Errorf("line %d is\n%s\nand was\n%s", i+1, got[i], want[i])
					}
				}
			}
		})
	}
}

func released(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "released", name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// records is the lines of text. JSON lines may gain fields, so only their level is kept.
func records(t *testing.T, text string) (lines []string) {
	t.Helper()
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "{") {
			var l struct {
				Title string
				Rows  []string
			}
			if err := json.Unmarshal([]byte(line), &l); err != nil {
				t.Fatal(err)
			}
			line = l.Title + "\n" + strings.Join(l.Rows, "\n")
		}
		lines = append(lines, strings.TrimRight(line, "\r\n"))
	}
	return lines
}
