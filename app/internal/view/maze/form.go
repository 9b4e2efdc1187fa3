package maze

import (
	"cmp"
	"math"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/model/diffusion"
	"unmask/model/maze"
	"unmask/model/maze/mazenet"
	"unmask/model/nn/modelfile"
)

// form is the Maze view's sidebar.
type form struct {
	sections []fyne.CanvasObject

	side                         *ui.Number
	seed                         view.SeedField
	model                        *view.ModelPicker
	style, order                 *widget.Select
	threshold, steps, restarts   *ui.Number
	temperature, rounds, drawing *ui.Number
	overlay                      *widget.Check
}

// newForm returns a form that asks for a new maze or a new solving on Enter
// in a field of that kind, and for a redraw when the overlay is switched.
func newForm(s *window.Shell, generate, empty, solve, redraw func()) *form {
	number := func(text string, low, high float64, submit func()) *ui.Number {
		return ui.NewNumber(text, low, high).Submits(submit)
	}
	o := mazenet.Defaults()
	f := &form{
		side:        number(strconv.Itoa(maze.BenchmarkSide), maze.MinGeneratedSide, maze.MaxGeneratedSide, generate),
		style:       ui.Select([]string{string(maze.Scattered), string(maze.Corridors)}, string(maze.Scattered), func(string) { generate() }),
		seed:        view.NewSeedField(generate),
		model:       view.NewModelPicker(s, modelfile.Maze),
		order:       view.OrderingList(o.Order, func(string) { solve() }),
		threshold:   number(strconv.FormatFloat(o.Threshold, 'g', -1, 64), 0, 1, solve).Optional("none"),
		steps:       number("", 0, mazenet.MaxSteps, solve).Optional("as needed"),
		restarts:    number("0", 0, mazenet.MaxRestarts, solve),
		temperature: number("0", 0, 10, solve),
		rounds:      number(strconv.Itoa(o.Rounds), 1, mazenet.MaxSteps, solve),
		drawing:     number(strconv.FormatUint(o.Seed, 10), 0, math.MaxUint64, solve),
	}
	f.model.Changed = solve
	var overlay fyne.CanvasObject
	overlay, f.overlay = ui.Check("Show a true shortest path", "Draws one shortest path, found by ordinary search, as a dotted line. There are usually millions, and the model may choose any.", false, func(bool) { redraw() })
	f.sections = []fyne.CanvasObject{
		ui.Section("Maze",
			ui.Row("Style", "Walls scattered by chance, as in the benchmark, or corridors with one way through.", f.style),
			ui.Row("Size", "Cells on a side of a new maze, from 8 to 100. The benchmark's have 30.", f.side),
			ui.Row("Seed", "The same seed and size give the same maze. Left empty, each maze has a new seed.", f.seed.Number),
			ui.NewButton("Draw in an empty room", nil, empty), overlay),
		ui.Section("Solving",
			f.model.Field,
			ui.Row("Ordering", "Which masked cell each step has to reveal: the one the model is surest of (confidence, entropy), any (random), or the next in reading order (raster). The last two force it to guess.", f.order),
			ui.Row("Threshold τ", "Each step also reveals every cell whose label is at least this probable. Lower is faster, and rasher.", f.threshold),
			ui.Row("Steps", "The most steps to take. With too few, cells are revealed before the model is sure of them.", f.steps),
			ui.Row("Restarts", "Further attempts, with chance in them. The shortest valid path among all attempts is kept.", f.restarts),
			ui.NewButton("Solve again", nil, solve), s.DevicePicker()),
		ui.Advanced(
			ui.Row("Temperature", "How much chance goes into the first attempt. At 0 each cell takes its likeliest label.", f.temperature),
			ui.Row("Rounds", "How long a looped model, such as maze-small, thinks in each step, at least. In one round, news travels one cell.", f.rounds),
			ui.Row("Solving seed", "Fixes the random choices made in solving.", f.drawing)),
	}
	return f
}

func (f *form) readMaze() (side int, seed uint64, err error) {
	seed, err = f.seed.Read()
	err = cmp.Or(ui.Read(f.side, &side), err)
	return side, seed, err
}

func (f *form) readDecoder() (model string, o mazenet.Options, err error) {
	o.Order = diffusion.Ordering(f.order.Selected)
	o.Record = true
	err = cmp.Or(ui.Read(f.threshold, &o.Threshold), ui.Read(f.steps, &o.Steps), ui.Read(f.restarts, &o.Restarts),
		ui.Read(f.temperature, &o.Temperature), ui.Read(f.rounds, &o.Rounds), ui.Read(f.drawing, &o.Seed))
	return cmp.Or(f.model.Name(), mazenet.DefaultModel), o, err
}
