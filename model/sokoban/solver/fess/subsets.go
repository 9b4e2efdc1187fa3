package fess

import (
	"slices"

	"gonum.org/v1/gonum/stat/combin"
)

// subsets knows, for every way to place a few boxes in the room, whether they alone could all
// get to targets. A position in which some few boxes cannot is lost. The table is
// filled by playing the other way from all choices of so many targets, and is then only read.
type subsets struct {
	size   int
	usable bitboard
	// weight numbers the placings: a placing's rank is the sum of its cells' weights, each for its place in the order.
	weight [][mostInSubset]int
	// solvable has, by placing, four bits for each box in rising order: the sides of it on which the player may be.
	solvable []uint32
}

const mostInSubset = 6

// placing is a few boxes, in rising order, and the player next to one of them.
type placing struct {
	boxes  [mostInSubset]uint16
	player uint16
}

// usableCells are those on which a box can stand in a solution, for all that a lone box shows.
func usableCells(forward, backward *game) bitboard {
	usable := forward.board()
	for cell := range forward.floor.all() {
		if forward.live[cell] != 0 && backward.live[cell] != 0 {
			usable.add(cell)
		}
	}
	return usable
}

// newSubsets fills the table of a game, for boxes that stay on the usable cells. It returns nil if it is stopped.
func newSubsets(g *game, usable bitboard, size int, stop func() bool) *subsets {
	s := &subsets{size: size, usable: usable, weight: make([][mostInSubset]int, g.cells())}
	s.solvable = make([]uint32, combin.Binomial(usable.count(), size))
	for n, cell := range slices.Collect(usable.all()) {
		for place := range min(size, n) {
			s.weight[cell][place] = combin.Binomial(n, place+1)
		}
	}
	f := filler{game: g, subsets: s, free: slices.Clone(g.floor), region: g.board()}
	f.region.setBoth(g.targets, usable)
	targets := slices.Collect(f.region.all())
	choices := combin.NewCombinationGenerator(len(targets), size)
	for step := 0; len(f.stack) > 0 || choices.Next(); step++ {
		if step%1024 == 0 && stop() {
			return nil
		}
		if last := len(f.stack) - 1; last >= 0 {
			next := f.stack[last]
			f.stack = f.stack[:last]
			f.undoMoves(&next)
		} else {
			f.seed(targets, choices.Combination(nil))
		}
	}
	return s
}

func (s *subsets) rank(p *placing) (rank int) {
	for i, cell := range p.boxes[:s.size] {
		rank += s.weight[cell][i]
	}
	return rank
}

// filler is the search that fills a table.
type filler struct {
	*game
	*subsets
	free, region bitboard
	stack        []placing
}

// seed adds the placings that have their boxes on the chosen targets.
func (f *filler) seed(targets, chosen []int) {
	var p placing
	for i, n := range chosen {
		p.boxes[i] = uint16(targets[n])
	}
	for i, box := range p.boxes[:f.size] {
		for side, step := range &f.step {
			p.player = uint16(int(box) + step)
			if f.floor.has(int(p.player)) && !slices.Contains(p.boxes[:f.size], p.player) {
				f.add(&p, i, side)
			}
		}
	}
}

// add notes a placing with the player on a side of its ith box, unless that is known.
func (f *filler) add(p *placing, i, side int) {
	sides := &f.solvable[f.rank(p)]
	if bit := uint32(1) << (4*i + side); *sides&bit == 0 {
		*sides |= bit
		f.stack = append(f.stack, *p)
	}
}

// undoMoves marks all sides that the player can walk to, and adds the placings one move earlier.
func (f *filler) undoMoves(p *placing) {
	boxes := p.boxes[:f.size]
	for _, box := range boxes {
		f.free.remove(int(box))
	}
	f.flood(f.region, f.free, int(p.player))
	known := &f.solvable[f.rank(p)]
	for i, box := range boxes {
		sides := f.sidesIn(f.region, int(box))
		*known |= uint32(sides) << (4 * i)
		for side, step := range &f.step {
			from := int(box) - f.way*step
			if sides>>side&1 == 0 || !f.usable.has(from) || !f.free.has(from) || f.way == push && !f.free.has(from+step) {
				continue
			}
			earlier := *p
			earlier.player = uint16(from + step)
			f.add(&earlier, earlier.move(i, uint16(from), f.size), side)
		}
	}
	for _, box := range boxes {
		f.free.add(int(box))
	}
}

// move puts the ith box on a cell, and returns its new place in the order.
func (p *placing) move(i int, cell uint16, size int) int {
	for ; i > 0 && p.boxes[i-1] > cell; i-- {
		p.boxes[i] = p.boxes[i-1]
	}
	for ; i+1 < size && p.boxes[i+1] < cell; i++ {
		p.boxes[i] = p.boxes[i+1]
	}
	p.boxes[i] = cell
	return i
}

// lost looks up each subset of some cells, in rising order, that has the moved one, with the player on a side of that.
func (s *subsets) lost(cells []int, moved, side int) bool {
	// fill tries each way to fill the places from one on. The moved box's place decides which bit counts.
	var fill func(cells []int, place, rank int, bit uint32) bool
	fill = func(cells []int, place, rank int, bit uint32) bool {
		if place == s.size {
			return s.solvable[rank]&bit == 0
		}
		for i, cell := range cells {
			if cell == moved {
				return fill(cells[i+1:], place+1, rank+s.weight[cell][place], 1<<(4*place+side))
			}
			if (cell > moved || place+1 < s.size) && fill(cells[i+1:], place+1, rank+s.weight[cell][place], bit) {
				return true
			}
		}
		return false
	}
	return slices.ContainsFunc(cells, func(cell int) bool { return !s.usable.has(cell) }) || fill(cells, 0, 0, 0)
}
