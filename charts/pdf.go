package charts

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"io"
	"math"
	"strings"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// pdfCanvas stands in for gonum's, which needs a temporary folder for its fonts
// and panics without one, and knows only Western letters.
type pdfCanvas struct {
	doc           *fpdf.Fpdf
	width, height vg.Length
	lineWidth     vg.Length
	fonts         map[string]bool
}

func newPDFCanvas(width, height vg.Length) *pdfCanvas {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width.Points(), Ht: height.Points()}})
	doc.AddPage()
	doc.TransformBegin()
	c := &pdfCanvas{doc: doc, width: width, height: height, fonts: map[string]bool{}}
	vg.Initialize(c)
	return c
}

func (c *pdfCanvas) Size() (width, height vg.Length) { return c.width, c.height }
func (c *pdfCanvas) SetLineWidth(width vg.Length)    { c.lineWidth = width }
func (c *pdfCanvas) Push()                           { c.doc.TransformBegin() }
func (c *pdfCanvas) Pop()                            { c.doc.TransformEnd() }

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	var dashes []float64
	for _, dash := range pattern {
		dashes = append(dashes, dash.Points())
	}
	c.doc.SetDashPattern(dashes, offset.Points())
}

func (c *pdfCanvas) SetColor(ink color.Color) {
	rgba := color.NRGBAModel.Convert(cmp.Or(ink, color.Color(color.Black))).(color.NRGBA)
	for _, set := range []func(r, g, b int){c.doc.SetDrawColor, c.doc.SetFillColor, c.doc.SetTextColor} {
		set(int(rgba.R), int(rgba.G), int(rgba.B))
	}
	c.doc.SetAlpha(float64(rgba.A)/math.MaxUint8, "Normal")
}

// Matrices are PDF's own, whose y points up as gonum's does.
func (c *pdfCanvas) Scale(x, y float64) { c.doc.Transform(fpdf.TransformMatrix{A: x, D: y}) }

func (c *pdfCanvas) Translate(by vg.Point) {
	c.doc.Transform(fpdf.TransformMatrix{A: 1, D: 1, E: by.X.Points(), F: by.Y.Points()})
}

func (c *pdfCanvas) Rotate(radians float64) {
	sin, cos := math.Sincos(radians)
	c.doc.Transform(fpdf.TransformMatrix{A: cos, B: sin, C: -sin, D: cos})
}

// at is a point as fpdf takes it, measured from the top.
func (c *pdfCanvas) at(p vg.Point) (x, y float64) { return p.X.Points(), (c.height - p.Y).Points() }

func (c *pdfCanvas) Stroke(path vg.Path) {
	if c.lineWidth > 0 {
		c.doc.SetLineWidth(c.lineWidth.Points())
		c.trace(path, "D")
	}
}

func (c *pdfCanvas) Fill(path vg.Path) { c.trace(path, "F") }

func (c *pdfCanvas) trace(path vg.Path, style string) {
	const degrees = 180 / math.Pi
	for _, part := range path {
		switch x, y := c.at(part.Pos); part.Type {
		case vg.MoveComp:
			c.doc.MoveTo(x, y)
		case vg.LineComp:
			c.doc.LineTo(x, y)
		case vg.ArcComp:
			c.doc.ArcTo(x, y, part.Radius.Points(), part.Radius.Points(), 0, part.Start*degrees, (part.Start+part.Angle)*degrees)
		case vg.CloseComp:
			c.doc.ClosePath()
		default:
			c.doc.SetErrorf("a PDF chart cannot hold a Bézier curve")
		}
	}
	c.doc.DrawPath(style)
}

func (c *pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	name := face.Name()
	if !c.fonts[name] {
		var source bytes.Buffer
		if _, err := face.Face.WriteSourceTo(nil, &source); err != nil {
			c.doc.SetError(err)
		}
		c.doc.AddUTF8FontFromBytes(name, "", source.Bytes())
		c.fonts[name] = true
	}
	c.doc.SetFont(name, "", face.Font.Size.Points())
	x, y := c.at(at)
	c.doc.Text(x, y, strings.Map(func(r rune) rune {
		if glyph, _ := face.Face.GlyphIndex(nil, r); glyph == 0 || r > math.MaxUint16 {
			return '?'
		}
		return r
	}, text))
}

func (c *pdfCanvas) DrawImage(vg.Rectangle, image.Image) {
	c.doc.SetErrorf("a PDF chart cannot hold a picture")
}

func (c *pdfCanvas) WriteTo(w io.Writer) (int64, error) {
	c.doc.TransformEnd()
	var file bytes.Buffer
	if err := c.doc.Output(&file); err != nil {
		return 0, err
	}
	return file.WriteTo(w)
}
