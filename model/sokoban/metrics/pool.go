package metrics

import (
	"slices"

	"unmask/model/stats"
)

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
