package arena

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"unmask/model/arena/pixel"
)

// Example is a position with the solver's labels.
type Example struct {
	at position
	// Moves is the length of the shortest solution, or DeadEnd.
	Moves int
	// Best marks the actions that begin a shortest solution.
	Best [pixel.Actions]bool
}

// DeadEnd is the Moves of a position that has no solution.
const DeadEnd = -1

// Observe draws the position into o.
func (e Example) Observe(o *pixel.Observation) { e.at.observe(o, plain) }

// WalkSteps is the number of transitions in a Walk.
const WalkSteps = 4

// Walk is a few actions, good and bad, with the positions before and after each.
type Walk struct {
	Actions   [WalkSteps]pixel.Action
	Positions [WalkSteps + 1]Example
}

// The mix of a lesson.
const (
	keepOnRoute   = 0.3  // neighbouring positions teach much the same
	keepStrayPush = 0.2  // a wrong push, which is often a dead end
	keepStrayStep = 0.02 // a wrong step
)

// A topic is a kind of layout to learn from.
type topic struct {
	side, crates int
	density      float64
	least        [2]int // the range from which the fewest moves of its starts are drawn
	routes       int    // followed in one layout: more where labelling it costs more
}

// topicsBySide stop at four crates: labelling one large room with five takes seconds.
var topicsBySide = map[int][]topic{
	6: {{6, 1, 0.12, [2]int{4, 8}, 3}, {6, 2, 0.12, [2]int{6, 14}, 3}},
	8: {
		{8, 1, 0.10, [2]int{4, 14}, 2},
		{8, 2, 0.12, [2]int{9, 22}, 3},
		{8, 2, 0.14, [2]int{18, 26}, 3},
		{8, 3, 0.10, [2]int{10, 28}, 4},
		{8, 3, 0.14, [2]int{13, 28}, 4},
		{8, 3, 0.16, [2]int{24, 32}, 4},
		{8, 4, 0.14, [2]int{20, 34}, 6},
		{8, 4, 0.18, [2]int{17, 34}, 5},
		{8, 4, 0.18, [2]int{28, 38}, 5},
	},
	10: {
		{10, 1, 0.14, [2]int{10, 20}, 2},
		{10, 2, 0.12, [2]int{15, 30}, 4},
		{10, 3, 0.10, [2]int{15, 35}, 12},
		{10, 3, 0.16, [2]int{15, 35}, 8},
	},
}

// Lesson makes shuffled training material from new layouts of side 6, 8 or 10. With side 0 they
// are like the ramp's, weighted toward its hard tiers. Its random stream is apart from that
// of every ramp and split, whatever the seeds.
func Lesson(seed string, index, side, examples, walks int) ([]Example, []Walk) {
	t := labeller{dice: newDice(fmt.Sprint("lesson of side ", side), seed, index)}
	topics := topicsBySide[side]
	if side == 0 {
		t.dice = newDice("lesson", seed, index)
		for i, tier := range rampTiers {
			topics = append(topics, slices.Repeat([]topic{{Size, tier.crates, tier.density, tier.least, 3}}, i+1)...)
		}
	}
	for len(t.examples) < examples || len(t.walks) < walks {
		topic := topics[t.below(len(topics))]
		starts := t.newLayout(topic)
		for range min(topic.routes, len(starts)) {
			t.follow(starts[t.below(len(starts))])
		}
	}
	rng := rand.New(t.stream)
	return sample(rng, t.examples, examples), sample(rng, t.walks, walks)
}

func sample[T any](rng *rand.Rand, from []T, n int) []T {
	rng.Shuffle(len(from), func(i, j int) { from[i], from[j] = from[j], from[i] })
	return slices.Clone(from[:n])
}

// A labeller labels every position of one layout at a time.
type labeller struct {
	dice
	wave     wave
	moves    [][stride * stride]uint8 // by placing and player cell: 1 + the fewest moves, or 0
	examples []Example
	walks    []Walk
}

// newLayout labels a layout, and returns the positions in it that are at least
// as hard as some level of its topic.
func (t *labeller) newLayout(topic topic) (starts []position) {
	least := topic.least[0] + t.below(topic.least[1]-topic.least[0]+1)
	p := t.position(topic.side, topic.crates, topic.density)
	t.moves = t.moves[:0]
	// Pulling the crates off the goals visits every solvable state, in order of its fewest moves.
	w := &t.wave
	w.start(p.goals, p.floor&^p.goals)
	for moves := 0; len(w.front) > 0; moves++ {
		t.moves = append(t.moves, make([][stride * stride]uint8, len(w.placings)-len(t.moves))...)
		for _, i := range w.front {
			crates, players := w.placings[i].crates, w.placings[i].now
			for player := range players.each() {
				t.moves[i][player.first()] = uint8(min(moves+1, 255))
			}
			if moves >= least && crates&p.goals == 0 {
				starts = append(starts, position{p.floor, p.goals, crates, t.pick(players, 1), p.side})
			}
		}
		w.pull(p.floor)
	}
	return starts
}

func (t *labeller) distance(p position) int {
	placing, ok := t.wave.index[p.crates]
	if !ok {
		return DeadEnd
	}
	return int(t.moves[placing][p.player.first()]) - 1
}

func (t *labeller) label(p position) Example {
	e := Example{at: p, Moves: t.distance(p)}
	for a := range pixel.Action(pixel.Actions) {
		e.Best[a] = e.Moves > 0 && t.distance(p.after(a)) == e.Moves-1
	}
	return e
}

// follow goes along a shortest solution, keeping positions on it and beside it:
// those that a planner meets.
func (t *labeller) follow(start position) {
	for e := t.label(start); ; e = t.label(e.at.after(t.best(e))) {
		if t.chance(keepOnRoute) {
			t.examples = append(t.examples, e)
		}
		if e.Moves <= 0 {
			return
		}
		if t.chance(keepOnRoute / WalkSteps) {
			t.walks = append(t.walks, t.wander(e))
		}
		for a := range pixel.Action(pixel.Actions) {
			next := e.at.after(a)
			keep := keepStrayStep
			if next.crates != e.at.crates {
				keep = keepStrayPush
			}
			if !e.Best[a] && next != e.at && t.chance(keep) {
				t.examples = append(t.examples, t.label(next))
			}
		}
	}
}

// best picks among the best actions, or among all if none is best.
func (t *labeller) best(e Example) pixel.Action {
	for {
		if a := pixel.Action(t.below(pixel.Actions)); e.Best[a] || e.Best == [pixel.Actions]bool{} {
			return a
		}
	}
}

func (t *labeller) wander(from Example) Walk {
	w := Walk{Positions: [WalkSteps + 1]Example{from}}
	for i := range w.Actions {
		w.Actions[i] = pixel.Action(t.below(pixel.Actions))
		if t.chance(0.4) {
			w.Actions[i] = t.best(w.Positions[i])
		}
		w.Positions[i+1] = t.label(w.Positions[i].at.after(w.Actions[i]))
	}
	return w
}
