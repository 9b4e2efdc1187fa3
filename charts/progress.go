package charts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"unmask/model/files/table"
	"unmask/model/sokoban/metrics"
	"unmask/model/sokoban/studies"
	"unmask/model/study"
)

// Unit is a way to count training.
type Unit string

// The units.
const (
	// Compute is CPU core-hours. If a GPU did any of the work it is FLOPs, or failing that boards.
	Compute Unit = "compute"
	FLOPs   Unit = "flops"
	Boards  Unit = "boards"
	Steps   Unit = "steps"
)

// Units lists every unit.
func Units() []Unit { return []Unit{Compute, FLOPs, Boards, Steps} }

func (u Unit) of(c study.Cost) float64 {
	switch u {
	case FLOPs:
		return c.FLOPs / 1e15
	case Boards:
		return c.Boards
	case Steps:
		return c.Steps
	}
	return c.CPUSeconds / 3600
}

// fitting is u, or the nearest unit that counts all of every run's work.
func (u Unit) fitting(runs []learning) Unit {
	var gpu, uncounted bool
	for _, run := range runs {
		for _, m := range run.Milestones {
			gpu = gpu || m.GPU
			uncounted = uncounted || (m.FLOPs == 0 && m.Boards > 0)
		}
	}
	if u == Compute && gpu {
		u = FLOPs
	}
	if u == FLOPs && uncounted {
		u = Boards
	}
	return u
}

// learning is a model's score as it learned.
type learning struct {
	Name       string
	Ink        Ink
	Milestones []study.Milestone
}

// progress plots a score against training, and with paper set, the Sokoban paper's beside it.
func progress(score string, unit Unit, paper bool, runs ...learning) Chart {
	unit = unit.fitting(runs)
	labels := map[Unit]string{
		Compute: "CPU core-hours of training",
		FLOPs:   "arithmetic of training, in PFLOP",
		Boards:  "boards trained on",
		Steps:   "training steps",
	}
	by := unit
	if unit == FLOPs {
		by = Compute
	}
	c := Chart{
		Title: score + " by training " + string(by),
		X:     Axis{Label: labels[unit], Log: true}, Y: Axis{Label: "share", Percent: true, FromZero: true},
	}
	add := func(s Series, milestones []study.Milestone) {
		for _, m := range milestones {
			s.Points = append(s.Points, Point{unit.of(m.Cost), m.Score})
		}
		slices.SortStableFunc(s.Points, byX)
		c.Series = append(c.Series, s)
	}
	for _, run := range runs {
		add(Series{Name: run.Name, Mark: Curve, Ink: run.Ink}, run.Milestones)
	}
	if paper {
		name := "published, plain sampling"
		if unit == Compute {
			name += fmt.Sprintf(" (hours estimated at %.0f boards/s)", studies.PyTorchRate)
		}
		add(Series{Name: name, Mark: Rings, Ink: textInk}, studies.PublishedProgress())
	}
	return c
}

func byX(a, b Point) int { return cmp.Compare(a.X, b.X) }

// Runs plots the score that one or more runs logged.
func Runs(unit Unit, runs []study.Logged) Chart {
	var all []learning
	var settings []table.Setting
	paper := false
	for i, run := range runs {
		all = append(all, learning{run.Name(), otherInk(i), run.Milestones})
		about := fmt.Sprintf("%s, on %s, %d boards a point", run.Settings.Preset, run.Data, run.Settings.EvalSamples)
		settings = append(settings, table.Setting{Name: run.Name(), Value: about})
		paper = paper || run.DataHash == metrics.Boxoban().Hash
	}
	score := ScoreName(runs[0].Score)
	c := progress(strings.ToUpper(score[:1])+score[1:], unit, paper, all...)
	c.Settings = settings
	return c
}
