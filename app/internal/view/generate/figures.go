package generate

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/charts"
	"unmask/model/files/table"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban/generate"
	"unmask/model/sokoban/studies"
)

// chartPause keeps plotting from taking the processor that sampling needs.
const chartPause = 700 * time.Millisecond

// learned is the yardstick of the model that a tab used last. Finding one can take seconds.
type learned struct {
	key string // the hash of the model, and the size asked of it
	studies.Yardstick
}

// findYardstick gives the charts what a generator learned from, given its model's hash.
func (v *View) findYardstick(g generate.Generator, hash string) {
	t := v.tab
	width, height := t.made.Width, t.made.Height
	key := fmt.Sprint(hash, " ", width, height)
	found := func(y studies.Yardstick) {
		t.learned = learned{key, y}
		t.likeness = studies.NewLikeness(y)
		t.charted = time.Time{}
		v.updateFigures()
	}
	if t.learned.key == key && len(t.learned.Walls) > 0 {
		found(t.learned.Yardstick)
		return
	}
	v.finding = window.Get(v.shell, "", func(ctx context.Context) (studies.Yardstick, error) {
		return studies.Learned(ctx, g, width, height), nil
	}, found)
}

func (v *View) updateFigures() {
	v.summary.SetText(ui.Sentence(v.boards.Summary(v.made.Raw)))
	if v.job.Running() && time.Since(v.charted) < chartPause {
		return
	}
	v.charted = time.Now()
	l := v.likeness
	if l == nil {
		l = studies.NewLikeness(studies.Yardstick{})
	} else {
		for _, e := range v.boards.All()[l.N:] {
			l.Add(e.Board)
		}
	}
	made := charts.Sample{Name: "generated", Ink: charts.OrderingInk(string(v.made.Ordering)), Counts: l.Walls(), Curve: l.Curve()}
	if v.made.Raw {
		made.Name = "raw, " + string(v.made.Sampler)
	}
	walls := charts.Walls(charts.Sample{Name: l.Yardstick.Name, Counts: l.Yardstick.Walls}, made)
	jsd := charts.JSD(l.Yardstick.Floor, false, made)
	if v.likeness != nil && len(l.Yardstick.Walls) == 0 {
		jsd.Empty = "The model's training levels were not found"
	}
	walls.Settings = v.chartSettings()
	jsd.Settings = walls.Settings
	v.walls.Set(walls)
	v.jsd.Set(jsd)
}

// chartSettings is for the foot of an exported chart.
func (v *View) chartSettings() []table.Setting {
	r := v.made.request()
	r.From = nil
	r.Locked = nil
	text, _ := json.Marshal(r) // plain data
	return []table.Setting{
		{Name: "model", Value: modelfile.Label(r.Model)},
		{Name: "boards", Value: fmt.Sprintf("%d, from number %d", v.boards.Boards, v.made.start)},
		{Name: "seed", Value: strconv.FormatUint(r.Seed, 10)},
		{Name: "settings", Value: strings.NewReplacer(`"`, "", "{", "", "}", "", ":", " ", ",", ", ").Replace(string(text))},
	}
}
