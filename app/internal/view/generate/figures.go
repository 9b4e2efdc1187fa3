package generate

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/charts"
	"unmask/model/compare"
	"unmask/model/modelfile"
)

func (v *View) updateStats() {
	t := v.boards.Tally
	percent := func(share float64) string {
		if t.Boards == 0 {
			return "–"
		}
		return fmt.Sprintf("%.0f%%", 100*share)
	}
	ofAll := func(n int) string { return percent(float64(n) / float64(max(t.Boards, 1))) }
	if v.request.Raw {
		v.stats[0].SetCount(t.Boards, "raw board", "raw boards")
		v.stats[1].Set(ui.Sentence(string(v.request.Sampler)), "sampler")
		v.stats[2].Set(ofAll(t.Solvable), "solvable as drawn")
	} else {
		v.stats[0].SetCount(t.Boards, "solvable level", "solvable levels")
		v.stats[1].Set(ofAll(t.Repaired), "repaired")
		v.stats[2].Set(percent(t.Rejected()), "draws rejected")
	}
}

// learnedWalls is the wall counts of the levels that a model learned from.
type learnedWalls struct {
	charts.Sample
	data    string // the hash of those levels
	current bool   // the model is the one behind the boards in sight
	finding *window.Job
}

// findWalls gives the chart its yardstick. Reading a corpus can take seconds.
func (v *View) findWalls(m *modelfile.Model) {
	l := &v.learned
	if l.finding.Drop(); l.data == m.Training.DataHash && len(l.Counts) > 0 {
		l.current = true
		v.updateChart()
		return
	}
	l.finding = window.Get(v.shell, "", func(ctx context.Context) (found charts.Sample, _ error) {
		found.Name, found.Counts = compare.TrainingWalls(ctx, m)
		return found, nil
	}, func(found charts.Sample) {
		*l = learnedWalls{Sample: found, data: m.Training.DataHash, current: true}
		v.updateChart()
	})
}

func (v *View) updateChart() {
	r, walls := v.request, maps.Clone(v.boards.Walls)
	output, learned := "verified", v.learned
	if r.Raw {
		output = "raw, " + string(r.Sampler) + " sampler"
	}
	settings := []charts.Setting{
		{Name: "model", Value: modelfile.Label(r.model)},
		{Name: "boards", Value: fmt.Sprintf("%d %s, from number %d", v.boards.Boards, output, r.start)},
		{Name: "seed", Value: strconv.FormatUint(r.Seed, 10)},
	}
	if text, err := json.Marshal(r.Settings); err == nil {
		settings = append(settings, charts.Setting{Name: "settings", Value: strings.NewReplacer(`"`, "", "{", "", "}", "", ":", " ", ",", ", ").Replace(string(text))})
	}
	if !learned.current {
		learned.Sample = charts.Sample{}
	}
	chart := charts.WallsBeside(learned.Sample, charts.Sample{Name: output, Ink: charts.OrderInk(string(r.Order)), Counts: walls})
	if chart.Settings = settings; learned.current && len(learned.Counts) == 0 {
		chart.Note = "The levels that this model learned from were not found."
	}
	v.chart.Set(chart)
}
