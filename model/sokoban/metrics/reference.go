package metrics

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"

	"unmask/model/internal/parallel"
	"unmask/model/sokoban"
	"unmask/model/sokoban/corpus"
	"unmask/model/sokoban/solver"
	"unmask/model/stats"
	"unmask/model/train"
)

// Reference is what a sample is measured against: a corpus's statistics.
type Reference struct {
	Name, Hash     string
	Width, Height  int
	Train, HeldOut int             // numbers of levels
	Walls          stats.Histogram // of the training levels
	// These are of the first held-out levels.
	Pushes, Effort, Nearest stats.Histogram
	Patterns                stats.Patterns // of the training levels
	// Floors has the floor at each sample size of two significant digits, and at HeldOut.
	Floors []stats.JSDPoint

	// These are nil when only the statistics are at hand.
	neighbours *neighbours
	levels     *corpus.Corpus // only the held-out ones
}

// NewReference measures against a corpus that is at hand, which also gives
// each board's distance to the nearest training level.
func NewReference(ctx context.Context, c *corpus.Corpus, threads int) (*Reference, error) {
	// Only the held-out levels are kept, and copied since they may share the training levels' memory, which can then be freed.
	heldOut := &corpus.Corpus{Width: c.Width, Height: c.Height, Description: c.Description}
	for _, b := range c.Valid {
		heldOut.Valid = append(heldOut.Valid, b.Clone())
	}
	r := *Boxoban()
	if c.Hash == r.Hash {
		r.neighbours, r.levels = newNeighbours(c), heldOut
		return &r, nil
	}
	const enough = 1000 // for a yardstick, and few enough not to keep anyone waiting
	r = Reference{Name: "corpus", levels: heldOut}
	return &r, r.measure(ctx, c, enough, enough, threads)
}

// measure fills in a corpus's statistics. It looks up the first compared held-out
// levels among the training levels, and solves the first solved.
func (r *Reference) measure(ctx context.Context, c *corpus.Corpus, solved, compared, threads int) error {
	r.Hash = c.Hash
	r.Width, r.Height = c.Width, c.Height
	r.Train, r.HeldOut = len(c.Train), len(c.Valid)
	r.Patterns = stats.Patterns{}
	r.neighbours = newNeighbours(c)
	for _, b := range c.Train {
		r.Walls.Add(b.Count().Walls)
		r.Patterns.Add(stats.Windows(b.Tiles, b.Width))
	}
	sizes := []int{r.HeldOut}
	for n, step := 1, 1; n < r.HeldOut; n += step {
		sizes = append(sizes, n)
		if n == 100*step {
			step *= 10
		}
	}
	heldOut := stats.NewDivergence(r.Patterns, sizes...)
	for _, b := range c.Valid {
		heldOut.Add(stats.Windows(b.Tiles, b.Width))
	}
	r.Floors = heldOut.Floor()
	return parallel.Each(ctx, min(max(solved, compared), r.HeldOut), threads, func(ctx context.Context, i int) (f Finding, _ error) {
		if i < compared {
			f.nearest = r.neighbours.distance(c.Valid[i])
		}
		if i < solved {
			f.Before = solver.Solve(ctx, c.Valid[i], solver.Budget{Nodes: DefaultNodes})
		}
		return f, nil
	}, func(i int, f Finding) error {
		if i < compared {
			r.Nearest.Add(f.nearest)
		}
		if i < solved && f.Before.Status == solver.Solved {
			r.Pushes.Add(f.Before.Pushes)
			r.Effort.Add(f.Before.Nodes)
		}
		return nil
	})
}

// Levels is the corpus with only its held-out levels, or nil if just its statistics are at hand.
func (r *Reference) Levels() *corpus.Corpus { return r.levels }

// IsBoxoban reports whether the published figures were measured on this corpus.
func (r *Reference) IsBoxoban() bool { return r.Hash == Boxoban().Hash }

// Floor is the divergence of the first n held-out levels, or NaN if there are
// fewer. It is exact where n has two significant digits, and interpolated between.
func (r *Reference) Floor(n int) float64 {
	i, exact := slices.BinarySearchFunc(r.Floors, n, func(p stats.JSDPoint, n int) int { return cmp.Compare(p.N, n) })
	switch {
	case exact:
		return float64(r.Floors[i].Floor)
	case i == 0 || i == len(r.Floors):
		return math.NaN()
	}
	a, b := r.Floors[i-1], r.Floors[i]
	return float64(a.Floor) + float64(b.Floor-a.Floor)*float64(n-a.N)/float64(b.N-a.N)
}

// FloorCurve is the floor at the sample sizes that a JSD curve has.
func (r *Reference) FloorCurve() []stats.JSDPoint {
	return slices.DeleteFunc(slices.Clone(r.Floors), func(p stats.JSDPoint) bool { return p.N != r.HeldOut && !slices.Contains(curveSizes, p.N) })
}

// NewYardstick measures the samples of a training run, by their walls and their patterns.
func NewYardstick(training, heldOut []sokoban.Board) *train.Yardstick[sokoban.Board] {
	read := func(b sokoban.Board) (int, iter.Seq[stats.Pattern]) {
		return b.Count().Walls, stats.Windows(b.Tiles, b.Width)
	}
	return &train.Yardstick[sokoban.Board]{Tile: "walls", Training: training, HeldOut: heldOut, Read: read}
}
