package host

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"unmask/model/arena"
	"unmask/model/arena/protocol"
)

// The rules of hosting are tested through HTTP, in app/internal/server.

// frozen copies the database of version 1, and changes it with some SQL.
func frozen(t *testing.T, change string) string {
	path := filepath.Join(t.TempDir(), "arena.db")
	data, err := os.ReadFile("testdata/ledger-v1.db")
	if err == nil {
		err = os.WriteFile(path, data, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	db, _ := sql.Open("sqlite", path)
	defer db.Close()
	if _, err := db.Exec(change); err != nil {
		t.Fatal(err)
	}
	return path
}

func leaderboard(l *Ledger) (protocol.Leaderboard, error) { return l.Leaderboard(Latest) }

func TestVersion1StillOpens(t *testing.T) {
	path := frozen(t, "SELECT 1")
	board, err := WithLedger(path, leaderboard)
	if err != nil || len(board.Entries) != 1 || board.Entries[0].Name != "fixture" || board.Entries[0].Solved != 1 {
		t.Fatalf("%+v, %v", board, err)
	}
	set, episodes, err := LocalReplay(t.Context(), path, board.Round.Number, board.Entries[0])
	if err != nil {
		t.Fatal(err)
	}
	if e, err := set[0].Replay(episodes[0].Actions); err != nil || !e.Solved() {
		t.Errorf("the stored moves %q do not solve the stored round's level: %v", episodes[0].Actions, err)
	}
	h, err := Open(t.Context(), path, "")
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close()
	name, _ := h.Identify("not a real key")
	if name != "fixture" {
		t.Errorf("the stored key belongs to %q", name)
	}
}

func TestReadingDoesNotWaitForAWriter(t *testing.T) {
	path := frozen(t, "")
	_, err := WithLedger(path, func(reader *Ledger) (protocol.Leaderboard, error) {
		return WithLedger(path, func(writer *Ledger) (protocol.Leaderboard, error) {
			writing := writer.begin()
			board, err := reader.Leaderboard(Latest)
			return board, errors.Join(err, writing.commit())
		})
	})
	if err != nil {
		t.Error(err)
	}
}

func TestOtherDatabasesAreRefused(t *testing.T) {
	for cause, change := range map[string]string{"newer": "PRAGMA user_version = 2", "not an arena": "PRAGMA application_id = 0"} {
		if _, err := Open(t.Context(), frozen(t, change), ""); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %v", change, err)
		}
	}
}

func TestLocalGames(t *testing.T) {
	path := filepath.Join(t.TempDir(), "arena.db")
	set, err := LocalLevels(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	results := []arena.Result{{Index: 4, Solved: true, Steps: 8, Optimal: 4}}
	if err := EnterLocal(path, "mine", set[1:], results); err == nil {
		t.Error("a game of other levels was ranked")
	}
	if err := EnterLocal(path, "mine", set, results); err != nil {
		t.Fatal(err)
	}
	board, _ := WithLedger(path, leaderboard)
	if len(board.Entries) != 1 || board.Entries[0].SuccessRate != 0.01 || validName.MatchString(board.Entries[0].Name) {
		t.Errorf("%+v", board.Entries)
	}
	_, _ = WithLedger(path, (*Ledger).CloseRound)
	if err := EnterLocal(path, "mine", set, results); err == nil {
		t.Error("a closed round took a score")
	}
}
