package window

import (
	"encoding/json"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"unmask/app/internal/ui"
	"unmask/charts"
	"unmask/model/metrics"
	"unmask/model/modelfile"
)

func (v *generateView) updateStats() {
	t := v.boards.Tally
	percent := func(share float64) string {
		if t.Boards == 0 {
			return "–"
		}
		return fmt.Sprintf("%.0f%%", 100*share)
	}
	ofAll := func(n int) string { return percent(float64(n) / float64(max(t.Boards, 1))) }
	figures := [][2]string{{ui.Count(t.Boards), "solvable levels"}, {ofAll(t.Repaired), "repaired"}, {percent(t.Rejected()), "draws rejected"}}
	if v.request.Raw {
		figures[0][1], figures[1], figures[2] = "raw boards", [2]string{ofAll(t.Solvable), "solvable"}, [2]string{ofAll(t.Boards - t.Solvable), "failures"}
	}
	for i, figure := range figures {
		v.stats[i].Value.SetText(figure[0])
		v.stats[i].Name.SetText(figure[1])
	}
}

func (v *generateView) updateChart() {
	r, walls := v.request, maps.Clone(v.boards.Walls)
	output := "verified"
	if r.Raw {
		output = "raw"
	}
	settings := []charts.Setting{
		{Name: "model", Value: modelfile.Label(r.model)},
		{Name: "boards", Value: fmt.Sprintf("%d %s, from index %d", v.boards.Boards, output, r.start)},
		{Name: "seed", Value: strconv.FormatUint(r.Seed, 10)},
	}
	if text, err := json.Marshal(r.Settings); err == nil {
		settings = append(settings, charts.Setting{Name: "settings", Value: strings.NewReplacer(`"`, "", "{", "", "}", "", ":", " ", ",", ", ").Replace(string(text))})
	}
	v.chart.setLater(func() charts.Chart { // unpacking the corpus's statistics takes a moment
		var ours []charts.Sample
		if len(walls) > 0 {
			ours = append(ours, charts.Sample{Name: "These", Ink: charts.OrderInk(string(r.Order)), Counts: walls})
		}
		chart := charts.Walls(metrics.Boxoban(), ours...)
		chart.Settings = settings
		return chart
	})
}
