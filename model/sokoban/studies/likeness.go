package studies

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"unmask/model/sokoban"
	"unmask/model/sokoban/generate"
	"unmask/model/sokoban/generate/design"
	"unmask/model/sokoban/generate/design/roomnet"
	"unmask/model/sokoban/metrics"
	"unmask/model/stats"
	"unmask/model/study"
)

// Yardstick describes the levels that a model learned from. It is empty if they are not at hand.
type Yardstick struct {
	Name  string
	Walls stats.Histogram
	// Floor is the divergence of held-out levels, where that is known.
	Floor    []stats.JSDPoint
	patterns stats.Patterns
	// shapeless levels have any size and orientation, so they are cut out and counted in all eight.
	shapeless bool
}

// Learned finds what a generator learned from. It may have to read a corpus. Where the levels
// have many sizes, walls are counted on those of about width×height, if there are enough.
func Learned(ctx context.Context, g generate.Generator, width, height int) Yardstick {
	if designer, ok := g.(interface{ Learned() roomnet.Learned }); ok {
		return surveyed(designer.Learned(), width, height)
	}
	r := metrics.Boxoban()
	name := r.Name
	if g.Model().Training.DataHash != r.Hash {
		c := trainingCorpus(ctx, g.Model())
		if c == nil {
			return Yardstick{}
		}
		var err error
		if r, err = metrics.NewReference(ctx, c, 1); err != nil {
			return Yardstick{}
		}
		name = "training levels"
	}
	y := Yardstick{Name: name, Walls: r.Walls, patterns: r.Patterns}
	for _, n := range stats.Doublings(r.HeldOut) {
		y.Floor = append(y.Floor, stats.JSDPoint{N: n, Floor: stats.Number(r.Floor(n))})
	}
	return y
}

func surveyed(s roomnet.Learned, width, height int) Yardstick {
	y := Yardstick{Name: "training levels", Floor: s.Floor, patterns: s.Patterns(), shapeless: true}
	// A level to order fills its size, or all but a row or a column.
	slack, name := 1, "real %d×%d"
	if design.IsLarge(width, height, 0) { // it fills less, and people have made few of any one size
		slack, name = (width+height)/6, "real, near %d×%d"
	}
	about := func(w, h int) bool { return w <= width && h <= height && w+h >= width+height-slack }
	var fitting stats.Histogram
	for _, l := range s.Examples {
		y.Walls.Add(l.Walls)
		if about(l.Width, l.Height) || about(l.Height, l.Width) {
			fitting.Add(l.Walls)
		}
	}
	const fewest = 10 // that make a histogram
	if fitting.Total() >= fewest {
		y.Name = fmt.Sprintf(name, width, height)
		y.Walls = fitting
	}
	return y
}

// Likeness follows how like a yardstick a growing sample is.
type Likeness struct {
	Yardstick  Yardstick
	N          int
	walls      stats.Histogram
	divergence *stats.Divergence
}

// NewLikeness starts with no boards.
func NewLikeness(y Yardstick) *Likeness {
	return &Likeness{Yardstick: y, divergence: stats.NewDivergence(y.patterns, stats.Doublings(study.MaxN)...)}
}

// Add counts a board.
func (l *Likeness) Add(b sokoban.Board) {
	l.N++
	windows := stats.Windows(b.Tiles, b.Width)
	if l.Yardstick.shapeless {
		b = b.Compact()
		windows = roomnet.Windows(b)
	}
	l.divergence.Add(windows)
	l.walls.Add(b.Count().Walls)
}

// Walls counts the sample's walls as the yardstick's are counted.
func (l *Likeness) Walls() stats.Histogram { return maps.Clone(l.walls) }

// Curve is the divergence at each power of two, and now. It is empty with an empty yardstick.
func (l *Likeness) Curve() []stats.JSDPoint {
	return slices.DeleteFunc(l.divergence.Curve(), func(p stats.JSDPoint) bool { return math.IsNaN(float64(p.JSD)) })
}
