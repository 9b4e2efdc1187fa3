package view

import (
	"math"
	"math/rand/v2"

	"unmask/app/internal/ui"
)

// FreshSeed is short enough to note down.
func FreshSeed() uint64 { return rand.Uint64N(1_000_000) }

// Seed is a field that holds a seed, or is left empty for a new one at each reading.
func Seed(f *ui.Form, to *uint64) *ui.Number {
	n := ui.NewNumber("", 0, math.MaxUint64).Optional("new each time").Submits(f.Submit)
	f.Bind(func() error {
		if n.Blank() {
			*to = FreshSeed()
			return nil
		}
		return ui.Read(n, to)
	}, nil)
	return n
}
