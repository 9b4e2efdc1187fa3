package maze

import (
	"math"
	"slices"

	"unmask/model/metrics"
)

// Score sums up the verdicts on a set of answers.
type Score struct {
	// ValidShortest is the benchmark's figure: simple paths of optimal length.
	ValidShortest metrics.Share
	// Valid counts simple paths of any length.
	Valid metrics.Share
	// Exact counts answers equal to the reference, among mazes that have one.
	Exact metrics.Share
	// Statuses counts each finding.
	Statuses map[Status]int
}

// Add judges one answer. The reference may be nil.
func (s *Score) Add(m Maze, answer, reference Answer) Verdict {
	v := m.Check(answer)
	count(&s.ValidShortest, v.Status == Shortest)
	count(&s.Valid, v.Valid())
	if reference != nil {
		count(&s.Exact, m.Same(answer, reference))
	}
	if s.Statuses == nil {
		s.Statuses = map[Status]int{}
	}
	s.Statuses[v.Status]++
	return v
}

func count(s *metrics.Share, yes bool) {
	s.Of++
	if yes {
		s.Count++
	}
}

// MedianRoutes is the number of shortest routes of the median maze, or 0 if
// there are no mazes. Where it is large, an exact match is mostly tie-breaking.
func MedianRoutes(mazes []Entry) float64 {
	if len(mazes) == 0 {
		return 0
	}
	counts := make([]float64, len(mazes))
	for i, e := range mazes {
		counts[i], _ = e.CountRoutes().Float64()
	}
	slices.Sort(counts)
	return min(counts[len(counts)/2], math.MaxFloat64)
}
