package window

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
	"unmask/canvas"
	"unmask/canvas/tiles"
	"unmask/charts"
)

// chartPanel is a card with a chart and a button that exports it. Plotting
// takes tens of milliseconds, so it is done in the background, and only for a
// chart that is on the screen.
type chartPanel struct {
	widget.BaseWidget
	shell *shell
	name  string
	chart charts.Chart

	raster        *fynecanvas.Raster
	image         image.Image
	wanted, drawn plotKey
	plotting      *job
}

// plotKey is all that a chart's pixels depend on.
type plotKey struct {
	edition, width, height int
	dark                   bool
}

// newChart returns an empty chart. The name, with no extension, is offered for its file.
func (s *shell) newChart(name string) *chartPanel {
	c := &chartPanel{shell: s, name: name, image: image.NewRGBA(image.Rect(0, 0, 1, 1))}
	c.raster = fynecanvas.NewRaster(c.pixels)
	c.raster.ScaleMode = fynecanvas.ImageScaleFastest
	c.raster.SetMinSize(fyne.NewSize(200, 130))
	c.ExtendBaseWidget(c)
	c.set(charts.Chart{})
	return c
}

// set shows a chart, whose data must not change afterwards. It is cheap.
func (c *chartPanel) set(chart charts.Chart) {
	c.chart = chart
	c.wanted.edition++
	c.raster.Refresh()
}

func (c *chartPanel) pixels(width, height int) image.Image {
	c.wanted.width, c.wanted.height, c.wanted.dark = width, height, tiles.Palette() == canvas.Dark
	if c.wanted != c.drawn && !c.plotting.running() {
		chart, key, scale := c.chart, c.wanted, float64(width)/float64(max(c.raster.Size().Width, 1))
		img := c.image
		c.plotting = c.shell.run("", func(context.Context, *job) error {
			img = chart.Image(key.width, key.height, scale, key.dark)
			return nil
		}, func(error) {
			c.image, c.drawn = img, key
			c.raster.Refresh()
		})
	}
	return c.image
}

// export asks where to save the chart.
func (c *chartPanel) export() {
	chart := c.chart
	c.shell.export("Export the chart as PNG, SVG or PDF", c.name+".png", fileKind("Charts", charts.Formats()...), func(_ context.Context, w io.Writer, path string) error {
		return chart.Write(w, extension(path))
	})
}

// CreateRenderer implements fyne.Widget.
func (c *chartPanel) CreateRenderer() fyne.WidgetRenderer {
	corner := container.NewVBox(container.NewHBox(layout.NewSpacer(), ui.Tool("Export this chart", theme.DownloadIcon(), c.export)))
	return ui.Compose(c, container.NewStack(ui.NewFill(ui.Surface, theme.ColorNameSeparator, 8), ui.Pad(4, 4, c.raster), ui.Pad(2, 2, corner)))
}
