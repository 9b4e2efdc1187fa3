// Package charts draws measurements with gonum/plot, for the window and for
// files. A Chart is plain data, and any data can be drawn: points that are not
// finite, or not positive on a log axis, are left out.
package charts

import (
	"math"

	"unmask/model/files/table"
	"unmask/model/stats"
)

// Chart is one figure.
type Chart struct {
	Title string
	// Note, under the title, is what a reader must know to take the figure rightly.
	Note   string
	X, Y   Axis
	RightY Axis     // of the series that ask for it
	Series []Series // drawn in order, so the last is in front
	// Empty is shown while there is nothing to draw.
	Empty string
	// Settings say what made the figure. Exported files print them underneath.
	Settings []table.Setting
	// Size, if set, is that of exported files, which then leave the settings to a caption.
	Size Size
}

// Axis describes one direction of a chart. Its range follows the data.
type Axis struct {
	Label      string
	Log        bool
	Percent    bool     // values from 0 to 1 read as percentages
	FromZero   bool     // include zero in the range
	Reach      float64  // include this value too, if it is above zero
	Whole      bool     // put ticks on whole numbers only
	Categories []string // names of the positions 0, 1, 2…
}

// Series is one set of points and how to draw it.
type Series struct {
	Name   string // shown in the legend, unless empty
	Hint   string // what a Probe calls it, if not its Name
	Mark   Mark
	Ink    Ink
	Dash   int  // 0 is solid; higher numbers are different dash patterns
	Right  bool // measured on the chart's RightY
	Points []Point
}

// Mark is a way to draw a series.
type Mark int

// The marks.
const (
	Line      Mark = iota
	FaintLine      // a thin, pale line: raw values behind smoothed ones
	Curve          // a line with a dot at each point and its interval as a band
	Rings          // hollow dots alone: published figures
	Area           // a filled outline
	Bars           // bars with whiskers; several series stand side by side
	Triangles      // points to warn of
	Halos          // pale discs, to lie behind chosen points
)

// Point is a value at a position along the horizontal axis.
type Point struct {
	X float64
	Y stats.Estimate
}

// exact is a point with no interval.
func exact(x, y float64) Point { return Point{x, stats.Exactly(y)} }

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }
