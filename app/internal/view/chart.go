package view

import (
	"context"
	"image"
	"io"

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
	widget.BaseWidget
	shell *window.Shell
	Name  string
	Shown charts.Chart // changed by Set
	// Readout is hidden unless a view shows it.
	Readout *Readout

	raster        *fynecanvas.Raster
	image         image.Image
	wanted, drawn plotKey
	plotting      *window.Job
}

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
	c.ExtendBaseWidget(c)
	c.Set(charts.Chart{})
	return c
}

// Set shows a chart, whose data must not change afterwards. It is cheap.
func (c *Chart) Set(chart charts.Chart) {
	c.Shown = chart
	c.wanted.edition++
	c.raster.Refresh()
}

func (c *Chart) pixels(width, height int) image.Image {
	c.wanted.width = width
	c.wanted.height = height
	c.wanted.dark = tiles.Palette() == canvas.Dark
	if c.wanted != c.drawn && !c.plotting.Running() {
		chart := c.Shown
		key := c.wanted
		scale := float64(width) / float64(max(c.raster.Size().Width, 1))
		img := c.image
		probe := c.Readout.probe
		c.plotting = c.shell.Run("", func(context.Context, *window.Job) error {
			img, probe = chart.Plot(key.width, key.height, scale, key.dark)
			return nil
		}, func(error) {
			c.image, c.drawn, c.Readout.probe = img, key, probe
			c.Readout.show()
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

// CreateRenderer implements fyne.Widget.
func (c *Chart) CreateRenderer() fyne.WidgetRenderer {
	corner := container.NewVBox(container.NewHBox(layout.NewSpacer(), ui.Tool("Export this chart", theme.DownloadIcon(), c.Export)))
	return ui.Compose(c, container.NewStack(ui.Frame(ui.Surface, ui.Line, 8), ui.Pad(4, 4, container.NewStack(c.raster, c.Readout)), ui.Pad(2, 2, corner)))
}
