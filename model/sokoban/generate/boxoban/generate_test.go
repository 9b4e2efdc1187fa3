package boxoban

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"unmask/model/diffusion"
	"unmask/model/nn/device"
	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/boxoban/internal/network"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/solver"
)

func open(t *testing.T, threads int) *Generator {
	t.Helper()
	return openModel(t, DefaultModel, threads)
}

func openModel(t *testing.T, name string, threads int) *Generator {
	t.Helper()
	dev, err := device.OnCPU(threads)
	if err != nil {
		t.Fatal(err)
	}
	g, err := Load(name, dev)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(g.Close)
	return g
}

func collect(t *testing.T, g *Generator, r request.Request, start, n int) (samples []sample.Sample) {
	t.Helper()
	if err := g.Run(t.Context(), r, start, n, func(s sample.Sample) error { samples = append(samples, s); return nil }); err != nil {
		t.Fatal(err)
	}
	return samples
}

// checkVerified replays the solution, and rebuilds the board from its story.
func checkVerified(t *testing.T, s sample.Sample) {
	t.Helper()
	if end, _, err := s.Board.Replay(s.Result.Solution); err != nil || !end.Solved() || s.Board.Validate() != nil || s.Result.Pushes == 0 {
		t.Errorf("%q does not solve\n%v", s.Result.Solution, s.Board)
	}
	told, _ := s.Frame(s.Steps())
	for _, cell := range s.Removed {
		if told.Tiles[cell] != sokoban.Wall {
			t.Errorf("cell %d was no wall", cell)
		}
		told.Tiles[cell] = sokoban.Floor
	}
	if !told.Equal(s.Board) {
		t.Errorf("the trace gives\n%v\nand the board is\n%v", told, s.Board)
	}
}

func TestABoardDependsOnlyOnSettingsAndIndex(t *testing.T) {
	all := collect(t, open(t, 3), request.Request{Seed: 1}, 0, 9)
	g := open(t, 1)
	if part := collect(t, g, request.Request{Seed: 1}, 6, 2); !reflect.DeepEqual(part, all[6:8]) {
		t.Error("boards 6 and 7 changed with the start, the count and the threads")
	}
	seen := map[string]bool{collect(t, g, request.Request{Seed: 2}, 0, 1)[0].Board.Key(): true}
	for _, s := range all {
		checkVerified(t, s)
		seen[s.Board.Key()] = true
	}
	if len(seen) != len(all)+1 {
		t.Error("a board came twice")
	}
}

func TestAnOriginMakesItsLevelAgain(t *testing.T) {
	g := open(t, 2)
	first := collect(t, g, request.Request{Seed: 9, Temperature: new(0.8), Ordering: diffusion.Raster, Steps: 20}, 41, 1)[0]
	origin := *first.Level().Origin
	s, err := request.Of(origin)
	if err != nil || !collect(t, g, s, origin.Index, 1)[0].Board.Equal(first.Board) {
		t.Errorf("%+v gave another board: %v", origin, err)
	}
}

func TestPlainRevealsEachCellOnce(t *testing.T) {
	g := open(t, 2)
	for _, order := range diffusion.Orderings() {
		s := collect(t, g, request.Request{Raw: true, Sampler: request.Plain, Ordering: order, Steps: 16}, 0, 1)[0]
		if len(s.Trace) != 64 || s.Steps() != 16 || s.Board.Count().Masked > 0 || s.Removed != nil {
			t.Errorf("%s: %d reveals in %d steps gave\n%v", order, len(s.Trace), s.Steps(), s.Board)
		}
	}
}

func TestRefinedBoardsHaveTheCorpusCounts(t *testing.T) {
	// One hot step is the hardest case: every cell is drawn blind to the others.
	for _, sampler := range []request.Sampler{request.Refined, request.Fast} {
		for _, s := range collect(t, open(t, 2), request.Request{Raw: true, Sampler: sampler, Steps: 1, Temperature: new(3.0)}, 0, 6) {
			if c := s.Board.Count(); c.Players != 1 || c.Boxes != 4 || c.Goals != 4 || strings.ContainsAny(s.Board.String(), "*+") {
				t.Errorf("%s:\n%v", sampler, s.Board)
			}
		}
	}
}

func TestGivenCellsNeverChange(t *testing.T) {
	g := open(t, 2)
	for _, sketch := range []string{
		"##########|#### @ ###|#??? $ ??#|#???#????#|#????????#|#??.?????#|#????????#|#????????#|#????????#|##########",
		"  ###### |###????# |#??????##|#???????#|#???????#|#???????#|#########",
	} {
		rows := strings.Split(sketch, "|")
		given, _ := sokoban.FromRows(rows)
		refined := collect(t, g, request.Request{From: rows}, 0, 3)
		for _, s := range append(refined, collect(t, g, request.Request{From: rows, Sampler: request.Fast}, 0, 3)...) {
			checkVerified(t, s)
			for cell, tile := range given.Tiles {
				if tile != sokoban.Masked && s.Board.Tiles[cell] != tile {
					t.Errorf("cell %d changed in\n%v", cell, s.Board)
				}
			}
		}
	}
}

