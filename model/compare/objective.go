package compare

import (
	"unmask/model/train"
)

// objectiveOptions change what a preset's loss adds up. Its other options change
// only the network or the data.
type objectiveOptions struct {
	Pieces, Light, Early float64
	Timed                bool
}

// SameObjective reports whether two runs' losses measure the same thing.
func SameObjective(a, b train.Settings) bool {
	var x, y objectiveOptions
	return a.Preset == b.Preset && a.Options.Decode(&x) == nil && b.Options.Decode(&y) == nil && x == y
}
