package maze

import (
	"math"
	"slices"

	"unmask/model/stats"
)

// Score sums up the verdicts on a set of answers.
type Score struct {
	// ValidShortest is the benchmark's figure: simple paths of optimal length.
	ValidShortest stats.Share
	// Valid counts simple paths of any length.
	Valid stats.Share
	// Exact counts answers equal to the reference, among mazes that have one.
	Exact stats.Share
	// Statuses counts each finding.
	Statuses map[Status]int
}

// Add judges one answer. The reference may be nil.
func (s *Score) Add(m Maze, answer, reference Answer) Verdict {
	v := m.Check(answer)
	s.ValidShortest.Add(v.Status == Shortest)
	s.Valid.Add(v.Valid())
	if reference != nil {
		s.Exact.Add(m.Same(answer, reference))
	}
	if s.Statuses == nil {
		s.Statuses = map[Status]int{}
	}
	s.Statuses[v.Status]++
	return v
}

// ScoreAnswers judges the answers that entries came with.
func ScoreAnswers(entries []Entry) Summary {
	var s Score
	for _, e := range entries {
		if e.Err == nil {
			s.Add(e.Maze, e.Answer, nil)
		}
	}
	return s.Summary(entries)
}

// Summary is a Score as scripts read it. Shares run from 0 to 1.
type Summary struct {
	Score                 Score          `json:"-"`
	N                     int            `json:"n"`
	ValidShortest         stats.Number   `json:"valid_shortest"`
	ValidShortestInterval [2]float64     `json:"valid_shortest_interval"`
	Valid                 stats.Number   `json:"valid"`
	ValidInterval         [2]float64     `json:"valid_interval"`
	Exact                 stats.Number   `json:"exact"`
	ExactInterval         [2]float64     `json:"exact_interval"`
	ExactN                int            `json:"exact_n"`
	Statuses              map[Status]int `json:"statuses"`
	Skipped               int            `json:"skipped"`
	RoutesMedian          float64        `json:"routes_median"`
}

// Summary sums up the score of these entries.
func (s Score) Summary(entries []Entry) Summary {
	mazes, problems := Usable(entries)
	figures := func(share stats.Share) (stats.Number, [2]float64) {
		low, high := share.Interval()
		return stats.Number(share.Value()), [2]float64{low, high}
	}
	sum := Summary{Score: s, N: len(mazes), ExactN: s.Exact.Of, Statuses: s.Statuses, Skipped: len(problems), RoutesMedian: medianRoutes(mazes)}
	sum.ValidShortest, sum.ValidShortestInterval = figures(s.ValidShortest)
	sum.Valid, sum.ValidInterval = figures(s.Valid)
	sum.Exact, sum.ExactInterval = figures(s.Exact)
	return sum
}

// medianRoutes is the number of shortest routes of the median maze, or 0 if
// there are no mazes. Where it is large, an exact match is mostly tie-breaking.
func medianRoutes(mazes []Entry) float64 {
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
