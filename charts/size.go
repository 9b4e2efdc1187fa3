package charts

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"
)

// Size is that of an exported figure, in points. The zero value is the usual page.
type Size struct{ Width, Height float64 }

// Text in a figure of a stated size is scaled so that its labels have this many points.
const printedLabelSize = 8

// ParseSize reads a width and a height with one unit, such as 85x60mm.
func ParseSize(text string) (Size, error) {
	text = strings.NewReplacer("×", "x", " ", "").Replace(strings.ToLower(text))
	for name, unit := range map[string]vg.Length{"mm": vg.Millimeter, "cm": vg.Centimeter, "in": vg.Inch, "pt": 1} {
		sides, found := strings.CutSuffix(text, name)
		w, h, _ := strings.Cut(sides, "x")
		width, errW := strconv.ParseFloat(strings.TrimSuffix(w, name), 64)
		height, errH := strconv.ParseFloat(h, 64)
		if found && errW == nil && errH == nil {
			width, height = width*unit.Points(), height*unit.Points()
			return Size{width, height}, cmp.Or(checkSide(width), checkSide(height))
		}
	}
	return Size{}, errors.New("give a width and a height in mm, cm, in or pt, such as 85x60mm")
}

func checkSide(points float64) error {
	const least, most = 40, 400
	if mm := points / vg.Millimeter.Points(); !(mm > least-1e-9 && mm < most+1e-9) {
		return fmt.Errorf("a figure's sides are from %d to %d mm, not %.4g mm", least, most, mm)
	}
	return nil
}
