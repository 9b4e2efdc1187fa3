package play

import (
	"os"
	"path/filepath"
	"testing"

	"unmask/model/sokoban/level"
)

func TestAShelfOfVersion1TakesAndGivesUpGames(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(folder, "games-v1.jsonl")
	if err := Shelve(path, Unfinished{level.Level{Board: room}, "u"}, Unfinished{level.Level{Board: room}, "uu"}); err != nil {
		t.Fatal(err)
	}
	s, err := ReadShelf(path)
	if err != nil || len(s) != 2 || s.Moves(room) != "uu" || s[1].Moves != "RlrR" || s[1].Level.Title != "Corridor" || len(s[1].Level.Games) != 1 {
		t.Fatalf("got %+v, %v", s, err)
	}
	if err := Shelve(path, Unfinished{Level: s[0].Level}, Unfinished{Level: s[1].Level}); err != nil {
		t.Fatal(err)
	}
	if s, err := ReadShelf(path); s != nil || err != nil {
		t.Errorf("finished games left %+v, %v", s, err)
	}
}

func TestADamagedShelfIsSetAside(t *testing.T) {
	path := filepath.Join(t.TempDir(), "games.jsonl")
	if err := os.WriteFile(path, []byte(`{"version":2}`+"\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	_, err := ReadShelf(path)
	if _, errKept := os.Stat(path + ".damaged"); err == nil || errKept != nil {
		t.Errorf("got %v and %v", err, errKept)
	}
}
