package host

import (
	"encoding/json"
	"net/http"

	"unmask/model/arena"
	"unmask/model/arena/protocol"
)

const maxEntries = 100

// storedScore scans a score's JSON.
type storedScore struct{ into *arena.Score }

func (s storedScore) Scan(value any) error {
	text, _ := value.(string)
	return json.Unmarshal([]byte(text), s.into)
}

// Leaderboard ranks each name's best closed scorecard in a round.
func (l *Ledger) Leaderboard(round int) (board protocol.Leaderboard, _ error) {
	const merit = `score->>'success_rate' DESC, score->>'move_efficiency' DESC, score->>'deadlock_rate', closed`
	t := l.beginReading()
	board.Round, _ = t.round(round)
	board.Entries = collect(t, func(e *protocol.Entry) []any {
		return into(&e.Rank, &e.Name, storedScore{&e.Score}, &e.Date, &e.Replay, &board.Scorecards)
	}, `SELECT row_number() OVER (ORDER BY `+merit+`), name, score, date(closed, 'unixepoch'), coalesce(game, ''), total FROM (
			SELECT *, count(*) OVER () AS total, row_number() OVER (PARTITION BY name ORDER BY `+merit+`) AS place
			FROM scorecards WHERE round = ? AND closed IS NOT NULL)
		WHERE place = 1 ORDER BY 1 LIMIT ?`, board.Round.Number, maxEntries)
	return board, t.commit()
}

// Replay returns a game that has ended, as the holder of a name sees it.
func (l *Ledger) Replay(viewer, id string) (protocol.Replay, error) {
	r := protocol.Replay{ID: id, Game: protocol.Standard}
	var card string
	t := l.beginReading()
	t.one(protocol.Refuse(http.StatusNotFound, "no game with that id has ended"), into(&card, &r.Name, &r.Finished),
		`SELECT id, name, finished FROM scorecards WHERE game = ? AND finished IS NOT NULL`, id)
	r.Episodes = t.results(card)
	r.OwnerView = viewer == r.Name
	if !r.OwnerView {
		for i := range r.Episodes {
			r.Episodes[i].Actions = "" // anyone could play them back for the same score
		}
	}
	return r, t.commit()
}
