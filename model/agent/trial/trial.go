// Package trial puts the agent and its baselines through the arena, and reports
// what they scored and what it cost.
package trial

import (
	"context"
	"math"
	"slices"
	"time"

	"unmask/model/agent"
	"unmask/model/agent/teach"
	"unmask/model/arena"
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

// Trial is one player's attempt.
type Trial struct {
	Kind  Kind
	Agent *agent.Agent // may be nil for Random
	// Ended, if not nil, is called after each episode.
	Ended func(Run)
}

// Run is an episode with the agent's thought at each step, if it had any.
type Run struct {
	arena.Result
	Thoughts []agent.Thought
}

// Report is a game's score, with the details that are known.
type Report struct {
	arena.Score
	Player Kind        `json:"player"`
	Tiers  []TierScore `json:"tiers,omitempty"` // only in process
	Effort
	Parameters  int `json:"parameters"`
	Transitions int `json:"training_transitions"`

	Results []arena.Result `json:"-"`
}

// TierScore is a tier's share of a Report.
type TierScore struct {
	Crates int `json:"crates"`
	arena.Score
}

// Effort is what choosing an action took, in wall-clock time and dynamics calls.
type Effort struct {
	MeanMillis float64 `json:"ms_per_action"`
	MaxMillis  float64 `json:"max_ms_per_action"`
	MeanCalls  float64 `json:"calls_per_action"`
	MaxCalls   int     `json:"max_calls_per_action"`
}

// Play plays a set in process.
func (t Trial) Play(ctx context.Context, set arena.Set) (Report, error) {
	r := t.recorder()
	results, err := set.Play(ctx, r.newPlayer, r.ended)
	return r.complete(Tally(t.Kind, set, results)), err
}

// PlayEach lets several players play a set in turn. On an error it returns the
// reports of those that finished.
func PlayEach(ctx context.Context, a *agent.Agent, players []Kind, set arena.Set, ended func(Kind, Run)) (reports []Report, err error) {
	for _, kind := range players {
		report, err := Trial{kind, a, func(r Run) { ended(kind, r) }}.Play(ctx, set)
		if err != nil {
			return reports, err
		}
		reports = append(reports, report)
	}
	return reports, nil
}

// Name is what a leaderboard calls the report's player, given its model's name.
func (r Report) Name(model string) string {
	if r.Player == Random {
		return string(Random)
	}
	return model + " " + string(r.Player)
}

// Tally reports on a player's results. The levels without one are failures.
func Tally(player Kind, set arena.Set, results []arena.Result) Report {
	return Report{Score: arena.Tally(results, len(set)), Player: player, Tiers: byTier(set, results), Results: results}
}

// PlayRemote plays on a server. A game that was cut short has an error, and a
// report as well if its scorecard could be closed.
func (t Trial) PlayRemote(ctx context.Context, client *remote.Client) (*Report, error) {
	r := t.recorder()
	score, err := client.Play(ctx, r.newPlayer, r.ended)
	if score == nil {
		return nil, err
	}
	return new(r.complete(Report{Score: *score, Player: t.Kind})), err
}

// byTier scores results for each number of crates in a set, wherever those levels lie.
func byTier(set arena.Set, results []arena.Result) (tiers []TierScore) {
	for crates := 1; crates <= arena.MaxCrates; crates++ {
		other := func(l arena.Level) bool { return l.Crates() != crates }
		own := slices.DeleteFunc(slices.Clone(results), func(r arena.Result) bool { return other(set[r.Index]) })
		if levels := len(slices.DeleteFunc(slices.Clone(set), other)); levels > 0 {
			tiers = append(tiers, TierScore{crates, arena.Tally(own, levels)})
		}
	}
	return tiers
}

// A recorder stands between the game and each episode's player.
type recorder struct {
	Trial
	random   pixel.Player
	player   *agent.Player
	thoughts []agent.Thought

	actions, calls, mostCalls int
	spent, longest            time.Duration
}

func (t Trial) recorder() *recorder { return &recorder{Trial: t, random: arena.Random(1)} }

func (r *recorder) newPlayer() pixel.Player {
	if r.Kind == Random {
		return r.random
	}
	r.player, r.thoughts = r.Agent.NewPlayer(r.Kind == Planner), nil
	return r
}

func (r *recorder) Act(o *pixel.Observation) (pixel.Action, error) {
	start := time.Now()
	thought, err := r.player.Think(o)
	took := time.Since(start)
	r.thoughts, r.actions = append(r.thoughts, thought), r.actions+1
	r.calls, r.mostCalls = r.calls+thought.Calls, max(r.mostCalls, thought.Calls)
	r.spent, r.longest = r.spent+took, max(r.longest, took)
	return thought.Action, err
}

func (r *recorder) ended(result arena.Result) {
	if r.Ended != nil {
		r.Ended(Run{result, r.thoughts})
	}
}

// complete adds what the agent spent.
func (r *recorder) complete(report Report) Report {
	if r.actions > 0 {
		mean := func(sum float64) float64 { return math.Round(100*sum/float64(r.actions)) / 100 }
		report.Effort = Effort{mean(1000 * r.spent.Seconds()), float64(r.longest.Microseconds()) / 1000, mean(float64(r.calls)), r.mostCalls}
		report.Parameters, report.Transitions = r.Agent.Parameters, teach.Transitions(&r.Agent.Training)
	}
	return report
}
