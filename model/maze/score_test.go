package maze

import (
	"slices"
	"testing"
)

func TestScore(t *testing.T) {
	m, reference := parse(t, "So.../.oG../...../.....")
	var s Score
	for _, text := range []string{"So.../.oG../...../.....", "Soo../..G../...../.....", "S..../o.G../ooo../.....", "S..../..G../...../....."} {
		_, a := parse(t, text)
		s.Add(m, a, reference)
	}
	s.Add(m, reference, nil)
	if got := []int{s.ValidShortest.Count, s.Valid.Count, s.Valid.Of, s.Exact.Count, s.Exact.Of, s.Statuses[Gap]}; !slices.Equal(got, []int{3, 4, 5, 1, 4, 1}) {
		t.Errorf("got %v", got)
	}
}
