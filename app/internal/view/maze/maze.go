// Package maze is the view that shows a model solving a maze.
package maze

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/canvas/tiles"
	"unmask/model/maze"
	"unmask/model/maze/mazenet"
	"unmask/model/nn/modelfile"
	"unmask/model/undo"
)

var terms = []window.Term{
	{Name: "Masked", Meaning: "A cell that the model has yet to label as on or off the path."},
	{Name: "Steps of unmasking", Meaning: "How often the network was asked. Each step reveals one cell or more, for good."},
	{Name: "Paths that short", Meaning: "How many different shortest paths there are, counted by ordinary search. Any of them is a right answer."},
}

// View shows one maze, which the user may redraw, and a model solving it.
type View struct {
	shell    *window.Shell
	sidebar  []fyne.CanvasObject
	verdict  *verdict
	pad      *tiles.Pad
	title    *ui.Text
	scrubber *ui.Scrubber

	previous, next, undoButton, redoButton *ui.Button

	settings
	mazeShown
	history undo.History[mazeShown]
	pen

	file     []maze.Entry // the mazes last opened
	index    int          // and which of them is shown, or -1
	fileName string

	solution         *solution // nil until the maze shown is solved
	loading, solving *window.Job
}

// mazeShown is what Undo brings back.
type mazeShown struct {
	maze maze.Maze
	name string
}

// solution is an answer, with what gave it.
type solution struct {
	mazenet.Solution
	model   string
	misfit  string // says so if the model is for mazes of another size
	options mazenet.Options
}

func New(s *window.Shell) *View {
	v := &View{shell: s, pad: tiles.NewPad(200), title: ui.Title("No maze yet"), verdict: newVerdict(s), index: -1}
	v.sidebar = v.newSidebar()
	v.scrubber = s.NewScrubber(func(int) { v.redraw() })
	v.previous = ui.Tool("The file's previous maze", theme.NavigateBackIcon(), func() { v.turnTo(v.index - 1) })
	v.next = ui.Tool("The file's next maze", theme.NavigateNextIcon(), func() { v.turnTo(v.index + 1) })
	v.undoButton = ui.Tool("Undo", theme.ContentUndoIcon(), v.undo)
	v.redoButton = ui.Tool("Redo", theme.ContentRedoIcon(), v.redo)
	v.connectPad()
	v.refreshControls()
	return v
}

func (v *View) Page() window.Page {
	tools := container.NewHBox(v.previous, v.next, v.undoButton, v.redoButton,
		ui.Tool("Open a maze file", theme.FolderOpenIcon(), v.open),
		ui.Quiet("PNG", nil, v.exportPicture).WithTip("Export a picture of this step"),
		ui.Quiet("GIF", nil, v.exportFilm).WithTip("Export an animation of all steps"))
	board := ui.Card(ui.Tight(ui.Rows([]float32{0, 1, 0}, ui.Columns([]float32{1, 0}, v.title, tools), v.pad, v.scrubber)))
	return window.Page{
		Sidebar: v.sidebar,
		Action:  ui.Primary("New maze", ui.MazeIcon, v.generate),
		Content: ui.Columns([]float32{1, 0}, board, ui.Wide(300, v.verdict.box)),
		Focus:   v.pad, Terms: terms, Commands: v.commands, Drop: v.drop,
		Shown: func() {
			if !v.hasMaze() && !v.loading.Running() {
				v.generate()
			}
		},
	}
}

func (v *View) hasMaze() bool { return v.maze.Walls != nil }

// SolveWith chooses a model file, and has it solve a maze of the size that it is for.
func (v *View) SolveWith(model string) {
	v.loading.Drop()
	v.loading = window.Get(v.shell, "Opening the model", func(context.Context) (*modelfile.Model, error) {
		return modelfile.Open(model, modelfile.Maze)
	}, func(m *modelfile.Model) {
		if side := mazenet.ValidationSide(m.Training); side == v.maze.Width && side == v.maze.Height {
			v.model.Choose(model)
		} else {
			v.model.Set(model)
			v.series.Side = side
			v.mazeForm.Show()
			v.generate()
		}
	})
}

func (v *View) generate() {
	if v.shell.Fail(v.mazeForm.Read()) {
		return
	}
	v.loading.Drop()
	s := v.series
	v.loading = window.Get(v.shell, "Making a maze", func(ctx context.Context) (maze.Entry, error) {
		return s.Style.Generate(ctx, s.Side, s.Seed, 0)
	}, func(e maze.Entry) { v.replace(mazeShown{e.Maze, fmt.Sprintf("Seed %d", s.Seed)}, -1) })
}

func (v *View) empty() {
	if !v.shell.Fail(v.mazeForm.Read()) {
		v.replace(mazeShown{maze.Empty(v.series.Side), "Your maze"}, -1)
	}
}

// replace shows another maze, from that place in the file, and plays its solving.
func (v *View) replace(shown mazeShown, index int) {
	v.loading.Drop()
	v.shell.Hush()
	v.remember()
	v.mazeShown, v.index = shown, index
	v.pen = pen{cursor: shown.maze.Start}
	v.solve(true)
}

