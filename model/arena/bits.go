package arena

import (
	"iter"
	"math/bits"

	"unmask/model/arena/pixel"
	"unmask/model/sokoban"
)

// cells is a set of cells of an arena board: bit 8*row + column.
type cells uint64

const interior cells = 0x007e7e7e7e7e7e00

var strides = [pixel.Actions]int{pixel.Up: -Size, pixel.Down: Size, pixel.Left: -1, pixel.Right: 1}

// ahead and behind shift every cell by one step. The wall border keeps
// interior cells from wrapping onto other interior cells.
func (c cells) ahead(a pixel.Action) cells { return cells(bits.RotateLeft64(uint64(c), strides[a])) }

func (c cells) behind(a pixel.Action) cells { return cells(bits.RotateLeft64(uint64(c), -strides[a])) }

func (c cells) neighbours() cells { return c<<1 | c>>1 | c<<Size | c>>Size }
func (c cells) count() int        { return bits.OnesCount64(uint64(c)) }
func (c cells) first() int        { return bits.TrailingZeros64(uint64(c)) }

// each yields the cells one at a time, as sets of one.
func (c cells) each() iter.Seq[cells] {
	return func(yield func(cells) bool) {
		for rest := c; rest != 0 && yield(rest&-rest); rest &= rest - 1 {
		}
	}
}

// nth returns the cell that has n others before it.
func (c cells) nth(n int) cells {
	for range n {
		c &= c - 1
	}
	return c & -c
}

// position is a board in the form that searches use.
type position struct {
	floor, goals, crates, player cells
}

func positionOf(b sokoban.Board) position {
	var p position
	for i, tile := range b.Tiles {
		cell := cells(1) << i
		if tile != sokoban.Wall {
			p.floor |= cell
		}
		if tile.HasGoal() {
			p.goals |= cell
		}
		if tile.HasBox() {
			p.crates |= cell
		}
		if tile.HasPlayer() {
			p.player |= cell
		}
	}
	return p
}

func (p position) board() sokoban.Board {
	b := sokoban.Board{Width: Size, Height: Size, Tiles: make([]sokoban.Tile, Size*Size)}
	for _, layer := range []struct {
		where cells
		tile  sokoban.Tile
	}{
		{p.floor, sokoban.Floor},
		{p.goals, sokoban.Goal},
		{p.crates, sokoban.Box},
		{p.crates & p.goals, sokoban.BoxOnGoal},
		{p.player, sokoban.Player},
		{p.player & p.goals, sokoban.PlayerOnGoal},
	} {
		for cell := range layer.where.each() {
			b.Tiles[cell.first()] = layer.tile
		}
	}
	return b
}

// after is the position that an action leads to: p itself if it is blocked.
func (p position) after(a pixel.Action) position {
	to := p.player.ahead(a) & p.floor
	if to&p.crates != 0 {
		beyond := to.ahead(a) & p.floor &^ p.crates
		if beyond == 0 {
			return p
		}
		p.crates ^= to | beyond
	}
	if to != 0 {
		p.player = to
	}
	return p
}

// cornered reports whether a crate stands off its goal in a corner.
func (p position) cornered() bool {
	wall := ^p.floor
	return p.crates&^p.goals&(wall<<Size|wall>>Size)&(wall<<1|wall>>1) != 0
}

// live returns the cells from which a lone crate can be pushed to some goal.
func (p position) live() cells {
	live := p.goals
	for before := cells(0); live != before; {
		before = live
		for a := range pixel.Action(pixel.Actions) {
			live |= live.behind(a) & p.floor & p.floor.ahead(a)
		}
	}
	return live
}
