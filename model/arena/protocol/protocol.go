// Package protocol holds the JSON messages between an arena server and its clients.
package protocol

import (
	"fmt"
	"net/http"
	"time"

	"unmask/model/arena"
)

// KeyHeader carries a client's key.
const KeyHeader = "X-API-Key"

// Standard is the name of the only game.
const Standard = "standard"

// Refusal is a reply with a status other than success.
type Refusal struct {
	Status     int           `json:"-"`
	Detail     string        `json:"detail"`
	RetryAfter time.Duration `json:"-"`
}

// Refuse makes a Refusal.
func Refuse(status int, format string, args ...any) *Refusal {
	return &Refusal{Status: status, Detail: fmt.Sprintf(format, args...)}
}

// TooMany makes a Refusal that says how long to wait.
func TooMany(wait time.Duration, format string, args ...any) *Refusal {
	return &Refusal{http.StatusTooManyRequests, fmt.Sprintf(format, args...), wait}
}

func (r *Refusal) Error() string { return r.Detail }

// Round is a period in which everyone plays the levels of one secret seed.
type Round struct {
	Number int  `json:"number"`
	Open   bool `json:"open"`
	arena.Commitment
	Seed string `json:"seed,omitempty"` // once the round is closed
}

// Registration asks for a key.
type Registration struct {
	Name string `json:"name"`
}

// Key answers a Registration.
type Key struct {
	Key  string `json:"api_key"`
	Name string `json:"name"`
	Note string `json:"note"`
}

// Opened is a new scorecard.
type Opened struct {
	ID         string   `json:"scorecard_id"`
	Games      []string `json:"games"`
	Episodes   int      `json:"episodes_per_game"`
	Today      int      `json:"opened_today"`
	DailyLimit int      `json:"daily_limit"`
}

// Scorecard is one attempt at the round.
type Scorecard struct {
	ID     string               `json:"scorecard_id"`
	Name   string               `json:"name"`
	Open   *bool                `json:"open,omitempty"`   // in the reply to a GET
	Closed bool                 `json:"closed,omitempty"` // in the reply to closing
	Games  map[string]GameScore `json:"games"`
}

// GameScore is a game's part of a Scorecard.
type GameScore struct {
	arena.Score
	Status string `json:"status,omitempty"` // in_progress, done, expired or closed
}

// Replay is how each episode of a game ended. Only its owner gets the moves.
type Replay struct {
	ID        string         `json:"session_id"`
	Name      string         `json:"name"`
	Game      string         `json:"game"`
	Finished  float64        `json:"finished"` // in seconds since 1970
	OwnerView bool           `json:"owner_view"`
	Episodes  []arena.Result `json:"episodes"`
}

// Leaderboard lists each name's best closed scorecard in a round.
type Leaderboard struct {
	Entries    []Entry `json:"entries"`
	Scorecards int     `json:"total_scorecards"`
	Round      Round   `json:"round"`
}

// Entry is a line of a Leaderboard.
type Entry struct {
	Rank int    `json:"rank"`
	Name string `json:"name"`
	arena.Score
	Date   string `json:"date"`
	Replay string `json:"session_id,omitempty"`
}
