package host

import "unmask/model/arena/protocol"

// LocalLeaderboard returns the standings of an existing database's latest round.
func LocalLeaderboard(path string) (protocol.Leaderboard, error) {
	return WithLedger(path, func(l *Ledger) (protocol.Leaderboard, error) { return l.Leaderboard(Latest) })
}
