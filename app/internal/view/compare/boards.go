package compare

import (
	"fmt"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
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
	"unmask/model/study/compare"
	"unmask/model/train"
)

// boardGrid is the grid of boards: a labelled strip for each sample, in
// which each column comes from one seed.
type boardGrid struct {
	shell  *window.Shell
	result *compare.Result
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
	b.box = container.New(b, b.list)
	return b
}

func (b *boardGrid) set(r *compare.Result) {
	b.result = r
	b.height = 0
	b.Layout(nil, b.box.Size())
	b.list.Refresh()
}

// strips gives a lone sample a second strip.
func (b *boardGrid) strips() int {
	if b.result == nil {
		return 0
	}
	return max(2, len(b.result.Samples()))
}

// MinSize implements fyne.Layout.
func (*boardGrid) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(200, 120) }

// Layout implements fyne.Layout. Strips share the height until they would be too small to read.
func (b *boardGrid) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	const least, most = 74, 180
	side := min(max(size.Height/float32(max(b.strips(), 1))-stripText-theme.Padding(), least), most)
	across := min(max(int(size.Width/(side+2)+0.5), 4), compare.Shown)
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
		ui.Show(k < b.across, strip.row.Objects[k])
		strip.taps[k].open = nil
		switch n := first + k; {
		case n < len(row.Boards):
			cell.Show(r.Study.Puzzle.Name, row.Boards[n], ui.Bad)
			if r.Study.Puzzle.Has(compare.Twins) && row.Boards[n].Rows != nil {
				strip.taps[k].open = func() { b.edit(fmt.Sprintf("%s, board %d", row.Label, n+1), row.Boards[n]) }
			}
		case n < min(row.Total, compare.Shown):
			cell.Show(compare.Sokoban.Name, awaitedBoard, ui.Bad)
		default:
			cell.Show("", train.Sample{}, ui.Bad)
		}
	}
	strip.row.Layout.Layout(strip.row.Objects, strip.row.Size())
}

func (b *boardGrid) edit(title string, sample train.Sample) {
	if board, err := sokoban.FromRows(sample.Rows); !b.shell.Fail(err) {
		window.Show[view.Editor](b.shell).EditLevel(level.Level{Title: title, Board: board}, 0)
	}
}

// opener lies over a board, and takes a click on it.
type opener struct {
	widget.BaseWidget
	open func() // nil where there is nothing to open
}

// Tapped implements fyne.Tappable.
func (o *opener) Tapped(*fyne.PointEvent) { ui.Call(o.open) }

// Cursor implements desktop.Cursorable.
func (o *opener) Cursor() desktop.Cursor {
	if o.open == nil {
		return desktop.DefaultCursor
	}
	return desktop.PointerCursor
}

// CreateRenderer implements fyne.Widget.
func (o *opener) CreateRenderer() fyne.WidgetRenderer { return ui.Compose(o, &fyne.Container{}) }

type boardStrip struct {
	widget.BaseWidget
	label  *ui.Text
	swatch *fynecanvas.Rectangle
	row    *fyne.Container
	cells  [compare.Shown]*view.SampleCell
	taps   [compare.Shown]opener
}

func newBoardStrip() *boardStrip {
	s := &boardStrip{label: ui.NewText(""), swatch: &fynecanvas.Rectangle{CornerRadius: 2}, row: container.NewGridWithRows(1)}
	s.label.Bold = true
	s.swatch.SetMinSize(fyne.NewSize(10, 10))
	for i := range s.cells {
		s.cells[i] = view.NewSampleCell(20)
		s.taps[i].ExtendBaseWidget(&s.taps[i])
		s.row.Add(container.NewStack(s.cells[i].Box, &s.taps[i]))
	}
	s.ExtendBaseWidget(s)
	return s
}

// CreateRenderer implements fyne.Widget.
func (s *boardStrip) CreateRenderer() fyne.WidgetRenderer {
	heading := ui.Columns([]float32{0, 1}, container.NewCenter(s.swatch), s.label)
	return ui.Compose(s, ui.Tight(ui.Rows([]float32{0, 1}, ui.Pad(4, 1, heading), s.row)))
}
