package trial

import (
	"fmt"
	"math"
	"strings"

	"unmask/model/arena"
)

// Profile is the benchmark's self-assessment out of 100.
type Profile struct {
	Points float64 `json:"points"`
	Parts  []Part  `json:"parts"`
}

// Part is a term of a Profile.
type Part struct {
	Name   string  `json:"name"`
	Points float64 `json:"points"`
	Of     int     `json:"of"`
}

// assess returns the profile, or nil unless the scores include splits A to D.
func assess(scores []SplitScore) *Profile {
	of := map[arena.Split]SplitScore{}
	for _, s := range scores {
		of[s.Split] = s
	}
	var millis, played float64
	for _, split := range []arena.Split{"A", "B", "C", "D"} {
		s, ok := of[split]
		if !ok {
			return nil
		}
		if s.TotalActions > 0 { // a split that was not played must not pass for a quick one
			millis += s.MeanMillis
			played++
		}
	}
	p := new(Profile)
	add := func(name string, weight int, share float64) {
		p.Parts = append(p.Parts, Part{name, hundredths(float64(weight) * share), weight})
		p.Points += float64(weight) * share
	}
	add("success on A", 45, of["A"].SuccessRate)
	add("success on B and C", 20, (of["B"].SuccessRate+of["C"].SuccessRate)/2)
	add("move efficiency on A", 10, of["A"].MoveEfficiency)
	add("speed", 10, speed(millis/played))
	add("success on D", 10, of["D"].SuccessRate)
	add("retraining (not judged)", 5, 0)
	p.Points = hundredths(p.Points)
	return p
}

func hundredths(x float64) float64 { return math.Round(100*x) / 100 }

// speed is the share of its points that so many milliseconds an action earn. NaN earns none.
func speed(millis float64) float64 {
	for i, limit := range []float64{50, 100, 200, 500} {
		if millis < limit {
			return 1 - 0.2*float64(i)
		}
	}
	return 0
}

// String has a line for the sum, and one for each part.
func (p *Profile) String() string {
	lines := []string{fmt.Sprintf("Profile: %.1f of 100", p.Points)}
	for _, part := range p.Parts {
		lines = append(lines, fmt.Sprintf("• %s: %.1f/%d", part.Name, part.Points, part.Of))
	}
	return strings.Join(lines, "\n")
}
