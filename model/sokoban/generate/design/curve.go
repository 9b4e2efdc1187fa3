package design

import (
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/style"
)

const (
	// hardest is about the most that a few seconds of search reach.
	hardest = 90
	// Every fifth level of a rising pack is a rest: easier by restDrop than the one before it.
	restEvery, restDrop = 5, 8
)

// UsualRange is that of a rising pack which names none. Few levels with one box rate 10, so it starts lower.
var UsualRange = request.Range{Low: 3, High: 90}

// within is the difficulty to aim at, a share of the way through a range. It keeps
// clear of the ends, where half of all tries would fall outside.
func within(r request.Range, share float64) float64 {
	high := min(r.High, max(hardest, r.Low+2))
	inset := min(1.5, (high-r.Low)/2)
	return r.Low + inset + share*(high-r.Low-2*inset)
}

// onCurve is the difficulty of level i in a rising pack of n. The pack climbs evenly
// through the range but for its rests, and ends on its hardest level.
func onCurve(r request.Range, i, n int) float64 {
	if n == 1 {
		return within(r, 0.5)
	}
	rests := (n - 1) / restEvery
	restsSoFar := min((i+1)/restEvery, rests)
	climbed := within(r, float64(i-restsSoFar)/float64(n-1-rests))
	if (i+1)%restEvery == 0 && i < n-1 {
		return max(within(r, 0), climbed-restDrop)
	}
	return climbed
}

// styles take turns in a rising pack, so that no two neighbours look alike.
var styles = []style.Style{
	{Symmetry: style.NoSymmetry, Goals: style.Together},
	{Symmetry: style.Mirror},
	{Symmetry: style.NoSymmetry, Goals: style.Apart},
	{Goals: style.Together, Room: style.Tight},
	{Symmetry: style.HalfTurn},
	{Symmetry: style.NoSymmetry, Room: style.Roomy},
}
