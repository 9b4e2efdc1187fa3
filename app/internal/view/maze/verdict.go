package maze

import (
	"fmt"
	"math/big"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/canvas/tiles"
	"unmask/charts"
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
	key := container.New(layout.NewGridLayoutWithColumns(2))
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
	headline := otherwise
	tone := ui.Muted
	detail := ""
	figures := [3]string{"–", "–", "–"}
	chart := charts.MazeReveals(nil, nil)
	steps := 0
	short := "paths are that short"
	switch {
	case s == nil:
	case s.Verdict.Status == maze.Unreachable:
		headline = "No way through"
		tone = ui.Warn
		detail = ui.Sentence(s.Verdict.String()) + "."
	default:
		headline = "Wrong answer"
		tone = ui.Bad
		if s.Verdict.Status == maze.Shortest {
			headline = "Solved"
			tone = ui.Good
		}
		detail = fmt.Sprintf("%s. It took %s and %.2f s.", ui.Sentence(s.Verdict.String()), ui.Plural(s.Attempts, "attempt", "attempts"), s.Took.Seconds())
		if s.Verdict.Status != maze.Shortest && s.misfit != "" {
			detail = ui.Sentence(s.Verdict.String()) + ". " + s.misfit
		}
		steps = s.Steps
		if s.Routes.IsInt64() && s.Routes.Int64() == 1 {
			short = "path is that short"
		}
		figures = [3]string{ui.Count(s.Verdict.Optimal), ui.Count(s.Steps), roughly(s.Routes)}
		open, path := s.Revealed()
		chart = charts.MazeReveals(open, path, charts.Setting{Name: "model", Value: s.model}, charts.Setting{Name: "decoder", Value: s.options.String()})
	}
	p.headline.Set(headline, tone)
	p.detail.SetText(detail)
	p.length.Value.SetText(figures[0])
	p.steps.Set(figures[1], ui.Noun(steps, "step", "steps")+" of unmasking")
	p.routes.Set(figures[2], short)
	p.chart.Set(chart)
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
