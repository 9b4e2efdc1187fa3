package fess

import (
	"slices"

	"unmask/model/sokoban"
)

// replayer plays turns forward, each by the fewest pushes.
type replayer struct {
	*mover
	at *position
}

// state is a position of a solution.
type state struct {
	boxes  bitboard
	player int
	pushes int // since the start
}

func newReplayer(g *game) *replayer {
	return &replayer{mover: newMover(g), at: g.position()}
}

// play changes a state by a turn, and returns the stop that it ends at, or -1 if it cannot be played.
// Where the turn's region is not to be had, it takes any.
func (r *replayer) play(s *state, t turn) int {
	r.place(r.at, s.boxes, s.player)
	r.explore(r.at, int(t.from))
	end := -1
	for i, stop := range r.stops {
		if stop.cell == int(t.to) && (end < 0 || r.reach(i).has(int(t.player))) {
			end = i
		}
	}
	if end >= 0 {
		s.boxes.setMoved(s.boxes, int(t.from), int(t.to))
		s.player = r.reach(end).first()
		s.pushes += r.stops[end].moves
	}
	return end
}

// merge shortens a solution by making two turns of a box one, at the time of
// either, wherever the turns between them can still be played at no more cost.
func (r *replayer) merge(turns []turn, stop func() bool) []turn {
	for before := len(turns) + 1; len(turns) < before; {
		before = len(turns)
		at := state{boxes: slices.Clone(r.start), player: r.player}
		for i := 0; i < len(turns) && !stop(); {
			if span, merged := r.mergeFirst(at, turns[i:]); span > 0 {
				turns = slices.Replace(turns, i, i+span, merged...)
			} else {
				r.play(&at, turns[i])
				i++
			}
		}
	}
	return turns
}

// mergeFirst tries the first turn with its box's next. It returns how many turns to replace, and with what.
func (r *replayer) mergeFirst(at state, turns []turn) (span int, merged []turn) {
	first := turns[0]
	j := 1 + slices.IndexFunc(turns[1:], func(t turn) bool { return t.from == first.to })
	if j == 0 {
		return 0, nil
	}
	want, _ := r.playAll(at, turns[:j+1])
	between := turns[1:j]
	one := []turn{{first.from, turns[j].to, turns[j].player}}
	candidates := [][]turn{slices.Concat(between, one), slices.Concat(one, between)}
	if first.from == turns[j].to {
		candidates = slices.Insert(candidates, 0, slices.Clone(between))
	}
	for _, merged := range candidates {
		got, ok := r.playAll(at, merged)
		if ok && got.pushes <= want.pushes && got.player == want.player && slices.Equal(got.boxes, want.boxes) {
			return j + 1, merged
		}
	}
	return 0, nil
}

func (r *replayer) playAll(s state, turns []turn) (state, bool) {
	s.boxes = slices.Clone(s.boxes)
	for _, t := range turns {
		if !s.boxes.has(int(t.from)) || r.play(&s, t) < 0 {
			return s, false
		}
	}
	return s, true
}

// spell writes turns out in LURD notation, walks included.
func (r *replayer) spell(b sokoban.Board, turns []turn) string {
	var pushes []sokoban.Push
	at := state{boxes: slices.Clone(r.start), player: r.player}
	for _, t := range turns {
		first := len(pushes)
		for i := r.play(&at, t); i > 0; i = r.stops[i].previous {
			from := r.stops[r.stops[i].previous]
			pushes = slices.Insert(pushes, first, sokoban.Push{From: r.onBoard[from.cell], To: r.onBoard[r.stops[i].cell]})
		}
	}
	return b.Spell(pushes)
}
