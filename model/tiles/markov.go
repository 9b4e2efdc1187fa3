package tiles

import "math/rand/v2"

// markov is the usual baseline for tile games (Snodgrass and Ontañón, 2014): a chain that draws
// each cell, from the bottom row up, given those to its left, below it and between the two.
// Where the examples lack that context, it drops the last of them.
type markov map[markovContext][]Token

// A markovContext is the first few neighbours. Beyond the edge, a cell holds Mask.
type markovContext struct {
	known      int
	neighbours [3]Token
}

// contexts lists those of a cell, the fullest first.
func contexts(g Grid, cell int) (all [4]markovContext) {
	at := func(left, down int) Token {
		if cell%g.Width < left || cell/g.Width+down >= g.Height {
			return Mask
		}
		return g.Cells[cell+down*g.Width-left]
	}
	neighbours := [3]Token{at(0, 1), at(1, 0), at(1, 1)}
	for i := range all {
		all[i].known = copy(all[i].neighbours[:], neighbours[:len(neighbours)-i])
	}
	return all
}

// newMarkov collects the tokens that follow each context.
func newMarkov(levels []Grid) markov {
	m := markov{}
	for _, g := range levels {
		for cell, t := range g.Cells {
			for _, c := range contexts(g, cell) {
				m[c] = append(m[c], t)
			}
		}
	}
	return m
}

func (m markov) draw(width, height int, rng *rand.Rand) Grid {
	g := Blank(width, height)
	for i := range g.Cells {
		cell := (height-1-i/width)*width + i%width
		for _, c := range contexts(g, cell) {
			if seen := m[c]; len(seen) > 0 {
				g.Cells[cell] = seen[rng.IntN(len(seen))]
				break
			}
		}
	}
	return g
}
