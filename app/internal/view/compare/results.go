package compare

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/charts"
	"unmask/model/files/table"
	"unmask/model/study"
)

// comparison is a result made ready to show, off the UI thread.
type comparison struct {
	result           *study.Result
	figures          []charts.Figure
	summary, details [][]string
	notes, settings  string
}

func prepareComparison(r *study.Result) comparison {
	return comparison{
		r, charts.Comparison(r), r.Summary(), r.Details(),
		strings.Join(append([]string{"Ranges are 95% intervals."}, r.Notes()...), " "), table.Describe(r.Caption()),
	}
}

const (
	unmaskingTab = iota
	overviewTab
	chartsTab
)

// results is the content of the Compare view.
type results struct {
	comparison
	box  *fyne.Container
	tabs *ui.Tabs

	unmasking              *unmasking
	boards                 *boardGrid
	leading                [2]*view.Chart
	summaryTable, allTable *ui.Table
	briefNote, fullNote    *ui.Note

	list   *widget.List
	chosen string // the name of the large chart
	large  *view.Chart
}

func newResults(s *window.Shell, tools ...fyne.CanvasObject) *results {
	c := &results{
		unmasking: newUnmasking(s),
		boards:    newBoardGrid(s), leading: [2]*view.Chart{view.NewChart(s, "chart"), view.NewChart(s, "chart")}, large: view.NewChart(s, "chart"),
		summaryTable: ui.NewTable(), allTable: ui.NewTable(), briefNote: ui.NewNote(""), fullNote: ui.NewNote(""),
	}
	c.list = widget.NewList(
		func() int { return len(c.figures) },
		func() fyne.CanvasObject { return ui.Pad(8, 6, ui.NewText("")) },
		func(i int, item fyne.CanvasObject) {
			item.(*fyne.Container).Objects[0].(*ui.Text).SetText(c.figures[i].Title)
		},
	)
	c.list.HideSeparators = true
	c.list.OnSelected = func(i int) {
		c.chosen = c.figures[i].Name
		c.draw(c.large, i)
	}
	c.tabs = ui.NewTabs(nil, "Unmasking", "Overview", "Charts", "All figures")
	panes := c.tabs.Panes(
		c.unmasking.box,
		ui.Rows([]float32{1, 0},
			ui.Columns([]float32{6, 5}, ui.Card(c.boards.box), ui.Rows([]float32{1, 1}, c.leading[0], c.leading[1])),
			ui.Card(ui.Tight(ui.Rows([]float32{1, 0}, c.summaryTable, c.briefNote)))),
		ui.Columns([]float32{0, 1}, ui.Wide(300, ui.Card(c.list)), c.large),
		ui.Card(ui.Rows([]float32{1, 0}, c.allTable, c.fullNote)),
	)
	c.tabs.Choose(unmaskingTab)
	bar := container.NewHBox(append([]fyne.CanvasObject{c.tabs, layout.NewSpacer()}, tools...)...)
	c.box = ui.Rows([]float32{0, 1}, bar, panes)
	return c
}

func (c *results) set(next comparison) {
	reshaped := len(next.summary) != len(c.summary) || next.notes != c.notes
	c.comparison = next
	measured := len(c.result.Rows)
	c.unmasking.set(next)
	c.boards.set(c.result)
	c.summaryTable.Set(c.summary, func(row, _ int) bool { return row > measured })
	c.allTable.Set(c.details, func(_, column int) bool { return column > measured })
	c.briefNote.SetText(canvas.Shorten(c.notes, func(s string) bool { return len(s) <= 300 }))
	c.fullNote.SetText(canvas.Shorten(c.notes, func(s string) bool { return len(s) <= 600 }) + "\n" + c.settings)
	for i, panel := range c.leading {
		c.draw(panel, i)
	}
	c.list.Refresh()
	chosen := c.chosenIndex()
	c.list.Select(chosen)
	c.draw(c.large, chosen)
	if reshaped {
		c.box.Refresh()
	}
}

func (c *results) draw(panel *view.Chart, figure int) {
	panel.Name = c.figures[figure].Name
	panel.Set(c.figures[figure].Chart)
}

func (c *results) chosenIndex() int {
	return max(0, slices.IndexFunc(c.figures, func(f charts.Figure) bool { return f.Name == c.chosen }))
}

// turn shows the large chart, or if that is in sight, a neighbour of it.
func (c *results) turn(step int) {
	if c.tabs.Chosen() != chartsTab {
		c.tabs.Choose(chartsTab)
	} else {
		c.list.Select((c.chosenIndex() + step + len(c.figures)) % len(c.figures))
	}
}