func TestVariationsDifferAndKeepLocks(t *testing.T) {
	g := open(t, 2)
	original := collect(t, g, request.Request{Seed: 1}, 0, 1)[0].Board
	var locked []int
	for cell := range 50 {
		locked = append(locked, cell)
	}
	for _, s := range collect(t, g, request.Request{From: original.Rows(), Variation: 0.6, Locked: locked}, 0, 3) {
		checkVerified(t, s)
		if s.Board.Equal(original) || !slices.Equal(s.Board.Tiles[:50], original.Tiles[:50]) {
			t.Errorf("\n%v\nis no variation of the lower half of\n%v", s.Board, original)
		}
	}
}

func TestRanges(t *testing.T) {
	g := open(t, 2)
	var tally sample.Tally
	for _, s := range collect(t, g, request.Request{MinPushes: 14, MaxPushes: 16}, 0, 4) {
		if tally.Add(s); s.Result.Pushes < 14 || s.Result.Pushes > 16 {
			t.Errorf("%d pushes", s.Result.Pushes)
		}
	}
	if tally.OutOfRange == 0 {
		t.Errorf("%+v", tally)
	}
}

func TestMinMovesBoundsTheFewestMoves(t *testing.T) {
	for _, s := range collect(t, open(t, 2), request.Request{Sampler: request.Fast, MinMoves: 50}, 0, 2) {
		if fewest := solver.FewestMoves(t.Context(), s.Board, solver.Budget{}); fewest.Moves < 50 {
			t.Errorf("%d moves solve\n%v", fewest.Moves, s.Board)
		}
	}
}

func TestHopelessRequestsEnd(t *testing.T) {
	g := open(t, 2)
	for cause, s := range map[string]request.Request{
		"range":       {MinPushes: 900},
		"fixed cells": {From: strings.Split("#######|#$ ???#|# ????#|#?????#|#######", "|")},
	} {
		s.Attempts = 3
		if got := collect(t, g, s, 0, 1)[0]; !got.Empty() || got.Unsolved+got.OutOfRange != 3 || !strings.Contains(got.Miss.Error(), cause) {
			t.Errorf("%s: %v", cause, got.Miss)
		}
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	g := open(t, 1)
	for cause, r := range map[string]request.Request{
		"temperature":     {Temperature: new(-1.0)},
		"order":           {Ordering: "spiral"},
		"at most 3":       {MinPushes: 5, MaxPushes: 3},
		"raw":             {Raw: true, MinPushes: 5},
		"start from":      {Variation: 0.5},
		"at most 10×10":   {From: []string{"#??????????#"}},
		"no cell to fill": {From: []string{"#####", "#@$.#", "#####"}},
		"2 players":       {From: []string{"#####", "#@?@#", "#####"}},
	} {
		if err := g.Run(t.Context(), r, 0, 1, nil); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %v", cause, err)
		}
	}
}

func TestStop(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if err := open(t, 2).Run(ctx, request.Request{Seed: 1}, 0, maxBoards, func(sample.Sample) error { cancel(); return nil }); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

// Users' models have to keep their meaning. Never remake this fixture.
func TestAStoredModelDrawsWhatItFirstDrew(t *testing.T) {
	const want = "##########|#$+$*@*+##|#@#@ ##*+#|#@++@++@##|#$@# .##+#|#++* @# @#|#.* .### #|#.$*$+*#*#|#.##.+   #|##########"
	s := request.Request{Seed: 1, Raw: true, Sampler: request.Plain}
	if got := collect(t, openModel(t, "testdata/gated-v1.safetensors", 1), s, 0, 1)[0].Board; strings.Join(got.Rows(), "|") != want {
		t.Errorf("it drew\n%v", got)
	}
}

// A level's origin is text in someone's file, and Generate acts on it.
func FuzzOrigin(f *testing.F) {
	f.Add(`{"sampler": "plain", "order": "raster", "temperature": 0, "steps": 3, "raw": true}`)
	f.Add(`{"from": ["#####", "#@?.#", "# $ #", "#####"], "variation": 0.5, "locked": [6, -1]}`)
	layout := network.Layout{Width: 10, Height: 10, Border: 1}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := request.Of(level.Origin{Settings: []byte(text)})
		if err != nil || Check(s) != nil {
			return
		}
		frame, err := newFrame(layout, s)
		if err != nil {
			return
		}
		_, grid := frame.begin(diffusion.Stream(1, 0))
		for i, tile := range grid {
			if cell := frame.cell(i); tile == sokoban.Masked && (cell < 0 || frame.locked[cell]) {
				t.Errorf("cell %d is drawn, though it is locked or off the board", cell)
			}
		}
	})
}
