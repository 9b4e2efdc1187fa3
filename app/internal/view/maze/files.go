package maze

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/model/maze"
)

func (v *View) open() { v.shell.OpenFile("Open a maze file", view.MazeFiles, v.openPath) }

func (v *View) openPath(path string) {
	v.read(filepath.Base(path), func() ([]maze.Entry, error) { return maze.ReadFile(path) })
}

// holdsMaze tells a maze from a number that is meant for a field.
func holdsMaze(text string) bool { return strings.Contains(strings.TrimSpace(text), "\n") }

func (v *View) paste() {
	text := v.shell.App.Clipboard().Content()
	v.read("Pasted", func() ([]maze.Entry, error) { return maze.Read(strings.NewReader(text)) })
}

// drop takes a CSV from any view. A text file could as well hold Sokoban levels.
func (v *View) drop(path string) bool {
	format, err := maze.ParseFormat(filepath.Ext(path))
	if err != nil || format != maze.CSV && !v.shell.Showing(v) {
		return false
	}
	window.Show[*View](v.shell).openPath(path)
	return true
}

func (v *View) read(name string, read func() ([]maze.Entry, error)) {
	v.loading.Drop()
	v.loading = window.Get(v.shell, "Reading mazes", func(ctx context.Context) ([]maze.Entry, error) {
		entries, err := read()
		return entries, cmp.Or(err, ctx.Err())
	}, func(entries []maze.Entry) {
		mazes, problems := maze.Usable(entries)
		v.file, v.fileName = mazes, name
		v.turnTo(0)
		v.shell.Say("Read %s", ui.Plural(len(mazes), "maze", "mazes"))
		if len(problems) > 0 {
			v.shell.Fail(fmt.Errorf("%s could not be read; the first, at %w", ui.Plural(len(problems), "maze", "mazes"), problems[0]))
		}
	})
}

func (v *View) turnTo(index int) {
	name := v.fileName
	if len(v.file) > 1 {
		name = fmt.Sprintf("%s, %s of %s", name, ui.Count(index+1), ui.Count(len(v.file)))
	}
	v.replace(mazeShown{v.file[index].Maze, name}, index)
}

// entry is the maze shown, with the model's answer if there is one.
func (v *View) entry() maze.Entry {
	e := maze.Entry{Maze: v.maze, Source: v.name}
	if s := v.solution; s != nil {
		e.Answer, e.Rating = s.Answer, strconv.Itoa(s.Verdict.Optimal)
	}
	return e
}

func (v *View) copy() { v.shell.CopyText("the maze", v.maze.Text(v.entry().Answer)) }

func (v *View) save() {
	e := v.entry()
	v.shell.Export("Save the maze as CSV or text", "maze.csv", view.MazeFiles, func(_ context.Context, w io.Writer, path string) error {
		format, err := maze.ParseFormat(filepath.Ext(path))
		if err != nil {
			return err
		}
		return maze.NewWriter(w, format).Write(e)
	})
}

func (v *View) exportPicture() {
	if v.hasMaze() {
		view.ExportPNG(v.shell, "maze", v.scenes()(v.scrubber.At()))
	}
}

// A longer solving is shown in strides.
const filmFrames = 120

func (v *View) exportFilm() {
	if v.solution == nil || v.solution.Steps == 0 {
		v.shell.Fail(errors.New("there are no steps to animate"))
		return
	}
	scene, steps := v.scenes(), v.solution.Steps
	last := min(steps, filmFrames)
	view.ExportGIF(v.shell, "maze", canvas.Film{Frames: last + 1, Delay: stepTime(last), Frame: func(i int) canvas.Picture { return scene(i * steps / last) }})
}
