package trial

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"unmask/model/arena"
	"unmask/model/arena/agent"
	"unmask/model/arena/agent/training"
)

// Report is a game's score, with the details that are known.
type Report struct {
	Figures
	Player Kind        `json:"player"`
	Tiers  []TierScore `json:"tiers,omitempty"` // only in process
	// Splits has the splits that the levels belong to, and Profile is there if they include A to D.
	Splits      []SplitScore `json:"splits,omitempty"`
	Profile     *Profile     `json:"profile,omitempty"`
	Notice      string       `json:"notice,omitempty"` // why some levels were not played
	Parameters  int          `json:"parameters"`
	Transitions int          `json:"training_transitions"`
}

// Figures are the score on some levels, and what choosing an action took there, by the clock and in dynamics calls.
type Figures struct {
	arena.Score
	NotPlayed  int     `json:"not_played,omitempty"` // and so failed
	MeanMillis float64 `json:"ms_per_action"`
	MaxMillis  float64 `json:"max_ms_per_action"`
	MeanCalls  float64 `json:"calls_per_action"`
	MaxCalls   int     `json:"max_calls_per_action"`

	Results []arena.Result `json:"-"`
}

// TierScore is the share of a Report that has one number of crates.
type TierScore struct {
	Crates int `json:"crates"`
	arena.Score
}

// SplitScore is a split's share of a Report.
type SplitScore struct {
	Split arena.Split `json:"split"`
	Figures
}

func figuresOf(runs []Run, episodes int) (f Figures) {
	var actions, millis, calls float64
	for _, run := range runs {
		f.Results = append(f.Results, run.Result)
		if run.NotPlayed {
			f.NotPlayed++
		}
		for _, t := range run.Thoughts {
			took := float64(t.Took.Microseconds()) / 1000
			actions++
			millis += took
			calls += float64(t.Calls)
			f.MaxMillis = max(f.MaxMillis, took)
			f.MaxCalls = max(f.MaxCalls, t.Calls)
		}
	}
	f.Score = arena.Tally(f.Results, episodes)
	f.MeanMillis, f.MeanCalls = hundredths(millis/max(1, actions)), hundredths(calls/max(1, actions))
	return f
}

// Tally reports on a player's runs. The levels without one are failures.
func Tally(player Kind, set arena.Set, runs []Run) Report {
	part := func(other func(arena.Level) bool) Figures {
		own := slices.DeleteFunc(slices.Clone(runs), func(r Run) bool { return other(set[r.Index]) })
		return figuresOf(own, len(slices.DeleteFunc(slices.Clone(set), other)))
	}
	r := Report{Player: player, Figures: figuresOf(runs, len(set))}
	for crates := 1; crates <= arena.MaxCrates; crates++ {
		if f := part(func(l arena.Level) bool { return l.Crates() != crates }); f.Episodes > 0 {
			r.Tiers = append(r.Tiers, TierScore{crates, f.Score})
		}
	}
	for _, split := range arena.Splits() {
		if f := part(func(l arena.Level) bool { return l.Split != split }); f.Episodes > 0 {
			r.Splits = append(r.Splits, SplitScore{split, f})
		}
	}
	return r
}

// complete adds to a finished game its profile, the agent's size, and what it could not play.
func (r Report) complete(a *agent.Agent) Report {
	r.Profile = assess(r.Splits)
	if r.Player != Random {
		r.Parameters = a.File.Parameters()
		r.Transitions = training.Transitions(&a.File.Training)
	}
	if r.NotPlayed == 0 {
		return r
	}
	var letters []string
	outside := r.NotPlayed // any split
	for _, s := range r.Splits {
		if s.NotPlayed > 0 {
			letters = append(letters, string(s.Split))
			outside -= s.NotPlayed
		}
	}
	which := english.PluralWord(len(letters), "split", "") + " " + english.WordSeries(letters, "and")
	if outside > 0 {
		which = fmt.Sprint(r.NotPlayed, " of the levels")
	}
	r.Notice = fmt.Sprintf("the agent reads only %d-pixel tiles, so it cannot play %s, and scores 0 there", a.Tile, which)
	return r
}

// Name is what a leaderboard calls the report's player, given its model's name.
func (r Report) Name(model string) string {
	if r.Player == Random {
		return string(Random)
	}
	return model + " " + string(r.Player)
}
