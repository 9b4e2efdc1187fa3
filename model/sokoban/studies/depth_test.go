package studies

import (
	"math"
	"strings"
	"testing"

	"unmask/model/sokoban/generate"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/stats"
	"unmask/model/study"
)

func TestADesignStudyMeasuresTheLevelsOfItsOrders(t *testing.T) {
	const n = 3
	r, err := study.Run(t.Context(), study.Study{
		Puzzle: Depth, N: n, Seed: 5, Fixed: study.Choices{sizeAxis: "9×10", boxesAxis: "2"},
		Vary: []study.Variation{{Axis: DraftAxis, Values: drafters}, {Axis: BudgetAxis, Values: []string{"60", "200"}}},
	}, nil)
	if err != nil {
		t.Fatal(err)
	}
	d, err := generate.Open(t.Context(), request.Request{Boxes: 2}, request.Machine{Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	for _, row := range r.Rows {
		o := request.Request{Seed: 5, Width: 9, Height: 10, Boxes: 2, Depth: request.Depth{Deepest: true}, Budget: row.Choices.Whole(BudgetAxis), Draft: request.Drafter(row.Choices[DraftAxis])}
		sum := 0
		if err := d.Run(t.Context(), o, 0, n, func(l sample.Sample) error { sum += l.Depth; return nil }); err != nil {
			t.Fatal(err)
		}
		depth, cpu := stats.Find(row.Measures, DepthMeasure), stats.Find(row.Measures, CPUMeasure)
		if sum == 0 || math.Abs(depth.Value-float64(sum)/n) > 1e-9 || !cpu.Known() || len(row.Boards) != n {
			t.Errorf("%s: depth %v in %v s, and the order's levels sum to %d", row.Label, depth.Value, cpu.Value, sum)
		}
	}
	for _, size := range []string{"4", "8x17", "8x", "big"} {
		if _, err := study.Run(t.Context(), study.Study{Puzzle: Depth, Fixed: study.Choices{sizeAxis: size}}, nil); err == nil || !strings.Contains(err.Error(), "from 5 to 16") {
			t.Errorf("size %s: %v", size, err)
		}
	}
}
