package fess

import (
	"math/rand/v2"
	"slices"
	"unsafe"
)

// search is one run of FESS over a game.
type search struct {
	*side
	judge    *judge
	planner  *planner // nil unless it is a search for a plan
	opposite *search  // playing the other way; a position that both have seen solves the level
	random   *rand.Rand

	seen     positions
	nodes    []node // one for each position seen, lost ones too
	frontier frontier

	finished bool
	solution []turn // once finished, unless it is a search for a plan

	// The position at hand, and the one after one of its turns. A key is the boxes, followed by what a planner adds.
	here, next   *position
	key, nextKey bitboard
	chosen       bitboard // the boxes whose turns are tried
	options      []option
}

type node struct {
	parent int32 // -1 for a position that the search starts from
	class  int32
	turn
}

// newSearch is guided by a plan, or else searches for one.
func newSearch(on *side, guide *plan, maker *planner, random *rand.Rand) *search {
	s := &search{side: on, planner: maker, random: random, here: on.position(), next: on.position(), chosen: on.board()}
	s.judge = &judge{game: on.game, plan: guide, hotspots: on.hotspots, others: on.board(), scratch: on.board()}
	s.nextKey = slices.Clone(s.origins)
	if maker != nil {
		s.chosen.setWithout(s.targets, s.origins)
		s.nextKey = append(s.nextKey, s.chosen...)
	}
	s.key = slices.Clone(s.nextKey)
	s.seen.reset(len(s.key))
	return s
}

// begin expands the positions that the game starts from. Backward, the player may be in any region.
func (s *search) begin() {
	s.here.free.setWithout(s.floor, s.origins)
	for s.takeRegion(s.here.reach, s.here.free) {
		if s.way == pull || s.here.reach.has(s.player) {
			s.record(-1, turn{player: uint16(s.here.reach.first())})
		}
	}
	for id, starts := 0, len(s.nodes); id < starts && !s.finished; id++ {
		s.expand(id, 0, false)
	}
}

// exhausted reports whether every turn has been tried.
func (s *search) exhausted() bool { return s.frontier.size == 0 && !s.finished && !s.stop() }

func (s *search) bytes() int {
	return s.seen.bytes() + len(s.nodes)*int(unsafe.Sizeof(node{})) + s.frontier.size*int(unsafe.Sizeof(entry{}))
}

// advance expands one more position, of the class whose turn it is.
func (s *search) advance() {
	for c := s.frontier.due(); c != nil && len(c.heap) > 0; {
		e := s.frontier.take(c)
		if e.from == 0 {
			s.expand(int(e.parent), e.weight(), true)
			return
		}
		key, _ := s.seen.at(int(e.parent))
		if !s.apply(key, e.turn) {
			continue
		}
		lost := !e.safe && s.isLost(e.turn)
		if id := s.record(int(e.parent), e.turn); !lost {
			s.expand(id, e.weight(), false)
			return
		}
	}
}

// apply sets nextKey to a key after a turn, and reports whether that position is new.
func (s *search) apply(key bitboard, t turn) bool {
	s.nextKey.setMoved(key, int(t.from), int(t.to))
	if s.planner != nil {
		s.planner.absorb(s.nextKey, int(t.to))
	}
	return s.seen.find(s.nextKey, int(t.player)) < 0
}

// isLost tries the deadlock rules on the turn that was last applied.
func (s *search) isLost(t turn) bool {
	s.place(s.next, s.nextKey, int(t.player))
	if s.planner != nil {
		return s.deadlocks.freezes(s.next) // the other rules need all the boxes
	}
	return s.deadlocks.lost(s.next, int(t.to))
}

// record makes a node of the turn that was last applied.
func (s *search) record(parent int, t turn) int {
	s.nodes = append(s.nodes, node{parent: int32(parent), turn: t})
	return s.seen.add(s.nextKey, int(t.player))
}

// expand queues the best turns of a node. The rest wait, as one entry, until it is expanded again.
func (s *search) expand(id, weight int, again bool) {
	key, player := s.seen.at(id)
	s.key.set(key)
	s.place(s.here, key, player)
	s.judge.enter(s.here)
	if s.planner != nil {
		s.finished = s.planner.enter(s, id)
	} else if s.way == push && s.here.boxes.within(s.targets) {
		s.finished = true
		s.solution = s.line(id)
	}
	if s.finished {
		return
	}
	if !again {
		s.nodes[id].class = s.classify(id)
	}
	c := s.frontier.classes[s.nodes[id].class]
	c.reached.setEither(c.reached, s.here.reach)
	s.listOptions(id, c)
	const firstBatch, laterBatch = 4, 16
	if again {
		s.queueBest(id, weight+1, laterBatch, c)
	} else {
		s.consultAdvisors(id, weight, c)
		s.queueBest(id, weight+1, firstBatch, c)
	}
}

// classify gives the class of the position at hand. One that has gained nothing on its parent's class stays in that.
func (s *search) classify(id int) int32 {
	key := s.judge.here.mainFeatures
	if parent := s.nodes[id].parent; parent >= 0 && s.frontier.classes[s.nodes[parent].class].dominates(key) {
		return s.nodes[parent].class
	}
	return s.frontier.classOf(key, s.room)
}

// line lists the forward turns between a node and the position that the search started from.
func (s *search) line(id int) (turns []turn) {
	for n := s.nodes[id]; n.parent >= 0; n = s.nodes[n.parent] {
		if s.way == push {
			turns = append(turns, n.turn)
		} else {
			turns = append(turns, turn{n.to, n.from, s.nodes[n.parent].player})
		}
	}
	if s.way == push {
		slices.Reverse(turns)
	}
	return turns
}
