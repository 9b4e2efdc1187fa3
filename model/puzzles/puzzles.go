// Package puzzles is the table of everything that can be trained, measured and drawn.
package puzzles

import (
	"slices"

	agent "unmask/model/arena/agent/training"
	"unmask/model/maze/mazenet"
	"unmask/model/nn/modelfile"
	sokoban "unmask/model/sokoban/generate/boxoban/training"
	"unmask/model/sokoban/generate/design/roomnet"
	"unmask/model/sokoban/studies"
	"unmask/model/study"
	"unmask/model/tiles"
	"unmask/model/train"
)

// Puzzle is a line of the table. Each part that it has gives it commands and a view.
type Puzzle struct {
	// Presets give it train, curve and the Train view. They name the puzzle.
	Presets []train.Preset
	// Study gives it eval, ablate and the Compare view.
	Study *study.Puzzle
	// Open gives it generate and the Tiles view.
	Open func(model string) (tiles.Generator, error)
}

// All lists the puzzles in the order that people see them.
var All = []Puzzle{
	{Presets: []train.Preset{sokoban.Small(), sokoban.Large(), sokoban.Paper()}, Study: studies.Boards},
	{Presets: []train.Preset{roomnet.Preset()}, Study: studies.Depth},
	{Presets: []train.Preset{mazenet.Small, mazenet.Plain, mazenet.Paths, mazenet.DiT}, Study: mazenet.Study},
	{Presets: []train.Preset{tiles.Preset()}, Study: tiles.Study, Open: tiles.OpenGenerator},
	{Presets: []train.Preset{agent.Small, agent.General}},
}

// Name is what the puzzle's model files say that they are for.
func (p Puzzle) Name() string { return p.Presets[0].Puzzle }

// Find returns the puzzle with a name, or else one with no parts.
func Find(name string) Puzzle {
	if i := slices.IndexFunc(All, func(p Puzzle) bool { return p.Name() == name }); i >= 0 {
		return All[i]
	}
	return Puzzle{}
}

// OfModel finds the puzzle that a model is for. One that does not open has none, and is left for its user to report.
func OfModel(name string) Puzzle { return Find(modelfile.PuzzleOf(name)) }

// Studies lists those of the puzzles that have one.
func Studies() (all []*study.Puzzle) {
	for _, p := range All {
		if p.Study != nil {
			all = append(all, p.Study)
		}
	}
	return all
}

// Drawn names the puzzles that OpenGenerator takes.
func Drawn() (names []string) {
	for _, p := range All {
		if p.Open != nil {
			names = append(names, p.Name())
		}
	}
	return names
}

// OpenGenerator opens a model of any puzzle that draws grids of symbols.
func OpenGenerator(model string) (tiles.Generator, error) {
	if open := OfModel(model).Open; open != nil {
		return open(model)
	}
	return tiles.OpenGenerator(model) // which says what is wrong with it
}
