package solver

import (
	"context"
	"math/bits"
	"slices"

	"unmask/model/sokoban"
)

// FewestMoves searches for a solution with the fewest moves. Where the budget does not
// allow that, it shortens the best that it has, which may be one of those known.
// The budget's Time is for all its searches together, and its Nodes for each.
func FewestMoves(ctx context.Context, b sokoban.Board, budget Budget, known ...string) Result {
	lim := newLimits(ctx, budget)
	par := solve(b, lim.part(1, 4), aim{})
	if par.Status == Unsolvable || par.Status == Invalid {
		return par
	}
	par.adopt(b, countMoves, known...)
	if par.Status == Unknown {
		par.find(b, lim.part(1, 2))
		if par.Status != Solved {
			return par
		}
	}
	par.Proved = b.Solved()
	// Small changes give most of the gain, so they come before the search that may not end.
	par.shorten(b, lim, 0)
	par.shorten(b, lim.part(1, 2), 1)
	par.shorten(b, lim.part(1, 2), len(b.Tiles))
	for astray := 2; !par.Proved && par.shorten(b, lim, astray); astray++ {
	}
	return par
}

func countMoves(moves string) int { return len(moves) }

// shorten searches around the solution until that gives no more, and reports whether the limits allowed it.
func (p *Result) shorten(b sokoban.Board, lim limits, astray int) bool {
	for !p.Proved {
		search := &moveSearch{beat: p.Solution, astray: astray}
		r := solve(b, lim, aim{par: search})
		p.Nodes += r.Nodes
		if r.Status == Unknown {
			return false
		}
		p.Proved = !search.narrowed
		if r.Status == Unsolvable {
			break
		}
		p.adopt(b, countMoves, r.Solution)
	}
	return true
}

// moveSearch has the solver count moves. A position is then the boxes and the player's very
// square, and corrals prune nothing. It looks only for what beats a solution, among
// positions in which no more than so many boxes are astray from one of that solution's.
type moveSearch struct {
	beat     string
	astray   int
	narrowed bool // a position was passed over for being too far astray

	line  []bitset // the solution's positions
	near  []nearPosition
	steps []int32 // by square: 1 + the walk to it, or 0
}

// nearPosition is a position of the solution, and how many boxes at hand are astray from it.
type nearPosition struct {
	boxes  bitset
	astray int
}

// follow notes the positions of the solution to beat. The start has to be at hand.
func (m *moveSearch) follow(s *solver) {
	m.line = []bitset{slices.Clone(s.boxSet)}
	spotOn := make([]int32, len(s.squares))
	for _, spot := range s.boxes {
		spotOn[s.spots[spot]] = spot
	}
	player := int32(1)
	for _, letter := range []byte(m.beat) {
		d, _ := sokoban.DirectionOf(letter)
		player = s.squares[player].next[d]
		if sokoban.IsPush(letter) {
			sq := &s.squares[player]
			boxes := slices.Clone(m.line[len(m.line)-1])
			boxes.flip(spotOn[player])
			boxes.flip(sq.after[d])
			spotOn[sq.next[d]] = sq.after[d]
			m.line = append(m.line, boxes)
		}
	}
}

func (m *moveSearch) expand(s *solver, n node, player, bound int32) {
	clear(s.reach)
	s.reach.flip(player)
	id := s.closed.add(n, s.boxSet, s.reach)
	m.walkFrom(s, player)
	free := m.astray >= len(s.boxes)
	if !free {
		m.findNear(s)
	}
	for i, spot := range s.boxes {
		sq := &s.squares[s.spots[spot]]
		for d := range sokoban.Direction(4) {
			moves, after := m.steps[sq.next[d^2]], sq.after[d]
			if moves == 0 || after < 0 || s.boxAt[sq.next[d]] != 0 {
				continue
			}
			switch least := bound + moves + s.matching.change(int32(i), s.toGoals(after)); {
			case int(least) >= len(m.beat):
			case free || m.staysNear(spot, after):
				s.open.add(push{id, spot, d, uint16(moves - 1)}, least)
			default:
				m.narrowed = true
			}
		}
	}
}

func (m *moveSearch) walkFrom(s *solver, player int32) {
	m.steps = zeroed(m.steps, len(s.squares))
	m.steps[player] = 1
	queue := append(s.queue[:0], player)
	for i := 0; i < len(queue); i++ {
		for _, next := range &s.squares[queue[i]].next {
			if next != 0 && m.steps[next]|s.boxAt[next] == 0 {
				m.steps[next] = m.steps[queue[i]] + 1
				queue = append(queue, next)
			}
		}
	}
}

// findNear lists the solution's positions that one more push could leave near enough.
func (m *moveSearch) findNear(s *solver) {
	if m.line == nil {
		m.follow(s)
	}
	m.near = m.near[:0]
	for _, boxes := range m.line {
		astray := 0
		for w, word := range s.boxSet {
			astray += bits.OnesCount64(word &^ boxes[w])
		}
		if astray <= m.astray+1 {
			m.near = append(m.near, nearPosition{boxes, astray})
		}
	}
}

func (m *moveSearch) staysNear(from, to int32) bool {
	for _, p := range m.near {
		if p.boxes.has(from) {
			p.astray++
		}
		if p.boxes.has(to) {
			p.astray--
		}
		if p.astray <= m.astray {
			return true
		}
	}
	return false
}
