package charts

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// layer is a series cut down to what can be drawn. It is a plot.Plotter.
type layer struct {
	Series
	x, y  *scale
	color color.NRGBA
	// A bar is this wide and starts this far from its position, in data units.
	barWidth, barOffset float64
}

var dashes = [][]vg.Length{nil, {6, 3}, {1.5, 2.5}, {7, 2.5, 1.5, 2.5}, {12, 4}}

// layers fits the axes to the series that have something to show.
func (c Chart) layers(dark bool) (x, y *scale, layers []layer) {
	x, y, right := newScale(c.X), newScale(c.Y), newScale(c.RightY)
	for i, s := range c.Series {
		l := layer{Series: s, x: x, y: y, color: s.Ink.Color(dark)}
		if s.Right {
			l.y = right
		}
		if s.Mark == Bars && len(s.Points) > 0 {
			before := barsAt(c.Series[:i], s.Points[0].X)
			all := before + 1 + barsAt(c.Series[i+1:], s.Points[0].X)
			l.barWidth = groupWidth / float64(all)
			l.barOffset = barCentre(before, all) - l.barWidth/2
		}
		l.Points = slices.DeleteFunc(slices.Clone(s.Points), func(p Point) bool {
			return !x.accepts(p.X) || !l.y.accepts(p.Y.Value)
		})
		for _, p := range l.Points {
			x.include(p.X + l.barOffset)
			x.include(p.X + l.barOffset + l.barWidth)
			l.y.include(p.Y.Value)
			l.y.include(p.Y.Low)
			l.y.include(p.Y.High)
		}
		if len(l.Points) > 0 {
			layers = append(layers, l)
		}
	}
	x.settle(0.02)
	y.settle(0.05)
	right.settle(0.05)
	return x, y, layers
}

// groupWidth is the room for the bars at one position.
const groupWidth = 0.7

// barCentre is how far bar i of n stands from their position.
func barCentre(i, n int) float64 { return groupWidth * ((float64(i)+0.5)/float64(n) - 0.5) }

// barsAt counts the series of bars that start at x.
func barsAt(series []Series, x float64) (n int) {
	for _, s := range series {
		if s.Mark == Bars && len(s.Points) > 0 && s.Points[0].X == x {
			n++
		}
	}
	return n
}

// Plot implements plot.Plotter.
func (l layer) Plot(c draw.Canvas, _ *plot.Plot) {
	at := func(x, y float64) vg.Point { return vg.Point{X: c.X(l.x.unit(x)), Y: c.Y(l.y.unit(y))} }
	var line, lows, highs []vg.Point
	for _, p := range l.Points {
		line = append(line, at(p.X, p.Y.Value))
		if finite(p.Y.Low) && finite(p.Y.High) {
			middle := p.X + l.barOffset + l.barWidth/2
			lows, highs = append(lows, at(middle, p.Y.Low)), append(highs, at(middle, p.Y.High))
		}
	}

	switch l.Mark {
	case Bars:
		for _, p := range l.Points {
			left, right := p.X+l.barOffset+0.05*l.barWidth, p.X+l.barOffset+0.95*l.barWidth
			bar := []vg.Point{at(left, 0), at(left, p.Y.Value), at(right, p.Y.Value), at(right, 0)}
			c.FillPolygon(l.fill(), bar)
			c.StrokeLines(l.stroke(), bar)
		}
		l.whiskers(c, lows, highs)
	case Area:
		floor := []vg.Point{{X: line[len(line)-1].X, Y: c.Min.Y}, {X: line[0].X, Y: c.Min.Y}}
		c.FillPolygon(l.fill(), slices.Concat(line, floor))
	case Rings, Triangles, Halos:
		l.dots(c, line...)
	case Curve:
		if len(lows) == 1 {
			l.whiskers(c, lows, highs)
		}
		slices.Reverse(highs)
		c.FillPolygon(faded(l.color, 0.18), slices.Concat(lows, highs))
		c.StrokeLines(l.stroke(), line)
		if len(line) <= 60 {
			l.dots(c, line...)
		}
	default:
		c.StrokeLines(l.stroke(), line)
		if len(line) == 1 {
			l.dots(c, line...)
		}
	}
}

func (l layer) stroke() draw.LineStyle {
	style := draw.LineStyle{Color: l.color, Width: 1.7, Dashes: dashes[max(l.Dash, 0)%len(dashes)]}
	switch l.Mark {
	case FaintLine:
		style.Color = faded(l.color, 0.3)
		style.Width = 0.8
	case Bars:
		style.Width = 1
	}
	return style
}

func (l layer) fill() color.Color { return faded(l.color, 0.35) }

func (l layer) dots(c draw.Canvas, points ...vg.Point) {
	style := draw.GlyphStyle{Color: l.color, Radius: 2.4, Shape: draw.CircleGlyph{}}
	switch l.Mark {
	case Rings:
		style = draw.GlyphStyle{Color: l.color, Radius: 3.6, Shape: ring{}}
	case Triangles:
		style = draw.GlyphStyle{Color: l.color, Radius: 5.5, Shape: draw.PyramidGlyph{}}
	case Halos:
		style = draw.GlyphStyle{Color: l.fill(), Radius: 7.5, Shape: draw.CircleGlyph{}}
	}
	for _, p := range points {
		c.DrawGlyphNoClip(style, p)
	}
}

func (l layer) whiskers(c draw.Canvas, lows, highs []vg.Point) {
	style := draw.LineStyle{Color: l.color, Width: 1.4}
	for i, low := range lows {
		c.StrokeLine2(style, low.X, low.Y, low.X, highs[i].Y)
		c.StrokeLine2(style, low.X-3, low.Y, low.X+3, low.Y)
		c.StrokeLine2(style, low.X-3, highs[i].Y, low.X+3, highs[i].Y)
	}
}

// swatch draws the series' sample in the legend, starting at left.
func (l layer) swatch(c draw.Canvas, left vg.Point, width vg.Length) {
	switch l.Mark {
	case Area, Bars:
		box := vg.Rectangle{Min: left.Add(vg.Point{Y: -4}), Max: left.Add(vg.Point{X: width, Y: 4})}
		c.SetColor(l.fill())
		c.Fill(box.Path())
		if l.Mark == Bars {
			c.SetLineStyle(l.stroke())
			c.Stroke(box.Path())
		}
	case Rings, Triangles, Halos:
		l.dots(c, left.Add(vg.Point{X: width / 2}))
	default:
		c.StrokeLine2(l.stroke(), left.X, left.Y, left.X+width, left.Y)
	}
}

// ring is a hollow dot with a heavier line than draw.RingGlyph's.
type ring struct{}

func (ring) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	c.SetLineStyle(draw.LineStyle{Color: style.Color, Width: 1.3})
	var path vg.Path
	path.Move(at.Add(vg.Point{X: style.Radius}))
	path.Arc(at, style.Radius, 0, 2*math.Pi)
	path.Close()
	c.Stroke(path)
}
