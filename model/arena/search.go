package arena

import "unmask/model/arena/pixel"

// A wave is a breadth-first search by moves. It keeps one entry per placing of
// the crates, with a set of player cells, so a step moves every player at once.
// The zero value is ready, and reuses its memory from one search to the next.
type wave struct {
	index         map[cells]int32
	placings      []placing
	front, coming []int32 // placings with cells in now, and in next
}

type placing struct {
	crates          cells
	seen, now, next cells // player cells: reached ever, at this depth, at the next
}

func (w *wave) start(crates, players cells) {
	if w.index == nil {
		w.index = map[cells]int32{}
	}
	clear(w.index)
	w.placings, w.coming = w.placings[:0], w.coming[:0]
	w.reach(w.find(crates), players)
}

func (w *wave) find(crates cells) int32 {
	i, ok := w.index[crates]
	if !ok {
		i = int32(len(w.placings))
		w.index[crates] = i
		w.placings = append(w.placings, placing{crates: crates})
	}
	return i
}

func (w *wave) reach(i int32, players cells) {
	p := &w.placings[i]
	if players &^= p.seen; players == 0 {
		return
	}
	if p.next == 0 {
		w.coming = append(w.coming, i)
	}
	p.seen |= players
	p.next |= players
}

// advance goes one move deeper, and reports whether any state is there.
func (w *wave) advance() bool {
	w.front, w.coming = w.coming, w.front[:0]
	for _, i := range w.front {
		p := &w.placings[i]
		p.now, p.next = p.next, 0
	}
	return len(w.front) > 0
}

// unlimited is a search limit that no level reaches.
const unlimited = 1 << 30

// shortest returns the fewest moves that solve p, if they are at most limit.
func (w *wave) shortest(p position, limit int) (moves int, ok bool) {
	if p.crates == p.goals {
		return 0, true
	}
	live := p.live()
	if p.crates&^live != 0 {
		return 0, false
	}
	w.start(p.crates, p.player)
	for moves = 1; moves <= limit && w.advance(); moves++ {
		for _, i := range w.front {
			crates, players := w.placings[i].crates, w.placings[i].now
			w.reach(i, players.neighbours()&p.floor&^crates)
			for a := range pixel.Action(pixel.Actions) {
				for crate := range (players.ahead(a) & crates & (live &^ crates).behind(a)).each() {
					pushed := crates ^ crate ^ crate.ahead(a)
					if pushed == p.goals {
						return moves, true
					}
					w.reach(w.find(pushed), crate)
				}
			}
		}
	}
	return 0, false
}

// retreat pulls crates away from the goals, and so visits every solvable
// state of a layout in order of the fewest moves that solve it.
func (w *wave) retreat(floor, goals cells, visit func(moves int, placing int32, players cells)) {
	w.start(goals, floor&^goals)
	for moves := 0; w.advance(); moves++ {
		for _, i := range w.front {
			crates, players := w.placings[i].crates, w.placings[i].now
			visit(moves, i, players)
			free := floor &^ crates
			w.reach(i, players.neighbours()&free)
			for a := range pixel.Action(pixel.Actions) {
				for player := range (players & crates.behind(a) & free.ahead(a)).each() {
					w.reach(w.find(crates^player.ahead(a)^player), player.behind(a))
				}
			}
		}
	}
}
