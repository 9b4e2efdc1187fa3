package design

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"unmask/model/internal/cputime"
	"unmask/model/sokoban"
	"unmask/model/sokoban/depth"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/twin"
)

var packs = flag.String("packs", "", "files of people's levels for BenchmarkTwins and BenchmarkDeepen, with commas between")

// timed makes b.N levels on all cores, and reports their cost. A miss counts as the best that it reached.
func timed(b *testing.B, r request.Request) (levels []sample.Sample) {
	d := open(b, 0)
	start := cputime.Process()
	missed := 0
	err := d.Run(b.Context(), r, 0, b.N, func(l sample.Sample) error {
		if l.Miss != nil {
			missed++
		}
		levels = append(levels, l)
		return nil
	})
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric((cputime.Process()-start).Seconds()/float64(b.N), "cpu-s/level")
	b.ReportMetric(float64(missed), "missed")
	return levels
}

// BenchmarkReach times the requests in docs/design.md.
func BenchmarkReach(b *testing.B) {
	for _, r := range []request.Request{
		{Width: 9, Height: 8, Boxes: 3, Depth: DepthAt(9, 8, 3, 0.5)},
		{Width: 7, Height: 7, Boxes: 3, Depth: request.Depth{Min: 11}},
		{Width: 8, Height: 8, Boxes: 4, Depth: request.Depth{Min: 18}},
		{Width: 10, Height: 10, Boxes: 6, Depth: request.Depth{Min: 24}},
		{Width: 12, Height: 12, Boxes: 8, Depth: request.Depth{Min: 24}},
		{Width: 10, Height: 10, Boxes: 6, Depth: request.Depth{Deepest: true}},
	} {
		r.Seed = 1
		for _, r.Draft = range request.Drafters() {
			b.Run(fmt.Sprintf("%dx%d,%d,%s/%s", r.Width, r.Height, r.Boxes, r.Depth, r.Draft), func(b *testing.B) {
				levels := timed(b, r)
				slices.SortFunc(levels, func(x, y sample.Sample) int { return x.Depth - y.Depth })
				b.ReportMetric(float64(levels[(len(levels)-1)/2].Depth), "median-depth")
			})
		}
	}
}

// people reads those levels of -packs that a request could describe, with their depths.
func people(b *testing.B) (levels []sample.Sample) {
	if *packs == "" {
		b.Skip("name levels that the model has not seen with -packs")
	}
	pack, err := level.Options{}.Open(b.Context(), strings.Split(*packs, ",")...)
	if err != nil {
		b.Fatal(err)
	}
	for _, l := range pack.Levels {
		board := l.Board.Compact()
		if min(board.Width, board.Height) < MinSide || max(board.Width, board.Height) > MaxSmallSide || board.Count().Boxes > MaxSmallBoxes {
			continue
		}
		if r := depth.Measure(b.Context(), board, 300_000); r.Exact && r.Turns > 0 {
			levels = append(levels, sample.Sample{Board: board, Depth: r.Turns})
		}
	}
	return levels
}

// BenchmarkTwins asks for a level with the size, boxes and depth of each of -packs, and runs the twin test. Use -benchtime 1x.
func BenchmarkTwins(b *testing.B) {
	d, reference := open(b, 0), people(b)
	var ours, theirs []sokoban.Board
	for i, l := range reference {
		r := request.Request{Seed: uint64(i), Width: l.Board.Width, Height: l.Board.Height, Boxes: l.Board.Count().Boxes, Depth: request.Depth{Min: l.Depth}, Budget: 3000}
		err := d.Run(b.Context(), r, 0, 1, func(made sample.Sample) error {
			if made.Miss == nil {
				ours = append(ours, made.Board)
				theirs = append(theirs, l.Board)
			}
			return nil
		})
		if err != nil {
			b.Fatal(err)
		}
	}
	var sets [2]twin.Set
	for i, boards := range [][]sokoban.Board{ours, theirs} {
		var err error
		if sets[i], err = twin.NewSet(b.Context(), boards, 0); err != nil {
			b.Fatal(err)
		}
	}
	result := twin.Test(sets[0], sets[1])
	b.Logf("met %d of %d; AUC %s; %+v", len(ours), len(reference), result.AUC.Format(2), result.Giveaways)
	b.ReportMetric(result.AUC.Value, "AUC")
	b.ReportMetric(100*float64(len(ours))/float64(len(reference)), "%met")
}

// BenchmarkDeepen deepens b.N small levels, spread over -packs, by the best of four climbs as the deepen command does.
func BenchmarkDeepen(b *testing.B) {
	d := open(b, 0)
	levels := slices.DeleteFunc(people(b), func(l sample.Sample) bool {
		boxes := l.Board.Count().Boxes
		return boxes < 2 || boxes > 6 || max(l.Board.Width, l.Board.Height) > 12
	})
	start := cputime.Process()
	gained := 0
	for i := range b.N {
		l := levels[i*len(levels)/b.N]
		deepest := 0
		err := d.Run(b.Context(), request.Request{From: l.Board.Rows(), Change: request.Deepen}, 0, 4, func(made sample.Sample) error {
			if made.Miss == nil {
				deepest = max(deepest, made.Depth)
			}
			return nil
		})
		if err != nil && !errors.Is(err, request.ErrNoMore) {
			b.Fatal(err)
		}
		if deepest >= l.Depth+2 {
			gained++
		}
	}
	b.ReportMetric(100*float64(gained)/float64(b.N), "%two-deeper")
	b.ReportMetric((cputime.Process()-start).Seconds()/float64(b.N), "cpu-s/level")
}
