package compare

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"unmask/app/internal/report"
	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/canvas/tiles"
	"unmask/charts"
	"unmask/model/study"
)

// unmasking plays one board of every sample side by side, above what comes of it over the whole samples.
type unmasking struct {
	shell  *window.Shell
	box    *fyne.Container
	result *study.Result
	board  int // its number in each sample
	rows   []study.Row
	film   canvas.Film

	heading, empty *ui.Text
	picture        *tiles.View
	scrubber       *ui.Scrubber
	next           *ui.Button
	byStep, walls  *view.Chart
}

func newUnmasking(s *window.Shell) *unmasking {
	u := &unmasking{
		shell: s, heading: ui.Title(""), empty: ui.NewText("", ui.Muted, ui.Centred), picture: tiles.NewView(120),
		byStep: view.NewChart(s, "walls-by-step"), walls: view.NewChart(s, "walls"),
	}
	u.scrubber = s.NewScrubber(u.seek)
	u.next = ui.NewButton("Next board", theme.MediaSkipNextIcon(), u.nextBoard).WithTip("Play the samples' next seed")
	tools := container.NewHBox(u.next, ui.Tool("Export the unmasking as a GIF", theme.DownloadIcon(), u.exportGIF))
	stage := ui.Rows([]float32{0, 1, 0}, ui.Columns([]float32{1, 0}, u.heading, tools), container.NewStack(u.picture, u.empty), u.scrubber)
	u.box = ui.Rows([]float32{5, 3}, ui.Card(stage), ui.Columns([]float32{1, 1}, u.byStep, u.walls))
	return u
}

// set takes a comparison as it grows, and plays once every sample has its first board.
func (u *unmasking) set(c comparison) {
	u.result = c.result
	if i := slices.IndexFunc(c.figures, func(f charts.Figure) bool { return f.Name == "walls" }); i >= 0 {
		u.walls.Set(c.figures[i].Chart)
	} else {
		u.walls.Set(charts.Chart{})
	}
	begun := !slices.ContainsFunc(u.result.Rows, func(row study.Row) bool { return row.N == 0 })
	switch {
	case !begun:
		u.clear("The boards are being drawn…")
	case u.rows == nil:
		u.load(0)
	}
}

func (u *unmasking) clear(why string) {
	u.rows = nil
	u.empty.SetText(why)
	u.heading.SetText("One seed, drawn in each way")
	u.picture.Set(nil)
	u.scrubber.Load(0, 0, 0)
	u.byStep.Set(charts.Chart{})
	ui.Show(true, u.empty)
	ui.Enable(false, u.next)
	u.shell.UpdateMenus()
}

func (u *unmasking) load(board int) {
	u.board = board
	u.rows = report.Filmed(u.result, board)
	if u.rows == nil {
		u.clear("Only a Sokoban model's boards are played here.")
		return
	}
	u.film = report.Unmasking(u.result, board)
	u.heading.SetText(fmt.Sprintf("One seed, drawn in each way: board %d", board+1))
	ui.Show(false, u.empty)
	u.next.Enable()
	u.shell.UpdateMenus()
	u.scrubber.Load(u.film.Frames-1, u.film.Frames-1, u.film.Delay)
	u.seek(u.film.Frames - 1)
	if u.box.Visible() {
		u.scrubber.Play()
	}
}

func (u *unmasking) nextBoard() {
	if len(report.Filmed(u.result, u.board+1)) == len(u.rows) {
		u.load(u.board + 1)
	} else {
		u.load(0)
	}
}

func (u *unmasking) seek(step int) {
	if u.rows != nil {
		u.picture.Set(u.film.Frame(step))
		u.byStep.Set(charts.WallsByStep(u.result, u.rows, u.board, step))
	}
}

func (u *unmasking) exportGIF() {
	if u.rows != nil {
		view.ExportGIF(u.shell, "unmasking", u.film)
	}
}

func (u *unmasking) exportPicture() { view.ExportPNG(u.shell, "unmasking", u.picture.Picture()) }
