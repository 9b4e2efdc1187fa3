package main

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// penalty is heavy. The measures overlap, and weights that are near alike carry over best to other levels.
const penalty = 100

// model is a weight for each measure, and then a constant.
type model []float64

func (m model) predict(l observed) float64 { return floats.Dot(m, append(l.logs[:], 1)) }

// fit is ridge regression on the measures in units of their spread: least
// squares, with one more row for each measure that pulls its weight toward 0.
func fit(levels []observed) model {
	x := mat.NewDense(len(levels)+len(names), len(names)+1, nil)
	y := mat.NewVecDense(len(levels)+len(names), nil)
	for i, l := range levels {
		x.SetRow(i, append(l.logs[:], 1))
		y.SetVec(i, l.failed)
	}
	for j := range names {
		spread := stat.StdDev(column(levels, func(l observed) float64 { return l.logs[j] }), nil)
		x.Set(len(levels)+j, j, math.Sqrt(penalty)*max(spread, 1e-6))
	}
	var solved mat.VecDense
	_ = solved.SolveVec(x, y) // the penalty keeps it well conditioned
	return solved.RawVector().Data
}

// heldOut has, for each author, a model that saw nothing of theirs.
func heldOut(levels []observed) map[string]model {
	models := map[string]model{}
	for _, own := range levels {
		if models[own.author] == nil {
			models[own.author] = fit(slices.DeleteFunc(slices.Clone(levels), func(l observed) bool { return l.author == own.author }))
		}
	}
	return models
}

func column(levels []observed, value func(observed) float64) []float64 {
	values := make([]float64, len(levels))
	for i, l := range levels {
		values[i] = value(l)
	}
	return values
}
