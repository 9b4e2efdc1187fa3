package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Table shows rows of text. The first row and column are headings, and stay in
// sight while the rest scrolls.
type Table struct {
	Composite
	cells  [][]string
	quiet  func(row, column int) bool
	needs  []float32       // the width that each column asks for
	widths map[int]float32 // and the one that it has
	grid   *widget.Table
}

// NewTable returns an empty table.
func NewTable() *Table {
	t := &Table{widths: map[int]float32{}}
	t.grid = widget.NewTable(
		func() (int, int) { return len(t.cells), len(t.needs) },
		func() fyne.CanvasObject { return container.NewStack(Fill(Surface, 0), Pad(4, 0, NewText(""))) },
		t.fill,
	)
	t.grid.HideSeparators = true
	t.grid.OnSelected = t.grid.Unselect
	t.Compose(t, Arranged(t.least, t.layout, t.grid))
	return t
}

// Set shows rows of equal length. The cells for which quiet is true are muted.
func (t *Table) Set(cells [][]string, quiet func(row, column int) bool) {
	const padding, widest = 14, 250
	if len(cells) != len(t.cells) || len(cells[0]) != len(t.needs) {
		t.grid.ScrollToOffset(fyne.Position{})
	}
	t.cells = cells
	t.quiet = quiet
	t.needs = make([]float32, len(cells[0]))
	for row, line := range cells {
		for column, text := range line {
			width := fyne.MeasureText(text, theme.TextSize(), fyne.TextStyle{Bold: row == 0}).Width
			t.needs[column] = max(t.needs[column], min(width+padding, widest))
		}
	}
	t.grid.StickyRowCount, t.grid.StickyColumnCount = 1, 1
	t.Refresh()
}

func (t *Table) fill(id widget.TableCellID, cell fyne.CanvasObject) {
	if id.Row >= len(t.cells) || id.Col >= len(t.needs) {
		return
	}
	text := cell.(*fyne.Container).Objects[1].(*fyne.Container).Objects[0].(*Text)
	text.Text = t.cells[id.Row][id.Col]
	text.Tone = Plain
	text.Bold = id.Row == 0
	if t.quiet(id.Row, id.Col) {
		text.Tone = Muted
	}
	text.Refresh()
}

func (t *Table) least() fyne.Size {
	const mostRows = 8 // the rest scroll
	line := fyne.MeasureText("…", theme.TextSize(), fyne.TextStyle{}).Height + theme.Padding()
	return fyne.NewSize(300, line*float32(min(max(len(t.cells), 2), mostRows)))
}

func (t *Table) layout(size fyne.Size) {
	const mostSpare = 60 // beyond it the eye loses the row
	spare := size.Width
	for _, need := range t.needs {
		spare -= need + theme.Padding()
	}
	for column, need := range t.needs {
		// Each change redraws the grid.
		if width := need + min(max(spare, 0)/float32(len(t.needs)), mostSpare); width != t.widths[column] {
			t.widths[column] = width
			t.grid.SetColumnWidth(column, width)
		}
	}
	t.grid.Resize(size)
}
