package mazenet

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"unmask/model/diffusion"
	"unmask/model/maze"
	"unmask/model/nn/modelfile"
	"unmask/model/stats"
	"unmask/model/study"
	"unmask/model/train"
)

// Study compares ways of solving the same mazes.
var Study = &study.Puzzle{
	Name: modelfile.Maze, Label: "Mazes", Things: "mazes", DefaultN: 24, FirstSlice: 2,
	Axes: []study.Axis{
		study.Models(DefaultModel),
		study.Orderings(Defaults().Ordering),
		{
			Name: "tau", Label: "Threshold τ", Help: "Each step also reveals every cell that is at least this probable; 0 turns that off.",
			Kind: study.Number, High: 1, Zero: "no threshold", Default: fmt.Sprint(Defaults().Threshold), Suggested: []string{"0.7", "0.9", "0.99", "0.999"},
		},
		{
			Name: "steps", Label: "Steps", Help: "The most steps, with the cells shared evenly among them; 0 is as many as it takes.",
			Kind: study.Whole, High: MaxSteps, Zero: "adaptive steps", Default: "0", Suggested: []string{"4", "16", "64", "0"},
		},
		{
			Name: "restarts", Label: "Restarts", Help: "Further attempts at a maze, of which the shortest valid path is kept.",
			Kind: study.Whole, High: MaxRestarts, Default: "0", Suggested: []string{"0", "2", "8"},
		},
	},
	Headline: []string{"valid_shortest", "steps_mean", "valid", "exact"},
	Experiments: []study.Experiment{{
		Label: "One attempt against 32 restarts",
		Vary:  []study.Variation{{Axis: "restarts", Values: []string{"0", "32"}}},
		Fixed: study.Choices{study.OrderingAxis: "confidence", "tau": "0.999", "steps": "0"},
	}},
	Options: []study.Axis{
		{
			Name: study.DataOption, Label: "Mazes", Help: "The mazes to solve: new ones like the benchmark's, or a file's.",
			Kind: study.Path, Zero: "Generated", Extensions: []string{"csv", "txt"},
		},
		{
			Name: "maze-size", Label: "Maze size", Help: "Cells on a side of generated mazes; 0 is the size that the model was scored on in training.",
			Kind: study.Whole, Low: maze.MinGeneratedSide, High: maze.MaxGeneratedSide, Zero: "the model's own", Default: "0",
		},
	},
	Start: startStudy,
}

// publishedFigures are GridDiT's for mazes of the benchmark's size, if a row uses its decoder.
func publishedFigures(row study.Row) (label string, values map[string]float64) {
	switch c := row.Choices; {
	case c[study.OrderingAxis] != "confidence" || c["tau"] != "0.999" || c["steps"] != "0":
	case c["restarts"] == "0":
		return "published, 30×30", map[string]float64{"valid_shortest": .524, "valid": .618, "exact": .069}
	case c["restarts"] == "32":
		return "published, 30×30, restarts 32", map[string]float64{"valid_shortest": .572}
	}
	return "", nil
}

func startStudy(ctx context.Context, r *study.Result) error {
	open := generatedMazes
	if r.Study.Options[study.DataOption] != "" {
		open = mazesOfFile
	}
	mazes, err := open(r)
	if err != nil {
		return err
	}
	device, err := r.OpenDevice()
	if err != nil {
		return err
	}
	solvers := map[string]*Solver{}
	err = r.Open(ctx, func(row *study.Row) (_ study.Trial, err error) {
		c := row.Choices
		name := c[study.ModelAxis]
		if solvers[name] == nil {
			if solvers[name], err = Open(name, device); err != nil {
				return nil, err
			}
		}
		o := Defaults()
		o.Ordering = diffusion.Ordering(c[study.OrderingAxis])
		o.Threshold = c.Number("tau")
		o.Steps = c.Whole("steps")
		o.Restarts = c.Whole("restarts")
		o.Seed = r.Study.Seed
		o.First = r.Study.Start
		r.Use(row, solvers[name].Model)
		row.Total = mazes.total
		return &trial{solver: solvers[name], options: o, mazes: mazes}, o.Check()
	})
	if mazes.likeBenchmark {
		r.AddPublished(publishedFigures)
	}
	if slices.ContainsFunc(r.Rows, func(row study.Row) bool { return row.Published != nil && row.Training.Preset != DiT.Name }) {
		r.Note("The published figures are of GridDiT, a plain transformer. The shipped networks had more help: the shape of a search, or labels for each of its rounds.")
	}
	return err
}

// studied is the mazes that all of a study's rows solve.
type studied struct {
	total         int
	slice         func(ctx context.Context, from, end int) ([]maze.Entry, error)
	likeBenchmark bool
}

