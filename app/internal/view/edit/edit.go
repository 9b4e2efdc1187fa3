// Package edit is the view that changes a level, by hand or with a model.
package edit

import (
	"fmt"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/canvas/tiles"
	"unmask/model/sokoban"
	"unmask/model/sokoban/edit"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/pack"
)

var terms = []window.Term{
	{Name: "Select", Meaning: "Drag over a region, or hold Shift and press the arrows. Then drag it, or press the arrows, to move it; hold Ctrl to drag a copy. " +
		"Cut, copy, turn, flip and Delete act on it, and Escape lets it go. Locked cells stay behind."},
	{Name: "Difficulty", Meaning: "How hard people are likely to find the level, from 0 to 100. A ~ marks an estimate."},
	view.DepthTerm,
}

type View struct {
	shell  *window.Shell
	editor edit.Editor // empty until the view is first needed
	brush  *brush
	model  *suggester
	copied string // the text of the last selection that was copied

	finding  edit.Finding
	checking *window.Job
	// checked and checkedLocks are what finding is about.
	checked      sokoban.Board
	checkedLocks []int

	pad               *tiles.Pad
	title, byline     *ui.Text
	verdict, advice   *ui.Text
	difficulty, grade *ui.Text
	verdictRow        *fyne.Container
	fix, keeper       *ui.Button
	width, height     *ui.Number
}

func New(s *window.Shell) *View {
	v := &View{
		shell: s, pad: tiles.NewPad(200), title: ui.Title(""), byline: ui.Caption(""), verdict: ui.NewText("", ui.Bold), advice: ui.Caption(""),
		difficulty: ui.NewText("", ui.Bold, ui.Whole, ui.Trailing), grade: ui.Caption("", ui.Whole, ui.Trailing),
	}
	v.brush = newBrush(v)
	v.model = newSuggester(v)
	v.fix = ui.NewButton("Fix it", theme.ConfirmIcon(), v.applyFix).WithTip("Remove the first marked wall. To choose another, click it with the Wall or Floor tool.")
	v.keeper = ui.NewButton("Keep", theme.ContentAddIcon(), func() { v.keep(v.editor.Source()) })
	v.width = ui.NewNumber("", edit.MinSide, sokoban.MaxSide).Named("Width").Submits(v.resize)
	v.height = ui.NewNumber("", edit.MinSide, sokoban.MaxSide).Named("Height").Submits(v.resize)
	return v
}

func (v *View) Page() window.Page {
	var shifts []fyne.CanvasObject
	for d, icon := range []fyne.Resource{theme.NavigateBackIcon(), theme.MoveUpIcon(), theme.NavigateNextIcon(), theme.MoveDownIcon()} {
		shifts = append(shifts, ui.Tool(shiftLabels[d], icon, func() { v.shift(sokoban.Direction(d)) }))
	}
	tools := container.NewHBox(
		ui.Tool("Undo", theme.ContentUndoIcon(), v.undo), ui.Tool("Redo", theme.ContentRedoIcon(), v.redo), layout.NewSpacer(),
		ui.Tool("Cut the selection", theme.ContentCutIcon(), v.cut), ui.Tool("Copy the selection, or the level", theme.ContentCopyIcon(), v.copy),
		ui.Tool("Paste", theme.ContentPasteIcon(), v.paste), layout.NewSpacer(),
		container.NewHBox(view.Symmetric(v.transform).Tools()...), layout.NewSpacer(),
		container.NewHBox(shifts...), ui.Tool("Trim the margins", ui.TrimIcon, v.trim), layout.NewSpacer(),
		ui.Tool("Start an empty room", theme.FileIcon(), v.clear))
	header := container.NewBorder(nil, nil, nil,
		container.NewCenter(container.NewHBox(ui.NewButton("Play", theme.MediaPlayIcon(), v.play), v.keeper)), container.NewVBox(v.title, v.byline))
	v.verdictRow = ui.Columns([]float32{1, 0}, container.NewVBox(v.verdict, v.advice),
		container.NewStack(container.NewCenter(v.fix), container.NewVBox(v.difficulty, v.grade)))
	size := container.NewBorder(nil, nil, nil, ui.Tool("Resize", theme.ConfirmIcon(), v.resize), container.NewGridWithColumns(2, v.width, v.height))
	return window.Page{
		Sidebar: []fyne.CanvasObject{
			v.brush.section(ui.Row("Size", "Columns and rows. They are added and removed on the right and at the bottom.", size)),
			v.model.section(),
		},
		Action:   v.model.actions(),
		Content:  ui.Columns([]float32{1, 0}, ui.Card(ui.Rows([]float32{0, 1, 0, 0}, header, v.pad, v.verdictRow, tools)), v.model.panel()),
		Focus:    v.pad,
		Terms:    slices.Concat(terms, view.VerdictTerms),
		Commands: v.commands,
		Shown: func() {
			pack := window.Find[view.Pack](v.shell)
			if !v.editor.Loaded() {
				v.EditLevel(pack.LevelInHand())
			} else if e := pack.Project().Entry(v.editor.Source()); e != nil && !v.editor.Changed() && !e.Board.Equal(v.editor.Board()) {
				v.EditLevel(e.Level, e.ID) // it was turned in the pack
			}
			v.refresh()
		},
	}
}

