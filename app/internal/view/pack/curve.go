package pack

import (
	"math"
	"slices"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/charts"
	"unmask/model/sokoban/difficulty"
	"unmask/model/sokoban/pack"
)

// curve is the chart of the pack's difficulty. A click selects a level.
type curve struct {
	pack  *View
	chart *view.Chart
	shown []charts.PackLevel

	twins    map[int]int          // see Snapshot.NearTwins
	compared []*difficulty.Rating // stands for the boards, in order, that twins is about
	matching *window.Job
}

func newCurve(v *View) *curve {
	c := &curve{pack: v, chart: view.NewChart(v.shell, "difficulty")}
	c.chart.Set(charts.DifficultyCurve("Difficulty", nil))
	c.chart.OnPicked(c.pick)
	return c
}

func (c *curve) show() {
	v := c.pack
	var levels []charts.PackLevel
	var boards []*difficulty.Rating
	for i, e := range v.project.OnCurve() {
		boards = append(boards, e.Rating)
		if e.Rating.Rated() {
			levels = append(levels, charts.PackLevel{
				Place: i + 1, Difficulty: e.Rating.Difficulty,
				Jump: v.project.Rise(i) >= pack.Jump, NearTwin: c.twins[e.ID] != 0, Selected: v.chosen[e.ID],
			})
		}
	}
	if !slices.Equal(levels, c.shown) {
		title := "Difficulty"
		if len(v.project.Entries) > pack.CurveLength {
			title += " of the first " + ui.Count(pack.CurveLength) + " levels"
		}
		c.shown = levels
		c.chart.Set(charts.DifficultyCurve(title, levels))
	}
	if !slices.Equal(boards, c.compared) {
		c.compared = boards
		c.matching.Drop()
		c.matching = window.Get(v.shell, "", v.project.NearTwins, func(twins map[int]int) {
			c.twins = twins
			v.refresh()
		})
	}
}

func (c *curve) pick(place float64) {
	v := c.pack
	i := max(0, min(int(math.Round(place))-1, len(v.project.OnCurve())-1))
	if !slices.Contains(v.listed, i) {
		v.showAll()
		v.refresh()
	}
	v.pick(slices.Index(v.listed, i), v.keys())
	v.shell.Focus(v.gallery)
}
