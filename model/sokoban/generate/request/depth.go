package request

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"unmask/model/internal/valid"
)

// MaxDepth is the greatest depth that a request may name.
const MaxDepth = 1000

// Depth is the depths that a request accepts. As text it is N, A-B or max.
type Depth struct {
	Min int
	Max int // 0 is no limit
	// Deepest spends the whole budget on each level.
	Deepest bool
}

func (d Depth) String() string {
	switch {
	case d.Deepest:
		return "max"
	case d.Max > 0:
		return fmt.Sprintf("%d-%d", d.Min, d.Max)
	}
	return strconv.Itoa(d.Min)
}

// MarshalText implements encoding.TextMarshaler.
func (d Depth) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Depth) UnmarshalText(text []byte) error {
	word := strings.NewReplacer("–", "-", " ", "").Replace(strings.ToLower(string(text)))
	*d = (Depth{Deepest: word == "max"})
	if d.Deepest {
		return nil
	}
	low, high, ranged := strings.Cut(word, "-")
	var errLow, errHigh error
	d.Min, errLow = strconv.Atoi(low)
	if ranged {
		d.Max, errHigh = strconv.Atoi(high)
	}
	if errLow != nil || errHigh != nil || d.Min < 1 || ranged && d.Max < 1 {
		return errors.New("give a least depth such as 18, a range such as 10-14, or max")
	}
	return d.Check()
}

// Check refuses depths that no level can have.
func (d Depth) Check() error {
	if d.Deepest {
		return nil
	}
	if d.Max != 0 && d.Max < d.Min {
		return fmt.Errorf("no level has a depth of at least %d and at most %d", d.Min, d.Max)
	}
	return cmp.Or(valid.Within("the depth", d.Min, 1, MaxDepth), valid.Within("the depth", max(1, d.Max), 1, MaxDepth))
}
