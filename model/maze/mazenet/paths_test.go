package mazenet

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"unmask/model/maze"
	"unmask/model/train"
)

func someCrop(t *rapid.T) (maze.Maze, []int) {
	seed := rapid.Uint64().Draw(t, "seed")
	e, err := maze.Scattered.Generate(t.Context(), 12, seed, 0)
	if err != nil {
		t.Fatal(err)
	}
	side := rapid.IntRange(2, 12)
	return crop(e, side.Draw(t, "width"), side.Draw(t, "height"), rand.New(rand.NewPCG(seed, 1)))
}

func TestACropsLabelIsWhatSearchWouldFind(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		if m, path := someCrop(t); m.Validate() != nil || !slices.Equal(path, m.Route()) {
			t.Fatalf("the label is %v, and search finds %v in\n%s", path, m.Route(), m.Text(nil))
		}
	})
}

// The automaton that labels maze-small's rounds searches; timed labels have to agree with it without.
func TestTimedLabelsAreThoseOfASearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, path := someCrop(t)
		e, search, round := newExcerpt(m, path, true, rand.New(rand.NewPCG(1, 1))), newLabeller(m), 0
		for round <= e.finished() {
			search.advance(givens(m))
			round++
			for i, cell := range path {
				if l := search.now[cell]; l.phase != e.phaseOf(i, round) || l.traced != (round >= e.due(cell)) {
					t.Fatalf("round %d, cell %d of %d: search has %+v, not %v and due at %d", round, i, len(path), l, e.phaseOf(i, round), e.due(cell))
				}
			}
		}
	})
}

func TestAStepwiseLessonAsksOnlyForTheNextCell(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, path := someCrop(t)
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "pace"), 1))
		s := newStepwise(newExcerpt(m, path, true, rng), rng)
		for round := roundsPerRun; round <= s.finished(); round += roundsPerRun {
			board, answers := s.board(round-roundsPerRun), make([]float32, 2*m.Cells())
			s.targets(answers, make([]float32, phaseColumns*m.Cells()), round, 1)
			next := slices.IndexFunc(path, func(cell int) bool { return board[cell] == maskToken })
			if next < 0 != (round == s.finished()) {
				t.Fatalf("round %d of %d: the first masked cell of the path is number %d", round, s.finished(), next)
			}
			for cell, token := range board {
				open, onPath := answers[2*cell], answers[2*cell+1]
				switch {
				case token != maskToken:
				case next < 0 && onPath == 0 && open > 0:
				case next >= 0 && round > len(path) && cell == path[next]:
					if open != 0 || onPath == 0 {
						t.Fatalf("round %d does not ask for the next cell", round)
					}
				case next < 0 || open != onPath:
					t.Fatalf("round %d tells of cell %d: %v open and %v path", round, cell, open, onPath)
				}
			}
		}
	})
}

var tinyPaths = []string{"state=16", "hidden=16", "side=9", "crop=5", "mazes=20"}

func TestPathsLearns(t *testing.T) {
	for _, timed := range []string{"timed=true", "timed=false", "symmetries=true"} {
		j := job(t, Paths, 120, append(tinyPaths, timed, "grow=100")...)
		j.Settings.Batch, j.Settings.Warmup, j.Settings.Rate, j.Settings.MuonRate = 8, 5, 0.02, 0.03
		records := finish(t, j)
		mean := func(from int) (loss float64) {
			for _, r := range records[from:][:10] {
				loss += r.Loss / 10
			}
			return loss
		}
		if first, last := mean(0), mean(110); last > 0.7*first {
			t.Errorf("%s: the loss went from %v to %v", timed, first, last)
		}
	}
}

func TestPathsAndPlainRefuseToSearchForLabels(t *testing.T) {
	for _, p := range []train.Preset{Paths, Plain} {
		j := job(t, p, 1)
		j.Settings.Data = filepath.Join(t.TempDir(), "mazes.txt")
		must(t, os.WriteFile(j.Settings.Data, []byte("SoG\n...\n\nS..\n..G\n"), 0o600))
		if _, err := j.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "lacks 1") {
			t.Errorf("%s: got %v", p.Name, err)
		}
	}
}

func TestTheShippedPathsModelSolvesNewMazes(t *testing.T) {
	solver, err := Open(Paths.Name, cpu(t, 2))
	must(t, err)
	if training := solver.Model.Training; training.From != nil || training.Preset != Paths.Name || !strings.Contains(training.Data, "train.csv") {
		t.Errorf("it did not learn from the benchmark's file alone: %+v", training)
	}
	entries, err := maze.Series{Side: maze.BenchmarkSide, Seed: 3, Count: 8}.All(t.Context())
	must(t, err)
	report, err := solver.Evaluate(t.Context(), entries, Defaults())
	must(t, err)
	if report.Score.Exact.Count < 7 || report.Steps < 10 {
		t.Errorf("%d of 8 are exact, in %v steps each", report.Score.Exact.Count, report.Steps)
	}
}
