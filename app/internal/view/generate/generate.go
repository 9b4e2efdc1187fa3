// Package generate is the view that fills a gallery with new Sokoban levels.
package generate

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/model/sokoban/generate/gallery"
)

var terms = append([]window.Term{
	view.DepthTerm,
	{Name: "Difficulty", Meaning: "How hard people find a level, from 0 to 100: gentle below 20, then easy, moderate, hard, and fiendish from 80."},
	{Name: "Short", Meaning: "The budget ran out before the level was as deep as you asked. It is solvable all the same."},
	{Name: "Repaired", Meaning: "It had no solution until a wall, or rarely two, was removed. A dashed square shows where."},
	{Name: "Draws rejected", Meaning: "The share of the model's boards that were thrown away, as beyond repair or outside your ranges."},
	{Name: "Confidence", Meaning: "The probability that the model gave a cell's tile when it drew it. The pinker the cell, the lower that was."},
	{Name: "Boxoban", Meaning: "DeepMind's collection of 10×10 levels with four boxes, from which sokoban-small learned."},
	{Name: "JSD, floor", Meaning: "The Jensen–Shannon divergence: how unlike the 3×3 patterns of these levels are to those that the model learned from. The floor is that of as many real levels which it never saw."},
	view.EffortTerm,
}, view.VerdictTerms...)

// View has a tab for each kind of generator.
type View struct {
	shell *window.Shell
	*tab  // the one in front
	tabs  []*tab
	moved bool            // boards have changed since the grid was told
	kept  map[string]bool // the boards in the pack

	job, rating, finding *window.Job

	kinds              *ui.Tabs
	side               *fyne.Container // holds the form of the tab in front
	button, stop, save *ui.Button
	play, edit, keep   *ui.Button
	sort, filter       *widget.Select
	grid               *ui.Gallery
	advice             *ui.Note
	summary            *ui.Text
	detail             *sampleDetail
	walls, jsd         *view.Chart
}

func New(s *window.Shell) *View {
	v := &View{
		shell: s, side: container.New(layout.NewCustomPaddedVBoxLayout(8)), advice: ui.NewNote(""), summary: ui.Caption(""),
		walls: view.NewChart(s, "wall-counts"), jsd: view.NewChart(s, "jsd"),
	}
	v.button = ui.Primary("Generate", ui.SparkIcon, v.generateAndBrowse)
	v.stop = ui.NewButton("Stop", theme.MediaStopIcon(), func() { v.job.Stop() })
	v.save = ui.NewButton("Save…", theme.DocumentSaveIcon(), v.saveShown).WithTip("Saves the levels that the gallery shows, with their solutions.")
	v.play = ui.NewButton("Play", theme.MediaPlayIcon(), v.withSelected(v.playLevel))
	v.edit = ui.NewButton("Edit", theme.DocumentCreateIcon(), v.withSelected(v.editLevel)).WithTip("Change the level by hand, or have the model vary it.")
	v.keep = ui.NewButton("Keep", theme.ContentAddIcon(), v.withSelected(func(e *gallery.Entry) { v.keepAll(e) })).WithTip("Adds the level to your pack. In the gallery, press K.")
	v.detail = newSampleDetail(s, container.NewGridWithRows(1, v.play, v.edit, v.keep))
	v.sort = ui.Select(nil, "", v.rearrange)
	v.filter = ui.Select(nil, "", v.rearrange)
	v.grid = ui.NewGallery(124, v.card)
	v.grid.OnSelected = func(i int) { v.choose(v.boards.Shown()[i]) }
	v.grid.OnOpened = func(int) { v.play.OnTapped() }
	v.grid.Keys = map[fyne.KeyName]func(){fyne.KeyK: v.keep.OnTapped, fyne.KeyE: v.edit.OnTapped, fyne.KeySpace: v.detail.scrubber.Toggle}
	v.addTabs()
	return v
}

func (v *View) Page() window.Page {
	tools := ui.Columns([]float32{0, 0, 1, 0}, ui.Wide(160, v.filter), ui.Wide(140, v.sort), ui.NewText(""), v.save)
	levels := ui.Rows([]float32{0, 0, 1, 0}, tools, v.advice, v.grid, v.summary)
	figures := ui.Tall(176, ui.Columns([]float32{1, 1}, v.walls, v.jsd))
	return window.Page{
		Sidebar:  []fyne.CanvasObject{v.kinds, v.side},
		Action:   ui.Columns([]float32{1, 0}, v.button, v.stop),
		Content:  ui.Columns([]float32{9, 5}, ui.Rows([]float32{1, 0}, levels, figures), v.detail.body),
		Focus:    v.grid,
		Terms:    terms,
		Commands: v.commands,
		Started:  v.firstRun,
		Shown:    v.markKept,
		Drop:     v.dropModel,
	}
}

func (v *View) rearrange(string) {
	v.boards.Arrange(v.sort.Selected, v.filter.Selected)
	v.moved = true
	v.charted = time.Time{}
	v.choose(nil)
	v.update()
}

func (v *View) choose(e *gallery.Entry) {
	v.detail.show(e)
	v.enableActions()
	v.shell.UpdateMenus()
}

func (v *View) enableActions() {
	e := v.detail.entry
	ui.Enable(e != nil, v.play, v.edit)
	ui.Enable(e != nil && !v.kept[e.Board.String()], v.keep)
}

// update brings the screen up to date with the boards.
func (v *View) update() {
	shown := len(v.boards.Shown())
	if v.moved {
		v.grid.Reload(shown, slices.Index(v.boards.Shown(), v.detail.entry))
	} else {
		v.grid.Grow(shown)
	}
	v.moved = false
	if v.detail.entry == nil {
		v.grid.Select(0)
	}
	v.detail.showFacts()
	switch {
	case v.boards.Boards > 0:
		v.grid.SetEmpty("No level passes this filter.")
	case v.job.Running():
		v.grid.SetEmpty("Making the first level…")
	case v.short != nil:
		v.grid.SetEmpty("No level fits this request.")
	default:
		v.grid.SetEmpty("Press Generate for new levels.")
	}
	ui.Enable(shown > 0, v.save)
	ui.Enable(v.job.Running(), v.stop)
	v.updateAdvice()
	v.updateFigures()
	v.rateRest()
}

// updateAdvice says what to relax, once the request has been missed.
func (v *View) updateAdvice() {
	text := ""
	if v.short != nil {
		text = ui.Sentence(v.short.Error()) + "."
	}
	if text == v.advice.Text() && v.advice.Visible() == (text != "") {
		return
	}
	v.advice.Set(text, ui.Warn)
	ui.Show(text != "", v.advice)
	if v.shell.Showing(v) {
		v.shell.Relayout()
	}
}

func (v *View) card(i int) ui.Item {
	e := v.boards.Shown()[i]
	item := ui.Item{Picture: canvas.Finished(e.Sample, false)}
	item.Badge, item.Tone = verdict(e)
	if e.Rating.Rated() {
		item.Caption = e.Rating.Word()
	}
	if v.kept[e.Board.String()] {
		item.Badge = "kept"
		item.Tone = ui.Warn
	}
	return item
}
