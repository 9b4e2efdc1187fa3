package compare

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/model/sokoban/studies"
	"unmask/model/study"
)

const noAxis = "Nothing"

// form is the sidebar for one puzzle, built from its axes.
type form struct {
	puzzle          *study.Puzzle
	box             *fyne.Container
	inputs, options []*axisInput

	varied [2]*widget.Select
	values [2]*fyne.Container // each holds the values of its varied axis
	// forModels are the fields that a level file has no use for.
	forModels []fyne.CanvasObject

	numbers ui.Form
	n       int
	seed    uint64
}

func newForm(s *window.Shell, p *study.Puzzle) *form {
	f := &form{puzzle: p, n: p.DefaultN, seed: 1}
	var fixed, advanced []fyne.CanvasObject
	for _, a := range p.Axes {
		in := newAxisInput(s, p, a)
		f.inputs = append(f.inputs, in)
		if in.field != nil {
			fixed = append(fixed, in.field)
		}
	}
	fixed = append(fixed,
		ui.Row("Sample size", "How many "+p.Things+" each combination gets. Four times as many halve the intervals.", f.numbers.Int(&f.n, 1, study.MaxN)),
		ui.Row("Seed", "Every combination starts from the same seeds.", f.numbers.Uint64(&f.seed)))
	for _, option := range p.Options {
		in := newAxisInput(s, p, option)
		f.options = append(f.options, in)
		if option.Sampling {
			fixed = append(fixed, in.field)
		} else {
			advanced = append(advanced, in.field)
		}
	}
	if !p.OnCPU {
		advanced = append(advanced, s.DevicePicker())
	}
	for i := range f.varied {
		f.varied[i] = ui.Select(nil, noAxis, func(string) { f.arrange() })
		f.values[i] = container.NewVBox()
	}
	first := ui.Row("Vary", "The setting to compare. With nothing varied, one sample is evaluated.", f.varied[0])
	second := ui.Row("And vary", "A second setting: every combination is sampled.", f.varied[1])
	sampling := ui.Section("Sampling", fixed...)
	f.forModels = []fyne.CanvasObject{second, sampling}
	f.box = container.NewVBox(first, f.values[0], second, f.values[1], sampling, ui.Advanced(advanced...))
	if ordering := f.input(study.OrderingAxis); ordering != nil {
		f.varyOnly(study.Variation{Axis: ordering.Name, Values: ordering.Options})
	} else {
		f.varyOnly(p.Experiments[0].Vary...)
	}
	return f
}

// input finds an axis by its name or its label, and is nil for any other text.
func (f *form) input(name string) *axisInput {
	if i := slices.IndexFunc(f.inputs, func(in *axisInput) bool { return in.Name == name || in.Label == name }); i >= 0 {
		return f.inputs[i]
	}
	return nil
}

// varying lists the varied axes, in their order.
func (f *form) varying() []*axisInput {
	both := []*axisInput{f.input(f.varied[0].Selected), f.input(f.varied[1].Selected)}
	return slices.DeleteFunc(both, func(in *axisInput) bool { return in == nil })
}

// first is the first varied axis of a kind, or nil. That of training holds the models for both.
func (f *form) first(kind study.Kind) *axisInput {
	for _, in := range f.varying() {
		if in.Kind == kind {
			return in
		}
	}
	return nil
}

func (f *form) ofFiles() bool { return f.first(study.File) != nil }

// arrange shows the values of the varied axes, and one value for each other axis.
func (f *form) arrange() {
	first, second := f.varied[0], f.varied[1]
	if second.Selected == first.Selected || f.ofFiles() {
		second.Selected = noAxis
	}
	pool := f.first(study.Trained)
	first.Options = []string{noAxis}
	second.Options = []string{noAxis}
	for _, in := range f.inputs {
		first.Options = append(first.Options, in.Label)
		if in.Kind != study.File && in.Label != first.Selected {
			second.Options = append(second.Options, in.Label)
		}
		if in.field != nil {
			pooled := in.Kind == study.Model && pool != nil
			ui.Show(!pooled && !slices.Contains(f.varying(), in), in.field)
		}
	}
	for i, list := range f.varied {
		f.values[i].Objects = nil
		if in := f.input(list.Selected); in != nil && (in.Kind != study.Trained || in == pool) {
			f.values[i].Objects = []fyne.CanvasObject{in.editor}
		}
		ui.Show(f.values[i].Objects != nil, f.values[i])
	}
	ui.Show(!f.ofFiles(), f.forModels...)
	f.box.Refresh()
}

// varyOnly varies up to two axes.
func (f *form) varyOnly(varied ...study.Variation) {
	for _, list := range f.varied {
		list.Selected = noAxis
	}
	for i, v := range varied {
		in := f.input(v.Axis)
		f.varied[i].Selected = in.Label
		in.setValues(v.Values)
	}
	f.arrange()
}

func (f *form) read() (study.Study, error) {
	s := study.Study{Puzzle: f.puzzle, Fixed: study.Choices{}, Options: study.Choices{}, Detail: studies.Inputs{OwnCorpus: true}}
	for _, in := range f.options {
		if !in.Sampling || !f.ofFiles() {
			s.Options[in.Name] = in.value()
		}
	}
	for _, in := range f.varying() {
		if in.Kind == study.Trained {
			s.Vary = append(s.Vary, study.Variation{Axis: in.Name})
			s.Models = f.first(study.Trained).values()
		} else {
			s.Vary = append(s.Vary, study.Variation{Axis: in.Name, Values: in.values()})
		}
	}
	if f.ofFiles() {
		return s, nil
	}
	for _, in := range f.inputs {
		if in.field != nil && in.field.Visible() {
			s.Fixed[in.Name] = in.value()
		}
	}
	err := f.numbers.Read()
	s.N = f.n
	s.Seed = f.seed
	return s, err
}
