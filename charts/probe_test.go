package charts

import (
	"slices"
	"testing"

	"unmask/model/train"
)

func TestAProbeReadsTheNearestStep(t *testing.T) {
	run := func(name string, batch int) train.History {
		h := train.History{Dir: name}
		for step := 1; step <= 5; step++ {
			h.Points = append(h.Points, train.Point{Step: step, Rate: float64(step) / 100, Seconds: 0.25})
		}
		h.Settings.Batch = batch
		return h
	}
	for _, c := range []struct {
		Chart
		want []string
	}{
		{TrainingRate(false, run("a", 8)), []string{"0.03 at step 3"}},
		{TrainingSpeed(true, run("a", 8), run("b", 2)), []string{"a, smoothed: 32 at step 3", "b, smoothed: 8 at step 3"}},
	} {
		_, probe := c.Plot(400, 300, 1, false)
		if x, _ := probe.X(250); x < 2.5 || x > 3.5 || !slices.Equal(probe.At(250), c.want) || probe.At(2) != nil {
			t.Errorf("%s at step %.1f reads %q", c.Title, x, probe.At(250))
		}
	}
	if _, probe := TrainingNorm(false).Plot(400, 300, 1, false); probe.At(0) != nil {
		t.Error("an empty chart has values")
	}
}
