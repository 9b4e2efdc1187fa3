package host

import (
	"crypto/rand"
	"encoding/json"
	"net/http"

	"unmask/model/arena"
	"unmask/model/arena/protocol"
)

// Someone else's scorecard looks the same as one that does not exist.
var errNoCard = protocol.Refuse(http.StatusNotFound, "this key has no open scorecard with that id")

// OpenScorecard begins an attempt, which counts against the day's allowance from now.
func (h *Host) OpenScorecard(name string) (protocol.Opened, error) {
	t := h.begin()
	used := t.allowance(cardsPerDay, "scorecards for a key", `SELECT opened FROM scorecards WHERE name = ? AND opened > ? ORDER BY 1`, name)
	id := t.newCard(name, h.round)
	return protocol.Opened{ID: id, Games: []string{protocol.Standard}, Episodes: arena.Episodes, Today: used + 1, DailyLimit: cardsPerDay}, t.commit()
}

func (t *transaction) newCard(name string, round int) (id string) {
	id = "sc-" + rand.Text()
	t.insert(protocol.Refuse(http.StatusConflict, "round %d is closed", round), `INSERT INTO scorecards (id, name, round, opened)
		SELECT ?, ?, number, ? FROM rounds WHERE number = ? AND closed IS NULL`, id, name, t.now, round)
	return id
}

func (t *transaction) newGame(card string) (id string) {
	id = "gs-" + rand.Text()
	t.exec(`UPDATE scorecards SET game = ? WHERE id = ?`, id, card)
	return id
}

// gameOf returns the id of an open scorecard's game, which is empty until that is started.
func (t *transaction) gameOf(name, card string) (id string) {
	t.one(errNoCard, into(&id), `SELECT coalesce(game, '') FROM scorecards WHERE id = ? AND name = ? AND closed IS NULL`, card, name)
	return id
}

// record stores an episode, unless its scorecard has been closed.
func (t *transaction) record(card string, r arena.Result) {
	t.insert(errNoGame, `INSERT INTO results SELECT id, ?, ?, ?, ?, ?, ?, ? FROM scorecards WHERE id = ? AND closed IS NULL`,
		r.Index, r.Solved, r.Steps, r.Optimal, r.Deadlocked, r.ExactDeadlock, r.Actions, card)
}

func (t *transaction) results(card string) []arena.Result {
	return collect(t, func(r *arena.Result) []any {
		return into(&r.Index, &r.Solved, &r.Steps, &r.Optimal, &r.Deadlocked, &r.ExactDeadlock, &r.Actions)
	}, `SELECT level, solved, steps, optimal, deadlocked, exact_deadlock, actions FROM results WHERE scorecard = ? ORDER BY level`, card)
}

// Scorecard gives the score so far: out of the episodes that have ended while
// the card is open, and out of all once it is closed.
func (h *Host) Scorecard(name, id string) (protocol.Scorecard, error) {
	var game string
	var open bool
	t := h.beginReading()
	t.one(errNoCard, into(&game, &open), `SELECT coalesce(game, ''), closed IS NULL FROM scorecards WHERE id = ? AND name = ?`, id, name)
	ended := t.results(id)
	score := protocol.GameScore{Score: arena.Tally(ended, len(ended)), Status: "expired"}
	switch {
	case !open:
		score = protocol.GameScore{Score: arena.Tally(ended, arena.Episodes), Status: "closed"}
	case len(ended) == arena.Episodes:
		score.Status = "done"
	case h.live(game) != nil:
		score.Status = "in_progress"
	}
	card := protocol.Scorecard{ID: id, Name: name, Open: &open, Games: map[string]protocol.GameScore{}}
	if !open || game != "" {
		card.Games[protocol.Standard] = score
	}
	return card, t.commit()
}

// CloseScorecard ends an attempt and enters it on the leaderboard.
func (h *Host) CloseScorecard(name, id string) (protocol.Scorecard, error) {
	t := h.begin()
	game := t.gameOf(name, id)
	games := map[string]protocol.GameScore{protocol.Standard: {Score: t.seal(id)}}
	err := t.commit()
	if err == nil { // a scorecard that stays open keeps its game
		h.games.Delete(game)
	}
	return protocol.Scorecard{ID: id, Name: name, Closed: true, Games: games}, err
}

// seal fixes a scorecard's score, with every episode that has not ended a failure.
func (t *transaction) seal(card string) arena.Score {
	score := arena.Tally(t.results(card), arena.Episodes)
	text, _ := json.Marshal(score) // plain numbers
	t.exec(`UPDATE scorecards SET closed = ?1, finished = coalesce(finished, ?1), score = ?2 WHERE id = ?3`, t.now, string(text), card)
	return score
}
