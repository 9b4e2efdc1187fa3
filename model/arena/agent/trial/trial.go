// Package trial puts the agent and its baselines through the arena, and reports
// what they scored and what it cost.
package trial

import (
	"context"

	"unmask/model/arena"
	"unmask/model/arena/agent"
	"unmask/model/arena/pixel"
	"unmask/model/arena/remote"
)

// Kind is a way to choose actions.
type Kind string

// The agent, and the baselines that its planner has to beat.
const (
	Planner Kind = "planner"
	Policy  Kind = "policy" // the same network without search
	Random  Kind = "random"
)

// Kinds lists them, best first.
func Kinds() []Kind { return []Kind{Planner, Policy, Random} }

// Run is an episode with the agent's thought at each step, if it had any.
type Run struct {
	arena.Result
	Thoughts []agent.Thought
	// NotPlayed says that the agent cannot read the level's tiles, and took no step.
	NotPlayed bool
}

// Trial plays games.
type Trial struct {
	Agent *agent.Agent    // may be nil if only Random plays
	Ended func(Kind, Run) // is called after each episode
}

// game is one player's pass over the levels, here or on a server.
type game struct {
	Trial
	kind   Kind
	random pixel.Player
	player agent.Player // of the episode under way
	runs   []Run
}

func (t Trial) game(kind Kind) *game { return &game{Trial: t, kind: kind, random: arena.Random(1)} }

func (g *game) newPlayer() pixel.Player {
	if g.kind == Random {
		return g.random
	}
	g.player = *g.Agent.NewPlayer(g.kind == Planner)
	return g.player.Act
}

func (g *game) end(run Run) {
	run.Thoughts = g.player.Thoughts
	g.runs = append(g.runs, run)
	g.Ended(g.kind, run)
}

// Play lets each player in turn play a set in process. On an error it returns the
// reports of those that finished.
func (t Trial) Play(ctx context.Context, set arena.Set, players ...Kind) (reports []Report, err error) {
	for _, kind := range players {
		g := t.game(kind)
		for i, level := range set {
			e := set.Start(i)
			player := g.newPlayer()
			readable := kind == Random || t.Agent.Tile == 0 || t.Agent.Tile == level.Tile()
			if readable {
				err = e.Play(ctx, player)
			}
			if err != nil {
				return reports, err
			}
			g.end(Run{Result: e.Result(), NotPlayed: !readable})
		}
		reports = append(reports, Tally(kind, set, g.runs).complete(t.Agent))
	}
	return reports, nil
}

// PlayRemote plays on a server. A game that was cut short has an error, and a
// score as well if its scorecard could be closed.
func (t Trial) PlayRemote(ctx context.Context, client *remote.Client, player Kind) (Report, error) {
	g := t.game(player)
	score, err := client.Play(ctx, g.newPlayer, func(r arena.Result) { g.end(Run{Result: r}) })
	report := Report{Player: player, Figures: figuresOf(g.runs, score.Episodes)}
	report.Score = score
	return report.complete(t.Agent), err
}
