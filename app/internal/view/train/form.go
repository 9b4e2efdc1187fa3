package train

import (
	"cmp"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/model/nn/modelfile"
	"unmask/model/puzzles"
	"unmask/model/train"
)

const (
	inSteps   = "Steps"
	inMinutes = "Minutes"
)

// form is the sidebar: the settings of the next run.
type form struct {
	ui.Form
	sections []fyne.CanvasObject
	preset   train.Preset
	settings train.Settings
	name     string
	trained  []train.Trained

	data             *dataPicker
	from             *view.ValueList
	summary          *ui.Note
	muonRow          *ui.Field
	presetList, unit *widget.Select
	length           *ui.Number
	options          *fyne.Container // a field for each of the preset's own
	optionForm       ui.Form
}

func newForm(s *window.Shell) *form {
	f := &form{data: newDataPicker(s), summary: ui.NewNote(""), options: container.NewVBox(), length: ui.NewNumber("", 0.01, 1e9)}
	set := &f.settings
	set.Seed = 1
	f.presetList = ui.Select(puzzles.PresetNames(), "", func(name string) { s.Fail(f.startFrom(name, "")) })
	f.unit = ui.Select([]string{inSteps, inMinutes}, inSteps, func(string) { f.resetLength() })
	f.from = view.NewValueList(nil).Files(s, "Open a model to fine-tune", view.ModelFiles)
	f.muonRow = ui.Row("Muon rate", "The peak learning rate of the matrices inside the network's blocks, which Muon trains.", f.Float(&set.MuonRate, 1e-9, 100))
	f.sections = []fyne.CanvasObject{
		ui.Section("New run",
			ui.Row("Preset", "A network, with the way to train it.", f.presetList), f.summary,
			ui.Row("Start from", "Random weights, or a trained model of this preset to fine-tune. The network then has that model's size, unless the preset grows it.", f.from.Select),
			f.data.field, f.data.note, f.data.buttons),
		ui.Section("Training",
			ui.Row("Length in", "A run lasts for a number of steps, or for a time.", f.unit),
			ui.Row("Length", "The learning rate falls over this length. A run that overfits ends sooner, with the weights that did best on held-out data.", f.length),
			ui.Row("Batch size", "How many boards each step learns from.", f.Int(&set.Batch, 1, train.MaxBatch)),
			ui.Row("Learning rate", "How far AdamW moves the weights in a step, at its peak.", f.Float(&set.Rate, 1e-9, 100)), f.muonRow,
			s.DevicePicker()),
		ui.Advanced(
			ui.Row("Name", "The name of the run and of its folder.", f.Text(&f.name, "automatic")),
			ui.Row("Seed", "Fixes the starting weights and the order of the data.", f.Uint64(&set.Seed)),
			ui.Row("Optimizer", "Muon learns faster on small networks; the published models used AdamW alone.", ui.List(&f.Form, &set.Method, []string{train.Muon, train.AdamW}, f.showMuon)),
			ui.Row("Evaluate each", "The number of steps between evaluations, each of which keeps a checkpoint.", f.Int(&set.EvalEvery, 1, 1e9).Optional("automatic")),
			ui.Row("Samples", "How many boards each evaluation scores. More give a narrower interval.", f.Int(&set.EvalSamples, 1, train.MaxSamples)),
			ui.Section("Options of the preset", f.options)),
	}
	f.setPreset(puzzles.Presets()[0])
	s.WatchTrained(func(runs []train.Trained) {
		f.trained = runs
		f.from.Offer(f.starts())
	})
	return f
}

// startFrom sets the form to a preset, and to a model to fine-tune if one is given.
func (f *form) startFrom(preset, model string) error {
	p, err := puzzles.FindPreset(preset)
	if err != nil {
		return err
	}
	if p.Name != f.preset.Name {
		f.setPreset(p)
	}
	if model != "" {
		f.from.Choose(model)
	}
	return nil
}

func (f *form) setPreset(p train.Preset) {
	f.preset = p
	ui.Offer(f.presetList, f.presetList.Options, p.Name)
	f.summary.SetText(ui.Sentence(p.Summary) + ".")
	f.from.Set(f.starts(), "")
	if p.Puzzle == modelfile.Design {
		f.from.Set(f.starts(), p.Name) // one pack is too little to learn from scratch
	}
	f.data.preset = p
	f.data.refresh()

	_ = f.Read() // the name and the seed stay, if they are good
	seed := f.settings.Seed
	f.settings = p.Settings()
	f.settings.Seed = seed
	f.Show()
	f.showMuon()
	f.resetLength()
	f.options.RemoveAll()
	f.optionForm = ui.Form{}
	for _, o := range p.Describe() {
		value := o.Default
		var control fyne.CanvasObject
		if o.Choices == nil {
			control = f.optionForm.Text(&value, "")
		} else {
			control = ui.List(&f.optionForm, &value, o.Choices, nil)
		}
		f.optionForm.Bind(func() error { return f.settings.Options.Set(o.Key + "=" + value) }, nil)
		f.options.Add(ui.Row(o.Key, o.Help+" It is --set "+o.Key+" on the command line.", control))
	}
	f.sections[0].Refresh() // Fyne may leave the room of the fields that were hidden
}

func (f *form) showMuon() {
	ui.Show(f.settings.Method == train.Muon, f.muonRow)
	ui.Enable(f.settings.Method == train.Muon, f.muonRow.Control.(*ui.Number)) // so that it is not read
}

// starts lists the weights that a run of the preset can begin with.
func (f *form) starts() []view.Item {
	items := []view.Item{{Label: "Scratch", Value: ""}}
	for _, name := range modelfile.Shipped(f.preset.Puzzle) {
		if name == f.preset.Name || f.preset.Grow != nil { // a shipped model bears its preset's name
			items = append(items, view.Item{Label: name, Value: name})
		}
	}
	return append(items, view.TrainedItems(f.trained, func(run train.Trained) bool { return run.Preset == f.preset.Name })...)
}

func (f *form) resetLength() {
	if f.unit.Selected == inMinutes {
		f.length.SetText("10")
	} else {
		f.length.SetText(fmt.Sprint(f.preset.Settings().Steps))
	}
}

func (f *form) read() (train.Preset, train.Settings, error) {
	f.settings.Options = f.preset.Settings().Options // a run that has begun keeps the last ones
	err := cmp.Or(f.Read(), f.optionForm.Read())
	s := f.settings
	s.Data = f.data.list.Value
	s.From = f.from.Value
	s.Budget = train.Budget{}
	if f.unit.Selected == inMinutes {
		err = cmp.Or(ui.Read(f.length, &s.Seconds), err)
		s.Seconds *= 60
	} else {
		err = cmp.Or(ui.Read(f.length, &s.Steps), err)
	}
	return f.preset, s, cmp.Or(err, s.Check())
}
