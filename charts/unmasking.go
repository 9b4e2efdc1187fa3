package charts

import (
	"fmt"

	"unmask/model/sokoban/studies"
	"unmask/model/study"
)

// WallsByStep follows the walls of one board of each row as it is drawn: boldly up to a step,
// and faintly from there on.
func WallsByStep(r *study.Result, rows []study.Row, board, step int) Chart {
	c := Chart{Title: "Walls as the board is drawn", X: stepAxis, Y: Axis{Label: "walls"}, Settings: r.Caption()}
	last := 0
	for _, row := range rows {
		drawn := studies.FindingsOf(row).Drawn[board]
		var points []Point
		for i := range drawn.Steps() + 1 {
			b, _ := drawn.Frame(i)
			points = append(points, exact(float64(i), float64(b.Count().Walls)))
		}
		last = max(last, len(points)-1)
		ink, dash := style(r, row)
		c.Series = append(c.Series,
			Series{Mark: FaintLine, Ink: ink, Points: points},
			Series{Name: row.Label, Ink: ink, Dash: dash, Points: points[:min(step+1, len(points))]})
	}
	mean := r.Corpus.Counts.Mean().Value
	name := fmt.Sprintf("%s, mean %.1f", r.Corpus.Name, mean)
	c.Series = append(c.Series, Series{Name: name, Dash: 1, Points: []Point{exact(0, mean), exact(float64(last), mean)}})
	return c
}
