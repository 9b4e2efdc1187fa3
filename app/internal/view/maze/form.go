package maze

import (
	"fyne.io/fyne/v2"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/model/diffusion"
	"unmask/model/maze"
	"unmask/model/maze/mazenet"
	"unmask/model/nn/modelfile"
)

// settings is what the sidebar holds. One form asks for a new maze on Enter, and the other for a new solving.
type settings struct {
	mazeForm, solvingForm ui.Form

	series  maze.Series
	overlay bool
	model   *view.ModelPicker
	options mazenet.Options
}

func (v *View) newSidebar() []fyne.CanvasObject {
	solve := func() { v.solve(true) }
	v.series = maze.Series{Side: maze.BenchmarkSide, Style: maze.Scattered}
	v.options = mazenet.Defaults()
	v.options.Record = true
	v.model = view.NewModelPicker(v.shell, modelfile.Maze)
	v.model.Changed = solve
	v.mazeForm.Submit = v.generate
	v.solvingForm.Submit = solve
	m, f := &v.mazeForm, &v.solvingForm
	o := &v.options
	return []fyne.CanvasObject{
		ui.Section("Maze",
			ui.Row("Style", "Walls scattered by chance, as in the benchmark, or corridors with one way through.", ui.List(m, &v.series.Style, maze.Styles(), v.generate)),
			ui.Row("Size", "Cells on a side of a new maze, from 8 to 100. The benchmark's have 30.", m.Int(&v.series.Side, maze.MinGeneratedSide, maze.MaxGeneratedSide)),
			ui.Row("Seed", "The same seed and size give the same maze. Left empty, each maze has a new seed.", view.Seed(m, &v.series.Seed)),
			ui.NewButton("Draw in an empty room", nil, v.empty),
			m.Check("Show a true shortest path", "Draws one shortest path, found by ordinary search, as a dotted line. There are usually millions, and the model may choose any.", &v.overlay, v.redraw)),
		ui.Section("Solving",
			v.model.Field,
			ui.Row("Ordering", "Which masked cell each step has to reveal: the one the model is surest of (confidence, entropy), any (random), or the next in reading order (raster). The last two force it to guess.", ui.List(f, &o.Ordering, diffusion.Orderings(), solve)),
			ui.Row("Threshold τ", "Each step also reveals every cell whose label is at least this probable. Lower is faster, and rasher.", f.Float(&o.Threshold, 0, 1).Optional("none")),
			ui.Row("Steps", "The most steps to take. With too few, cells are revealed before the model is sure of them.", f.Int(&o.Steps, 0, mazenet.MaxSteps).Optional("as needed")),
			ui.Row("Restarts", "Further attempts, with chance in them. The shortest valid path among all attempts is kept.", f.Int(&o.Restarts, 0, mazenet.MaxRestarts)),
			ui.NewButton("Solve again", nil, solve), v.shell.DevicePicker()),
		ui.Advanced(
			ui.Row("Temperature", "How much chance goes into the first attempt. At 0 each cell takes its likeliest label.", f.Float(&o.Temperature, 0, 10)),
			ui.Row("Rounds", "How long a looped model, such as maze-small, thinks in each step, at least. In one round, news travels one cell.", f.Int(&o.Rounds, 1, mazenet.MaxSteps)),
			ui.Row("Solving seed", "Fixes the random choices made in solving.", f.Uint64(&o.Seed))),
	}
}
