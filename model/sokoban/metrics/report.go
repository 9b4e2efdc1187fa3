package metrics

import (
	"fmt"
	"math"
	"slices"

	"unmask/model/stats"
)

// Report holds the figures of a sample of N boards.
type Report struct {
	Reference *Reference
	N         int
	// Every board is counted in exactly one of these.
	Solvable, Unsolvable, Malformed, Unknown int
	StartSolved                              int // these are among the malformed
	// Repaired says that the unsolvable boards were searched for walls to remove.
	// RepairUndecided boards might need fewer than were found, as a search was cut short.
	Repaired                                bool
	FixedByOne, FixedByTwo, RepairUndecided int
	Duplicates                              int // boards equal to an earlier one
	OtherSize                               int // boards not of the reference's size

	Walls          stats.Histogram
	Pushes, Effort stats.Histogram // of the solvable boards whose fewest pushes are proved
	Nearest        stats.Histogram // empty without the corpus
	// The probability at reveal, in thousandths, of the interior walls of boards
	// that one wall repairs: those whose removal does, and the others.
	FixingWalls, OtherWalls stats.Histogram
	Calls                   stats.Histogram // of the network, for each board that a model made
	Curve                   []stats.JSDPoint
}

func (r *Report) histograms() []*stats.Histogram {
	return []*stats.Histogram{&r.Walls, &r.Pushes, &r.Effort, &r.Nearest, &r.FixingWalls, &r.OtherWalls, &r.Calls}
}

// Divergence is the curve's last point that has a floor, or its last point if none has.
func (r *Report) Divergence() stats.JSDPoint {
	point := stats.JSDPoint{JSD: stats.Number(math.NaN()), Floor: stats.Number(math.NaN())}
	for _, p := range r.Curve {
		if math.IsNaN(float64(point.Floor)) || !math.IsNaN(float64(p.Floor)) {
			point = p
		}
	}
	return point
}

// Measures lists every figure, in reading order. Those that the sample cannot
// give are listed too, and are not Known.
func (r *Report) Measures() []stats.Measure {
	share := func(count, of int) stats.Estimate { return stats.Share{Count: count, Of: of}.Estimate() }
	repair := func(count, of int) stats.Estimate {
		if !r.Repaired {
			return stats.Exactly(math.NaN())
		}
		return share(count, of)
	}
	measure := func(key, label string, e stats.Estimate, decimals int) stats.Measure {
		return stats.Measure{Key: key, Label: label, Estimate: e, Decimals: decimals}
	}
	d := r.Divergence()
	return []stats.Measure{
		measure("solvable", "Solvable", share(r.Solvable, r.N), stats.Percentage),
		measure("unsolvable", "Unsolvable", share(r.Unsolvable, r.N), stats.Percentage),
		measure("malformed", "Malformed", share(r.Malformed, r.N), stats.Percentage),
		measure("unknown", "Unknown", share(r.Unknown, r.N), stats.Percentage),
		measure("solvable_within_one_wall", "Solvable within one wall", repair(r.Solvable+r.FixedByOne, r.N), stats.Percentage),
		measure("fixed_by_one_wall", "Fixed by one wall", repair(r.FixedByOne, r.N), stats.Percentage),
		measure("fixed_by_two_walls", "Fixed by two walls", repair(r.FixedByTwo, r.N), stats.FinePercentage),
		measure("needs_two_or_more_walls", "Needs two walls or more", repair(r.Unsolvable-r.FixedByOne, r.N), stats.FinePercentage),
		measure("failures_fixed_by_one_wall", "Failures that one wall fixes", repair(r.FixedByOne, r.N-r.Solvable), stats.Percentage),
		measure("walls_mean", "Mean walls", r.Walls.Mean(), 1),
		measure("jsd", "3×3 JSD", stats.Exactly(float64(d.JSD)), 4),
		measure("jsd_floor", "Held-out floor", stats.Exactly(float64(d.Floor)), 4),
		measure("jsd_ratio", "JSD ÷ floor", stats.Exactly(float64(d.JSD/d.Floor)), 2),
		measure("pushes_mean", "Mean pushes", r.Pushes.Mean(), 1),
		measure("effort_median", "Median search effort", stats.Exactly(r.Effort.Quantile(0.5)), 0),
		measure("duplicates", "Duplicates", share(r.Duplicates, r.N), stats.FinePercentage),
		measure("training_copies", "Copies of training boards", share(r.Nearest[0], r.Nearest.Total()), stats.FinePercentage),
		measure("nearest_median", "Median cells from a training board", stats.Exactly(r.Nearest.Quantile(0.5)), 0),
		measure("fixing_wall_probability", "Median probability, fixing walls", stats.Exactly(r.FixingWalls.Quantile(0.5)/1000), 2),
		measure("other_wall_probability", "Median probability, other walls", stats.Exactly(r.OtherWalls.Quantile(0.5)/1000), 2),
		measure("calls_mean", "Mean network calls", r.Calls.Mean(), 1),
	}
}

// Measures lists the figures that real levels have.
func (r *Reference) Measures() []stats.Measure {
	levels := Report{Walls: r.Walls, Pushes: r.Pushes, Effort: r.Effort, Nearest: r.Nearest}
	return levels.Measures()
}

// Notes says what a reader must know to take the figures rightly.
func (r *Report) Notes() []string {
	var notes []string
	note := func(when bool, format string, args ...any) {
		if when {
			notes = append(notes, fmt.Sprintf(format, args...))
		}
	}
	ref := r.Reference
	d := r.Divergence()
	note(r.Unknown > 0, "The search ran out of nodes on %d of the %d here. Such a board counts as unknown, not as solvable.", r.Unknown, r.N)
	note(r.Pushes.Total() < r.Solvable, "Pushes and effort are of the %d solvable boards whose fewest pushes were proved.", r.Pushes.Total())
	note(r.StartSolved > 0, "Boards that start solved count as malformed: %d of the %d here.", r.StartSolved, r.N)
	note(r.RepairUndecided > 0, "The search for walls to remove ran out of nodes on %d of the %d here, so the fixed shares are lower bounds.", r.RepairUndecided, r.N)
	note(r.OtherSize > 0, "Boards that are not %d×%d like the corpus: %d of %d. So walls and JSD do not compare with its figures.", ref.Width, ref.Height, r.OtherSize, r.N)
	note(d.N < r.Walls.Total(), "The JSD is of the first %d boards: the corpus has no more held-out levels for a floor.", d.N)
	return notes
}

// Pool adds up the reports of several samples of one size. Duplicates stay those
// within a sample, and the divergence is the samples' mean, since both depend on the size.
func Pool(reports ...*Report) *Report {
	first := reports[0]
	p := &Report{Reference: first.Reference, Repaired: first.Repaired, Curve: slices.Clone(first.Curve)}
	counts := func(r *Report) []*int {
		return []*int{&r.N, &r.Solvable, &r.Unsolvable, &r.Malformed, &r.Unknown, &r.StartSolved, &r.FixedByOne, &r.FixedByTwo, &r.RepairUndecided, &r.Duplicates, &r.OtherSize}
	}
	for k, r := range reports {
		for i, sum := range counts(p) {
			*sum += *counts(r)[i]
		}
		for i, sum := range p.histograms() {
			sum.Merge(*r.histograms()[i])
		}
		for i := range min(len(p.Curve), len(r.Curve)) {
			p.Curve[i].JSD += (r.Curve[i].JSD - p.Curve[i].JSD) / stats.Number(k+1)
		}
	}
	return p
}
