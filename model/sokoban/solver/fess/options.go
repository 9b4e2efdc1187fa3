package fess

// option is a turn of the position at hand.
type option struct {
	turn
	advice advice
	spent  bool
	score  int
}

// listOptions lists and judges the turns of the position at hand, unless one meets the opposite search.
func (s *search) listOptions(id int, c *class) {
	s.options = s.options[:0]
	s.chosen.set(s.here.boxes)
	if s.planner == nil && s.way == push {
		s.forcer.narrow(s.chosen, s.here)
	}
	s.movable(s.chosen, s.chosen, s.here.reach, s.here.free)
	m := s.mover
	for box := range s.chosen.all() {
		const slowToList = 10_000
		if len(s.options) > slowToList && s.stop() {
			return
		}
		m.explore(s.here, box)
		lifted := s.judge.lift(s.here.boxes, &m.stops[0])
		if s.planner != nil {
			s.planner.lift(s, &lifted)
		}
		// Chance breaks ties between boxes, so that no two attempts go the same way.
		noise := s.random.IntN(distanceWeight)
		for i := 1; i < len(m.stops); i++ {
			stop, reach := &m.stops[i], m.reach(i)
			after := lifted
			if s.planner != nil && s.planner.drop(s, &after, stop) {
				reach = m.area
			} else {
				s.judge.drop(&after, box, stop, reach)
			}
			t := turn{uint16(box), uint16(stop.cell), uint16(reach.first())}
			if s.opposite != nil && s.meets(id, t) {
				s.options = s.options[:0]
				return
			}
			a := advise(&s.judge.here, &after, !reach.within(c.reached))
			s.options = append(s.options, option{turn: t, advice: a, score: after.score() + noise})
		}
	}
}

// meets finishes the search if the opposite one has seen the position after a turn.
func (s *search) meets(id int, t turn) bool {
	s.nextKey.setMoved(s.key, int(t.from), int(t.to))
	met := s.opposite.seen.find(s.nextKey, int(t.player))
	if met < 0 {
		return false
	}
	first, second := s.line(s.record(id, t)), s.opposite.line(met)
	if s.way == pull {
		first, second = second, first
	}
	s.finished = true
	s.solution = append(first, second...)
	return true
}

// takeBest spends the option of least score among those that have all of some advice, or returns nil.
func (s *search) takeBest(a advice) (best *option) {
	for i := range s.options {
		if o := &s.options[i]; o.advice&a == a && !o.spent && (best == nil || o.score < best.score) {
			best = o
		}
	}
	if best != nil {
		best.spent = true
	}
	return best
}

// queueBest queues so many turns that lead somewhere new, and an entry for the rest.
func (s *search) queueBest(id, weight, count int, c *class) {
	for o := s.takeBest(0); o != nil; o = s.takeBest(0) {
		if !s.apply(s.key, o.turn) {
			continue
		}
		e := entry{rank: rank(weight, false, o.score), parent: int32(id)}
		if count == 0 {
			s.frontier.add(c, e)
			return
		}
		e.turn = o.turn
		s.frontier.add(c, e)
		count--
		// A box's turns are much alike, so another box should come next.
		for i := range s.options {
			if s.options[i].from == o.from {
				s.options[i].score += 2 * doorWeight
			}
		}
	}
}
