package pack

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/solver"
)

func row(title, tiles string) level.Level {
	b := sokoban.MustParse(tiles)
	return level.Level{Title: title, Board: b.Crop(image.Rect(-1, -1, b.Width+1, 2), sokoban.Wall)}
}

func sample() *Pack {
	return Open(&level.Pack{Levels: []level.Level{row("c", "@$  ."), row("x", "$@."), row("a", "@$."), row("b", "@$ .")}}, "pack.sok")
}

func titles(p *Pack) (all string) {
	for _, e := range p.Entries {
		all += e.Title
	}
	return all
}

func TestEveryChangeUndoes(t *testing.T) {
	p := sample()
	unrated := p.Undecided(Quick)
	if err := Solve(t.Context(), unrated, Quick, func(i int, r solver.Result) { *unrated[i].Verdict = r }); err != nil {
		t.Fatal(err)
	}
	history := []string{titles(p)}
	for _, step := range []struct {
		do   func()
		want string
	}{
		{func() { p.Sort(Pushes) }, "abcx"},
		{func() { p.AddSolutions() }, "abcx"},
		{func() { p.Gather(Selection{p.Entries[0].ID: true}, 99) }, "bcxa"},
		{func() { p.Remove(p.Entries[2].ID) }, "bca"},
		{func() { p.Keep(row("again", "@$."), row("", "@ $."), row("twice", "@ $.")) }, "bca"},
		{func() { p.Renumber() }, "bca4"},
		{func() { p.Replace(0, row("t", "@$ ."), "title"); p.Replace(0, row("ty", "@$ ."), "title") }, "tyca4"},
	} {
		if step.do(); titles(p) != step.want || !p.Dirty() {
			t.Fatalf("got %q, want %q", titles(p), step.want)
		}
		history = append(history, step.want)
	}
	if got, _ := p.Entries[1].Solution(); got != "RRR" {
		t.Errorf("the solution is %q", got)
	}
	p.MarkSaved(p.Snapshot, "other.sok")
	for i := len(history) - 2; i >= 0; i-- {
		if !p.Undo() || titles(p) != history[i] || !p.Dirty() || p.Path != "other.sok" {
			t.Fatalf("undo gave %q, want %q", titles(p), history[i])
		}
	}
	for p.Redo() {
	}
	if titles(p) != "tyca4" || p.Dirty() {
		t.Errorf("redo gave %q", titles(p))
	}
}

func TestDuplicatesUnderEverySymmetry(t *testing.T) {
	first := level.Solved(sokoban.MustParse("#####\n#@$.#\n# ###\n#####"), "R")
	p := Open(&level.Pack{Levels: []level.Level{first, row("other", "@$.")}}, "")
	for s := range sokoban.Symmetries {
		l := first.Transform(s)
		if _, ok := l.Solution(); !ok {
			t.Errorf("symmetry %d broke the solution", s)
		}
		p.Insert(2, l.WithBoard(l.Board.Crop(image.Rect(0, -1, 7, 6), sokoban.Floor)))
	}
	faults, _ := Check(t.Context(), p.Pack())
	if len(faults) != 8 || slices.ContainsFunc(faults, func(f Fault) bool { return f.Kind != Duplicate || *f.DuplicateOf != 0 }) {
		t.Errorf("got %v", faults)
	}
}

func TestAFileThatWasNotReadWholeIsNotSavedOver(t *testing.T) {
	if p := Open(&level.Pack{Problems: []level.Problem{{Lost: true}}}, "pack.sok"); p.Path != "" {
		t.Errorf("the path is %q", p.Path)
	}
}

func open(t *testing.T, root string) (*Recovery, *Pack, *Draft) {
	t.Helper()
	r, err := OpenRecovery(root)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	p, d, err := r.Restore()
	if err != nil {
		t.Fatal(err)
	}
	return r, p, d
}

func TestRecoveryIsNotTakenFromALiveWindow(t *testing.T) {
	root := t.TempDir()
	first, _, _ := open(t, root)
	if err := first.SavePack(&sample().Snapshot); err != nil {
		t.Fatal(err)
	}
	if _, p, _ := open(t, root); p != nil {
		t.Fatal("a second window took the first one's work")
	}
	_ = first.lock.Unlock() // all that a crash does
	third, p, _ := open(t, root)
	if p == nil || titles(p) != "cxab" || p.Path != "pack.sok" || !p.Dirty() {
		t.Fatalf("got %+v", p)
	}
	_ = third.SavePack(nil)
	third.Close()
	if _, p, _ := open(t, root); p != nil {
		t.Error("saved work came back")
	}
}

func TestFrozenAndDamagedRecovery(t *testing.T) {
	root := t.TempDir()
	if err := os.CopyFS(root, os.DirFS("testdata/v1")); err != nil {
		t.Fatal(err)
	}
	r, p, d := open(t, root)
	if p.Title != "Mine" || titles(p) != "One" || d.Level.Board.Count().Masked != 2 || d.Locked[0] != 6 {
		t.Fatalf("got %+v and %+v", p, d)
	}
	_ = os.WriteFile(filepath.Join(r.dir, packFile), []byte("{"), 0o644)
	if p, d, err := r.Restore(); p != nil || d == nil || err == nil || !r.has(packFile+".damaged") {
		t.Errorf("got %v, %v, %v", p, d, err)
	}
}

func FuzzRecovery(f *testing.F) {
	text, _ := os.ReadFile("testdata/v1/20260101-000000-1/pack.jsonl")
	f.Add(string(text))
	f.Add(`{"version":1}` + "\n")
	f.Fuzz(func(t *testing.T, text string) {
		path := filepath.Join(t.TempDir(), packFile)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if stored, err := level.ReadStored(path, "work", nil); (stored == nil) == (err == nil) {
			t.Errorf("got %v and %v", stored, err)
		}
	})
}
