package design

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/design/roomnet"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/style"
	"unmask/model/sokoban/tidy"
)

// keep makes a level of a start from the last search, if that is deeper than the climb's best or
// as deep and better looking. It reports false if the level is turned down.
func (c *climb) keep(at candidate, odds []float32) (bool, error) {
	looks := at.looks - at.flaws/likelyWorth
	better := cmp.Or(cmp.Compare(c.shortfall, at.start.Shortfall), cmp.Compare(c.echoes, at.echoes), cmp.Compare(looks, c.looks)) > 0
	if !better || at.start.Faults > 0 || c.flaws(at.room, c.Goals) > 0 {
		return true, nil
	}
	player := c.placePlayer(at, odds)
	if player < 0 {
		return false, nil
	}
	b := at.start.On(at.room, player)
	l := Level{Index: c.index, Depth: at.start.Depth, Exact: at.start.Exact, Style: style.Of(b.Compact()), Origin: c.origin}
	l.Solution = c.search.Solution(b, at.start)
	var last sokoban.Board // the level where the film has it
	if c.source == nil {
		l.Board = tidy.Walls(b.Compact())
		last = (&source{board: b, frame: b, kept: make([]bool, len(b.Tiles))}).lay(b, request.Complete)
	} else {
		l.Board = c.source.lay(b, c.Change)
		l.Changed = b.Cells(func(cell int) bool { return l.Board.Tiles[cell] != c.source.board.Tiles[cell] })
		last = l.Board
	}
	if end, _, err := l.Board.Replay(l.Solution); err != nil || !end.Solved() {
		return false, fmt.Errorf("level %d of seed %d does not replay, which is a fault in this program", c.index, c.Seed)
	}
	met := l.Depth >= c.Depth.Min && at.start.Long
	switch {
	case c.Change == request.Deepen:
		met = met && l.Depth > c.source.measured.Turns
	case c.copies(b):
		return false, nil
	}
	if c.best.met && !met {
		return true, nil
	}
	l.Film = append(at.story.film(c.Width, c.Height), Frame{Board: last.Crop(0, 0, c.Width, c.Height, sokoban.Floor), Depth: l.Depth})
	if met && c.refuse != nil && c.refuse(l) {
		c.refused++
		return false, nil
	}
	c.best = outcome{l, met}
	if at.start.Shortfall < c.shortfall {
		c.gained = c.work()
	}
	c.shortfall = at.start.Shortfall
	c.echoes = at.echoes
	c.looks = looks
	return true, nil
}

// copies reports whether a level is another's work: one that the model learned from, or the room of
// such a level unless the user drew it, or the very room that was to be varied.
func (c *climb) copies(b sokoban.Board) bool {
	if c.Change == request.Vary && slices.EqualFunc(c.source.frame.Tiles, b.Tiles, func(x, y sokoban.Tile) bool { return x.Ground() == y.Ground() }) {
		return true
	}
	return c.learned.Has(roomnet.LevelPrint(b)) || c.source == nil && c.learned.Has(roomnet.WallsPrint(b))
}

// placePlayer draws a cell of the start's area by the model's odds. Where nothing may start on a goal, it may find none, and gives -1.
func (c *climb) placePlayer(at candidate, odds []float32) int {
	logits := make([]float32, len(at.start.Area))
	for i, cell := range at.start.Area {
		logits[i] = odds[cell]
		if at.room.Tiles[cell] == sokoban.Goal && *c.OnGoals == 0 && c.source == nil {
			logits[i] = float32(math.Inf(-1))
		}
	}
	p := make([]float64, len(logits))
	if !diffusion.Softmax(p, logits, 1) {
		return -1
	}
	return at.start.Area[diffusion.Draw(p, c.rand)]
}
