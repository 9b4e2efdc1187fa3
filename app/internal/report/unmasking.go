package report

import (
	"fmt"
	"time"

	"unmask/canvas"
	"unmask/charts"
	"unmask/model/diffusion"
	"unmask/model/sokoban/studies"
	"unmask/model/study"
)

// asides explain the rows that are named after their ordering.
var asides = map[diffusion.Ordering]string{
	diffusion.Random:     "any cell next",
	diffusion.Confidence: "likeliest tile first",
	diffusion.Raster:     "row by row",
	diffusion.Entropy:    "surest cell first",
}

// Filmed lists the rows whose making of a board is shown side by side: the first few that have drawn it.
func Filmed(r *study.Result, board int) (rows []study.Row) {
	const most = 6
	for _, row := range r.Rows {
		if board < len(studies.FindingsOf(row).Drawn) && len(rows) < most {
			rows = append(rows, row)
		}
	}
	return rows
}

// Unmasking films one board as each of the Filmed rows drew it, all from the same seed.
func Unmasking(r *study.Result, board int) canvas.Film {
	rows := Filmed(r, board)
	films := make([]canvas.Film, len(rows))
	frames := 0
	for i, row := range rows {
		films[i] = canvas.Unmasking(studies.FindingsOf(row).Drawn[board], false)
		frames = max(frames, films[i].Frames)
	}
	delay := min(300*time.Millisecond, 6*time.Second/time.Duration(max(frames, 1)))
	return canvas.Film{Frames: frames, Delay: delay, Frame: func(step int) canvas.Picture {
		var panels canvas.Panels
		for i, row := range rows {
			scene := films[i].Frame(step).(canvas.Scene)
			caption := fmt.Sprint(scene.Board.Count().Walls, " walls")
			if step >= films[i].Frames-1 {
				caption += " · " + row.Boards[board].Caption
			}
			ink := charts.RowInk(r, row)
			panels = append(panels, canvas.Panel{
				Captioned: canvas.Captioned{Picture: scene, Caption: caption},
				Title:     row.Label, Aside: asides[diffusion.Ordering(row.Label)],
				Light: ink.Color(false), Dark: ink.Color(true),
			})
		}
		return panels
	}}
}
