package mazenet

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"unmask/model/diffusion"
	"unmask/model/maze"
)

func shipped(t testing.TB, threads int) *Solver {
	t.Helper()
	s, err := Open(DefaultModel, cpu(t, threads))
	must(t, err)
	return s
}

func series(t testing.TB, side, n int) []maze.Entry {
	t.Helper()
	entries, err := maze.Series{Side: side, Seed: 9, Count: n}.All(t.Context())
	must(t, err)
	return entries
}

func solveAll(t *testing.T, s *Solver, entries []maze.Entry, o Options) (results []Result) {
	t.Helper()
	must(t, s.SolveAll(t.Context(), entries, o, func(r Result) error {
		results = append(results, r)
		return nil
	}))
	return results
}

func TestShippedModelSolves(t *testing.T) {
	entries := slices.Concat(series(t, 8, 4), series(t, maze.BenchmarkSide, 4))
	for _, text := range []string{
		"SG",
		"S......................G",
		"S........../.........../.........../..........G",
		"S........./#########./........../.#########/.........G",
	} {
		m, _ := parse(t, text)
		entries = append(entries, maze.Entry{Maze: m})
	}
	for _, r := range solveAll(t, shipped(t, 2), entries, Defaults()) {
		if e := entries[r.Index]; e.Check(r.Answer).Status != maze.Shortest || r.Attempts != 1 {
			t.Errorf("%v:\n%s", r.Verdict, e.Text(r.Answer))
		}
	}
}

func TestShippedModelKeepsToRevealedCells(t *testing.T) {
	// Left alone it goes down first, as the benchmark's answers do.
	m, given := parse(t, "S.o./.#../...G")
	o := Defaults()
	free := solveAll(t, shipped(t, 1), []maze.Entry{{Maze: m, Answer: given}}, o)[0]
	o.Keep = true
	kept := solveAll(t, shipped(t, 1), []maze.Entry{{Maze: m, Answer: given}}, o)[0]
	if free.Answer[2] || !kept.Answer[2] || kept.Verdict.Status != maze.Shortest {
		t.Errorf("free:\n%skept:\n%s", m.Text(free.Answer), m.Text(kept.Answer))
	}
}

func TestResultsDependOnlyOnTheMazeItsNumberAndTheOptions(t *testing.T) {
	entries, o := series(t, 8, 5), Defaults()
	o.Ordering, o.Temperature, o.Threshold, o.Steps = diffusion.Random, 1, 0, 4
	all := solveAll(t, shipped(t, 2), entries, o)
	o.First = 3
	alone := solveAll(t, shipped(t, 1), entries[3:4], o)[0]
	if alone.Index = 3; !reflect.DeepEqual(alone, all[3]) || alone.Steps != 4 {
		t.Errorf("alone %+v, in a batch %+v", alone, all[3])
	}
	o.Seed++
	if other := solveAll(t, shipped(t, 1), entries[3:4], o)[0]; slices.Equal(other.Answer, alone.Answer) {
		t.Error("the seed changes nothing")
	}
}

func TestDraftsGoFromTheQuestionToTheAnswer(t *testing.T) {
	m, o := series(t, 12, 1)[0].Maze, Defaults()
	o.Record = true
	r, err := shipped(t, 1).Solve(t.Context(), m, o)
	must(t, err)
	for cell, token := range givens(m) {
		if r.Draft(0).Masked[cell] != (token == maskToken) {
			t.Fatalf("cell %d starts wrong", cell)
		}
	}
	for step := 1; step <= r.Steps; step++ {
		before, now := r.Draft(step-1), r.Draft(step)
		for cell := range now.Masked {
			if !before.Masked[cell] && (now.Masked[cell] || now.Answer[cell] != before.Answer[cell]) {
				t.Fatalf("step %d changed cell %d, which was revealed", step, cell)
			}
		}
		if slices.Equal(before.Masked, now.Masked) {
			t.Fatalf("step %d revealed nothing", step)
		}
	}
	if last := r.Draft(r.Steps); r.Steps < 5 || slices.Contains(last.Masked, true) || !slices.Equal(last.Answer, r.Answer) {
		t.Errorf("after %d steps: %+v", r.Steps, last)
	}
}

// scripted stands in for a network that is sure of one answer in each attempt.
func scripted(t *testing.T, attempts ...string) func(*query) error {
	return func(q *query) error {
		_, a := parse(t, attempts[0])
		attempts = attempts[1:]
		for cell := range q.board {
			q.logits[cell*numTokens+int(label(a != nil && a[cell]))] = 0
		}
		return nil
	}
}

func TestRestartsKeepTheShortestValidPathAndNeverMendOne(t *testing.T) {
	const broken, long, longer, best = "S.G/o#./.../...", "S.G/o#o/ooo/...", "S.G/o#o/o.o/ooo", "SoG/.#./.../..."
	m, _ := parse(t, best)
	for _, c := range []struct {
		script   []string
		want     string
		attempts int
	}{
		{[]string{broken}, broken, 1},
		{[]string{broken, longer, long, longer, broken}, long, 5},
		{[]string{long, best, broken}, best, 2},
	} {
		o := Defaults()
		o.Restarts = len(c.script) - 1
		r, err := decode(maze.Entry{Maze: m}, 0, o, scripted(t, c.script...))
		if _, want := parse(t, c.want); err != nil || !m.Same(r.Answer, want) || r.Attempts != c.attempts {
			t.Errorf("%q: got %+v, %v", c.script, r, err)
		}
	}
}

func TestUnreachableGoalAndBadRequests(t *testing.T) {
	s := shipped(t, 1)
	m, _ := parse(t, "S#./#.G")
	if r, err := s.Solve(t.Context(), m, Defaults()); err != nil || r.Verdict.Status != maze.Unreachable || r.Answer != nil {
		t.Errorf("got %+v, %v", r, err)
	}
	if _, err := s.Solve(t.Context(), maze.Maze{}, Defaults()); err == nil {
		t.Error("an empty maze was accepted")
	}
	o := Defaults()
	o.Threshold = 1.5
	if _, err := s.Solve(t.Context(), m, o); err == nil || !strings.Contains(err.Error(), "τ") {
		t.Errorf("τ = 1.5 gave %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Solve(ctx, maze.Scatter(20, 0, rand.New(rand.NewPCG(1, 1))), Defaults()); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}

func BenchmarkSolve(b *testing.B) {
	s, m := shipped(b, 1), series(b, maze.BenchmarkSide, 1)[0].Maze
	for b.Loop() {
		_, err := s.Solve(b.Context(), m, Defaults())
		must(b, err)
	}
}
