package solver

import (
	"math"
	"slices"

	"unmask/model/sokoban"
)

// solver is an A* search over pushes. One solver serves many boards in turn, in the same memory.
type solver struct {
	layout
	limits
	aim
	matching matching
	closed   closedSet
	open     openList

	// The position at hand.
	boxSet bitset  // of spots
	boxes  []int32 // the same, as a list
	boxAt  []int32 // by square: 1 + an index into boxes, or 0
	reach  bitset  // of squares
	hidden []uint8 // by square: 1 if it is empty and out of the player's reach

	moves, fewer []move
	mark         []int64 // by square: the stamp of the last test to touch it
	stamp        int64
}

// aim is what a search minimises. The zero value is pushes.
type aim struct {
	greed int32       // how many times over the pushes still to make count, less one
	par   *moveSearch // if not nil, steps count as well as pushes
}

// move pushes boxes[box] in the position at hand.
type move struct {
	box int32
	dir sokoban.Direction
}

func (s *solver) solve(b sokoban.Board) Result {
	if !s.survey(b) {
		return Result{Status: Unsolvable}
	}
	if !s.prepare(b) {
		return Result{Status: Unknown}
	}
	status, last := s.search()
	r := Result{Status: status, Nodes: len(s.closed.nodes), Proved: status == Solved && s.greed == 0}
	if status == Solved {
		r.solveBy(s.spell(b, last))
	}
	return r
}

// prepare makes the start of a surveyed board the position at hand. It reports false if the limits stopped it.
func (s *solver) prepare(b sokoban.Board) bool {
	if !s.measure(s.limits) {
		return false
	}
	squares := len(s.squares)
	s.matching.resize(len(s.goals))
	s.closed.reset(len(s.spots), squares)
	s.boxSet = zeroed(s.boxSet, s.closed.boxWords)
	s.reach = zeroed(s.reach, s.closed.stride-s.closed.boxWords)
	s.boxes = s.boxes[:0]
	s.boxAt = zeroed(s.boxAt, squares)
	s.hidden = zeroed(s.hidden, squares)
	s.mark = zeroed(s.mark, squares)
	s.queue = zeroed(s.queue, squares+1)
	for q := 1; q < squares; q++ {
		// The survey came to each square from the player's side of it.
		if sq := &s.squares[q]; b.Tiles[sq.cell].HasBox() {
			s.boxSet.flip(sq.spot[slices.Index(sq.next[:], s.parent[q])])
		}
	}
	s.placeBoxes()
	return true
}

// pushesLeft is a lower bound for the position at hand, or never.
func (s *solver) pushesLeft() int32 { return s.matching.solve(&s.layout, s.boxes, &s.limits) }

// search returns its verdict and, for Solved, the last push of a solution.
func (s *solver) search() (Status, push) {
	least := s.pushesLeft()
	weight := 1 + s.greed
	s.open.reset(least)
	if least != never && !s.frozen() {
		s.open.add(push{parent: -1}, weight*least)
	}
	// Look at the clock about once a millisecond, whatever a position costs.
	period := 1 + 1<<18/(len(s.boxes)*len(s.boxes)*4+len(s.squares))
	counted := 0
	for untilCheck := 0; ; untilCheck-- {
		p, bound, ok := s.open.next()
		if !ok {
			if len(s.boxes) > manyBoxes && s.over() {
				return Unknown, p // a matching may have been cut short
			}
			return Unsolvable, p
		}
		if untilCheck == 0 {
			if s.over() || s.full() {
				return Unknown, p
			}
			untilCheck = period
			s.Progress(len(s.closed.nodes) - counted)
			counted = len(s.closed.nodes)
		}
		player, pushes, ok := s.enter(p)
		if !ok {
			continue
		}
		// A push is queued by a cheap bound, and pays for the true one only when its turn comes.
		switch left := s.pushesLeft(); {
		case left == never:
		case pushes+weight*left > bound:
			s.open.add(p, pushes+weight*left)
		case left == 0:
			return Solved, p
		case s.Nodes > 0 && len(s.closed.nodes) == s.Nodes:
			return Unknown, p
		case s.par != nil:
			s.par.expand(s, node{p, pushes}, player, bound)
		default:
			s.expand(node{p, pushes}, player, bound)
		}
	}
}

