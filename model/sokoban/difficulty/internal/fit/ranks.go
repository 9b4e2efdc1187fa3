package main

import (
	"math/rand/v2"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat"
)

func spearman(levels []observed, predict func(observed) float64) float64 {
	return stat.Correlation(ranks(column(levels, predict)), ranks(column(levels, func(l observed) float64 { return l.failed })), nil)
}

// ranks gives equal values the mean of their ranks.
func ranks(values []float64) []float64 {
	sorted := slices.Sorted(slices.Values(values))
	all := make([]float64, len(values))
	for i, v := range values {
		below, _ := slices.BinarySearch(sorted, v)
		upTo := sort.Search(len(sorted), func(j int) bool { return sorted[j] > v })
		all[i] = float64(below+upTo+1) / 2
	}
	return all
}

// interval is the middle 95% of the correlations when the levels are drawn again, with replacement.
func interval(levels []observed, predict func(observed) float64) (low, high float64) {
	random := rand.New(rand.NewPCG(1, 1))
	draws := make([]float64, 2000)
	sample := make([]observed, len(levels))
	for i := range draws {
		for j := range sample {
			sample[j] = levels[random.IntN(len(levels))]
		}
		draws[i] = spearman(sample, predict)
	}
	slices.Sort(draws)
	return stat.Quantile(0.025, stat.Empirical, draws, nil), stat.Quantile(0.975, stat.Empirical, draws, nil)
}
