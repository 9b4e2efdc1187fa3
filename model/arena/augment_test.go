package arena

import (
	"math"
	"testing"

	"unmask/model/arena/pixel"
)

// The labels come from a backward search and then a symmetry; a forward search of the result has to agree.
func TestTransformedLessonsKeepTrueLabels(t *testing.T) {
	moves := forwardDistance()
	for _, side := range sides {
		examples, walks := Lesson("1", 0, side, 24, 8)
		for i, e := range examples {
			e = e.Transform(i % Symmetries)
			if e.at.side != side || e.Moves != moves(e.at) {
				t.Fatalf("labelled %d, but %d:\n%v", e.Moves, moves(e.at), e.at.board())
			}
			for a, best := range e.Best {
				if best != (e.Moves > 0 && moves(e.at.after(pixel.Action(a))) == e.Moves-1) {
					t.Fatalf("%v is labelled %v:\n%v", pixel.Action(a), best, e.at.board())
				}
			}
		}
		for i, walk := range walks {
			walk = walk.Transform(i)
			for step, a := range walk.Actions {
				if walk.Positions[step].at.after(a) != walk.Positions[step+1].at {
					t.Fatalf("symmetry %d broke step %d of a walk", i, step)
				}
			}
		}
	}
}

func TestThemedPicturesHaveTheirThemeAndItsNoise(t *testing.T) {
	examples, _ := Lesson("1", 0, 10, 1, 0)
	for seed := range 5 {
		var noisy, clean pixel.Observation
		theme := newDice("looks", "", seed).theme()
		examples[0].ObserveThemed(&noisy, seed)
		examples[0].at.observe(&clean, theme)
		var squares float64
		for i, v := range noisy.Board {
			miss := float64(v) + 0.5 - float64(clean.Board[i]) // noise is rounded down
			squares += miss * miss
		}
		if got, want := math.Sqrt(squares/float64(len(clean.Board))), math.Hypot(theme.Noise, 0.29); math.Abs(got-want) > 0.25 {
			t.Errorf("seed %d: the noise is %.2f, not %.2f", seed, got, want)
		}
	}
}
