package arena

import (
	"iter"
	"math/bits"

	"unmask/model/arena/pixel"
	"unmask/model/sokoban"
)

// cells is a set of the cells inside a board's wall, which are 8×8 at most:
// bit 8*row + column, counted from the first cell inside.
type cells uint64

const (
	stride            = 8
	firstColumn cells = 0x0101010101010101
	lastColumn        = firstColumn << (stride - 1)
)

// interior is every cell inside the wall of a board of that side.
func interior(side int) cells {
	return firstColumn * (1<<(side-2) - 1) & (1<<(stride*(side-2)) - 1)
}

// shifts holds how far each action moves a bit, and the cells that it keeps on the board.
var shifts = [pixel.Actions]struct {
	by   int
	stay cells
}{
	pixel.Up:    {-stride, ^cells(0xff)},
	pixel.Down:  {stride, ^cells(0) >> stride},
	pixel.Left:  {-1, ^firstColumn},
	pixel.Right: {1, ^lastColumn},
}

// ahead and behind shift every cell by one step.
func (c cells) ahead(a pixel.Action) cells {
	return cells(bits.RotateLeft64(uint64(c&shifts[a].stay), shifts[a].by))
}

func (c cells) behind(a pixel.Action) cells {
	return cells(bits.RotateLeft64(uint64(c), -shifts[a].by)) & shifts[a].stay
}

func (c cells) neighbours() cells {
	return c&^lastColumn<<1 | c&^firstColumn>>1 | c<<stride | c>>stride
}

func (c cells) count() int { return bits.OnesCount64(uint64(c)) }
func (c cells) first() int { return bits.TrailingZeros64(uint64(c)) }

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
	side                         int // with the wall
}

// tile is a cell's place among the tiles of the whole board.
func (p position) tile(cell cells) int {
	return (cell.first()/stride+1)*p.side + cell.first()%stride + 1
}

// positionOf takes a square board with a wall all round.
func positionOf(b sokoban.Board) position {
	p := position{side: b.Width}
	for cell := range interior(p.side).each() {
		tile := b.Tiles[p.tile(cell)]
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
	b := sokoban.Board{Width: p.side, Height: p.side, Tiles: make([]sokoban.Tile, p.side*p.side)}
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
			b.Tiles[p.tile(cell)] = layer.tile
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

// corners returns the cells, other than goals, that have a wall on two adjacent sides.
func (p position) corners() cells {
	upright := p.floor.ahead(pixel.Up) & p.floor.ahead(pixel.Down)
	across := p.floor.ahead(pixel.Left) & p.floor.ahead(pixel.Right)
	return p.floor &^ (p.goals | upright | across)
}

// cornered reports whether a crate stands off its goal in a corner.
func (p position) cornered() bool { return p.crates&p.corners() != 0 }

// walks returns the cells that the player can reach without a push.
func (p position) walks() cells {
	reached := p.player
	for before := cells(0); reached != before; {
		before = reached
		reached |= reached.neighbours() & p.floor &^ p.crates
	}
	return reached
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
