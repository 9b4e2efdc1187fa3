package generate

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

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

// settings is what a form shows. Its JSON is kept between starts of the window.
type settings struct {
	request.Request
	// Scale is the depth slider's place, for design.DepthAt. A Depth or a Difficulty overrides it.
	Scale float64 `json:"scale,omitempty"`
	Count int     `json:"count"`
	start int
}

// firstSettings is cheap enough for a level to show within a second of a first start.
var firstSettings = settings{Request: request.Request{Width: 9, Height: 8, Boxes: 3, Sampler: request.Fast}, Scale: 0.5, Count: firstCount}

// unchosen stands in a list for a choice that is left to the generator.
const unchosen = "any"

// form is the sidebar for one kind of generator. It shows the options that the kind takes.
type form struct {
	kind     generate.Kind
	sections []fyne.CanvasObject

	model                 *view.ModelPicker
	seed                  view.SeedField
	numbers               map[*ui.Number]func(*settings) *int
	width, height         *ui.Number
	onGoals               *ui.Number
	boxes, temperature    *ui.Slider
	scale                 *widget.Slider
	depths                *ui.Text // what the slider comes to
	depth, difficulty     *ui.Entry
	ordering, sampler     *widget.Select
	symmetry, goals, room *widget.Select
	draft                 *widget.Select
	raw, classic          *widget.Check
	verifying             []fyne.Disableable // the fields that raw output has no use for

	// given holds what no field shows: a board to start from, or a pack to follow.
	given     request.Request
	givenNote *ui.Note
	givenBox  *fyne.Container
	shapeBox  *fyne.Container // size, boxes and depth, which follow from what is given
}

