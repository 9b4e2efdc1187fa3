package window

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/canvas"
	"unmask/canvas/tiles"
	"unmask/model/maze"
	"unmask/model/maze/mazenet"
	"unmask/model/modelfile"
	"unmask/model/undo"
)

// mazeView shows one maze, which the user may redraw, and a model solving it.
type mazeView struct {
	shell    *shell
	form     *mazeForm
	verdict  *mazeVerdict
	pad      *tiles.Pad
	title    *ui.Text
	scrubber *ui.Scrubber

	previous, next, undoButton, redoButton *ui.Button

	mazeShown
	history undo.History[mazeShown]
	mazePen

	file     []maze.Entry // the mazes last opened
	index    int          // and which of them is shown, or -1
	fileName string

	solution         *mazeSolution // nil until the maze shown is solved
	loading, solving *job
}

// mazeShown is what Undo brings back.
type mazeShown struct {
	maze maze.Maze
	name string
}

// mazeSolution is a model's answer, beside what search knows of the maze.
type mazeSolution struct {
	mazenet.Result
	model   string
	misfit  string // says so if the model is for mazes of another size
	options mazenet.Options
	route   maze.Answer
	routes  *big.Int
	took    time.Duration
}

func newMazeView(s *shell) *mazeView {
	v := &mazeView{shell: s, pad: tiles.NewPad(200), title: ui.Title("No maze yet"), verdict: newMazeVerdict(s), index: -1}
	v.form = newMazeForm(s, v.generate, v.empty, func() { v.solve(true) }, v.redraw)
	v.scrubber = s.newScrubber(func(int) { v.redraw() })
	v.previous = ui.Tool("The file's previous maze", theme.NavigateBackIcon(), func() { v.turnTo(v.index - 1) })
	v.next = ui.Tool("The file's next maze", theme.NavigateNextIcon(), func() { v.turnTo(v.index + 1) })
	v.undoButton = ui.Tool("Undo", theme.ContentUndoIcon(), v.undo)
	v.redoButton = ui.Tool("Redo", theme.ContentRedoIcon(), v.redo)
	v.connectPad()
	v.refreshControls()
	return v
}

func (v *mazeView) page() page {
	quiet := func(text, tip string, tapped func()) *ui.Button {
		b := ui.NewButton(text, nil, tapped).WithTip(tip)
		b.Importance = widget.LowImportance
		return b
	}
	tools := container.NewHBox(v.previous, v.next, v.undoButton, v.redoButton,
		ui.Tool("Open a maze file", theme.FolderOpenIcon(), v.open),
		quiet("PNG", "Export a picture of this step", v.exportPicture),
		quiet("GIF", "Export an animation of all steps", v.exportFilm))
	board := ui.Card(ui.Tight(ui.Rows([]float32{0, 1, 0}, ui.Columns([]float32{1, 0}, v.title, tools), v.pad, v.scrubber)))
	return page{
		sidebar: v.form.sections,
		action:  ui.Primary("New maze", ui.MazeIcon, v.generate),
		content: ui.Columns([]float32{1, 0}, board, ui.Wide(300, v.verdict.box)),
		focus:   v.pad, terms: mazeTerms, commands: v.commands, drop: v.drop,
		shown: func() {
			if !v.hasMaze() && !v.loading.running() {
				v.generate()
			}
		},
	}
}

func (v *mazeView) hasMaze() bool { return v.maze.Walls != nil }

// solveWith chooses a model file, and has it solve a maze of the size that it is for.
func (v *mazeView) solveWith(model string) {
	var side int
	v.loading.drop()
	v.loading = v.shell.run("Opening the model", func(context.Context, *job) error {
		m, err := modelfile.Open(model, modelfile.Maze)
		if err == nil {
			side = mazenet.ValidationSide(m.Training)
		}
		return err
	}, func(err error) {
		switch {
		case err != nil:
		case side == v.maze.Width && side == v.maze.Height:
			v.form.model.choose(model)
		default:
			v.form.model.set(model)
			v.form.side.SetText(strconv.Itoa(side))
			v.generate()
		}
	})
}

func (v *mazeView) generate() {
	side, seed, err := v.form.readMaze()
	if v.shell.fail(err) {
		return
	}
	var m maze.Maze
	v.loading.drop()
	v.loading = v.shell.run("Making a maze", func(ctx context.Context, _ *job) (err error) {
		m, err = maze.Generate(ctx, side, seed, 0)
		return err
	}, func(err error) {
		if err == nil {
			v.replace(mazeShown{m, fmt.Sprintf("Seed %d", seed)}, -1)
		}
	})
}

func (v *mazeView) empty() {
	if side, _, err := v.form.readMaze(); !v.shell.fail(err) {
		v.replace(mazeShown{maze.Empty(side), "Your maze"}, -1)
	}
}

// replace shows another maze, from that place in the file, and plays its solving.
func (v *mazeView) replace(shown mazeShown, index int) {
	v.loading.drop()
	v.shell.hush()
	v.remember()
	v.mazeShown, v.index = shown, index
	v.mazePen = mazePen{cursor: shown.maze.Start}
	v.solve(true)
}

