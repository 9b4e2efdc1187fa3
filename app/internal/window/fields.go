package window

import (
	"math"
	"math/rand/v2"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/model/diffusion"
)

// Fields that several sidebars have.

func orderList(chosen diffusion.Order, changed func(string)) *widget.Select {
	var orders []string
	for _, order := range diffusion.Orders() {
		orders = append(orders, string(order))
	}
	return ui.Select(orders, string(chosen), changed)
}

// newRange returns the two ends of a range, either of which may be left empty.
func newRange(what string, high float64) (least, most *ui.Number, both fyne.CanvasObject) {
	least = ui.NewNumber("", 0, high).Optional("min").Named("the least " + what)
	most = ui.NewNumber("", 0, high).Optional("max").Named("the most " + what)
	return least, most, container.NewGridWithColumns(2, least, most)
}

// seedField holds a seed, or is left empty for a new one each time.
type seedField struct{ *ui.Number }

func newSeedField(submit func()) seedField {
	return seedField{ui.NewNumber("", 0, math.MaxUint64).Optional("new each time").Submits(submit)}
}

func (f seedField) read() (uint64, error) {
	if f.Blank() {
		return freshSeed(), nil
	}
	return f.Uint64()
}

// freshSeed is short enough to note down.
func freshSeed() uint64 { return rand.Uint64N(1_000_000) }