// newForm returns an empty form for a view.
func newForm(v *View, kind generate.Kind) *form {
	f := &form{
		kind: kind, model: view.NewModelPicker(v.shell, kind.Puzzle), seed: view.NewSeedField(v.generate),
		numbers: map[*ui.Number]func(*settings) *int{},
	}
	number := func(n *ui.Number, place func(*settings) *int) *ui.Number {
		f.numbers[n.Submits(v.generate)] = place
		return n
	}
	optional := func(meaning string, most float64, place func(*settings) *int) *ui.Number {
		return number(ui.NewNumber("", 0, most).Optional(meaning), place)
	}
	f.width = number(ui.NewNumber("", design.MinSide, design.MaxSide).Named("the width"), func(s *settings) *int { return &s.Width })
	f.height = number(ui.NewNumber("", design.MinSide, design.MaxSide).Named("the height"), func(s *settings) *int { return &s.Height })
	most := float64(gallery.MaxBoards)
	if kind.Takes("depth") {
		most = gallery.MaxFilmed
	}
	count := number(ui.NewNumber("", 1, most), func(s *settings) *int { return &s.Count })
	minPushes := optional("any", 10_000, func(s *settings) *int { return &s.MinPushes })
	maxPushes := optional("any", 10_000, func(s *settings) *int { return &s.MaxPushes })
	minMoves := optional("any", 10_000, func(s *settings) *int { return &s.MinMoves })
	minEffort := optional("any", 1e9, func(s *settings) *int { return &s.MinEffort })
	maxEffort := optional("any", 1e9, func(s *settings) *int { return &s.MaxEffort })
	attempts := optional(strconv.Itoa(boxoban.DefaultAttempts), 1e6, func(s *settings) *int { return &s.Attempts })
	budget := optional("as needed", design.MaxBudget, func(s *settings) *int { return &s.Budget })
	steps := optional("one for each cell", 10_000, func(s *settings) *int { return &s.Steps })
	start := optional("0", 1<<50, func(s *settings) *int { return &s.start })
	f.verifying = []fyne.Disableable{minPushes, maxPushes, minMoves, minEffort, maxEffort, attempts}
	f.onGoals = ui.NewNumber("", 0, design.MaxBoxes).Optional("a third").Submits(v.generate)
	f.depth = newEntry("the slider's", v.generate)
	f.difficulty = newEntry("such as 40-60", v.generate)
	f.temperature = ui.NewSlider(1, 0, 2, 0.05, "%.2f")
	f.ordering = newList(diffusion.Orderings())
	f.sampler = newList(request.Samplers())
	f.draft = newList(request.Drafters())
	f.symmetry = newList(style.Symmetries(), unchosen)
	f.goals = newList(style.GoalLayouts(), unchosen)
	f.room = newList(style.Rooms(), unchosen)
	var raw fyne.CanvasObject
	raw, f.raw = ui.Check("Raw output", "Shows each board as the chosen sampler drew it, failures included. Otherwise a board that cannot be solved is repaired, or drawn again.", false, func(on bool) {
		ui.Enable(!on, f.verifying...)
		v.switchOutput()
	})
	f.givenNote = ui.NewNote("")
	f.givenBox = container.NewVBox(f.givenNote, ui.NewButton("Choose them myself", nil, func() {
		f.give(request.Request{})
		v.shell.Relayout()
	}))
	f.shapeBox = f.newShapeBox()
	like := ui.NewButton("More like my pack", ui.SparkIcon, v.GenerateLikePack).WithTip("Learns the look, sizes and depths of the levels in Pack, in under a minute, and makes more.")
	train := ui.NewButton("Train your own…", ui.CurveIcon, v.train).WithTip("Opens Train on this kind of model. A finished run appears in the Model list.")
	train.Importance = widget.LowImportance

	f.sections = []fyne.CanvasObject{
		container.NewVBox(f.taken(
			row{"", f.givenBox},
			row{"size", f.shapeBox},
			row{"symmetry", ui.Row("Symmetry", "That of the walls and goals. With any, a batch has the mix that people make.", f.symmetry)},
			row{"goals", ui.Row("Goals", "Together is one group of goals; apart is none touching another.", f.goals)},
			row{"room", ui.Row("Room", "Tight is little floor for each box; roomy is much.", f.room)},
			row{"like", like},
		)...),
		ui.Section("Sampling", f.taken(
			row{"", f.model.Field},
			row{"", ui.Columns([]float32{1, 0}, ui.NewText(""), train)},
			row{"", ui.Row("Ordering", "Which masked cell is revealed next: any (random), the one the model is surest of (confidence, entropy), or row by row (raster). Random is closest to real levels.", f.ordering)},
			row{"temperature", ui.Row("Temperature", "Below 1 the model takes safer choices, and draws more walls; above 1 it takes more risks.", f.temperature)},
			row{"sampler", ui.Row("Sampler", "Plain is one pass with nothing corrected, as published. Refined keeps the piece counts right and lets the model revise its work. Fast does nearly as well in a third of the time. None uses the solver.", f.sampler)},
			row{"", ui.Row("Sample size", "The number of levels to make. They appear as they are ready, and Stop keeps those made so far.", count)},
			row{"", ui.Row("Seed", "The same seed and settings give the same levels. Left empty, each run draws a new seed.", f.seed.Number)},
			row{"raw", raw},
			row{"device", v.shell.DevicePicker()},
		)...),
		ui.Advanced(f.taken(
			row{"depth", ui.Row("Exact depth", "In place of the slider: a least depth such as 18, a range such as 10-14, or max for the deepest that the budget reaches.", f.depth)},
			row{"difficulty", ui.Row("Difficulty", "In place of the depth: a range of difficulties, from 0 to 100.", f.difficulty)},
			row{"", ui.Row("Min pushes", "Makes only levels that cannot be solved in fewer pushes.", minPushes)},
			row{"max-pushes", ui.Row("Max pushes", "Makes only levels that can be solved in so many pushes.", maxPushes)},
			row{"", ui.Row("Min moves", "Makes only levels that cannot be solved in fewer moves, walking included.", minMoves)},
			row{"min-effort", ui.Row("Min effort", "Makes only levels for which the solver examines at least so many positions.", minEffort)},
			row{"max-effort", ui.Row("Max effort", "Makes only levels for which the solver examines at most so many positions.", maxEffort)},
			row{"on-goals", ui.Row("On goals", "The most boxes that may start on goals.", f.onGoals)},
			row{"budget", ui.Row("Budget", "The most rooms to try for one level. Left empty, a request gets more the nearer it comes.", budget)},
			row{"draft", ui.Row("Drafter", "What draws the rooms: the model, or chance.", f.draft)},
			row{"attempts", ui.Row("Attempts", "How many boards may be drawn in search of one level.", attempts)},
			row{"steps", ui.Row("Steps", "How many times the network is asked in the first pass. Fewer steps reveal several cells at once: faster, and rougher.", steps)},
			row{"", ui.Row("First level", "The number of the first level. The same settings, seed and number give the same level.", start)},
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

func newEntry(placeHolder string, submit func()) *ui.Entry {
	e := ui.NewEntry(1)
	e.PlaceHolder = placeHolder
	e.OnSubmitted = func(string) { submit() }
	return e
}

// newList offers some first words, and then the values.
func newList[T ~string](values []T, first ...string) *widget.Select {
	for _, value := range values {
		first = append(first, string(value))
	}
	return ui.Select(first, first[0], nil)
}

func setList[T ~string](list *widget.Select, value T) {
	list.SetSelected(cmp.Or(string(value), list.Options[0]))
}

func readList[T ~string](list *widget.Select, value *T) {
	if list.Selected != unchosen {
		*value = T(list.Selected)
	}
}

func (f *form) newShapeBox() *fyne.Container {
	f.boxes = ui.NewSlider(1, 1, design.MaxBoxes, 1, "%.0f")
	f.scale = widget.NewSlider(0, 1)
	f.scale.Step = 0.05
	f.depths = ui.NewText("")
	f.depths.Align = fyne.TextAlignTrailing
	for _, e := range []*ui.Entry{&f.width.Entry, &f.height.Entry, f.depth, f.difficulty} {
		e.OnChanged = func(string) { f.showDepths() }
	}
	f.boxes.OnChanged = func(float64) { f.showDepths() }
	f.scale.OnChanged = func(float64) {
		f.depth.SetText("")
		f.difficulty.SetText("")
		f.showDepths()
	}
	times := ui.Caption("×")
	times.Whole = true
	size := ui.Tight(ui.Columns([]float32{1, 0, 1}, f.width, ui.Pad(5, 0, times), f.height))
	scale := container.NewBorder(nil, nil, nil, ui.Wide(42, f.depths), ui.Pad(-6, 0, f.scale))
	return container.NewVBox(
		ui.Row("Size", fmt.Sprintf("The most columns and rows, with the outer wall: %d to %d each.", design.MinSide, design.MaxSide), size),
		f.newClassicCheck(),
		ui.Row("Boxes", "How many boxes each level has.", f.boxes),
		ui.Row("Depth", "The fewest turns that solve a level; deeper is harder. The far end is about as deep as this size and number of boxes get in a few seconds a level. Large levels have no proved depth: ask for Min pushes under Advanced.", scale))
}

func (f *form) showDepths() {
	s := settings{Scale: f.scale.Value}
	s.Boxes = int(f.boxes.Value())
	err := cmp.Or(ui.Read(f.width, &s.Width), ui.Read(f.height, &s.Height), f.readDepth(&s))
	f.showSize(s)
	switch depth := s.request().Depth; {
	case err != nil || depth == request.Depth{}:
		f.depths.SetText("–")
	case depth.Deepest:
		f.depths.SetText("max")
	case depth.Max > depth.Min:
		f.depths.SetText(fmt.Sprintf("%d–%d", depth.Min, depth.Max))
	case depth.Max > 0 || s.Boxes == 1:
		f.depths.SetText(strconv.Itoa(depth.Min))
	default:
		f.depths.SetText(fmt.Sprintf("%d+", depth.Min))
	}
}

// request turns the slider's place into a depth.
func (s settings) request() request.Request {
	r := s.Request
	if r.Width > 0 && r.From == nil && r.Depth == (request.Depth{}) && r.Difficulty == (request.Range{}) {
		r.Depth = design.DepthAt(r.Width, r.Height, r.Boxes, s.Scale)
	}
	return r
}

// settingsOf is the inverse of settings.request, where the slider has a place for the depth.
func settingsOf(r request.Request) settings {
	s := settings{Request: r, Scale: firstSettings.Scale}
	for step := range 21 {
		if scale := float64(step) / 20; r.From == nil && r.Depth != (request.Depth{}) && design.DepthAt(r.Width, r.Height, r.Boxes, scale) == r.Depth {
			s.Scale = scale
			s.Depth = request.Depth{}
		}
	}
	if r.OnGoals != nil && *r.OnGoals == r.Boxes/3 {
		s.OnGoals = nil
	}
	return s
}

// fill shows settings, apart from their model and their seed.
func (f *form) fill(s settings) {
	for field, place := range f.numbers {
		field.SetText(strings.TrimPrefix(strconv.Itoa(*place(&s)), "0"))
	}
	f.onGoals.SetText("")
	if s.OnGoals != nil {
		f.onGoals.SetText(strconv.Itoa(*s.OnGoals))
	}
	f.boxes.SetValue(float64(s.Boxes))
	f.scale.SetValue(s.Scale)
	f.depth.SetText(textOf(s.Depth))
	f.difficulty.SetText(textOf(s.Difficulty))
	f.temperature.SetValue(*cmp.Or(s.Temperature, new(1.0)))
	setList(f.ordering, s.Ordering)
	setList(f.sampler, s.Sampler)
	setList(f.draft, s.Draft)
	setList(f.symmetry, s.Symmetry)
	setList(f.goals, s.Goals)
	setList(f.room, s.Room)
	f.raw.Checked = s.Raw
	f.raw.Refresh()
	ui.Enable(!s.Raw, f.verifying...)
	f.give(s.Request)
	f.showDepths()
}

// textOf is empty for a zero value.
func textOf[T comparable](value T) string {
	if value == *new(T) {
		return ""
	}
	return fmt.Sprint(value)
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
	ui.Show(r.From == nil && r.Like == nil, f.shapeBox)
}

func (f *form) readDepth(s *settings) error {
	if text := strings.TrimSpace(f.depth.Text); text != "" {
		if err := s.Depth.UnmarshalText([]byte(text)); err != nil {
			return fmt.Errorf("the exact depth: %w", err)
		}
	}
	if text := strings.TrimSpace(f.difficulty.Text); text != "" {
		return s.Difficulty.UnmarshalText([]byte(text))
	}
	return nil
}

// read is the settings that the form shows, or what is wrong with them.
func (f *form) read() (s settings, err error) {
	s = settings{Request: f.given, Scale: f.scale.Value}
	shaped := f.kind.Takes("size") && f.shapeBox.Visible()
	if shaped {
		s.Boxes = int(f.boxes.Value())
	}
	for field, place := range f.numbers {
		if !field.Disabled() && (shaped || field != f.width && field != f.height) {
			err = cmp.Or(err, ui.Read(field, place(&s)))
		}
	}
	if !f.onGoals.Blank() {
		s.OnGoals = new(int)
		err = cmp.Or(err, ui.Read(f.onGoals, s.OnGoals))
	}
	if err := cmp.Or(err, f.readDepth(&s)); err != nil {
		return s, err
	}
	readList(f.ordering, &s.Ordering)
	readList(f.sampler, &s.Sampler)
	readList(f.draft, &s.Draft)
	readList(f.symmetry, &s.Symmetry)
	readList(f.goals, &s.Goals)
	readList(f.room, &s.Room)
	s.Model = cmp.Or(f.model.Name(), f.kind.Model)
	s.Temperature = new(f.temperature.Value())
	s.Raw = f.raw.Checked
	s.Request = s.Only(f.kind.Options)
	if s.Seed, err = f.seed.Read(); err != nil {
		return s, err
	}
	return s, f.kind.Check(s.request())
}
