package arena

import "math"

// Result is how one episode ended.
type Result struct {
	Index   int  `json:"index"` // of the level in its set
	Solved  bool `json:"solved"`
	Steps   int  `json:"steps"`
	Optimal int  `json:"optimal"`
	// Deadlocked is the benchmark's corner test, a lower bound.
	Deadlocked bool `json:"deadlocked"`
	// ExactDeadlock says that no solution exists from the last position. On a
	// 10×10 board the search for a proof is bounded.
	ExactDeadlock bool `json:"exact_deadlock"`
	// Actions has one of the letters UDLR per step.
	Actions string `json:"actions,omitempty"`
}

// Score sums up a game, in the protocol's words and rounding.
type Score struct {
	Episodes       int     `json:"episodes"`
	Solved         int     `json:"solved"`
	SuccessRate    float64 `json:"success_rate"`
	MoveEfficiency float64 `json:"move_efficiency"`
	AvgStepsSolved float64 `json:"avg_steps_solved"`
	DeadlockRate   float64 `json:"deadlock_rate"`
	// ExactDeadlockRate is nil in a score from a server that does not compute it.
	ExactDeadlockRate *float64 `json:"exact_deadlock_rate,omitempty"`
	TotalActions      int      `json:"total_actions"`
}

// Tally scores results out of a number of episodes. Those that have no result
// count as failures.
func Tally(results []Result, episodes int) Score {
	s := Score{Episodes: episodes}
	var efficiency, steps, cornered, dead float64
	for _, r := range results {
		s.TotalActions += r.Steps
		if r.Solved {
			s.Solved++
			efficiency += float64(r.Optimal) / float64(r.Steps)
			steps += float64(r.Steps)
		}
		if r.Deadlocked {
			cornered++
		}
		if r.ExactDeadlock {
			dead++
		}
	}
	s.SuccessRate = mean(float64(s.Solved), episodes, 4)
	s.MoveEfficiency = mean(efficiency, s.Solved, 4)
	s.AvgStepsSolved = mean(steps, s.Solved, 2)
	s.DeadlockRate = mean(cornered, episodes, 4)
	s.ExactDeadlockRate = new(mean(dead, episodes, 4))
	return s
}

func mean(sum float64, n, digits int) float64 {
	if n == 0 {
		return 0
	}
	scale := math.Pow10(digits)
	return math.RoundToEven(sum/float64(n)*scale) / scale
}
