package charts

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// Sizes in points, which are the window's units too.
const (
	titleSize = 13
	labelSize = 11
	noteSize  = 8
	padding   = 6
	// The window has a button in the top right corner.
	cornerWidth    = 26
	rightAxisWidth = 44
	// Below this a plot's axes leave no room for data.
	leastWidth, leastHeight = 110, 70
)

// Plot draws the chart on a transparent background, and returns a Probe of it. The size is
// in pixels, and scale is the number of pixels to a point.
func (c Chart) Plot(width, height int, scale float64, dark bool) (*image.RGBA, Probe) {
	if width <= 0 || height <= 0 {
		return image.NewRGBA(image.Rect(0, 0, 1, 1)), Probe{}
	}
	if !(scale >= 0.25 && scale <= 16) {
		scale = 1
	}
	dpi := int(math.Round(72 * scale))
	point := vg.Inch / vg.Length(dpi)
	canvas := vgimg.NewWith(vgimg.UseWH(vg.Length(width)*point, vg.Length(height)*point),
		vgimg.UseDPI(dpi), vgimg.UseBackgroundColor(color.Transparent))
	probe := c.draw(draw.New(canvas), dark)
	return canvas.Image().(*image.RGBA), probe
}

// draw returns a probe whose rectangle is empty if the data had no room.
func (c Chart) draw(area draw.Canvas, dark bool) Probe {
	area = draw.Crop(area, padding, -padding, padding/2, -padding)
	area.Max.Y -= drawHeading(area, textStyle(titleSize, textInk.Color(dark)), c.Title, area.Size().X-cornerWidth)
	area.Max.Y -= drawHeading(area, textStyle(labelSize, mutedInk.Color(dark)), c.Note, area.Size().X)
	x, y, layers := c.layers(dark)
	probe := Probe{layers: layers}
	if len(layers) == 0 {
		style := textStyle(labelSize, mutedInk.Color(dark))
		style.XAlign, style.YAlign = draw.XCenter, draw.YCenter
		area.FillText(style, area.Center(), strings.Join(wrap(style, cmp.Or(c.Empty, "No data yet"), area.Size().X), "\n"))
		return probe
	}
	area.Max.Y -= drawLegend(area, layers, dark)
	right := slices.IndexFunc(layers, func(l layer) bool { return l.Right })
	if right >= 0 {
		area.Max.X -= rightAxisWidth
	}
	size := area.Size()
	if size.X < leastWidth || size.Y < leastHeight {
		return probe
	}

	p := plot.New()
	p.BackgroundColor = nil
	styleAxis(&p.X, x, size.X, 60, dark)
	styleAxis(&p.Y, y, size.Y, 32, dark)
	p.Y.Color = color.Transparent
	p.Y.Tick.Length = 0
	p.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: faded(mutedInk.Color(dark), 0.2), Width: 0.6}})
	for _, l := range layers {
		p.Add(l)
	}
	// Labels that overflow both ends of an axis make gonum's layout divide by
	// zero, and its rasteriser never returns from a NaN.
	data := p.DataCanvas(area)
	if inner := data.Size(); inner.X > 0 && inner.X <= size.X && inner.Y > 0 && inner.Y <= size.Y {
		p.Draw(area)
		probe.data = data.Rectangle
		if right >= 0 {
			drawRightAxis(data, layers[right].y, dark)
		}
	}
	return probe
}

// drawRightAxis labels a second vertical scale beside the data, which gonum/plot cannot do.
func drawRightAxis(data draw.Canvas, y *scale, dark bool) {
	style := textStyle(labelSize-1, mutedInk.Color(dark))
	style.YAlign = draw.YCenter
	for _, tick := range y.ticks(int(data.Size().Y / 32)) {
		data.FillText(style, vg.Point{X: data.Max.X + 4, Y: data.Y(tick.Value)}, tick.Label)
	}
	style = textStyle(labelSize, mutedInk.Color(dark))
	style.XAlign = draw.XCenter
	style.YAlign = draw.YBottom
	style.Rotation = math.Pi / 2
	data.FillText(style, vg.Point{X: data.Max.X + rightAxisWidth, Y: data.Center().Y}, shorten(style, y.Label, data.Size().Y))
}

// drawHeading writes text at the top, wrapped, and returns the height it took.
func drawHeading(area draw.Canvas, style text.Style, heading string, width vg.Length) (height vg.Length) {
	const mostLines = 3
	lines := wrap(style, heading, width)
	if len(lines) == 0 {
		return 0
	}
	if len(lines) > mostLines {
		lines = append(lines[:mostLines-1], shorten(style, strings.Join(lines[mostLines-1:], " "), width))
	}
	for _, line := range lines {
		area.FillText(style, vg.Point{X: area.Min.X, Y: area.Max.Y - height}, line)
		height += style.Font.Size + 2
	}
	return height + padding - 2
}

// styleAxis fits an axis to a length, with ticks about so far apart.
func styleAxis(a *plot.Axis, s *scale, length, spacing vg.Length, dark bool) {
	muted := mutedInk.Color(dark)
	a.Min, a.Max, a.Padding = 0, 1, 0
	a.Color, a.Tick.Color = faded(muted, 0.7), faded(muted, 0.7)
	a.Tick.Length = 3
	a.Tick.Label.Font = sans(labelSize - 1)
	a.Tick.Label.Color = muted
	a.Label.Padding = 2
	a.Label.TextStyle.Font = sans(labelSize)
	a.Label.TextStyle.Color = muted
	a.Label.Text = shorten(a.Label.TextStyle, s.Label, length)
	ticks := s.ticks(int(length / spacing))
	for i, name := range s.Categories {
		ticks[i].Label = shorten(a.Tick.Label, name, (length-50)/vg.Length(len(ticks)))
	}
	a.Tick.Marker = ticks
}

// drawLegend flows the series' names above the plot, where they hide no data,
// and returns the height they took.
func drawLegend(area draw.Canvas, layers []layer, dark bool) vg.Length {
	const swatch, line = 18, labelSize + 4
	style := textStyle(labelSize, textInk.Color(dark))
	style.YAlign = draw.YCenter
	at := vg.Point{X: area.Min.X, Y: area.Max.Y - line/2}
	height := vg.Length(0)
	for _, l := range layers {
		if l.Name == "" {
			continue
		}
		name := shorten(style, l.Name, area.Size().X-swatch-4)
		width := swatch + 4 + style.Width(name)
		if at.X > area.Min.X && at.X+width > area.Max.X {
			at = vg.Point{X: area.Min.X, Y: at.Y - line}
		}
		if area.Max.Y-at.Y > area.Size().Y/2 {
			break // the data matters more than its names
		}
		l.swatch(area, at, swatch)
		area.FillText(style, vg.Point{X: at.X + swatch + 4, Y: at.Y}, name)
		at.X += width + 12
		height = area.Max.Y - at.Y + line/2
	}
	return height + padding
}
