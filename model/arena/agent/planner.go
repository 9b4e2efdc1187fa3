package agent

import (
	"cmp"
	"math"
	"slices"

	"unmask/model/arena/agent/internal/world"
	"unmask/model/arena/pixel"
)

const (
	// breadth is the number of moves imagined together: a batch for each of two cores.
	breadth = 2 * world.Batch
	// maxNodes bounds the time that recall takes.
	maxNodes = 4096
	// sure is the least probability at which a latent is taken for solved.
	sure = 0.9
)

// The cost of trying a move, in moves, beside the distance that the model expects.
const (
	stepCost    = 0.6
	regretCost  = 1.5
	deadEndCost = 6
)

// A planner grows a tree of imagined latents, best first, and keeps it from
// one action to the next.
type planner struct {
	// merges makes the tree a graph, with one node for latents that are alike.
	merges bool

	nodes   []*node
	here    *node
	taken   pixel.Action // from here
	surveys int
}

// A lead is a move that has yet to be imagined.
type lead struct {
	from   *node
	action pixel.Action
	cost   float64
}

// arrive moves to the latent of a real frame, which overrules what was imagined.
func (p *planner) arrive(z world.Latent, v world.Verdict) {
	n := p.recall(z)
	if !p.merges && p.here != nil && p.here.next[p.taken] != nil {
		// What was imagined from here on still holds, unless the frame is a surprise.
		n = recall([]*node{p.here.next[p.taken]}, z)
	}
	if n == nil {
		n = &node{}
		p.nodes = append(p.nodes, n)
	}
	v.Solved = 0 // or the episode would be over
	n.latent = z
	n.judge(v)
	if p.here != nil {
		p.here.next[p.taken] = n
	}
	p.here = n
	if !p.merges {
		n.from = nil
		p.nodes = n.subtree(nil)
	}
	if len(p.nodes) > maxNodes {
		p.prune()
	}
}

// recall finds the node with which a latent merges, if any.
func (p *planner) recall(z world.Latent) *node {
	if !p.merges {
		return nil
	}
	return recall(p.nodes, z)
}

func (n *node) judge(v world.Verdict) {
	n.Verdict = v
	for a, chance := range v.Policy {
		n.regret[a] = math.Log(slices.Max(v.Policy[:]) / max(chance, 1e-9))
	}
}

// prune forgets all but the way to a solution, if there is one.
func (p *planner) prune() {
	goal, _ := p.survey()
	p.nodes = p.nodes[:0]
	var onward [pixel.Actions]*node
	for n := cmp.Or(goal, p.here); n != nil; n = n.from {
		p.nodes = append(p.nodes, n)
		n.next = onward
		onward = [pixel.Actions]*node{}
		onward[n.via] = n
	}
}

// plan searches until the calls run out or no lead is worth one.
func (p *planner) plan(meter *world.Meter) (actions []pixel.Action, complete bool, err error) {
	for {
		goal, leads := p.survey()
		switch {
		case len(leads) > 0 && meter.Left() > 0:
			if err := p.follow(meter, leads[:min(len(leads), meter.Left())]); err != nil {
				return nil, false, err
			}
		case goal != nil:
			return goal.way(), true, nil
		case len(leads) > 0:
			return append(leads[0].from.way(), leads[0].action), false, nil
		default:
			return nil, false, nil
		}
	}
}

// survey finds the shortest known way to each node. It returns the nearest one
// judged solved, if any, and the best leads, cheapest first.
func (p *planner) survey() (goal *node, leads []lead) {
	p.surveys++
	p.here.survey = p.surveys
	p.here.from = nil
	p.here.steps = 0
	p.here.regretOn = 0
	reached := []*node{p.here}
	for i := 0; i < len(reached) && goal == nil; i++ {
		n := reached[i]
		for a, next := range n.next {
			if next == nil || next.survey == p.surveys {
				continue
			}
			next.survey = p.surveys
			next.from = n
			next.via = pixel.Action(a)
			next.steps = n.steps + 1
			next.regretOn = n.regretOn + n.regret[a]
			reached = append(reached, next)
			if next.Solved > sure {
				goal = next
			}
		}
	}
	for _, n := range reached {
		risk := -deadEndCost * math.Log(max(1-n.DeadEnd, 1e-9))
		for a, next := range n.next {
			// Once there is a plan, only a likely shortcut is worth a call.
			detour := goal != nil && float64(n.steps)+max(1, n.Distance)+risk+n.regret[a] > float64(goal.steps)
			if next != nil || detour {
				continue
			}
			cost := stepCost*float64(n.steps) + n.Distance + risk + regretCost*(n.regretOn+n.regret[a])
			at, _ := slices.BinarySearchFunc(leads, cost, func(l lead, cost float64) int { return cmp.Compare(l.cost, cost) })
			if at < breadth {
				leads = slices.Insert(leads, at, lead{n, pixel.Action(a), cost})
				leads = leads[:min(len(leads), breadth)]
			}
		}
	}
	return goal, leads
}

// follow imagines the leads, and judges the latents that are new.
func (p *planner) follow(meter *world.Meter, leads []lead) error {
	moves := make([]world.Move, len(leads))
	for i, l := range leads {
		moves[i] = world.Move{From: l.from.latent, Action: l.action}
	}
	latents, err := meter.Imagine(moves)
	if err != nil {
		return err
	}
	known := len(p.nodes)
	var fresh []world.Latent
	for i, z := range latents {
		n := p.recall(z)
		if n == nil {
			n = &node{latent: z}
			p.nodes = append(p.nodes, n)
			fresh = append(fresh, z)
		}
		leads[i].from.next[leads[i].action] = n
	}
	verdicts, err := meter.Judge(fresh)
	for i, v := range verdicts {
		p.nodes[known+i].judge(v)
	}
	return err
}

// way lists the actions that lead to n.
func (n *node) way() []pixel.Action {
	actions := make([]pixel.Action, n.steps)
	for ; n.from != nil; n = n.from {
		actions[n.steps-1] = n.via
	}
	return actions
}
