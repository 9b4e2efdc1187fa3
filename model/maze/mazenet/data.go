package mazenet

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"path/filepath"

	"unmask/model/internal/valid"
	"unmask/model/maze"
	"unmask/model/nn/modelfile"
	"unmask/model/nn/runner"
	"unmask/model/train"
)

// validationSeed starts the series of generated mazes that runs are scored on.
const validationSeed = 0x76616c6964

// One maze in this many of a file is held out.
const heldOutEvery = 20

// dataset is the mazes of a training run, all of one size.
type dataset struct {
	train.Description
	width, height int
	train         []maze.Entry // nil when mazes are made as they are needed
	valid         []maze.Entry
}

func (d *dataset) cells() int { return d.width * d.height }

// describe adds the network, of which g is any graph.
func (d *dataset) describe(family string, net any, g runner.Graph) {
	d.Architecture = modelfile.NewArchitecture(modelfile.Maze, family, net)
	d.Params = g.Params()
}

// fixedSet is the mazes that a run generates once, with their answers, if it has no file.
type fixedSet struct {
	Side      int  `json:"side" help:"Cells on a side of the generated training mazes."`
	Mazes     int  `json:"mazes" help:"How many training mazes to generate, when there is no file."`
	maySearch bool // for the answers that a file lacks
}

var benchmarkSized = fixedSet{Side: maze.BenchmarkSide, Mazes: 1000}

func (f fixedSet) load(ctx context.Context, setup train.Setup) (*dataset, error) {
	if err := valid.Within("mazes", f.Mazes, 1, 100_000); err != nil {
		return nil, err
	}
	d, err := loadData(ctx, setup, f.Side, f.Side, f.maySearch)
	if err == nil && setup.Data == "" {
		d.Data = fmt.Sprint(f.Mazes, " ", d.Data)
		d.train, err = maze.Series{Side: f.Side, Seed: setup.Seed, Count: f.Mazes}.All(ctx)
	}
	return d, err
}

// loadData reads the run's file. Without one, the run trains on mazes of one side and validates on those of another.
func loadData(ctx context.Context, setup train.Setup, side, validSide int, maySearch bool) (*dataset, error) {
	if setup.Data != "" {
		return fileData(setup, maySearch)
	}
	if err := maze.CheckGeneratedSide(side); err != nil {
		return nil, err
	}
	heldOut, err := maze.Series{Side: validSide, Seed: validationSeed, Count: setup.EvalSamples}.All(ctx)
	d := &dataset{width: side, height: side, valid: heldOut}
	d.Data = fmt.Sprintf("generated %d×%d mazes", side, side)
	return d, err
}

// fileData trains on a file's mazes, and validates on some of the last twentieth. A maze
// with no answer is given the benchmark's choice of route, if the preset may search.
func fileData(setup train.Setup, maySearch bool) (*dataset, error) {
	entries, err := maze.ReadFile(setup.Data)
	if err != nil {
		return nil, err
	}
	entries, problems := maze.Usable(entries)
	d := &dataset{width: entries[0].Width, height: entries[0].Height}
	name := filepath.Base(setup.Data)
	var mazes []maze.Entry
	hash := sha256.New()
	unanswered := 0
	for _, e := range entries {
		if e.Width != d.width || e.Height != d.height {
			return nil, fmt.Errorf("%s: line %d: the maze is %d×%d and the first is %d×%d; training needs one size",
				name, e.Line, e.Width, e.Height, d.width, d.height)
		}
		if e.Answer == nil {
			e.Answer = e.Mark(e.Route())
			unanswered++
		}
		if v := e.Check(e.Answer); v.Status != maze.Shortest {
			problems = append(problems, fmt.Errorf("line %d: %v", e.Line, v))
			continue
		}
		mazes = append(mazes, e)
		hash.Write([]byte(e.Text(e.Answer)))
	}
	switch {
	case len(mazes) < 2:
		return nil, fmt.Errorf("%s has %d mazes with a shortest path; training needs 2 or more", name, len(mazes))
	case unanswered > 0 && !maySearch:
		return nil, fmt.Errorf("%s learns from a file's own answers, and this one lacks %d", setup.Preset, unanswered)
	case len(problems) > 0:
		d.Warnings = []string{fmt.Sprintf("left out %d of the file's mazes; the first, at %v", len(problems), problems[0])}
	}
	split := len(mazes) - max(1, len(mazes)/heldOutEvery)
	d.train, d.valid = mazes[:split], mazes[split:min(len(mazes), split+setup.EvalSamples)]
	d.Data = fmt.Sprintf("%d mazes of %s (%d×%d), %d more held out", split, name, d.width, d.height, len(mazes)-split)
	d.DataHash = fmt.Sprintf("%x", hash.Sum(nil))
	return d, nil
}

// augmented draws one of the mazes in one of the symmetries that keep its size.
func augmented(mazes []maze.Entry, rng *rand.Rand) maze.Entry {
	e := mazes[rng.IntN(len(mazes))]
	symmetries := maze.Symmetries
	if e.Width != e.Height {
		symmetries /= 2
	}
	e.Maze, e.Answer = e.Transform(rng.IntN(symmetries), e.Answer)
	return e
}

// practice makes a maze for the looped network to learn on: mostly about as
// dense as the benchmark's, sometimes nearly empty, and the longest of a few
// tries, or of one, which may have no path at all.
func practice(side int, rng *rand.Rand) maze.Maze {
	density := 0.25 + 0.17*rng.Float64()
	if rng.IntN(5) == 0 {
		density = 0.25 * rng.Float64()
	}
	var best maze.Maze
	longest := -1
	for range 1 << rng.IntN(8) {
		m := maze.Scatter(side, density, rng)
		if length := m.Length(); length > longest {
			best, longest = m, length
		}
	}
	return best
}
