package arena

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"unmask/model/arena/pixel"
)

var errOver = errors.New("the episode is over")

// Episode is one attempt at a level.
type Episode struct {
	Level
	Index   int    // of the level in its set
	Actions string // a letter for each step taken, blocked ones included
	now     position
	pushed  bool
}

// Start begins an attempt at the level of that index.
func (s Set) Start(index int) *Episode {
	return &Episode{Level: s[index], Index: index, now: s[index].start}
}

// Solved reports whether every crate is on a goal.
func (e *Episode) Solved() bool { return e.now.crates == e.now.goals }

// Over reports whether the level is solved or the budget spent.
func (e *Episode) Over() bool { return e.Solved() || len(e.Actions) >= e.Budget }

// Observe draws what the player sees. A theme's noise depends only on the level
// and the step, so a replay shows what was seen. The goal's is drawn once.
func (e *Episode) Observe() *pixel.Observation {
	o := new(pixel.Observation)
	e.now.observe(o, e.theme)
	if noise := e.theme.Noise; noise > 0 {
		level := fmt.Sprint(e.Level, e.theme.Floor)
		addNoise(&o.Board, noise, newDice("board noise", level, len(e.Actions)))
		addNoise(&o.Goal, noise, newDice("goal noise", level, 0))
	}
	return o
}

// Act takes a step, and reports whether the player moved.
func (e *Episode) Act(a pixel.Action) (moved bool, err error) {
	if a >= pixel.Actions {
		return false, fmt.Errorf("there is no action %d", a)
	}
	if e.Over() {
		return false, errOver
	}
	before := e.now
	e.now = before.after(a)
	e.pushed = e.pushed || e.now.crates != before.crates
	e.Actions += string(a.Letter())
	return e.now != before, nil
}

// Play lets a player act until the episode is over, or forfeit.
func (e *Episode) Play(ctx context.Context, player pixel.Player) error {
	for !e.Over() && ctx.Err() == nil {
		action, err := player(e.Observe())
		if errors.Is(err, pixel.ErrForfeit) {
			break
		}
		if err == nil {
			_, err = e.Act(action)
		}
		if err != nil {
			return fmt.Errorf("level %d: %w", e.Index+1, err)
		}
	}
	return ctx.Err()
}

// Play plays every level, each with a new player.
func (s Set) Play(ctx context.Context, newPlayer func() pixel.Player) ([]Result, error) {
	results := make([]Result, len(s))
	for i := range s {
		e := s.Start(i)
		if err := e.Play(ctx, newPlayer()); err != nil {
			return nil, err
		}
		results[i] = e.Result()
	}
	return results, nil
}

// Random returns a player that picks each action uniformly: the baseline.
func Random(seed uint64) pixel.Player {
	rng := rand.New(rand.NewPCG(seed, 0))
	return func(*pixel.Observation) (pixel.Action, error) { return pixel.Action(rng.IntN(pixel.Actions)), nil }
}

// Replay plays the letters UDLR, in either case.
func (l Level) Replay(actions string) (*Episode, error) {
	e := Set{l}.Start(0)
	for i, letter := range strings.ToUpper(actions) {
		if _, err := e.Act(pixel.ActionOf(letter)); err != nil {
			return nil, fmt.Errorf("move %d, %q: %w", i+1, letter, err)
		}
	}
	return e, nil
}

// Trace returns the player's cell now, and after each of some actions that are not taken.
func (e *Episode) Trace(actions []pixel.Action) []int {
	p := e.now
	path := []int{p.tile(p.player)}
	for _, a := range actions {
		p = p.after(a)
		path = append(path, p.tile(p.player))
	}
	return path
}

// Result judges the episode as it stands.
func (e *Episode) Result() Result {
	return Result{
		Index:         e.Index,
		Solved:        e.Solved(),
		Steps:         len(e.Actions),
		Optimal:       e.Optimal,
		Deadlocked:    e.pushed && e.now.cornered(),
		ExactDeadlock: e.pushed && e.now.dead(),
		Actions:       e.Actions,
	}
}
