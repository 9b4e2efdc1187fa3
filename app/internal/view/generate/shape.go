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
	"unmask/model/sokoban/generate/design"
	"unmask/model/sokoban/generate/request"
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

// shape is the fields for size, boxes and depth, which depend on one another.
type shape struct {
	box               *fyne.Container // holds all but the exact depth and the difficulty
	width, height     *ui.Number
	classic           *widget.Check
	boxes             *ui.Slider
	scale             *widget.Slider
	depths            *ui.Text // what the scale comes to
	depth, difficulty *ui.Entry
}

var classic = request.Request{Width: design.ClassicWidth, Height: design.ClassicHeight, Boxes: design.ClassicBoxes}

func newShape(submit func()) *shape {
	side := func(name string) *ui.Number {
		return ui.NewNumber("", design.MinSide, design.MaxSide).Named(name).Submits(submit)
	}
	p := &shape{
		width: side("the width"), height: side("the height"), boxes: ui.NewSlider(1, 1, design.MaxBoxes, 1, "%.0f"), scale: widget.NewSlider(0, 1),
		depths: ui.NewText("", ui.Trailing), depth: ui.NewEntry(1).Submits(submit), difficulty: ui.NewEntry(1).Submits(submit),
	}
	p.depth.PlaceHolder = "the slider's"
	p.difficulty.PlaceHolder = "such as 40-60"
	for _, e := range []*ui.Entry{&p.width.Entry, &p.height.Entry, p.depth, p.difficulty} {
		e.OnChanged = func(string) { p.refresh() }
	}
	p.boxes.OnChanged = func(float64) { p.refresh() }
	p.scale.Step = 0.05
	p.scale.OnChanged = func(float64) { p.fillDepth(request.Request{}) }
	var classicField *ui.Field
	help := fmt.Sprintf("%d×%d with %d boxes, as in the best-known collections. Each level takes a few seconds.", classic.Width, classic.Height, classic.Boxes)
	classicField, p.classic = ui.Check("Classic size", help, false, func(on bool) {
		s := settings{Scale: p.scale.Value}
		if on {
			s.Request = classic
		}
		p.fill(s)
	})
	size := ui.Tight(ui.Columns([]float32{1, 0, 1}, p.width, ui.Pad(5, 0, ui.Caption("×", ui.Whole)), p.height))
	p.box = container.NewVBox(
		ui.Row("Size", fmt.Sprintf("The most columns and rows, with the outer wall: %d to %d each.", design.MinSide, design.MaxSide), size),
		classicField,
		ui.Row("Boxes", "How many boxes each level has.", p.boxes),
		ui.Row("Depth", "The fewest turns that solve a level; deeper is harder. The far end is about as deep as this size and number of boxes get in a few seconds a level. Large levels have no proved depth: ask for Min pushes under Advanced.",
			container.NewBorder(nil, nil, nil, ui.Wide(42, p.depths), ui.Pad(-6, 0, p.scale))))
	return p
}

// fill shows the first size and boxes in place of any that the settings leave open.
func (p *shape) fill(s settings) {
	p.width.Set(strconv.Itoa(cmp.Or(s.Width, firstSettings.Width)))
	p.height.Set(strconv.Itoa(cmp.Or(s.Height, firstSettings.Height)))
	p.boxes.Set(float64(cmp.Or(s.Boxes, firstSettings.Boxes)))
	p.scale.SetValue(s.Scale)
	p.fillDepth(s.Request)
}

func (p *shape) fillDepth(r request.Request) {
	p.depth.Set(textOf(r.Depth))
	p.difficulty.Set(textOf(r.Difficulty))
	p.refresh()
}

// textOf is empty for a zero value.
func textOf[T comparable](value T) string {
	if value == *new(T) {
		return ""
	}
	return fmt.Sprint(value)
}

func (p *shape) readSize(s *settings) error {
	s.Boxes = int(p.boxes.Value())
	s.Scale = p.scale.Value
	return cmp.Or(ui.Read(p.width, &s.Width), ui.Read(p.height, &s.Height))
}

func (p *shape) readDepth(s *settings) error {
	if text := strings.TrimSpace(p.depth.Text); text != "" {
		if err := s.Depth.UnmarshalText([]byte(text)); err != nil {
			return fmt.Errorf("the exact depth: %w", err)
		}
	}
	if text := strings.TrimSpace(p.difficulty.Text); text != "" {
		return s.Difficulty.UnmarshalText([]byte(text))
	}
	return nil
}

// refresh ticks the classic size, takes the depth slider away from large levels, and says what that comes to.
func (p *shape) refresh() {
	var s settings
	err := cmp.Or(p.readSize(&s), p.readDepth(&s))
	p.classic.Checked = s.Width == classic.Width && s.Height == classic.Height
	p.classic.Refresh()
	ui.Enable(!design.IsLarge(s.Width, s.Height, s.Boxes), p.scale)
	switch depth := s.request().Depth; {
	case err != nil || depth == request.Depth{}:
		p.depths.SetText("–")
	case depth.Deepest:
		p.depths.SetText("max")
	case depth.Max > depth.Min:
		p.depths.SetText(fmt.Sprintf("%d–%d", depth.Min, depth.Max))
	case depth.Max > 0 || s.Boxes == 1:
		p.depths.SetText(strconv.Itoa(depth.Min))
	default:
		p.depths.SetText(fmt.Sprintf("%d+", depth.Min))
	}
}
