package generate

import (
	"cmp"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/model/diffusion"
	"unmask/model/sokoban/generate"
	"unmask/model/sokoban/generate/boxoban"
	"unmask/model/sokoban/generate/design"
	"unmask/model/sokoban/generate/gallery"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/style"
)

// form is the sidebar for one kind of generator. It shows the options that the kind takes.
type form struct {
	ui.Form
	bound    settings
	kind     generate.Kind
	sections []fyne.CanvasObject

	model         *view.ModelPicker
	seed, onGoals *ui.Number
	temperature   *ui.Slider
	draft         *widget.Select
	shape         *shape
	verifying     []fyne.Disableable // the fields that raw output has no use for

	// given holds what no field shows: a board to start from, or a pack to follow. The shape then follows from it.
	given     request.Request
	givenNote *ui.Note
	givenBox  *fyne.Container
}

// newForm returns an empty form for a view.
func newForm(v *View, kind generate.Kind) *form {
	f := &form{
		Form: ui.Form{Submit: v.generate}, kind: kind, model: view.NewModelPicker(v.shell, kind.Puzzle), shape: newShape(v.generate),
		temperature: ui.NewSlider(1, 0, 2, 0.05, "%.2f"), onGoals: ui.NewNumber("", 0, design.MaxBoxes).Optional("a third").Submits(v.generate),
	}
	s := &f.bound
	verifying := func(to *int, most float64, unset string) *ui.Number {
		n := f.Int(to, 0, most).Optional(unset)
		f.verifying = append(f.verifying, n)
		return n
	}
	most := float64(gallery.MaxBoards)
	if kind.Takes("depth") {
		most = gallery.MaxFilmed
	}
	f.seed = view.Seed(&f.Form, &s.Seed)
	f.draft = ui.List(&f.Form, &s.Draft, request.Drafters(), nil)
	raw := f.Check("Raw output", "Shows each board as the chosen sampler drew it, failures included. Otherwise a board that cannot be solved is repaired, or drawn again.", &s.Raw, func() {
		ui.Enable(!s.Raw, f.verifying...)
		v.switchOutput()
	})
	f.givenNote = ui.NewNote("")
	f.givenBox = container.NewVBox(f.givenNote, ui.NewButton("Choose them myself", nil, func() {
		f.give(request.Request{})
		v.shell.Relayout()
	}))
	like := ui.NewButton("More like my pack", ui.SparkIcon, v.GenerateLikePack).WithTip("Learns the look, sizes and depths of the levels in Pack, in under a minute, and makes more.")
	train := ui.Quiet("Train your own…", ui.CurveIcon, v.train).WithTip("Opens Train on this kind of model. A finished run appears in the Model list.")

	f.sections = []fyne.CanvasObject{
		container.NewVBox(f.taken(
			row{"", f.givenBox},
			row{"size", f.shape.box},
			row{"symmetry", ui.Row("Symmetry", "That of the walls and goals. With any, a batch has the mix that people make.", ui.List(&f.Form, &s.Symmetry, orAny(style.Symmetries()), nil))},
			row{"goals", ui.Row("Goals", "Together is one group of goals; apart is none touching another.", ui.List(&f.Form, &s.Goals, orAny(style.GoalLayouts()), nil))},
			row{"room", ui.Row("Room", "Tight is little floor for each box; roomy is much.", ui.List(&f.Form, &s.Room, orAny(style.Rooms()), nil))},
			row{"like", like},
		)...),
		ui.Section("Sampling", f.taken(
			row{"", f.model.Field},
			row{"", ui.Columns([]float32{1, 0}, ui.NewText(""), train)},
			row{"", ui.Row("Ordering", "Which masked cell is revealed next: any (random), the one the model is surest of (confidence, entropy), or row by row (raster). Random is closest to real levels.",
				ui.List(&f.Form, &s.Ordering, diffusion.Orderings(), nil))},
			row{"temperature", ui.Row("Temperature", "Below 1 the model takes safer choices, and draws more walls; above 1 it takes more risks.", f.temperature)},
			row{"sampler", ui.Row("Sampler", "Plain is one pass with nothing corrected, as published. Refined keeps the piece counts right and lets the model revise its work. Fast does nearly as well in a third of the time. None uses the solver.",
				ui.List(&f.Form, &s.Sampler, request.Samplers(), nil))},
			row{"", ui.Row("Sample size", "The number of levels to make. They appear as they are ready, and Stop keeps those made so far.", f.Int(&s.Count, 1, most))},
			row{"", ui.Row("Seed", "The same seed and settings give the same levels. Left empty, each run draws a new seed.", f.seed)},
			row{"raw", raw},
			row{"device", v.shell.DevicePicker()},
		)...),
		ui.Advanced(f.taken(
			row{"depth", ui.Row("Exact depth", "In place of the slider: a least depth such as 18, a range such as 10-14, or max for the deepest that the budget reaches.", f.shape.depth)},
			row{"difficulty", ui.Row("Difficulty", "In place of the depth: a range of difficulties, from 0 to 100.", f.shape.difficulty)},
			row{"", ui.Row("Min pushes", "Makes only levels that cannot be solved in fewer pushes.", verifying(&s.MinPushes, 10_000, "any"))},
			row{"max-pushes", ui.Row("Max pushes", "Makes only levels that can be solved in so many pushes.", verifying(&s.MaxPushes, 10_000, "any"))},
			row{"", ui.Row("Min moves", "Makes only levels that cannot be solved in fewer moves, walking included.", verifying(&s.MinMoves, 10_000, "any"))},
			row{"min-effort", ui.Row("Min effort", "Makes only levels for which the solver examines at least so many positions.", verifying(&s.MinEffort, 1e9, "any"))},
			row{"max-effort", ui.Row("Max effort", "Makes only levels for which the solver examines at most so many positions.", verifying(&s.MaxEffort, 1e9, "any"))},
			row{"on-goals", ui.Row("On goals", "The most boxes that may start on goals.", f.onGoals)},
			row{"budget", ui.Row("Budget", "The most rooms to try for one level. Left empty, a request gets more the nearer it comes.",
				f.Int(&s.Budget, 0, design.MaxBudget).Optional("as needed"))},
			row{"draft", ui.Row("Drafter", "What draws the rooms: the model, or chance.", f.draft)},
			row{"attempts", ui.Row("Attempts", "How many boards may be drawn in search of one level.", verifying(&s.Attempts, 1e6, strconv.Itoa(boxoban.DefaultAttempts)))},
			row{"steps", ui.Row("Steps", "How many times the network is asked in the first pass. Fewer steps reveal several cells at once: faster, and rougher.",
				f.Int(&s.Steps, 0, 10_000).Optional("one for each cell"))},
			row{"", ui.Row("First level", "The number of the first level. The same settings, seed and number give the same level.", f.Int(&s.start, 0, 1<<50).Optional("0"))},
		)...),
	}
	return f
}

