package maze

import (
	"cmp"
	"fmt"
	"math/big"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/canvas/tiles"
	"unmask/charts"
	"unmask/model/files/table"
	"unmask/model/maze"
)

// verdict is the column beside the maze: how the model did, and a key.
type verdict struct {
	box                   *fyne.Container
	headline              *ui.Text
	detail                *ui.Note
	length, steps, routes *ui.Stat
	chart                 *view.Chart
}

func newVerdict(s *window.Shell) *verdict {
	p := &verdict{
		headline: ui.Title(""), detail: ui.NewNote(""), chart: view.NewChart(s, "maze-steps"),
		length: ui.NewStat("cells in a shortest path"), steps: ui.NewStat(""), routes: ui.NewStat(""),
	}
	key := container.NewGridWithColumns(2)
	for _, kind := range canvas.MazeKey {
		swatch := tiles.NewView(16)
		swatch.Set(kind.Picture)
		key.Add(container.NewBorder(nil, nil, swatch, nil, ui.Caption(kind.Caption)))
	}
	help := ui.NewNote("Drag to draw or erase walls, or to move the start or the goal. By keyboard: arrows, Space for a wall, S and G.")
	p.box = ui.Rows([]float32{0, 1, 0},
		ui.Card(container.NewVBox(p.headline, ui.Tall(34, p.detail), container.NewGridWithColumns(2, p.length, p.routes), p.steps)),
		p.chart, ui.Card(container.NewVBox(key, help)))
	return p
}

// show gives the verdict on a solution, or a few words in its place.
func (p *verdict) show(s *solution, otherwise string) {
	if s == nil {
		p.blank(otherwise, ui.Muted, "")
		return
	}
	finding := ui.Sentence(s.Verdict.String()) + "."
	effort := fmt.Sprintf("It took %s and %.2f s.", ui.Plural(s.Attempts, "attempt", "attempts"), s.Took.Seconds())
	switch s.Verdict.Status {
	case maze.Unreachable:
		p.blank("No way through", ui.Warn, finding)
		return
	case maze.Shortest:
		p.headline.Set("Solved", ui.Good)
	default:
		p.headline.Set("Wrong answer", ui.Bad)
		effort = cmp.Or(s.misfit, effort)
	}
	p.detail.SetText(finding + " " + effort)
	p.length.Value.SetText(ui.Count(s.Verdict.Optimal))
	p.steps.SetCount(s.Steps, "step of unmasking", "steps of unmasking")
	short := "paths are that short"
	if s.Routes.IsInt64() && s.Routes.Int64() == 1 {
		short = "path is that short"
	}
	p.routes.Set(roughly(s.Routes), short)
	open, path := s.Revealed()
	p.chart.Set(charts.MazeReveals(open, path, table.Setting{Name: "model", Value: s.model}, table.Setting{Name: "decoder", Value: s.options.String()}))
}

func (p *verdict) blank(headline string, tone ui.Tone, detail string) {
	p.headline.Set(headline, tone)
	p.detail.SetText(detail)
	p.length.Value.SetText("–")
	p.steps.Set("", "steps of unmasking")
	p.routes.Set("", "paths are that short")
	p.chart.Set(charts.MazeReveals(nil, nil))
}

// roughly writes a count in a few characters: 12,345 or 6×10⁷.
func roughly(n *big.Int) string {
	if n.IsInt64() && n.Int64() < 100_000 {
		return ui.Count(int(n.Int64()))
	}
	first, power, _ := strings.Cut(new(big.Float).SetInt(n).Text('e', 0), "e+")
	raise := func(digit rune) rune { return []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")[digit-'0'] }
	return first + "×10" + strings.Map(raise, strings.TrimLeft(power, "0"))
}
