package mazenet

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"unmask/model/maze"
	"unmask/model/nn/device"
	"unmask/model/stats"
	"unmask/model/study"
)

func oneThread() (device.Device, error) { return device.OnCPU(1) }

// A row has to hold what the solver gives for the same mazes in one piece,
// however the study cuts them, and whether they come from a file or a seed.
func TestMazeRowsAreWhatTheSolverMakes(t *testing.T) {
	for name, side := range map[string]int{"generated": maze.BenchmarkSide, "file": 9} {
		t.Run(name, func(t *testing.T) {
			s := study.Study{Puzzle: Study, Vary: []study.Variation{{Axis: "steps", Values: []string{"1", "3"}}}, Fixed: study.Choices{study.OrderingAxis: "random"}, N: 5, Start: 1, Seed: 4, Device: oneThread}
			entries, err := maze.Series{Side: side, Seed: s.Seed, Count: 7}.All(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			if name == "file" {
				s.Options = study.Choices{study.DataOption: mazeFile(t, entries)}
			}
			r, err := study.Run(t.Context(), s, nil)
			if err != nil {
				t.Fatal(err)
			}
			if notes := fmt.Sprint(r.Notes()); strings.Contains(notes, "could not be read") != (name == "file") || strings.Contains(fmt.Sprint(r.Settings()), "/") {
				t.Errorf("notes %s, settings %v", notes, r.Settings())
			}

			device, _ := oneThread()
			solver, err := Open(DefaultModel, device)
			if err != nil {
				t.Fatal(err)
			}
			o, row, steps := Defaults(), r.Rows[1], 0
			o.Ordering, o.Steps, o.Seed, o.First = "random", 3, 4, 1
			err = solver.SolveAll(t.Context(), entries[1:6], o, func(got Result) error {
				if steps += got.Steps; !slices.Equal(row.Boards[got.Index].Rows, entries[1+got.Index].Rows(got.Answer)) {
					t.Errorf("maze %d has another answer", got.Index)
				}
				return nil
			})
			if got := stats.Find(row.Measures, "steps_mean").Value; err != nil || row.N != 5 || got != float64(steps)/5 {
				t.Errorf("%v: %d mazes in %v steps each, want 5 in %d altogether", err, row.N, got, steps)
			}
		})
	}
}

// mazeFile saves the mazes after one that cannot be read.
func mazeFile(t *testing.T, entries []maze.Entry) string {
	text := "S..\n###\n"
	for _, e := range entries {
		text += "\n" + e.Text(e.Answer)
	}
	path := filepath.Join(t.TempDir(), "mazes.txt")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestPublishedMazeFiguresNeedThePublishedDecoder(t *testing.T) {
	for change, want := range map[string]float64{"restarts=0": .524, "restarts=32": .572, "restarts=2": 0, "tau=0.9": 0, "order=random": 0, "steps=16": 0} {
		v, _ := Study.ParseVariation(change)
		ctx, stop := context.WithCancel(t.Context())
		r, err := study.Run(ctx, study.Study{Puzzle: Study, Vary: []study.Variation{v}, Device: oneThread}, func(*study.Result) { stop() })
		stop()
		if r == nil {
			t.Fatal(err)
		}
		if got := stats.Find(r.Rows[0].Published, "valid_shortest"); got.Known() != (want != 0) || got.Known() && got.Value != want {
			t.Errorf("%s: %v, want %v", change, got, want)
		}
		if notes := fmt.Sprint(r.Notes()); strings.Contains(notes, "more help") != (want != 0) {
			t.Errorf("%s: notes %s", change, notes)
		}
	}
}
