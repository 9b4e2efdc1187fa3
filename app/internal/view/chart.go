package view

import (
	"context"
	"image"
	"io"
	"strings"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/canvas/tiles"
	"unmask/charts"
	"unmask/model/files/textfile"
)

// Chart is a card with a chart and a button that exports it. Plotting
// takes tens of milliseconds, so it is done in the background, and only for a
// chart that is on the screen.
type Chart struct {
	ui.Clickable
	shell *window.Shell
	Name  string
	Shown charts.Chart // changed by Set
	// Readout is hidden unless a view shows it.
	Readout *Readout

	raster   *fynecanvas.Raster
	image    image.Image
	edition  int
	drawn    plotKey
	plotting *window.Job
}

// inset is the margin between the card and the plot.
const inset = 4

// plotKey is all that a chart's pixels depend on.
type plotKey struct {
	edition, width, height int
	dark                   bool
}

// NewChart returns an empty chart. The name, with no extension, is offered for its file.
func NewChart(s *window.Shell, name string) *Chart {
	c := &Chart{shell: s, Name: name, Readout: newReadout(), image: image.NewRGBA(image.Rect(0, 0, 1, 1))}
	c.raster = fynecanvas.NewRaster(c.pixels)
	c.raster.ScaleMode = fynecanvas.ImageScaleFastest
	c.raster.SetMinSize(fyne.NewSize(200, 130))
	c.Readout.Hide()
	corner := container.NewVBox(container.NewHBox(layout.NewSpacer(), ui.Tool("Export this chart", theme.DownloadIcon(), c.Export)))
	c.Compose(c, container.NewStack(ui.Frame(ui.Surface, ui.Line, 8), ui.Pad(inset, inset, container.NewStack(c.raster, c.Readout)), ui.Pad(2, 2, corner)))
	c.Set(charts.Chart{})
	return c
}

// Set shows a chart, whose data must not change afterwards. It is cheap.
func (c *Chart) Set(chart charts.Chart) {
	c.Shown = chart
	c.edition++
	c.raster.Refresh()
}

// OnPicked has a click on the plot call pick, with its value on the horizontal axis.
func (c *Chart) OnPicked(pick func(x float64)) {
	c.OnTapped = func(at fyne.Position) {
		if x, plotted := c.Readout.probe.X(float64(at.X - inset)); plotted {
			pick(x)
		}
	}
}

func (c *Chart) pixels(width, height int) image.Image {
	key := plotKey{c.edition, width, height, tiles.Palette() == canvas.Dark}
	if key != c.drawn && !c.plotting.Running() {
		chart := c.Shown
		scale := float64(width) / float64(max(c.raster.Size().Width, 1))
		img := c.image
		probe := c.Readout.probe
		c.plotting = c.shell.Run("", func(context.Context, *window.Job) error {
			img, probe = chart.Plot(width, height, scale, key.dark)
			return nil
		}, func(error) {
			c.image, c.drawn, c.Readout.probe = img, key, probe
			c.Readout.Refresh()
			c.raster.Refresh()
		})
	}
	return c.image
}

// Export asks where to save the chart.
func (c *Chart) Export() {
	chart := c.Shown
	chart.Size = FigureSize(c.shell)
	c.shell.Export("Export the chart as PNG, SVG or PDF", c.Name+".png", window.Kind("Charts", charts.Formats()...), func(_ context.Context, w io.Writer, path string) error {
		return chart.Write(w, textfile.Ending(path))
	})
}

// Readout lies over a chart, and shows the values under the pointer.
type Readout struct {
	ui.Composite
	probe     charts.Probe
	pointer   *fyne.Position // nil while it is elsewhere
	rule, box fyne.CanvasObject
	lines     *widget.Label
}

func newReadout() *Readout {
	r := &Readout{rule: ui.Fill(ui.Muted, 0), lines: &widget.Label{SizeName: theme.SizeNameCaptionText}}
	r.box = container.NewStack(ui.Frame(ui.Surface, ui.Line, 6), r.lines)
	r.Compose(r, ui.Hover(ui.Arranged(ui.AtLeast(0, 0), r.layout, r.rule, r.box), func(at *fyne.Position) {
		r.pointer = at
		r.Refresh()
	}))
	return r
}

func (r *Readout) layout(room fyne.Size) {
	var values []string
	at := r.pointer
	if at != nil {
		values = r.probe.At(float64(at.X))
	}
	ui.Show(len(values) > 0, r.rule, r.box)
	if len(values) == 0 {
		return
	}
	r.lines.SetText(strings.Join(values, "\n"))
	const gap = 12
	size := r.box.MinSize()
	left := at.X + gap
	if left+size.Width > room.Width {
		left = max(0, at.X-gap-size.Width)
	}
	ui.Place(r.rule, at.X, 0, 1, room.Height)
	ui.Place(r.box, left, max(0, min(at.Y+gap, room.Height-size.Height)), min(size.Width, room.Width), min(size.Height, room.Height))
}
