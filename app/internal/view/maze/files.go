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
	"unmask/model/files/textfile"
	"unmask/model/maze"
)

func (v *View) open() { v.shell.OpenFile("Open a maze file", view.MazeInputs, v.openPath) }

func (v *View) openFolder() { v.shell.OpenFolder("Open a folder of mazes", v.openPath) }

func (v *View) openPath(path string) {
	v.read(filepath.Base(path), func(ctx context.Context) ([]maze.Entry, []textfile.Notice, error) {
		if textfile.IsFolder(path) {
			return maze.ReadFolder(ctx, path, "", maze.Read)
		}
		entries, err := maze.ReadFile(path)
		return entries, nil, err
	})
}

// holdsMaze tells a maze from a number that is meant for a field.
func holdsMaze(text string) bool { return strings.Contains(strings.TrimSpace(text), "\n") }

func (v *View) paste() {
	text := v.shell.App.Clipboard().Content()
	v.read("Pasted", func(context.Context) ([]maze.Entry, []textfile.Notice, error) {
		entries, err := maze.Read(strings.NewReader(text))
		return entries, nil, err
	})
}

// drop takes a CSV or a map from any view. A text file, a picture or a folder could as well be something else.
func (v *View) drop(path string) bool {
	ending := textfile.Ending(path)
	mine := ending == "csv" || ending == "map"
	if v.shell.Showing(v) {
		mine = view.MazeInputs.Matches(path) || (textfile.IsFolder(path) && view.DroppedLevels(path))
	}
	if !mine {
		return false
	}
	window.Show[*View](v.shell).openPath(path)
	return true
}

func (v *View) read(name string, read func(context.Context) ([]maze.Entry, []textfile.Notice, error)) {
	var notices []textfile.Notice
	v.loading.Drop()
	v.loading = window.Get(v.shell, "Reading mazes", func(ctx context.Context) ([]maze.Entry, error) {
		entries, skipped, err := read(ctx)
		notices = append(skipped, maze.Notices(entries)...)
		return entries, cmp.Or(err, ctx.Err())
	}, func(entries []maze.Entry) {
		mazes, problems := maze.Usable(entries)
		v.file, v.fileName = mazes, name
		v.turnTo(0)
		view.SayRead(v.shell, "Read "+ui.Plural(len(mazes), "maze", "mazes"), notices)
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
		e.Answer = s.Answer
		e.Rating = strconv.Itoa(s.Verdict.Optimal)
	}
	return e
}

func (v *View) copy() { v.shell.CopyText("the maze", v.maze.Text(v.entry().Answer)) }

func (v *View) save() {
	e := v.entry()
	v.shell.Export("Save the maze as CSV or text", "maze.csv", view.MazeFiles, func(_ context.Context, w io.Writer, path string) error {
		format, err := maze.FormatFor(path)
		if err != nil {
			return err
		}
		return maze.NewWriter(w, format)(e)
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
	scene := v.scenes()
	steps := v.solution.Steps
	last := min(steps, filmFrames)
	view.ExportGIF(v.shell, "maze", canvas.Film{Frames: last + 1, Delay: stepTime(last), Frame: func(i int) canvas.Picture { return scene(i * steps / last) }})
}
