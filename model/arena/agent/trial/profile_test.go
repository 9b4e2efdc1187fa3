package trial

import (
	"testing"

	"unmask/model/arena"
)

func TestProfile(t *testing.T) {
	score := func(split arena.Split, success, millis float64, actions int) SplitScore {
		return SplitScore{split, Figures{Score: arena.Score{SuccessRate: success, MoveEfficiency: success / 2, TotalActions: actions}, MeanMillis: millis}}
	}
	for want, scores := range map[float64][]SplitScore{
		36 + 7 + 4 + 8 + 6:   {score("A", 0.8, 50, 1), score("B", 0.5, 50, 1), score("C", 0.2, 50, 1), score("D", 0.6, 50, 1), score("E", 1, 900, 1)},
		45 + 10 + 5 + 6 + 10: {score("A", 1, 110, 1), score("B", 1, 110, 1), score("C", 0, 0, 0), score("D", 1, 110, 1)},
		0:                    {score("A", 0, 0, 0), score("B", 0, 0, 0), score("C", 0, 0, 0), score("D", 0, 0, 0)},
	} {
		if got := assess(scores); got.Points != want {
			t.Errorf("got %v, want %v", got, want)
		}
		if got := assess(scores[1:]); got != nil {
			t.Errorf("without split A: %v", got)
		}
	}
}
