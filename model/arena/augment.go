package arena

import (
	"math/rand/v2"
	"sync"

	"unmask/model/arena/pixel"
	"unmask/model/sokoban"
)

// Symmetries is the number of ways to turn and mirror a board. Number 0 changes nothing.
const Symmetries = int(sokoban.Symmetries)

// Transform gives the position and its labels one of the Symmetries.
func (e Example) Transform(symmetry int) Example {
	s := sokoban.Symmetry(symmetry)
	turned := Example{at: positionOf(e.at.board().Transform(s)), Moves: e.Moves}
	for a, best := range e.Best {
		turned.Best[transformed(pixel.Action(a), s)] = best
	}
	return turned
}

// Transform gives the whole walk one of the Symmetries.
func (w Walk) Transform(symmetry int) Walk {
	for i, a := range w.Actions {
		w.Actions[i] = transformed(a, sokoban.Symmetry(symmetry))
	}
	for i, e := range w.Positions {
		w.Positions[i] = e.Transform(symmetry)
	}
	return w
}

func transformed(a pixel.Action, s sokoban.Symmetry) pixel.Action {
	return pixel.ActionOf(rune(s.Moves(string(a.Letter()))[0]))
}

// ObserveThemed draws the position with a theme and noise of split B's kind, which follow from the seed.
func (e Example) ObserveThemed(o *pixel.Observation, seed int) {
	d := newDice("looks", "", seed)
	t := d.theme()
	e.at.observe(o, t)
	for _, f := range [...]*pixel.Frame{&o.Board, &o.Goal} {
		noise := normals()[d.below(len(normals())-len(f)):][:len(f)]
		deviation := float32(t.Noise)
		for i, v := range f {
			f[i] = byte(min(max(int32(float32(v)+deviation*noise[i]), 0), 255))
		}
	}
}

// normals lends stretches of noise. Drawing it afresh would take a third of training's time.
var normals = sync.OnceValue(func() []float32 {
	rng := rand.New(newDice("noise", "", 0).stream)
	values := make([]float32, 4*len(pixel.Frame{}))
	for i := range values {
		values[i] = float32(rng.NormFloat64())
	}
	return values
})
