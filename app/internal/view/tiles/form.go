package tiles

import (
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/model/diffusion"
	"unmask/model/nn/modelfile"
	"unmask/model/puzzles"
	"unmask/model/tiles"
)

var (
	errNoExamples = errors.New("open a folder of levels to learn from first")
	errNoModel    = errors.New("there is no model yet: open a folder of levels and press Train, or choose one under Model")
)

// form is the sidebar.
type form struct {
	ui.Form
	sections []fyne.CanvasObject
	about    *ui.Note
	model    *view.ModelPicker

	request     tiles.Request
	counts      string
	temperature float64
	levels      int
}

func newForm(v *View) *form {
	f := &form{
		Form:    ui.Form{Submit: v.generate},
		about:   ui.NewNote("A model learns any game from ten levels or more, in a few minutes."),
		model:   view.NewModelPicker(v.shell, modelfile.Tiles, puzzles.Drawn()...),
		request: tiles.Request{Ordering: diffusion.Random, Steps: tiles.DefaultSteps}, temperature: 1, levels: 6,
	}
	r := &f.request
	f.model.Changed = v.generate
	f.model.Help = "A run of the tiles preset, or its model file."
	f.sections = []fyne.CanvasObject{
		ui.Section("Game",
			ui.NewButton("Open a folder of levels…", theme.FolderOpenIcon(), v.chooseFolder), f.about, f.model.Field,
			container.NewGridWithColumns(2,
				ui.NewButton("Train…", ui.CurveIcon, v.train).WithTip("Train a model on the examples"),
				ui.NewButton("Compare", ui.BarsIcon, v.compare).WithTip("Measure the model's orderings against the examples"))),
		ui.Section("New levels",
			ui.Row("Width", "In cells. It may be more than any example's.", f.Int(&r.Width, tiles.MinSide, tiles.MaxSide).Optional("as the examples")),
			ui.Row("Height", "In cells.", f.Int(&r.Height, tiles.MinSide, tiles.MaxSide).Optional("as the examples")),
			ui.Row("Counts", "How many of some symbols each level has. A count that nearly all the examples share is kept anyway, unless you say M=any.",
				f.Text(&f.counts, "such as M=1 E=3")),
			ui.Row("Levels", "How many to make.", f.Int(&f.levels, 1, 1000)),
			ui.Row("Seed", "The same seed and settings give the same levels. Left empty, each run has a new seed.", view.Seed(&f.Form, &r.Seed))),
		ui.Advanced(
			ui.Row("Ordering", "Which masked cells are revealed first.", ui.List(&f.Form, &r.Ordering, diffusion.Orderings(), nil)),
			ui.Row("Temperature", "Below 1, likely tiles become likelier, and levels plainer.", f.Float(&f.temperature, 0, 10)),
			ui.Row("Steps", "How many calls of the network share the cells.", f.Int(&r.Steps, 1, tiles.MaxCells)),
			v.shell.DevicePicker()),
	}
	return f
}

func (f *form) modelName() (string, error) {
	if f.model.Name() == "" {
		return "", errNoModel
	}
	return f.model.Name(), nil
}
