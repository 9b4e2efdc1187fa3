package view

import (
	"math"
	"math/rand/v2"

	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/model/diffusion"
)

// OrderingList offers the orderings.
func OrderingList(chosen diffusion.Ordering, changed func(string)) *widget.Select {
	var orders []string
	for _, order := range diffusion.Orderings() {
		orders = append(orders, string(order))
	}
	return ui.Select(orders, string(chosen), changed)
}

// SeedField holds a seed, or is left empty for a new one each time.
type SeedField struct{ *ui.Number }

func NewSeedField(submit func()) SeedField {
	return SeedField{ui.NewNumber("", 0, math.MaxUint64).Optional("new each time").Submits(submit)}
}

func (f SeedField) Read() (uint64, error) {
	if f.Blank() {
		return FreshSeed(), nil
	}
	var seed uint64
	err := ui.Read(f.Number, &seed)
	return seed, err
}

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
