package corpus

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"unmask/model/sokoban"
)

const (
	maxRooms = 20_000 // to try for one level
	games    = 12     // to play in one room
)

// board digs rooms until reverse play in one leaves every box, and the player, off the goals.
func (r Recipe) board(ctx context.Context, index int) (sokoban.Board, error) {
	random := rand.New(rand.NewPCG(r.Seed, uint64(index)))
	for range maxRooms {
		if err := ctx.Err(); err != nil {
			return sokoban.Board{}, err
		}
		p := puller{room: r.dig(random), random: random}
		if b, ok := p.best(r.Boxes); ok {
			return b, nil
		}
	}
	return sokoban.Board{}, fmt.Errorf("found no %d×%d level with %d boxes: use a larger board or fewer boxes", r.Width, r.Height, r.Boxes)
}

// dig carves one connected room along a random walk that mostly keeps its direction.
func (r Recipe) dig(random *rand.Rand) sokoban.Board {
	b := sokoban.Board{Width: r.Width, Height: r.Height, Tiles: make([]sokoban.Tile, r.Width*r.Height)}
	interior := (r.Width - 2) * (r.Height - 2)
	left := min(interior, max(interior*(40+random.IntN(25))/100, 4*r.Boxes+random.IntN(6)))
	open := func(cell int) {
		if !b.OnBorder(cell) && b.Tiles[cell] == sokoban.Wall {
			b.Tiles[cell] = sokoban.Floor
			left--
		}
	}
	cell := (1+random.IntN(r.Height-2))*r.Width + 1 + random.IntN(r.Width-2)
	for d := sokoban.Direction(random.IntN(4)); left > 0; {
		open(cell)
		if random.IntN(2) == 0 {
			open(b.Neighbour(cell, (d+1)&3))
		}
		if random.IntN(3) == 0 {
			d = sokoban.Direction(random.IntN(4))
		}
		if next := b.Neighbour(cell, d); !b.OnBorder(next) {
			cell = next
		}
	}
	return b
}

// puller plays backward from a solved position. Each pull undoes a push, so every position it reaches is solvable.
type puller struct {
	room         sokoban.Board
	random       *rand.Rand
	goals, boxes []int
	player       int
	blocked      []bool // by a wall or a box
	seen         []bool
	reach        []int
}

// best returns the position, over several games, that changed box most often and moved the boxes furthest.
func (p *puller) best(boxes int) (best sokoban.Board, ok bool) {
	floor := p.room.Cells(p.room.Free)
	p.blocked, p.seen = make([]bool, len(p.room.Tiles)), make([]bool, len(p.room.Tiles))
	top := 0
	for range games {
		p.random.Shuffle(len(floor), func(i, j int) { floor[i], floor[j] = floor[j], floor[i] })
		p.goals = floor[:boxes]
		p.boxes = slices.Clone(floor[:boxes])
		p.player = floor[boxes]
		for cell, t := range p.room.Tiles {
			p.blocked[cell] = t == sokoban.Wall || slices.Contains(p.boxes, cell)
		}
		p.walk()
		last, changes := -1, 0
		for range 8 * boxes {
			box, pulled := p.pull()
			if !pulled {
				break
			}
			if box != last {
				last = box
				changes++
			}
			p.walk()
			if score := changes * p.distance(); score > top {
				if player := p.reach[p.random.IntN(len(p.reach))]; !slices.Contains(p.goals, player) {
					top = score
					best = p.position(player)
				}
			}
		}
	}
	return best, top > 0
}

func (p *puller) steps() [4]int { return [4]int{-1, 1, -p.room.Width, p.room.Width} }

// walk finds the cells that the player can reach.
func (p *puller) walk() {
	clear(p.seen)
	p.seen[p.player] = true
	p.reach = append(p.reach[:0], p.player)
	steps := p.steps()
	for i := 0; i < len(p.reach); i++ {
		for _, step := range steps {
			if next := p.reach[i] + step; !p.blocked[next] && !p.seen[next] {
				p.seen[next] = true
				p.reach = append(p.reach, next)
			}
		}
	}
}

// pull draws a random box one or more cells in a straight line.
func (p *puller) pull() (box int, ok bool) {
	step, choices := 0, 0
	for i, cell := range p.boxes {
		for _, s := range p.steps() {
			if p.seen[cell+s] && !p.blocked[cell+2*s] {
				choices++
				if p.random.IntN(choices) == 0 {
					box, step = i, s
				}
			}
		}
	}
	for more := choices > 0; more; more = !p.blocked[p.player+step] && p.random.IntN(3) > 0 {
		from := p.boxes[box]
		p.blocked[from], p.blocked[from+step] = false, true
		p.boxes[box], p.player = from+step, from+2*step
	}
	return box, choices > 0
}

// distance sums how far each box is from its nearest goal. It is 0 if any box is on one.
func (p *puller) distance() (total int) {
	w := p.room.Width
	for _, box := range p.boxes {
		nearest := len(p.room.Tiles)
		for _, goal := range p.goals {
			rows, cols := box/w-goal/w, box%w-goal%w
			nearest = min(nearest, max(rows, -rows)+max(cols, -cols))
		}
		if nearest == 0 {
			return 0
		}
		total += nearest
	}
	return total
}

func (p *puller) position(player int) sokoban.Board {
	b := p.room.Clone()
	for i := range p.boxes {
		b.Tiles[p.boxes[i]], b.Tiles[p.goals[i]] = sokoban.Box, sokoban.Goal
	}
	b.Tiles[player] = sokoban.Player
	return b
}
