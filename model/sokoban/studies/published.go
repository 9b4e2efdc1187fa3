package studies

import (
	"slices"
	"sync"

	"unmask/model/sokoban/generate/boxoban"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/metrics"
	"unmask/model/stats"
	"unmask/model/study"
)

// published has the figures of Baghal, Solvable Sokoban Without a Solver via
// Diffusion, arXiv:2608.15958, for a sample like a row's from its fully trained model.
func published(s study.Study, reference *metrics.Reference, row study.Row) (label string, values map[string]float64) {
	c := row.Choices
	// Imported weights, such as the paper's own, have no record of their data.
	otherData := row.Training.DataHash != "" && row.Training.DataHash != reference.Hash
	if !reference.IsBoxoban() || otherData || c[study.SamplerAxis] != string(request.Plain) || c[study.StepsAxis] != "0" {
		return "", nil
	}
	temperature := c[study.TemperatureAxis]
	// The paper's sweep has a sample of its own at temperature 1.
	sweep := map[string]map[string]float64{
		"0.6": {"solvable": .812, "walls_mean": 73.2},
		"0.8": {"solvable": .791, "walls_mean": 70.9},
		"1":   {"solvable": .773, "walls_mean": 68.9},
	}
	switch ordering := c[study.OrderingAxis]; {
	case ordering == "confidence" && temperature == "1":
		return "published, confidence", map[string]float64{"walls_mean": 81.5}
	case ordering != "random":
		return "", nil
	case temperature != "1" || s.Varies(study.TemperatureAxis) >= 0:
		return "published, temperature " + temperature, sweep[temperature]
	}
	return "published, random", map[string]float64{
		"solvable": .774, "solvable_within_one_wall": .988, "failures_fixed_by_one_wall": .945, "needs_two_or_more_walls": .004,
		"walls_mean": 69.5, "jsd_ratio": 1.02, "training_copies": .0001, "nearest_median": 12,
		"fixing_wall_probability": .50, "other_wall_probability": .96,
	}
}

// AsPublished reports whether some row is sampled as the paper's main results were.
func AsPublished(r *study.Result) bool {
	return slices.ContainsFunc(r.Rows, func(row study.Row) bool {
		return stats.Find(row.Published, "solvable").Known() && row.Choices[study.TemperatureAxis] == "1"
	})
}

// PyTorchRate is how many boards a second PyTorch trains the paper's network at on one
// Zen 3 core, measured by scripts/speed.py. The paper used a GPU, so its CPU time is an estimate from this.
const PyTorchRate = 14.69

// paperBoardFLOPs is worked out once: it takes building the network, and charts are redrawn often.
var paperBoardFLOPs = sync.OnceValue(func() float64 { return Boards.BoardFLOPs(boxoban.Published()) })

// PublishedProgress is the Sokoban paper's solvable share as training went on.
func PublishedProgress() []study.Milestone {
	const batch = 1536
	at := func(steps, solvable float64) study.Milestone {
		boards := steps * batch
		cost := study.Cost{Steps: steps, Boards: boards, CPUSeconds: boards / PyTorchRate, FLOPs: boards * paperBoardFLOPs()}
		return study.Milestone{Cost: cost, Score: stats.Exactly(solvable)}
	}
	return []study.Milestone{at(5000, .400), at(55_000, .655), at(105_000, .722), at(155_000, .721), at(205_000, .741), at(255_000, .773), at(292_000, .774)}
}