func mazesOfFile(r *study.Result) (*studied, error) {
	path := r.Study.Options[study.DataOption]
	entries, err := maze.ReadFile(path)
	if err != nil {
		return nil, err
	}
	entries, problems := maze.Usable(entries)
	if len(problems) > 0 {
		r.Note("%d of the file's mazes could not be read, and are left out. The first: %v", len(problems), problems[0])
	}
	r.Describe("mazes", filepath.Base(path))
	entries, err = study.Part(r.Study, entries)
	otherSize := func(e maze.Entry) bool { return e.Width != maze.BenchmarkSide || e.Height != maze.BenchmarkSide }
	slice := func(_ context.Context, from, end int) ([]maze.Entry, error) { return entries[from:end], nil }
	return &studied{len(entries), slice, !slices.ContainsFunc(entries, otherSize)}, err
}

func generatedMazes(r *study.Result) (*studied, error) {
	s := r.Study
	side, err := studiedSide(r)
	r.Describe("mazes", fmt.Sprintf("generated, %d×%[1]d", side))
	// The last slice is kept, since every trial asks for the same one in turn.
	var last maze.Series
	var entries []maze.Entry
	slice := func(ctx context.Context, from, end int) (_ []maze.Entry, err error) {
		if next := (maze.Series{Side: side, Seed: s.Seed, Start: s.Start + from, Count: end - from, Threads: s.Threads}); next != last {
			last = next
			entries, err = next.All(ctx)
		}
		return entries, err
	}
	return &studied{s.Size(), slice, side == maze.BenchmarkSide}, err
}

// studiedSide is the size to generate. All models get the same mazes, so where they
// are for different sizes, it is the smallest.
func studiedSide(r *study.Result) (int, error) {
	if side := r.Study.Options.Whole("maze-size"); side != 0 {
		return side, nil
	}
	var sides []int
	for _, name := range r.Study.ModelNames() {
		m, err := modelfile.Open(name, modelfile.Maze)
		if err != nil {
			return 0, err
		}
		sides = append(sides, ValidationSide(m.Training))
	}
	side := slices.Min(sides)
	if largest := slices.Max(sides); largest != side {
		r.Note("The models are for mazes from %d×%[1]d to %d×%[2]d; all are given the smallest.", side, largest)
	} else if side != maze.BenchmarkSide {
		r.Note("The mazes are %d×%[1]d, as in the model's own validation.", side)
	}
	return side, nil
}

type trial struct {
	solver  *Solver
	options Options
	mazes   *studied

	score           maze.Score
	steps, attempts stats.Histogram
}

func (t *trial) Extend(ctx context.Context, from, end int) (boards []train.Sample, err error) {
	entries, err := t.mazes.slice(ctx, from, end)
	if err != nil {
		return nil, err
	}
	o := t.options
	o.First += from
	err = t.solver.SolveAll(ctx, entries, o, func(r Result) error {
		e := entries[r.Index]
		t.score.Add(e.Maze, r.Answer, e.Answer)
		t.steps.Add(r.Steps)
		t.attempts.Add(r.Attempts)
		boards = append(boards, r.Sample(e.Maze))
		return nil
	})
	return boards, err
}

func (t *trial) Summarise(row *study.Row) {
	row.Measures = []stats.Measure{
		{Key: "valid_shortest", Label: "Valid and shortest", Estimate: t.score.ValidShortest.Estimate(), Decimals: stats.Percentage},
		{Key: "valid", Label: "Valid path", Estimate: t.score.Valid.Estimate(), Decimals: stats.Percentage},
		{Key: "exact", Label: "Exact match", Estimate: t.score.Exact.Estimate(), Decimals: stats.Percentage},
		{Key: "steps_mean", Label: "Mean steps", Estimate: t.steps.Mean(), Decimals: 1},
		{Key: "attempts_mean", Label: "Mean attempts", Estimate: t.attempts.Mean(), Decimals: 1},
	}
}

// A model's file has its sizes only in its training record.
var (
	dataSize = regexp.MustCompile(`(?:generated |\()(\d+)×(\d+)[^(]*$`)
	evalSide = regexp.MustCompile(`--set eval_side=(\d+)`)
)

// ValidationSide is the side of generated mazes nearest to those that a model's
// run was scored on. GridDiT solves no other size. It is the benchmark's if the
// file does not say.
func ValidationSide(t modelfile.Training) int {
	number := func(digits string) int {
		n, _ := strconv.Atoi(digits) // too many digits give the largest int
		return n
	}
	side := maze.BenchmarkSide
	if m := evalSide.FindStringSubmatch(t.Command); m != nil && t.DataHash == "" { // a file's mazes have a hash, and override it
		side = number(m[1])
	} else if m := dataSize.FindStringSubmatch(t.Data); m != nil {
		side = min(number(m[1]), number(m[2]))
	}
	return min(max(side, maze.MinGeneratedSide), maze.MaxGeneratedSide)
}
