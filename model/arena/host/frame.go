package host

import (
	"sort"

	"unmask/model/arena"
	"unmask/model/arena/protocol"
)

// frame shows a game after an action in an episode, or with nils at its start.
func (g *game) frame(acted *arena.Episode, last *protocol.Last) protocol.Frame {
	f := protocol.Frame{ID: g.id, Game: protocol.Standard, State: protocol.InProgress, Last: last}
	progress := func(e *arena.Episode, shown *protocol.Pictures) protocol.Episode {
		return protocol.Episode{Index: e.Index, Of: len(g.levels), Steps: len(e.Actions), MaxSteps: e.Budget, Observation: shown}
	}
	if len(g.open) == 0 {
		f.State = protocol.GameOver
		f.Result = new(arena.Tally(g.results, len(g.levels)))
	}
	switch {
	case g.parallel > 1:
		f.Parallel = &protocol.Parallel{Episodes: []protocol.Episode{}, Tier: g.tier(), Finished: len(g.results)}
		for _, e := range g.open {
			f.Episodes = append(f.Episodes, progress(e, protocol.Pack(e.Observe())))
		}
		if last != nil {
			f.Acted = &last.Episode
		}
	case len(g.open) == 0:
		f.Serial = &protocol.Serial{Episode: progress(acted, nil)}
	default:
		f.Serial = &protocol.Serial{Episode: progress(g.open[0], nil), Observation: protocol.Pack(g.open[0].Observe())}
	}
	return f
}

// tier is that of the level opened last. Tier i has the levels with i + 1 crates.
func (g *game) tier() protocol.Tier {
	crates := g.levels[len(g.results)+len(g.open)-1].Crates()
	first := func(crates int) int {
		return sort.Search(len(g.levels), func(i int) bool { return g.levels[i].Crates() >= crates })
	}
	return protocol.Tier{Index: crates - 1, Of: g.levels[len(g.levels)-1].Crates(), Range: [2]int{first(crates), first(crates + 1)}}
}