// solve asks the model about the maze shown, in place of any earlier question.
func (v *View) solve(play bool) {
	if !v.hasMaze() {
		return
	}
	v.solving.Drop()
	if v.shell.Fail(v.solvingForm.Read()) {
		v.present(nil, "Not solved")
		return
	}
	v.present(nil, "Solving…")
	m := v.maze
	model := v.model.Name()
	s := &solution{model: modelfile.Label(model), options: v.options}
	v.solving = v.shell.Run("Solving", func(ctx context.Context, j *window.Job) error {
		device, err := j.Device()
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		solver, err := mazenet.Open(model, device)
		if err != nil {
			return err
		}
		if side := mazenet.ValidationSide(solver.Model.Training); side != m.Width || side != m.Height {
			s.misfit = fmt.Sprintf("This model is for %d×%[1]d mazes.", side)
		}
		cells := m.OpenCells()
		solver.Watch = func(masked int) { j.Progress(cells-masked, cells, ui.Plural(masked, "cell masked", "cells masked")) }
		s.Solution, err = solver.Solve(ctx, m, s.options)
		return err
	}, func(err error) {
		switch {
		case errors.Is(err, context.Canceled):
			v.present(nil, "Stopped")
		case err != nil:
			v.present(nil, "Not solved")
		default:
			v.present(s, "")
			if play && v.shell.Showing(v) {
				v.scrubber.Play()
			}
		}
	})
}

// present shows a solution at its last step, or says why there is none.
func (v *View) present(s *solution, otherwise string) {
	v.solution = s
	steps := 0
	if s != nil {
		steps = s.Steps
	}
	v.scrubber.Load(steps, steps, stepTime(steps))
	v.verdict.show(s, otherwise)
	v.title.SetText(fmt.Sprintf("%s, %d×%d", v.name, v.maze.Width, v.maze.Height))
	v.refreshControls()
	v.redraw()
}

// stepTime lets a solution play in about four seconds.
func stepTime(steps int) time.Duration {
	return min(300*time.Millisecond, 4*time.Second/time.Duration(max(steps, 1)))
}

func (v *View) refreshControls() {
	ui.Show(v.index >= 0 && len(v.file) > 1, v.previous, v.next)
	ui.Enable(v.index > 0, v.previous)
	ui.Enable(v.index+1 < len(v.file), v.next)
	ui.Enable(v.history.CanUndo(), v.undoButton)
	ui.Enable(v.history.CanRedo(), v.redoButton)
	if !v.drawing { // each step of a stroke would build them twice
		v.shell.UpdateMenus()
	}
}

// scenes draws the present maze at any step, and needs the view no more.
func (v *View) scenes() func(step int) canvas.MazeScene {
	m := v.maze
	s := v.solution
	overlay := v.overlay
	return func(step int) canvas.MazeScene {
		scene := canvas.MazeScene{Maze: m}
		if s == nil || s.Answer == nil {
			return scene
		}
		scene.Draft = s.Draft(step)
		if overlay {
			scene.Route = s.Route
		}
		if step == s.Steps {
			scene.Faults = s.Verdict.Faults
		}
		return scene
	}
}

func (v *View) redraw() {
	if !v.hasMaze() {
		return
	}
	scene := v.scenes()(v.scrubber.At())
	if v.typing {
		scene.Cursor = []int{v.cursor}
	}
	v.pad.Set(scene)
}

func (v *View) commands(m window.Menus) {
	has := v.hasMaze()
	played := v.solution != nil && v.solution.Steps > 0
	m.File.Add("Open a maze file…", v.open).Ctrl(fyne.KeyO)
	m.File.Add("Open a folder of mazes…", v.openFolder)
	m.File.Add("Save the maze…", v.save).Ctrl(fyne.KeyS).If(has)
	m.File.Add("Export a picture…", v.exportPicture).Ctrl(fyne.KeyE).If(has)
	m.File.Add("Export an animation…", v.exportFilm).CtrlShift(fyne.KeyE).If(played)
	m.Edit.Add("Undo", v.undo).Key(&fyne.ShortcutUndo{}).If(v.history.CanUndo())
	m.Edit.Add("Redo", v.redo).Key(&fyne.ShortcutRedo{}).If(v.history.CanRedo())
	m.Edit.Divide()
	m.Edit.Add("Copy the maze", v.copy).Key(&fyne.ShortcutCopy{}).If(has)
	m.Edit.Add("Paste a maze", v.paste).Pastes(holdsMaze)
	m.Own.Add("New maze", v.generate).Ctrl(fyne.KeyReturn)
	m.Own.Add("Empty room", v.empty)
	m.Own.Add("Solve again", func() { v.solve(true) }).Ctrl(fyne.KeyR).If(has)
	m.Own.Add("Play or pause", v.scrubber.Toggle).Ctrl(fyne.KeyP).If(played)
	m.Own.Divide()
	m.Own.Add("Previous in the file", v.previous.OnTapped).Ctrl(fyne.KeyPageUp).If(v.index > 0)
	m.Own.Add("Next in the file", v.next.OnTapped).Ctrl(fyne.KeyPageDown).If(v.index+1 < len(v.file))
}
