package study

import (
	"errors"
	"fmt"
	"path/filepath"

	"unmask/model/nn/modelfile"
	"unmask/model/train"
)

// Checkpoints lists the model files that a run has kept, in order of training,
// and names its puzzle.
func Checkpoints(dir string) (files []string, puzzle string, err error) {
	h, _, err := train.History{Dir: dir}.Update()
	if errors.Is(err, train.ErrNoRun) && filepath.Base(dir) == "checkpoints" {
		return Checkpoints(filepath.Dir(filepath.Clean(dir))) // an easy folder to pick instead
	}
	if err != nil {
		return nil, "", err
	}
	files = keptModels(h)
	if len(files) == 0 {
		return nil, "", fmt.Errorf("the run in %s has kept no checkpoint yet", dir)
	}
	return files, h.Puzzle, nil
}

func keptModels(h train.History) (files []string) {
	for i := range h.Evals {
		if file := h.Model(i); file != "" {
			files = append(files, file)
		}
	}
	return files
}

// Logged is what a run measured as it trained.
type Logged struct {
	train.History
	Score      string
	Milestones []Milestone
}

// ReadLogged reads the scores of runs of one puzzle. A fine-tuned run starts from
// the cost of the model that it was given.
func ReadLogged(puzzles []*Puzzle, dirs ...string) ([]Logged, error) {
	runs := make([]Logged, len(dirs))
	for i, dir := range dirs {
		var err error
		if runs[i], err = readLogged(puzzles, dir); err != nil {
			return nil, err
		}
		if runs[i].Score != runs[0].Score {
			return nil, fmt.Errorf("%s measures %s and %s measures %s, so they cannot share a chart", dirs[0], runs[0].Score, dir, runs[i].Score)
		}
	}
	return runs, nil
}

func readLogged(puzzles []*Puzzle, dir string) (Logged, error) {
	h, _, err := train.History{Dir: dir}.Update()
	if err != nil {
		return Logged{}, err
	}
	m := new(modelfile.Model)
	if files := keptModels(h); len(files) > 0 {
		if m, err = modelfile.Open(files[len(files)-1], ""); err != nil {
			return Logged{}, err
		}
	}
	l := Logged{History: h}
	p, _ := Find(puzzles, h.Puzzle) // the runs of any other have no FLOPs counted
	flops := p.BoardFLOPs(m.Architecture)
	for _, r := range h.Evals {
		if s := r.Eval.Score; s.Name != "" {
			m.Training.Steps = r.Step
			m.Training.Batch = h.Settings.Batch
			m.Training.CPUSeconds = r.CPUSeconds
			l.Score = s.Name
			l.Milestones = append(l.Milestones, Milestone{p.spent(&m.Training, flops), s.Estimate()})
		}
	}
	if len(l.Milestones) == 0 {
		return l, fmt.Errorf("the run in %s has logged no score yet", dir)
	}
	return l, nil
}

// objectiveOptions change what a preset's loss adds up. Its other options change
// only the network or the data.
type objectiveOptions struct {
	Pieces, Light, Early float64
	Timed                bool

	Objective, Schedule, Weight string
}

// SameObjective reports whether two runs' losses measure the same thing.
func SameObjective(a, b train.Settings) bool {
	x := objectiveOptions{Objective: "diffusion", Schedule: "linear", Weight: "capped"} // of runs from before there was a choice
	y := x
	return a.Preset == b.Preset && a.Options.Decode(&x) == nil && b.Options.Decode(&y) == nil && x == y
}
