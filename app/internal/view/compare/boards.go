package compare

import (
	"fmt"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/canvas/tiles"
	"unmask/charts"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/studies"
	"unmask/model/study"
	"unmask/model/train"
)

// boardGrid is the grid of boards: a labelled strip for each sample, in
// which each column comes from one seed.
type boardGrid struct {
	shell  *window.Shell
	result *study.Result
	list   *widget.List
	box    *fyne.Container
	// Each strip is this tall, and has room for this many boards.
	height float32
	across int
}

// stripText is the height of a strip's label and captions.
const stripText = 38

// awaitedBoard holds the place of a board that is still to come.
var awaitedBoard = train.Sample{Rows: slices.Repeat([]string{"??????????"}, 10)}

func newBoardGrid(s *window.Shell) *boardGrid {
	b := &boardGrid{shell: s}
	b.list = widget.NewList(b.strips, func() fyne.CanvasObject { return newBoardStrip() }, b.fill)
	b.list.HideSeparators = true
	b.list.OnSelected = b.list.Unselect
	b.box = ui.Arranged(ui.AtLeast(200, 120), b.arrange, b.list)
	return b
}

func (b *boardGrid) set(r *study.Result) {
	b.result = r
	b.height = 0
	b.arrange(b.box.Size())
	b.list.Refresh()
}

// strips gives a lone sample a second strip.
func (b *boardGrid) strips() int {
	if b.result == nil {
		return 0
	}
	return max(2, len(b.result.Samples()))
}

// arrange has the strips share the height, until they would be too small to read.
func (b *boardGrid) arrange(size fyne.Size) {
	const least, most = 74, 180
	side := min(max(size.Height/float32(max(b.strips(), 1))-stripText-theme.Padding(), least), most)
	across := min(max(int(size.Width/(side+2)+0.5), 4), study.Shown)
	side = min(side, size.Width/4)
	b.list.Resize(size)
	if side+stripText != b.height || across != b.across {
		b.height = side + stripText
		b.across = across
		for i := range b.strips() {
			b.list.SetItemHeight(i, b.height)
		}
		b.list.Refresh()
	}
}

func (b *boardGrid) fill(i int, item fyne.CanvasObject) {
	r := b.result
	strip := item.(*boardStrip)
	samples := r.Samples()
	row := samples[min(i, len(samples)-1)]
	label := row.Label
	ink := color.Color(charts.RowInk(r, row).Color(tiles.Palette() == canvas.Dark))
	first := 0
	if i >= len(samples) {
		first = b.across
		label = ""
		ink = color.Transparent
	}
	strip.label.SetText(label)
	strip.swatch.FillColor = ink
	strip.swatch.Refresh()
	for k, cell := range strip.cells {
		ui.Show(k < b.across, cell)
		cell.OnTapped = nil
		switch n := first + k; {
		case n < len(row.Boards):
			cell.Set(r.Study.Puzzle.Name, row.Boards[n], ui.Bad)
			if _, isLevel := cell.Picture().(canvas.Scene); isLevel {
				cell.OnTapped = func(fyne.Position) { b.edit(fmt.Sprintf("%s, board %d", row.Label, n+1), row.Boards[n]) }
			}
		case n < min(row.Total, study.Shown):
			cell.Set(studies.Boards.Name, awaitedBoard, ui.Bad)
		default:
			cell.Set("", train.Sample{}, ui.Bad)
		}
	}
	strip.row.Layout.Layout(strip.row.Objects, strip.row.Size())
}

func (b *boardGrid) edit(title string, sample train.Sample) {
	if board, err := sokoban.FromRows(sample.Rows); !b.shell.Fail(err) {
		window.Show[view.Editor](b.shell).EditLevel(level.Level{Title: title, Board: board}, 0)
	}
}

type boardStrip struct {
	ui.Composite
	label  *ui.Text
	swatch *fynecanvas.Rectangle
	row    *fyne.Container
	cells  [study.Shown]*view.SampleCell
}

func newBoardStrip() *boardStrip {
	s := &boardStrip{label: ui.NewText("", ui.Bold), swatch: &fynecanvas.Rectangle{CornerRadius: 2}, row: container.NewGridWithRows(1)}
	s.swatch.SetMinSize(fyne.NewSize(10, 10))
	for i := range s.cells {
		s.cells[i] = view.NewSampleCell(20)
		s.row.Add(s.cells[i])
	}
	heading := ui.Columns([]float32{0, 1}, container.NewCenter(s.swatch), s.label)
	s.Compose(s, ui.Tight(ui.Rows([]float32{0, 1}, ui.Pad(4, 1, heading), s.row)))
	return s
}