// Edited is the level being edited, if the view has been used.
func (v *View) Edited() (level.Level, bool) { return v.editor.Level(), v.editor.Loaded() }

// EditLevel starts editing a level.
func (v *View) EditLevel(l level.Level, source int) {
	v.shell.Hush()
	otherEntry := source != 0 && source != v.editor.Source()
	if otherEntry || !l.Board.Equal(v.editor.Board()) {
		if v.editor.Changed() {
			v.shell.Say("Undo goes back to the level that you were editing")
		}
		v.editor.Load(l, source)
	}
	v.model.forget()
	v.changed()
}

// RestoreDraft brings back a level that an earlier window did not keep.
func (v *View) RestoreDraft(d pack.Draft) {
	v.editor.Restore(d.Level, d.Locked)
	v.changed()
}

// changed follows every change to the level or its locks.
func (v *View) changed() {
	var draft *pack.Draft
	if locked := v.editor.Locked(); v.editor.Changed() || locked != nil {
		draft = &pack.Draft{Level: v.editor.Level(), Locked: locked}
	}
	window.Find[view.Pack](v.shell).SetDraft(draft)
	v.refresh()
}

// apply follows a change that can fail, or alter the board's shape.
func (v *View) apply(err error) {
	v.shell.Hush()
	v.shell.Fail(err)
	v.changed()
	v.shell.Focus(v.pad)
}

func (v *View) refresh() {
	if !v.shell.Showing(v) {
		return
	}
	b := v.editor.Board()
	v.width.Set(strconv.Itoa(b.Width))
	v.height.Set(strconv.Itoa(b.Height))
	v.check()
	index := window.Find[view.Pack](v.shell).Project().Index(v.editor.Source())
	byline := view.LevelSize(b)
	if r := v.editor.Selection(); !r.Empty() {
		byline += fmt.Sprintf(" · %d×%d selected", r.Dx(), r.Dy())
	}
	if n := len(v.editor.Locked()); n > 0 {
		byline += " · " + ui.Plural(n, "locked cell", "locked cells")
	}
	if v.editor.Changed() {
		byline += " · changes not kept yet"
	}
	v.title.SetText(view.LevelTitle(v.editor.Level(), index))
	v.byline.SetText(byline)
	v.keeper.Tip = "Add the level to the pack"
	if index >= 0 {
		v.keeper.Tip = fmt.Sprintf("Update level %d of the pack. The Level menu can keep it as a new one.", index+1)
	}
	v.model.refresh()
	v.showFinding()
}

func (v *View) draw() {
	f := v.finding
	scene := canvas.Scene{Board: v.editor.Board(), Grid: true, Selection: v.editor.Selection(), Mirror: v.editor.Mirror}
	if v.brush.dead.Checked {
		scene.Dead = edit.DeadSquares(scene.Board)
	}
	scene.Marks = map[canvas.Mark][]int{
		canvas.MarkLock:    v.editor.Locked(),
		canvas.MarkFix:     slices.Compact(slices.Sorted(slices.Values(slices.Concat(f.Fixing, f.Removed)))),
		canvas.MarkStuck:   f.Stuck,
		canvas.MarkChanged: v.model.changedCells(),
		canvas.MarkCursor:  v.brush.cursorCells(),
	}
	v.pad.Set(scene)
}
