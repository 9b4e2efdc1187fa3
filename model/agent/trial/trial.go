// Package trial puts the agent and its baselines through the arena, and reports
// what they scored and what it cost.
package trial

import (
	"context"
	"math"
	"slices"
	"time"

	"unmask/model/agent"
	"unmask/model/agent/result"
	"unmask/model/agent/training"
	"unmask/model/arena"
	"unmask/model/arena/pixel"
	"unmask/model/arena/remote"
)

// The types of package result, under the names by which trials return them.
type (
	Kind      = result.Kind
	Report    = result.Report
	TierScore = result.TierScore
	Effort    = result.Effort
)

// The agent, and the baselines that its planner has to beat.
const (
	Planner = result.Planner
	Policy  = result.Policy
	Random  = result.Random
)

// Kinds lists them, best first.
func Kinds() []Kind { return result.Kinds() }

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
			tiers = append(tiers, TierScore{Crates: crates, Score: arena.Tally(own, levels)})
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

func (r *recorder) ended(episode arena.Result) {
	if r.Ended != nil {
		r.Ended(Run{episode, r.thoughts})
	}
}

// complete adds what the agent spent.
func (r *recorder) complete(report Report) Report {
	if r.actions > 0 {
		mean := func(sum float64) float64 { return math.Round(100*sum/float64(r.actions)) / 100 }
		report.MeanMillis, report.MaxMillis = mean(1000*r.spent.Seconds()), float64(r.longest.Microseconds())/1000
		report.MeanCalls, report.MaxCalls = mean(float64(r.calls)), r.mostCalls
		report.Parameters, report.Transitions = r.Agent.Parameters, training.Transitions(&r.Agent.Training)
	}
	return report
}