// solve asks the model about the maze shown, in place of any earlier question.
func (v *mazeView) solve(play bool) {
	if !v.hasMaze() {
		return
	}
	v.solving.drop()
	v.present(nil, "Solving…")
	model, options, err := v.form.readDecoder()
	if v.shell.fail(err) {
		v.present(nil, "Not solved")
		return
	}
	m, open := v.maze, v.shell.device()
	s := &mazeSolution{model: modelfile.Label(model), options: options}
	v.solving = v.shell.run("Solving", func(ctx context.Context, j *job) error {
		device, err := open()
		if err != nil {
			return err
		}
		solver, err := mazenet.Open(model, device)
		if err != nil {
			return err
		}
		if side := mazenet.ValidationSide(solver.Model().Training); side != m.Width || side != m.Height {
			s.misfit = fmt.Sprintf("This model is for %d×%[1]d mazes.", side)
		}
		cells, began := m.OpenCells(), time.Now()
		solver.Watch = func(masked int) { j.progress(cells-masked, cells, ui.Plural(masked, "cell masked", "cells masked")) }
		s.Result, err = solver.Solve(ctx, m, options)
		s.took, s.routes = time.Since(began), m.CountRoutes()
		if route := m.Route(); route != nil {
			s.route = m.Mark(route)
		}
		return err
	}, func(err error) {
		switch {
		case errors.Is(err, context.Canceled):
			v.present(nil, "Stopped")
		case err != nil:
			v.present(nil, "Not solved")
		default:
			if v.present(s, ""); play && v.shell.showing(v) {
				v.scrubber.Play()
			}
		}
	})
}

// present shows a solution at its last step, or says why there is none.
func (v *mazeView) present(s *mazeSolution, otherwise string) {
	v.solution = s
	steps := 0
	if s != nil {
		steps = s.Steps
	}
	v.scrubber.Load(steps, steps, mazeStepTime(steps))
	v.verdict.show(s, otherwise)
	v.title.SetText(fmt.Sprintf("%s, %d×%d", v.name, v.maze.Width, v.maze.Height))
	v.refreshControls()
	v.redraw()
}

// mazeStepTime lets a solution play in about four seconds.
func mazeStepTime(steps int) time.Duration {
	return min(300*time.Millisecond, 4*time.Second/time.Duration(max(steps, 1)))
}

func (v *mazeView) refreshControls() {
	ui.Show(v.index >= 0 && len(v.file) > 1, v.previous, v.next)
	ui.Enable(v.index > 0, v.previous)
	ui.Enable(v.index+1 < len(v.file), v.next)
	ui.Enable(v.history.CanUndo(), v.undoButton)
	ui.Enable(v.history.CanRedo(), v.redoButton)
	if v.shell.showing(v) && !v.drawing {
		v.shell.updateMenus()
	}
}

// scenes draws the present maze at any step, and needs the view no more.
func (v *mazeView) scenes() func(step int) canvas.MazeScene {
	m, s, overlay := v.maze, v.solution, v.form.overlay.Checked
	return func(step int) canvas.MazeScene {
		scene := canvas.MazeScene{Maze: m}
		if s == nil || s.Answer == nil {
			return scene
		}
		scene.Draft = s.Draft(step)
		if overlay {
			scene.Route = s.route
		}
		if step == s.Steps {
			scene.Faults = s.Verdict.Faults
		}
		return scene
	}
}

func (v *mazeView) redraw() {
	if !v.hasMaze() {
		return
	}
	scene := v.scenes()(v.scrubber.At())
	if v.typing {
		scene.Cursor = []int{v.cursor}
	}
	v.pad.Set(scene)
}

func (v *mazeView) commands() []command {
	has, played := v.hasMaze(), v.solution != nil && v.solution.Steps > 0
	return []command{
		{menu: fileMenu, label: "Open a maze file…", key: ctrl(fyne.KeyO), do: v.open},
		{menu: fileMenu, label: "Save the maze…", key: ctrl(fyne.KeyS), do: when(has, v.save)},
		{menu: fileMenu, label: "Export a picture…", key: ctrl(fyne.KeyE), do: when(has, v.exportPicture)},
		{menu: fileMenu, label: "Export an animation…", key: ctrlShift(fyne.KeyE), do: when(played, v.exportFilm)},
		{menu: editMenu, label: "Undo", key: &fyne.ShortcutUndo{}, do: when(v.history.CanUndo(), v.undo)},
		{menu: editMenu, label: "Redo", key: &fyne.ShortcutRedo{}, do: when(v.history.CanRedo(), v.redo)},
		{menu: editMenu},
		{menu: editMenu, label: "Copy the maze", key: &fyne.ShortcutCopy{}, do: when(has, v.copy)},
		{menu: editMenu, label: "Paste a maze", key: &fyne.ShortcutPaste{}, do: v.paste, wants: holdsMaze},
		{menu: ownMenu, label: "New maze", key: ctrl(fyne.KeyReturn), do: v.generate},
		{menu: ownMenu, label: "Empty room", do: v.empty},
		{menu: ownMenu, label: "Solve again", key: ctrl(fyne.KeyR), do: when(has, func() { v.solve(true) })},
		{menu: ownMenu, label: "Play or pause", key: ctrl(fyne.KeyP), do: when(played, v.scrubber.Toggle)},
		{menu: ownMenu},
		{menu: ownMenu, label: "Previous in the file", key: ctrl(fyne.KeyPageUp), do: when(v.index > 0, v.previous.OnTapped)},
		{menu: ownMenu, label: "Next in the file", key: ctrl(fyne.KeyPageDown), do: when(v.index+1 < len(v.file), v.next.OnTapped)},
	}
}
