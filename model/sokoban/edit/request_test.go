package edit

import (
	"errors"
	"image"
	"slices"
	"strings"
	"testing"

	"unmask/model/sokoban"
	"unmask/model/sokoban/depth"
	"unmask/model/sokoban/generate"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/level"
)

var smallRoom = sokoban.MustParse(`
########
#   #  #
# $  $ #
# #@   #
#  . . #
########`)

func suggest(t *testing.T, e *Editor, task Task, asked request.Request) (found []Suggestion, err error) {
	r, err := e.Request(task, asked)
	if err != nil {
		return nil, err
	}
	g, err := r.Open(t.Context(), request.Machine{})
	if err != nil {
		t.Fatal(err)
	}
	defer g.Close()
	err = r.Suggest(t.Context(), g, 2, func(s Suggestion) { found = append(found, s) })
	return found, err
}

func TestSuggestionsKeepLocksBoxesAndPlaceOnAnyBoard(t *testing.T) {
	for _, c := range []struct {
		name, model string
		board       sokoban.Board
	}{
		{"plain", "sokoban-design", smallRoom},
		{"margins", "sokoban-design", smallRoom.Crop(image.Rect(-11, -9, 29, 21), sokoban.Floor)},
		{"flat", "sokoban-design", sokoban.MustParse("#########\n# $ .   #\n#@  $ . #\n#########")},
		{"like Boxoban's", "sokoban-small", sokoban.MustParse("#########\n#       #\n# $ .   #\n# $ .   #\n#@$ .   #\n# $ .   #\n#########").Crop(image.Rect(-3, 0, 11, 7), sokoban.Floor)},
	} {
		b := c.board
		for _, task := range []Task{Fill, Regenerate, Vary, Deepen, Furnish} {
			e := editing(level.Level{Board: b})
			goal := slices.Index(b.Tiles, sokoban.Goal)
			e.Begin(Lock, goal, false)
			if task == Fill {
				e.Begin(Erase, b.Player(), true)
				e.Extend(b.Player() + 1)
			}
			asked := e.Board()
			found, err := suggest(t, e, task, request.Request{Model: c.model, Seed: 1, Variation: 0.3, Budget: 100, Sampler: request.Fast})
			if err != nil || len(found) == 0 {
				t.Fatalf("%s, task %d: %v", c.name, task, err)
			}
			for _, s := range found {
				end, _, err := s.Board.Replay(s.Result.Solution)
				ok := err == nil && end.Solved() && s.Board.Enclosed() && s.Board.Count().Boxes == b.Count().Boxes
				ok = ok && s.Board.Width == b.Width && s.Board.Height >= b.Height && s.Board.Tiles[goal] == sokoban.Goal
				if task == Deepen {
					ok = ok && depth.Measure(t.Context(), s.Board, 1e6).Turns > depth.Measure(t.Context(), b, 1e6).Turns
				}
				for cell, tile := range asked.Tiles {
					got := s.Board.Tiles[cell]
					ok = ok && (task != Furnish || tile != sokoban.Wall || got == sokoban.Wall)
					ok = ok && (task != Fill || tile == sokoban.Masked || tile == got)
				}
				if !ok || !e.Adopt(s.Level()) || !slices.Equal(e.Locked(), []int{goal}) {
					t.Errorf("%s, task %d gave\n%s", c.name, task, s.Board)
				}
			}
			if !e.Undo() || !e.Board().Equal(asked) {
				t.Errorf("%s, task %d: undo leaves\n%s", c.name, task, e.Board())
			}
		}
	}
}

func TestFillPutsBackAsManyBoxesAsWereErased(t *testing.T) {
	e := editing(level.Level{Board: smallRoom})
	for _, tile := range []sokoban.Tile{sokoban.Box, sokoban.Goal} {
		e.Begin(Erase, slices.Index(smallRoom.Tiles, tile), false)
	}
	if r, err := e.Request(Fill, request.Request{}); err != nil || r.Boxes != 2 {
		t.Errorf("the request is for %d boxes, %v", r.Boxes, err)
	}
}

func TestARequestSaysWhyItCannotBeMet(t *testing.T) {
	gap := smallRoom.Clone()
	gap.Tiles[1] = sokoban.Floor
	for want, b := range map[string]sokoban.Board{
		"this level is 40×8": sokoban.NewBoard(40, 8),
		"one box":            sokoban.MustParse("#####\n#@$.#\n#####"),
		"gap":                gap,
	} {
		if _, err := suggest(t, editing(level.Level{Board: b}), Deepen, request.Request{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	cornered := editing(level.Level{Board: sokoban.MustParse("#######\n#$ ???#\n# ????#\n#?????#\n#######")})
	if _, err := suggest(t, cornered, Fill, request.Request{Attempts: 2}); !errors.As(err, new(*generate.ShortError)) {
		t.Errorf("a box in a corner gives %v", err)
	}
}

func TestChangesAreThoseThatAPlayerWouldNotice(t *testing.T) {
	before := sokoban.MustParse("#######\n#@ $. #\n#######\n#######")
	after := sokoban.MustParse("###### \n#@ $.# \n## ### \n ###   ")
	if got := changes(before, after); !slices.Equal(got, []int{12, 16}) {
		t.Errorf("got %v", got)
	}
}
