// Package agent plays the arena from pixels, by searching the latents that a
// learned world model imagines. It knows no rule of Sokoban, and a test keeps
// it from importing any.
package agent

import (
	"time"

	"gonum.org/v1/gonum/floats"

	"unmask/model/arena/agent/internal/world"
	"unmask/model/arena/pixel"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
)

// The shipped agents.
const (
	// DefaultModel plays every split.
	DefaultModel = "arena-general"
	// SmallModel reads only the standard set's pictures.
	SmallModel = "arena-small"
)

// MaxCalls is the most dynamics calls that one action may take.
const MaxCalls = world.MaxCalls

// Agent is a world model on a device. It and its players serve one goroutine at a time.
type Agent struct {
	File *modelfile.Model // nil in training
	// Tile is the side in pixels of the tiles that it was built and trained for.
	// A trial gives it no level with others, unless Tile is 0.
	Tile int
	// Merge lets its planner take latents that are alike for one node. That comes
	// close to searching exact states, which the challenge forbids.
	Merge bool

	scales  *world.Scales
	session graph.Session
}

// Open loads a shipped model or a file, unless it is too big for the arena.
func Open(name string, device graph.Device) (*Agent, error) {
	m, err := modelfile.Open(name, modelfile.Arena)
	if err != nil {
		return nil, err
	}
	config, weights, err := world.Read(m)
	if err != nil {
		return nil, err
	}
	session, err := device.Load(weights)
	if err != nil {
		return nil, err
	}
	a, err := OnSession(session, config)
	if err != nil {
		session.Close()
		return nil, err
	}
	a.File = m
	return a, nil
}

// OnSession plays with the weights of a session, such as one in training.
func OnSession(session graph.Session, config world.Config) (*Agent, error) {
	scales, err := world.Compile(session, config)
	a := &Agent{scales: scales, session: session}
	if !config.General {
		a.Tile = world.Whole.Patch
	}
	return a, err
}

// Close frees the agent's session.
func (a *Agent) Close() { a.session.Close() }

// Thought is what lay behind an action.
type Thought struct {
	world.Verdict // on the present frame
	// Plan begins with the action. It is Complete if it ends in a latent judged
	// solved; otherwise it leads to the most promising one.
	Plan     []pixel.Action
	Complete bool
	Calls    int
	Took     time.Duration
}

// Player plays one episode.
type Player struct {
	Thoughts []Thought // one for each action so far

	scales  *world.Scales
	model   *world.Model // chosen by the first frame
	search  bool
	planner planner
}

// NewPlayer starts an episode. Without search it takes the policy's first choice.
func (a *Agent) NewPlayer(search bool) *Player {
	return &Player{scales: a.scales, search: search, planner: planner{merges: a.Merge}}
}

// Act chooses an action.
func (p *Player) Act(o *pixel.Observation) (_ pixel.Action, err error) {
	began := time.Now()
	if p.model == nil {
		if p.model, err = p.scales.For(o); err != nil {
			return 0, err
		}
	}
	z, v, err := p.model.See(o)
	t := Thought{Verdict: v}
	if err == nil && p.search {
		p.planner.arrive(z, v)
		t.Calls, err = p.model.Turn(func(meter *world.Meter) (err error) {
			t.Plan, t.Complete, err = p.planner.plan(meter)
			return err
		})
	}
	if len(t.Plan) == 0 {
		t.Plan = []pixel.Action{pixel.Action(floats.MaxIdx(v.Policy[:]))}
	}
	p.planner.taken = t.Plan[0]
	t.Took = time.Since(began)
	p.Thoughts = append(p.Thoughts, t)
	return t.Plan[0], err
}