// enter makes the position after p the one at hand, unless it is a repeat or a box has frozen.
func (s *solver) enter(p push) (player, pushes int32, ok bool) {
	if p.parent < 0 {
		return 1, 0, true // the start is at hand already
	}
	player = s.spots[p.spot]
	after := s.squares[player].after[p.dir]
	copy(s.boxSet, s.closed.boxes(p.parent))
	s.boxSet.flip(p.spot)
	s.boxSet.flip(after)
	if s.closed.contains(s.boxSet, player) {
		return 0, 0, false
	}
	s.placeBoxes()
	return player, s.closed.nodes[p.parent].pushes + int32(p.walk) + 1, s.movable(s.spots[after]) || !s.frozen()
}

// placeBoxes brings boxes and boxAt in line with boxSet.
func (s *solver) placeBoxes() {
	for _, spot := range s.boxes {
		s.boxAt[s.spots[spot]] = 0
	}
	s.boxes = s.boxSet.appendTo(s.boxes[:0])
	for i, spot := range s.boxes {
		s.boxAt[s.spots[spot]] = int32(i + 1)
	}
}

func (s *solver) expand(n node, player, bound int32) {
	reached := s.walkFrom(player)
	id := s.closed.add(n, s.boxSet, s.reach)
	s.moves = s.moves[:0]
	if 1+reached+len(s.boxes) == len(s.squares) || !s.corralMoves() {
		for i, spot := range s.boxes {
			sq := &s.squares[s.spots[spot]]
			for d := range sokoban.Direction(4) {
				if sq.after[d] >= 0 && s.reach.has(sq.next[d^2]) && s.boxAt[sq.next[d]] == 0 {
					s.moves = append(s.moves, move{int32(i), d})
				}
			}
		}
	}
	// The box that was just pushed goes last, to be tried first: solutions then wander less.
	pushed := int32(-1)
	if n.parent >= 0 {
		pushed = s.boxAt[s.squares[player].next[n.dir]] - 1
	}
	for _, again := range [2]bool{false, true} {
		for _, m := range s.moves {
			if (m.box == pushed) != again {
				continue
			}
			spot := s.boxes[m.box]
			rise := s.matching.change(m.box, s.toGoals(s.squares[s.spots[spot]].after[m.dir]))
			s.open.add(push{parent: id, spot: spot, dir: m.dir}, bound+1+(1+s.greed)*rise)
		}
	}
}

// walkFrom fills in reach and hidden, and returns how many squares the player reaches.
func (s *solver) walkFrom(player int32) int {
	hidden := s.hidden
	queue := s.queue[:len(s.squares)+1]
	for q := range hidden {
		hidden[q] = 1
	}
	for _, spot := range s.boxes {
		hidden[s.spots[spot]] = 0
	}
	clear(s.reach)
	hidden[0], hidden[player], queue[0] = 0, 0, player
	n := 1
	for i := 0; i < n; i++ {
		s.reach.flip(queue[i])
		for _, next := range &s.squares[queue[i]].next {
			queue[n] = next // kept only if n moves on: a branch here would be a coin toss
			n += int(hidden[next])
			hidden[next] = 0
		}
	}
	return n
}

// spell writes out the solution that ends with the given push, walks included.
func (s *solver) spell(b sokoban.Board, last push) string {
	var pushes []sokoban.Push
	for p := last; p.parent >= 0; p = s.closed.nodes[p.parent].push {
		box := int(s.squares[s.spots[p.spot]].cell)
		pushes = append(pushes, sokoban.Push{From: box, To: b.Neighbour(box, p.dir)})
	}
	slices.Reverse(pushes)
	return b.Spell(pushes)
}

// full reports that the tables have used up their memory, or their 32-bit numbers.
func (s *solver) full() bool {
	return s.used() > s.tableBytes() || len(s.open.entries) > math.MaxInt32/2 || len(s.closed.nodes) > math.MaxInt32/4
}

// used is the memory that this search has filled. It does not depend on earlier boards.
func (s *solver) used() int64 {
	c := &s.closed
	return 16*int64(len(c.nodes)+len(s.open.entries)) + 8*int64(len(c.sets)) + 4*int64(len(c.slots)+len(s.pushes))
}
