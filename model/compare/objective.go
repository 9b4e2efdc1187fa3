package compare

import (
	"strconv"

	"unmask/model/train"
)

// objectiveOptions change what a preset's loss adds up. Its other options change
// only the network or the data.
var objectiveOptions = []string{"pieces", "light", "early", "patience"}

// SameObjective reports whether two runs' losses measure the same thing.
func SameObjective(a, b train.Settings) bool {
	for _, key := range objectiveOptions {
		x, _ := strconv.ParseFloat(string(a.Options[key]), 64)
		y, _ := strconv.ParseFloat(string(b.Options[key]), 64)
		if x != y {
			return false
		}
	}
	return a.Preset == b.Preset
}
