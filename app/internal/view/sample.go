package view

import (
	"slices"
	"strings"

	"unmask/app/internal/ui"
	"unmask/canvas"
	"unmask/canvas/tiles"
	"unmask/model/train"
)

// SampleCell shows a board of a run's log or of a comparison, over its caption.
type SampleCell struct {
	ui.Clickable
	board   *tiles.View
	caption *ui.Text
	rows    []string
}

// NewSampleCell returns an empty cell of at least that side.
func NewSampleCell(side float32) *SampleCell {
	c := &SampleCell{board: tiles.NewView(side), caption: ui.Caption("", ui.Centred)}
	c.Compose(c, ui.Tight(ui.Rows([]float32{1, 0}, c.board, c.caption)))
	return c
}

// Set gives the caption a tone, unless the sample is good.
func (c *SampleCell) Set(puzzle string, s train.Sample, tone ui.Tone) {
	if s.Good {
		tone = ui.Good
	}
	c.caption.Set(strings.ReplaceAll(s.Caption, "_", " "), tone)
	if !slices.Equal(c.rows, s.Rows) {
		c.rows = s.Rows
		c.board.Set(canvas.Sampled(puzzle, s.Rows, s.Symbols...))
	}
}

// Picture is nil while there is no board.
func (c *SampleCell) Picture() canvas.Picture { return c.board.Picture() }
