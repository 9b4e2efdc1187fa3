package charts

import (
	"fmt"
	"slices"

	"unmask/model/arena"
	"unmask/model/arena/agent/trial"
	"unmask/model/stats"
)

// Arena shows the share of a set's levels that each player solved: by split if
// every level is in one, and otherwise by the number of boxes.
func Arena(set arena.Set, reports []trial.Report) Chart {
	c := Chart{
		Title: "Levels solved, by number of boxes",
		X:     Axis{Label: "boxes in the level"},
		Y:     Axis{Label: "solved", Percent: true, FromZero: true},
	}
	bySplit := len(set) > 0 && !slices.ContainsFunc(set, func(l arena.Level) bool { return l.Split == "" })
	if bySplit {
		c.Title, c.X.Label = "Levels solved, by split", "split"
	}
	for _, r := range reports {
		s := Series{Name: fmt.Sprintf("%s: %d of %d", r.Player, r.Solved, r.Episodes), Mark: Bars, Ink: otherInk(slices.Index(trial.Kinds(), r.Player))}
		bar := func(name string, score arena.Score) {
			if !slices.Contains(c.X.Categories, name) {
				c.X.Categories = append(c.X.Categories, name)
			}
			s.Points = append(s.Points, Point{float64(slices.Index(c.X.Categories, name)), stats.Share{Count: score.Solved, Of: score.Episodes}.Estimate()})
		}
		if bySplit {
			for _, split := range r.Splits {
				bar(string(split.Split), split.Score)
			}
		} else {
			for _, tier := range r.Tiers {
				bar(fmt.Sprint(tier.Crates), tier.Score)
			}
		}
		if bySplit && r.NotPlayed > 0 {
			c.Note = "Splits that the agent cannot play count as failed."
		}
		c.Series = append(c.Series, s)
	}
	return c
}
