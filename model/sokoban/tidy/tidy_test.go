package tidy

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/solver"
)

func TestWhatGoesAndWhatStays(t *testing.T) {
	for name, boards := range map[string][2]string{
		"outer walls, a closet and dead ends": {`
#########
#########
#@$ . # #
### #####
### #####
#########`, `
######
#@$ .#
######`},
		"a side room that no box comes back from": {`
#######
#@$  .#
### ###
##   ##
##   ##
#######`, `
#######
#@$  .#
#######`},
		"a box that could move, and need not": {`
#######
#@$  .#
# *   #
#### ##
#######`, `
#######
#@$  .#
###   #
  #####`},
		"a frozen box, and the way round it": {`
#######
#     #
# #*# #
# $@ .#
#######`, `
#######
#     #
# ### #
# $@ .#
#######`},
		"an open level":          {"@$.", "#####\n#@$.#\n#####"},
		"a level with no answer": {"########\n########\n#$@ . ##\n########", "#######\n#$@ . #\n#######"},
		"a malformed level":      {"######\n#@$ ##\n######", "######\n#@$ ##\n######"},
	} {
		if got := Level(t.Context(), level.Level{Board: sokoban.MustParse(boards[0])}, Fill).Level.Board; !got.Equal(sokoban.MustParse(boards[1])) {
			t.Errorf("%s: got\n%v", name, got)
		}
	}
}

func TestSavedGamesAreKeptMendedOrNamed(t *testing.T) {
	l := level.Solved(sokoban.MustParse(`
#######
#@$  .#
# *  ##
#######`), "duRRR")
	l.Games = append(l.Games, level.Game{Title: "Begun", Moves: "R*R"}, level.Game{Title: "Fidget", Moves: "dR"}, level.Game{Moves: "[]l"})
	r := Level(t.Context(), l, Fill)
	want := []level.Game{{Title: "Solution 3/3", Moves: "RRR"}, {Title: "Begun", Moves: "R*R"}}
	if !slices.Equal(r.Level.Games, want) || !slices.Equal(r.Dropped, []string{"Fidget", "game 4"}) || len(r.Mended) != 1 || r.Boxes != 1 || r.Floor != 3 {
		t.Errorf("got %+v", r)
	}
}

func TestAGameThatStraysPastTheTidiedBoardIsMended(t *testing.T) {
	for rows, moves := range map[string]string{
		"#####\n#@$.#\n# ###\n# ###\n# ###\n#####": "ddduuuR",
		"#########\n#    @$.#\n#########":          "llllrrrrR",
		"   @$.":                                   "lllrrrR",
	} {
		r := Level(t.Context(), level.Solved(sokoban.MustParse(rows), moves), Fill)
		if len(r.Mended) != 1 || r.Level.Games[0].Moves != "R" {
			t.Errorf("%s: got %+v", moves, r)
		}
	}
}

func TestTidyingKeepsTheFewestPushesAndIsFinal(t *testing.T) {
	random, boxes, floor := rand.New(rand.NewPCG(2, 2)), 0, 0
	for solved := 0; solved < 300; {
		b := sokoban.NewBoard(8, 7)
		cells := slices.DeleteFunc(random.Perm(len(b.Tiles)), b.OnBorder)
		tiles := []sokoban.Tile{sokoban.Player, sokoban.Box, sokoban.Goal, sokoban.BoxOnGoal, sokoban.BoxOnGoal}
		for i, tile := range append(tiles, make([]sokoban.Tile, random.IntN(12))...) {
			b.Tiles[cells[i]] = tile
		}
		before := solver.FewestMoves(t.Context(), b, solver.Budget{Nodes: 2000})
		if before.Status != solver.Solved {
			continue
		}
		solved++
		r := Level(t.Context(), level.Solved(b, before.Solution), Fill)
		tidy := r.Level.Board
		if got, want := solver.Solve(t.Context(), tidy, solver.Budget{}), solver.Solve(t.Context(), b, solver.Budget{}); got.Pushes != want.Pushes || !tidy.Enclosed() {
			t.Fatalf("%d pushes became %d:\n%v\n%v", want.Pushes, got.Pushes, b, tidy)
		}
		if _, kept := r.Level.Solution(); kept == (len(r.Dropped) > 0) || !kept && r.Boxes == 0 {
			t.Fatalf("the solution of\n%v\nis now %+v", b, r)
		}
		if again := Level(t.Context(), r.Level, Fill); again.Changed {
			t.Fatalf("a second tidying turned\n%v\ninto\n%v", tidy, again.Level.Board)
		}
		boxes, floor = boxes+r.Boxes, floor+r.Floor
	}
	if boxes < 100 || floor < 300 {
		t.Errorf("only %d boxes and %d cells were filled", boxes, floor)
	}
}

func TestTrimKeepsDecoysClosetsAndOrnaments(t *testing.T) {
	before := sokoban.MustParse(`
##########
##########  *
#  *  ####
#@$  .# ##
#     ####
##########
##########`)
	want := sokoban.MustParse(`
#######     *
#  *  ###
#@$  .# #
#     ###
#######`)
	if got := Level(t.Context(), level.Level{Board: before}, Trim); !got.Level.Board.Equal(want) || got.Walls != 29 || got.Floor+got.Boxes != 0 {
		t.Errorf("%s, to\n%v", got.Summary(), got.Level.Board)
	}
}

func TestTrimChangesNoMoveAndNoGame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := sokoban.NewBoard(9, 8)
		for cell := range b.Tiles {
			b.Tiles[cell] = sokoban.Wall
			if !b.OnBorder(cell) && rapid.Bool().Draw(t, "floor") || rapid.IntRange(0, 9).Draw(t, "gap") == 9 {
				b.Tiles[cell] = sokoban.Floor
			}
		}
		cells := rapid.SliceOfNDistinct(rapid.IntRange(0, len(b.Tiles)-1), 4, 4, rapid.ID).Draw(t, "pieces")
		for i, piece := range []sokoban.Tile{sokoban.Player, sokoban.Box, sokoban.Goal, sokoban.BoxOnGoal} {
			b.Tiles[cells[i]] = piece
		}
		l := level.Level{Board: b, Comment: "Made with depth 3.", Extra: map[string]any{"depth": 3}, Games: []level.Game{{Moves: "[]l"}, {Title: "Illegal", Moves: "uuuuuuuuuu"}}}
		got := Level(context.Background(), l, Trim).Level
		if !slices.Equal(got.Games, l.Games) || got.Board.Count().Boxes != 2 || got.Comment != l.Comment || got.Extra["depth"] != 3 {
			t.Fatalf("got %+v", got)
		}
		before, after := b, got.Board
		for _, letter := range rapid.StringMatching("[lurd]{40}").Draw(t, "moves") {
			var was, is string
			before, was, _ = before.Replay(string(letter))
			after, is, _ = after.Replay(string(letter))
			if was != is {
				t.Fatalf("the move %q became %q on\n%v\n\n%v", was, is, b, got.Board)
			}
		}
	})
}
