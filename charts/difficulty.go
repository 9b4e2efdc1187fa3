package charts

// PackLevel is a point of a pack's difficulty curve.
type PackLevel struct {
	Place                    int // from 1
	Difficulty               float64
	Jump, NearTwin, Selected bool
}

// DifficultyCurve shows the difficulty of a pack's levels in their order.
func DifficultyCurve(title string, levels []PackLevel) Chart {
	curve := Series{Mark: Curve, Ink: otherInk(0)}
	chosen := Series{Mark: Halos, Ink: curve.Ink}
	jumps := Series{Name: "jump", Mark: Triangles, Ink: otherInk(1)}
	twins := Series{Name: "near-twin", Mark: Rings, Ink: textInk}
	for _, l := range levels {
		for s, shown := range map[*Series]bool{&curve: true, &chosen: l.Selected, &jumps: l.Jump, &twins: l.NearTwin} {
			if shown {
				s.Points = append(s.Points, exact(float64(l.Place), l.Difficulty))
			}
		}
	}
	return Chart{
		Title: title, Empty: "No level has a rating yet",
		X: Axis{Whole: true}, Y: Axis{FromZero: true, Whole: true},
		Series: []Series{chosen, curve, jumps, twins},
	}
}
