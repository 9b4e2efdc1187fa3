package ui

import "cmp"

// Stat is a large figure over its name.
type Stat struct {
	Composite
	Value, Name *Text
}

// NewStat returns a figure that shows a dash until its Value is set.
func NewStat(name string) *Stat {
	s := &Stat{Value: Title("–"), Name: Caption(name)}
	s.Compose(s, Tight(Rows([]float32{0, 0}, s.Value, s.Name)))
	return s
}

// Set shows a figure, or for "" a dash, over its name.
func (s *Stat) Set(value, name string) {
	s.Value.SetText(cmp.Or(value, "–"))
	s.Name.SetText(name)
}

// SetCount shows a count, over the name that agrees with it.
func (s *Stat) SetCount(n int, one, many string) { s.Set(Count(n), Noun(n, one, many)) }