// row is a part of the form, for the kinds that take an option, or with none for all.
type row struct {
	option string
	object fyne.CanvasObject
}

func (f *form) taken(rows ...row) (objects []fyne.CanvasObject) {
	for _, r := range rows {
		if r.option == "" || f.kind.Takes(r.option) {
			objects = append(objects, r.object)
		}
	}
	return objects
}

// orAny puts first the value that leaves the choice to the generator.
func orAny[T ~string](values []T) []T { return append([]T{""}, values...) }

// fill shows settings, apart from their model and their seed.
func (f *form) fill(s settings) {
	f.bound = s
	f.Show()
	f.onGoals.Set("")
	if s.OnGoals != nil {
		f.onGoals.Set(strconv.Itoa(*s.OnGoals))
	}
	f.temperature.SetValue(*cmp.Or(s.Temperature, new(1.0)))
	ui.Enable(!s.Raw, f.verifying...)
	f.shape.fill(s)
	f.give(s.Request)
}

// give takes from a request the board to start from or the pack to follow, if it has one.
func (f *form) give(r request.Request) {
	f.given = request.Request{Like: r.Like}
	f.givenNote.SetText("Look, size, boxes and depth follow your pack of " + ui.Plural(len(r.Like), "level", "levels") + ".")
	if r.From != nil {
		f.given = request.Request{From: r.From, Variation: r.Variation, Locked: r.Locked, Change: r.Change, Changes: r.Changes, Boxes: r.Boxes}
		f.givenNote.SetText("Size and cells follow the board that this level was made from.")
	}
	ui.Show(r.From != nil || r.Like != nil, f.givenBox)
	ui.Show(r.From == nil && r.Like == nil, f.shape.box)
}

// read is the settings that the form shows, or what is wrong with them.
func (f *form) read() (settings, error) {
	f.bound = settings{Request: f.given}
	err := f.Read()
	s := f.bound
	if f.kind.Takes("size") && f.shape.box.Visible() {
		err = cmp.Or(f.shape.readSize(&s), err)
	}
	if !f.onGoals.Blank() {
		s.OnGoals = new(int)
		err = cmp.Or(err, ui.Read(f.onGoals, s.OnGoals))
	}
	if err := cmp.Or(err, f.shape.readDepth(&s)); err != nil {
		return s, err
	}
	s.Model = cmp.Or(f.model.Name(), f.kind.Model)
	s.Temperature = new(f.temperature.Value())
	s.Request = s.Only(f.kind.Options)
	return s, f.kind.Check(s.request())
}
