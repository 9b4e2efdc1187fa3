package main

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// penalty is heavy. The measures overlap, and weights that are near alike carry over best to other levels.
const penalty = 100

type model struct {
	weights  [4]float64
	constant float64
}

func (m model) predict(l observed) float64 { return m.constant + floats.Dot(m.weights[:], l.logs[:]) }

// fit is ridge regression on the measures in units of their spread.
func fit(levels []observed) (m model) {
	y := column(levels, func(l observed) float64 { return l.failed })
	x := mat.NewDense(len(levels), len(m.weights), nil)
	var means, spreads [4]float64
	for j := range m.weights {
		values := column(levels, func(l observed) float64 { return l.logs[j] })
		means[j], spreads[j] = stat.MeanStdDev(values, nil)
		spreads[j] = max(spreads[j], 1e-9)
		floats.AddConst(-means[j], values)
		floats.Scale(1/spreads[j], values)
		x.SetCol(j, values)
	}
	var gram mat.Dense
	var moments, solved mat.VecDense
	gram.Mul(x.T(), x)
	for j := range m.weights {
		gram.Set(j, j, gram.At(j, j)+penalty)
	}
	moments.MulVec(x.T(), mat.NewVecDense(len(y), y))
	_ = solved.SolveVec(&gram, &moments) // the penalty keeps it well conditioned
	floats.DivTo(m.weights[:], solved.RawVector().Data, spreads[:])
	m.constant = stat.Mean(y, nil) - floats.Dot(m.weights[:], means[:])
	return m
}

// crossValidated predicts each level by a model that saw nothing by its author.
func crossValidated(levels []observed) func(observed) float64 {
	models := map[string]model{}
	for _, own := range byAuthor(levels) {
		models[own[0].author] = fit(slices.DeleteFunc(slices.Clone(levels), func(l observed) bool { return l.author == own[0].author }))
	}
	return func(l observed) float64 { return models[l.author].predict(l) }
}

func column(levels []observed, value func(observed) float64) []float64 {
	values := make([]float64, len(levels))
	for i, l := range levels {
		values[i] = value(l)
	}
	return values
}
