package charts

import (
	"testing"

	"unmask/model/study"
)

func TestComputeCountsAllTheWork(t *testing.T) {
	for _, c := range []struct {
		cost study.Cost
		want float64
	}{
		{study.Cost{Boards: 7, CPUSeconds: 7200, FLOPs: 3e15}, 2},
		{study.Cost{Boards: 7, CPUSeconds: 7200, FLOPs: 3e15, GPU: true}, 3},
		{study.Cost{Boards: 7, CPUSeconds: 7200, GPU: true}, 7},
	} {
		chart := progress("Solvable", Compute, false, learning{Milestones: []study.Milestone{{Cost: c.cost}}})
		if got := chart.Series[0].Points[0].X; got != c.want {
			t.Errorf("%+v stands at %g on %q, not at %g", c.cost, got, chart.X.Label, c.want)
		}
	}
}
