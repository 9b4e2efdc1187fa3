package tiles

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/model/diffusion"
	"unmask/model/nn/modelfile"
	"unmask/model/tiles"
)

var (
	errNoExamples = errors.New("open a folder of levels to learn from first")
	errNoModel    = errors.New("there is no model yet: open a folder of levels and press Train, or choose one under Model")
)

// form is the sidebar.
type form struct {
	sections []fyne.CanvasObject
	about    *ui.Note

	model                 *view.ModelPicker
	width, height, levels *ui.Number
	counts                *ui.Entry
	seed                  view.SeedField
	order                 *widget.Select
	temperature, steps    *ui.Number
}

func newForm(v *View) *form {
	number := func(text string, low, high float64) *ui.Number {
		return ui.NewNumber(text, low, high).Submits(v.generate)
	}
	f := &form{
		about:       ui.NewNote("A model learns any game from ten levels or more, in a few minutes."),
		model:       view.NewModelPicker(v.shell, modelfile.Tiles),
		width:       number("", tiles.MinSide, tiles.MaxSide).Optional("as the examples"),
		height:      number("", tiles.MinSide, tiles.MaxSide).Optional("as the examples"),
		levels:      number("6", 1, 1000),
		counts:      ui.NewEntry(1),
		seed:        view.NewSeedField(v.generate),
		order:       view.OrderingList(diffusion.Random, nil),
		temperature: number("1", 0, 10),
		steps:       number(strconv.Itoa(tiles.DefaultSteps), 1, tiles.MaxCells),
	}
	f.counts.PlaceHolder = "such as M=1 E=3"
	f.model.Changed = v.generate
	f.model.Help = "A run of the tiles preset, or its model file."
	f.sections = []fyne.CanvasObject{
		ui.Section("Game",
			ui.NewButton("Open a folder of levels…", theme.FolderOpenIcon(), v.chooseFolder), f.about, f.model.Field,
			container.NewGridWithColumns(2,
				ui.NewButton("Train…", ui.CurveIcon, v.train).WithTip("Train a model on the examples"),
				ui.NewButton("Compare", ui.BarsIcon, v.compare).WithTip("Measure the model's orderings against the examples"))),
		ui.Section("New levels",
			ui.Row("Width", "In cells. It may be more than any example's.", f.width),
			ui.Row("Height", "In cells.", f.height),
			ui.Row("Counts", "How many of some symbols each level has. A count that nearly all the examples share is kept anyway, unless you say M=any.", f.counts),
			ui.Row("Levels", "How many to make.", f.levels),
			ui.Row("Seed", "The same seed and settings give the same levels. Left empty, each run has a new seed.", f.seed.Number)),
		ui.Advanced(
			ui.Row("Ordering", "Which masked cells are revealed first.", f.order),
			ui.Row("Temperature", "Below 1, likely tiles become likelier, and levels plainer.", f.temperature),
			ui.Row("Steps", "How many calls of the network share the cells.", f.steps),
			v.shell.DevicePicker()),
	}
	return f
}

func (f *form) read() (model string, r tiles.Request, n int, err error) {
	if f.model.Name() == "" {
		return "", r, 0, errNoModel
	}
	r = tiles.Request{Counts: strings.Fields(f.counts.Text), Ordering: diffusion.Ordering(f.order.Selected), Temperature: new(float64)}
	r.Seed, err = f.seed.Read()
	err = cmp.Or(ui.Read(f.width, &r.Width), ui.Read(f.height, &r.Height), ui.Read(f.levels, &n), err,
		ui.Read(f.temperature, r.Temperature), ui.Read(f.steps, &r.Steps))
	return f.model.Name(), r, n, err
}
