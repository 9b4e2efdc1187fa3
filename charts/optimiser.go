package charts

import "unmask/model/train"

// TrainingRate overlays the runs' learning rates: AdamW's, of which Muon's is a fixed multiple.
func TrainingRate(log bool, runs ...train.History) Chart {
	return stepChart("Learning rate (AdamW)", log, runs, func(run train.History, name string, ink Ink) []Series {
		return []Series{{Name: name, Ink: ink, Points: byStep(run.Rates)}}
	})
}

// TrainingNorm overlays the norms of the runs' gradients, smoothed.
func TrainingNorm(log bool, runs ...train.History) Chart {
	return stepChart("Gradient norm, before clipping", log, runs, func(run train.History, name string, ink Ink) []Series {
		return smoothed(name, ink, byStep(run.Norms))
	})
}

// TrainingSpeed overlays the runs' throughput, evaluations left out.
func TrainingSpeed(log bool, runs ...train.History) Chart {
	return stepChart("Boards a second", log, runs, func(run train.History, name string, ink Ink) []Series {
		series := smoothed(name, ink, byStep(run.Durations)) // times average rightly, and speeds do not
		for _, s := range series {
			for i, p := range s.Points {
				s.Points[i] = exact(p.X, float64(run.Settings.Batch)/p.Y.Value)
			}
		}
		return series
	})
}

func stepChart(title string, log bool, runs []train.History, draw func(train.History, string, Ink) []Series) Chart {
	c := Chart{Title: title, X: stepAxis, Y: Axis{Log: log, FromZero: true}, Empty: "This appears with the first step"}
	for _, i := range c.admit(runs, "", func(train.History) bool { return true }) {
		name := ""
		if len(runs) > 1 {
			name = runs[i].Name()
		}
		c.Series = append(c.Series, draw(runs[i], name, otherInk(i))...)
	}
	return c
}
