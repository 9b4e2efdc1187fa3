package charts

import (
	"bytes"
	"fmt"
	"image/color"
	"io"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"unmask/model/files/safefile"
	"unmask/model/files/table"
)

// An exported figure is as wide as a paper's text, in points.
const figureWidth, figureHeight = 468, 290

// Formats lists the file types that Save and Write know.
func Formats() []string { return []string{"png", "svg", "pdf"} }

// Save writes the chart in the format that the path's extension names.
func (c Chart) Save(path string) error {
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	return safefile.Write(path, func(w io.Writer) error { return c.Write(w, format) })
}

// Write draws the chart on white, with its settings in small print underneath.
func (c Chart) Write(w io.Writer, format string) error {
	style := textStyle(noteSize, mutedInk.Color(false))
	var notes []string
	var footer vg.Length
	width, height := vg.Length(c.Size.Width), vg.Length(c.Size.Height)
	scale := vg.Length(printedLabelSize) / labelSize
	if c.Size == (Size{}) {
		notes = wrap(style, table.Describe(c.Settings), figureWidth-2*padding)
		footer = vg.Length(len(notes))*(noteSize+2) + padding
		width, height, scale = figureWidth, figureHeight+footer, 1
	}

	var canvas vg.CanvasWriterTo
	switch format {
	case "png":
		canvas = pngCanvas{vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(300))}, scale}
	case "svg":
		canvas = svgCanvas{vgsvg.New(width, height)}
	case "pdf":
		canvas = newPDFCanvas(width, height)
	default:
		return fmt.Errorf("a chart is saved as .png, .svg or .pdf, not %q", "."+format)
	}
	page := draw.New(canvas)
	page.SetColor(color.White)
	page.Fill(page.Path())
	for i, note := range notes {
		page.FillText(style, vg.Point{X: padding, Y: footer - vg.Length(i)*(noteSize+2)}, note)
	}
	page.Scale(float64(scale), float64(scale))
	drawn := c.draw(draw.Crop(draw.NewCanvas(canvas, width/scale, height/scale), 0, 0, footer, 0), false)
	if c.Size != (Size{}) && len(drawn.layers) > 0 && drawn.data == (vg.Rectangle{}) {
		return fmt.Errorf("the chart %q has no room for its data at that size: make it larger", c.Title)
	}
	_, err := canvas.WriteTo(w)
	return err
}

// pngCanvas scales the width of lines, which gonum's rasteriser leaves alone.
type pngCanvas struct {
	vgimg.PngCanvas
	scale vg.Length
}

func (c pngCanvas) SetLineWidth(width vg.Length) { c.PngCanvas.SetLineWidth(width * c.scale) }

// svgCanvas names fonts of the same widths, for readers who lack Liberation Sans.
type svgCanvas struct{ *vgsvg.Canvas }

func (c svgCanvas) WriteTo(w io.Writer) (int64, error) {
	var svg bytes.Buffer
	if _, err := c.Canvas.WriteTo(&svg); err != nil {
		return 0, err
	}
	const family = `style="font-family:Liberation Sans`
	n, err := io.WriteString(w, strings.ReplaceAll(svg.String(), family, family+",Arial,Helvetica,sans-serif"))
	return int64(n), err
}
