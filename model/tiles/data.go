package tiles

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/stats"
)

// Data is examples, parted into those to learn from and those to measure by.
type Data struct {
	Alphabet
	Source         string // the name of the folder or the file
	Train, HeldOut []Grid
	Hash           string
}

// One level in heldOutShare is held out, up to mostHeldOut.
const (
	heldOutShare = 6
	mostHeldOut  = 200
)

// Split holds some of the different levels out, the same ones every time. It
// gives them in the tokens of an alphabet, which must have all their symbols.
func (e *Examples) Split(a Alphabet) (*Data, error) {
	hash := sha256.New()
	seen := map[string]bool{}
	var levels []Grid
	var users [MaxSymbols]int
	for i, g := range e.Levels {
		if seen[g.key()] {
			continue
		}
		seen[g.key()] = true
		hash.Write(fmt.Appendln(nil, e.Rows(g)))
		g, err := a.Translate(g, e.Alphabet)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", e.Titles[i], err)
		}
		levels = append(levels, g)
		for t := range used(g).all {
			users[t]++
		}
	}
	if len(levels) < 2 || len(a.Symbols) < 2 {
		return nil, errors.New("training needs at least two different levels, so that one can be held out, and two symbols")
	}
	diffusion.Stream(0, 0).Shuffle(len(levels), func(i, j int) { levels[i], levels[j] = levels[j], levels[i] })
	d := &Data{Alphabet: a, Source: e.Source, Hash: hex.EncodeToString(hash.Sum(nil)[:8])}
	wanted := min(mostHeldOut, max(1, (len(levels)+heldOutShare/2)/heldOutShare))
	for i, g := range levels {
		// The last level with some symbol stays, or the model would never learn that symbol.
		needed := slices.ContainsFunc(g.Cells, func(t Token) bool { return users[t] == 1 })
		lastChance := i == len(levels)-1 && len(d.HeldOut) == 0
		if len(d.HeldOut) == wanted || needed && !lastChance {
			d.Train = append(d.Train, g)
			continue
		}
		d.HeldOut = append(d.HeldOut, g)
		for t := range used(g).all {
			users[t]--
		}
	}
	return d, nil
}

// UsualSize is that of the example of median area, within the limits on what is generated.
func (d *Data) UsualSize() (width, height int) {
	all := slices.Concat(d.Train, d.HeldOut)
	slices.SortStableFunc(all, func(a, b Grid) int { return cmp.Compare(len(a.Cells), len(b.Cells)) })
	width = min(all[len(all)/2].Width, MaxSide)
	return width, min(all[len(all)/2].Height, MaxSide, MaxCells/width)
}

// Game is what a model keeps of its examples, beside its weights.
type Game struct {
	Alphabet
	// Width and Height are the usual size.
	Width  int `json:"width"`
	Height int `json:"height"`
	// OneSize is set where all the examples have that size.
	OneSize bool `json:"one_size"`
	// Kept holds, by token, the counts that are the same in nearly all the examples.
	Kept map[Token]int `json:"kept"`
	// Beside holds, for each token and side, the tokens that were seen there.
	Beside [][sides]set `json:"beside"`
	// Edge holds, for each side of a level, the tokens that were seen along it.
	Edge [sides]set `json:"edge"`
}

// nearlyAll is the share of the examples that must agree on a count.
const nearlyAll = 0.9

// game surveys the examples. Neighbours are those of taught, which may be mirrored or turned.
func (d *Data) game(taught []Grid) Game {
	all := slices.Concat(d.Train, d.HeldOut)
	game := Game{Alphabet: d.Alphabet, Kept: map[Token]int{}}
	game.Width, game.Height = d.UsualSize()
	game.OneSize = !slices.ContainsFunc(all, func(g Grid) bool { return g.Width != game.Width || g.Height != game.Height })
	for t := range Token(len(d.Symbols)) {
		counts := countsOf(all, t)
		median := int(counts.Quantile(0.5))
		if median > 0 && float64(counts[median]) >= nearlyAll*float64(len(all)) {
			game.Kept[t] = median
		}
	}
	game.Beside = make([][sides]set, len(d.Symbols))
	for _, g := range taught {
		for cell, t := range g.Cells {
			for side := range sides {
				if other := g.beside(cell, side); other >= 0 {
					game.Beside[t][side] |= only(g.Cells[other])
				} else {
					game.Edge[side] |= only(t)
				}
			}
		}
	}
	return game
}

// countsOf says how many of the grids have each number of a token.
func countsOf(grids []Grid, t Token) (counts stats.Histogram) {
	for _, g := range grids {
		counts.Add(g.Count(t))
	}
	return counts
}
