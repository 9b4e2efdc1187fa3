package arena

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"unmask/model/arena/pixel"
	"unmask/model/sokoban"
)

var directions = [pixel.Actions]sokoban.Direction{sokoban.Up, sokoban.Down, sokoban.Left, sokoban.Right}

// plainShortest is a breadth-first search on the sokoban package's rules.
func plainShortest(start sokoban.Board) int {
	seen := map[[100]sokoban.Tile]bool{}
	for moves, front := 0, []sokoban.Board{start}; len(front) > 0; moves++ {
		var next []sokoban.Board
		for _, b := range front {
			if b.Solved() {
				return moves
			}
			for _, d := range directions {
				c := b.Clone()
				c.Step(c.Player(), d)
				var key [100]sokoban.Tile
				if copy(key[:], c.Tiles); !seen[key] {
					seen[key], next = true, append(next, c)
				}
			}
		}
		front = next
	}
	return DeadEnd
}

func level(t testing.TB, rows ...string) Level {
	t.Helper()
	l, err := newLevel(room(rows...))
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// room puts rows in the top left of an empty arena board.
func room(rows ...string) sokoban.Board {
	text := "########\n"
	for _, row := range append(rows, make([]string, 6-len(rows))...) {
		text += fmt.Sprintf("#%-6s#\n", row)
	}
	return sokoban.MustParse(text + "########")
}

func shared(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join("../../../shared/data/arena", name)
	if _, err := os.Stat(path); err != nil {
		t.Skip("needs the original benchmark's files in ../shared")
	}
	return path
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

var frozenRamp = sync.OnceValues(func() (Set, error) { return Ramp(context.Background(), "1") })

func TestRampFollowsTheTable(t *testing.T) {
	set, err := frozenRamp()
	if err != nil {
		t.Fatal(err)
	}
	for i, l := range set {
		if want := 1 + sort.SearchInts([]int{25, 50, 80}, i+1); l.Crates() != want || len(set) != 100 {
			t.Errorf("level %d of %d has %d crates, want %d", i, len(set), l.Crates(), want)
		}
	}
	bands := map[int][2]int{0: {4, 8}, 12: {9, 14}, 24: {14, 20}, 25: {9, 14}, 49: {22, 30}, 50: {13, 18}, 79: {28, 38}, 80: {17, 23}, 99: {34, 46}}
	for i, band := range bands {
		if got := set[i].Optimal; got < band[0] || got > band[1] || i <= 80 && got != plainShortest(set[i].Board()) {
			t.Errorf("level %d claims %d moves; its band is %v\n%v", i, got, band, set[i])
		}
	}
	for _, l := range set {
		if _, err := newLevel(l.Board()); err != nil || strings.ContainsAny(l.String(), "*+") {
			t.Errorf("%v\n%v", err, l)
		}
	}
}

// Revealed seeds must verify in every later release, so these hashes are frozen.
func TestOldRoundsStillVerify(t *testing.T) {
	round := Commitment{
		SeedHash:   "6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b", // printf 1 | sha256sum
		LevelsHash: "656bf8d54a3e9ef8fa13bb62f0e2f3365d4c735a69d241c60a812e343aecb3dc",
	}
	set, _ := frozenRamp()
	if got := Commit("1", set); got != round {
		t.Errorf("seed 1 commits to %v", got)
	}
	if _, err := round.Verify(t.Context(), "2"); err == nil {
		t.Error("another seed verified")
	}
	round.LevelsHash = Commit("1", set[1:]).LevelsHash
	if _, err := round.Verify(t.Context(), "1"); err == nil {
		t.Error("other levels verified")
	}
}

func TestMovesAndSearchAgreeWithPlainRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side, crates := rapid.SampledFrom(sides).Draw(t, "side"), rapid.IntRange(1, 2).Draw(t, "crates")
		density := 0.15
		if side > Size && crates > 1 {
			density = 0.35 // or the plain search is slow
		}
		p := newDice("test", "", rapid.Int().Draw(t, "seed")).position(side, crates, density)
		b := p.board()
		for _, a := range rapid.SliceOfN(rapid.IntRange(0, 3), 0, 30).Draw(t, "actions") {
			p = p.after(pixel.Action(a))
			b.Step(b.Player(), directions[a])
		}
		if !p.board().Equal(b) {
			t.Fatalf("got\n%v\nwant\n%v", p.board(), b)
		}
		moves, ok := shortest(new(wave), p)
		if want := plainShortest(b); ok != (want != DeadEnd) || ok && moves != want || ok && p.cornered() || p.dead() == ok {
			t.Fatalf("%d moves (%v), want %d:\n%v", moves, ok, want, b)
		}
		if met, err := p.fewestMoves(); (err == nil) != ok || met != moves {
			t.Fatalf("from both ends %d moves (%v), want %d:\n%v", met, err, moves, b)
		}
	})
}

// shortest searches from the start alone.
func shortest(w *wave, p position) (moves int, ok bool) {
	if p.crates == p.goals {
		return 0, true
	}
	moves = w.forward(p, p.live(), math.MaxInt, math.MaxInt)
	return moves, moves > 0
}

// forwardDistance gives a label by the forward search, which lessons do not use.
func forwardDistance() func(position) int {
	var w wave
	return func(p position) int {
		if moves, ok := shortest(&w, p); ok {
			return moves
		}
		return DeadEnd
	}
}

func TestLessonLabels(t *testing.T) {
	examples, walks := Lesson("1", 0, 0, 400, 40)
	distance := forwardDistance()
	for _, walk := range walks {
		for i, a := range walk.Actions {
			if walk.Positions[i].at.after(a) != walk.Positions[i+1].at {
				t.Fatalf("step %d of %v does not follow", i, walk)
			}
		}
		examples = append(examples, walk.Positions[WalkSteps])
	}
	kinds := map[int]int{}
	for _, e := range examples {
		kinds[min(e.Moves, 1)]++
		if want := distance(e.at); e.Moves != want {
			t.Fatalf("labelled %d, want %d:\n%v", e.Moves, want, e.at.board())
		}
		for a, best := range e.Best {
			if best != (e.Moves > 0 && distance(e.at.after(pixel.Action(a))) == e.Moves-1) {
				t.Fatalf("action %d has label %v:\n%v", a, best, e.at.board())
			}
		}
	}
	if len(kinds) != 3 {
		t.Errorf("want dead, solved and open positions; got %v", kinds)
	}
	if again, _ := Lesson("1", 0, 0, 400, 40); !slices.Equal(again, examples[:400]) {
		t.Error("the same seed gave another lesson")
	}
}

func TestFit(t *testing.T) {
	small, err := Fit(sokoban.MustParse("#####\n#@$.#\n#####"))
	if err != nil || small.Optimal != 1 || small.Board().Count().Walls != 61 {
		t.Errorf("%v\n%v", err, small)
	}
	exact := room("@$.", "#####", "    #")
	if got, err := Fit(exact); err != nil || !got.Board().Equal(exact) {
		t.Errorf("%v\n%v", err, got)
	}
	if _, err := Fit(sokoban.MustParse("#########\n#@$    .#\n#########")); err == nil || !strings.Contains(err.Error(), "9×3") {
		t.Errorf("a wide level gave %v", err)
	}
}

func TestDeadlockKinds(t *testing.T) {
	set := Set{level(t, "", " $@", "", "   .")}
	for _, c := range []struct {
		actions       string
		corner, exact bool
	}{
		{"UU", false, false},
		{"L", false, true}, // against a wall that has no goal
		{"LDLU", true, true},
	} {
		e, err := set[0].Replay(c.actions)
		if err != nil {
			t.Fatal(err)
		}
		if r := e.Result(); r.Deadlocked != c.corner || r.ExactDeadlock != c.exact {
			t.Errorf("%s: %+v", c.actions, r)
		}
	}
}

func TestBlockedMovesSpendTheBudget(t *testing.T) {
	e := Set{level(t, "@$.")}.Start(0)
	for range 30 {
		if moved, err := e.Act(pixel.Up); moved || err != nil {
			t.Fatal(moved, err)
		}
	}
	if _, err := e.Act(pixel.Right); !errors.Is(err, errOver) || e.Solved() {
		t.Errorf("a 31st step gave %v", err)
	}
}

func TestTally(t *testing.T) {
	got := Tally([]Result{
		{Solved: true, Steps: 6, Optimal: 4},
		{Solved: true, Steps: 5, Optimal: 5},
		{Steps: 30, Optimal: 4, Deadlocked: true, ExactDeadlock: true},
		{Steps: 30, Optimal: 4, ExactDeadlock: true},
	}, 10)
	if want := (Score{10, 2, 0.2, 0.8333, 5.5, 0.1, got.ExactDeadlockRate, 71}); got != want || *got.ExactDeadlockRate != 0.2 {
		t.Errorf("got %+v", got)
	}
}

func always(a pixel.Action, err error) pixel.Player {
	return func(*pixel.Observation) (pixel.Action, error) { return a, err }
}

func TestForfeitFailsOneEpisode(t *testing.T) {
	errs := []error{pixel.ErrForfeit, nil}
	results, err := Set{level(t, "@$."), level(t, "@$.")}.Play(t.Context(), func() pixel.Player {
		err := errs[0]
		errs = errs[1:]
		return always(pixel.Right, err)
	})
	if err != nil || results[0].Solved || !results[1].Solved {
		t.Error(results, err)
	}
}

func TestFramesEqualTheOriginals(t *testing.T) {
	boards, _ := filepath.Glob(filepath.Join(shared(t, "frames"), "*.xsb"))
	if len(boards) == 0 {
		t.Fatal("no frames")
	}
	for _, path := range boards {
		var o pixel.Observation
		positionOf(sokoban.MustParse(string(readFile(t, path)))).observe(&o, plain)
		wantFrames(t, &o, strings.TrimSuffix(path, ".xsb"))
	}
}

// wantFrames compares an observation with the files STEM.obs.png and STEM.goal.png.
func wantFrames(t *testing.T, o *pixel.Observation, stem string) {
	t.Helper()
	for kind, frame := range map[string]*pixel.Frame{"obs": &o.Board, "goal": &o.Goal} {
		want, err := png.Decode(bytes.NewReader(readFile(t, stem+"."+kind+".png")))
		if err != nil {
			t.Fatal(err)
		}
		got := frame.Image()
		for i := range pixel.Side * pixel.Side {
			if x, y := i%pixel.Side, i/pixel.Side; got.At(x, y) != got.ColorModel().Convert(want.At(x, y)) {
				t.Fatalf("%s %s differs at %d,%d", stem, kind, x, y)
			}
		}
	}
}

// The hash is of frames that equalled the originals, for checkouts without them.
func TestFramesAreFrozen(t *testing.T) {
	var o pixel.Observation
	positionOf(room("+*  *.", ".$$", " ## $")).observe(&o, plain)
	if got := crc32.ChecksumIEEE(append(o.Board[:], o.Goal[:]...)); got != 0xbddd3d54 {
		t.Errorf("checksum %#x", got)
	}
}

// The recorded exchange holds the original's score for always moving up.
func TestScoreEqualsTheOriginals(t *testing.T) {
	set, err := ReadSet(bytes.NewReader(readFile(t, shared(t, "levels-100.json"))))
	if err != nil {
		t.Fatal(err)
	}
	results, err := set.Play(t.Context(), func() pixel.Player { return always(pixel.Up, nil) })
	if err != nil {
		t.Fatal(err)
	}
	if got := Tally(results, len(set)); got.Solved != 0 || got.DeadlockRate != 0.02 || got.TotalActions != 6225 {
		t.Errorf("got %+v", got)
	}
}

func TestSetFile(t *testing.T) {
	frozen := string(readFile(t, "testdata/set-v1.json"))
	for _, text := range []string{frozen, "\ufeff" + strings.ReplaceAll(frozen, "\n", "\r\n")} {
		set, err := ReadSet(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		if err := set.Write(&out, "fixture"); err != nil || out.String() != strings.Replace(frozen, "fixture", "seed fixture", 1) {
			t.Errorf("wrote %s, %v", &out, err)
		}
	}
	for cause, text := range map[string]string{
		"JSON":        "####",
		"no levels":   "{}",
		"newer":       `{"version": 2}`,
		"8×8":         `{"levels": [{"ascii": "#@$.#"}]}`,
		"optimal_len": strings.Replace(frozen, `"optimal_len": 1`, `"optimal_len": 2`, 1),
		"max_steps":   strings.Replace(frozen, `30`, `31`, 1),
		"no solution": strings.Replace(frozen, `@$.`, `$@.`, 1),
		"all round":   strings.Replace(frozen, `#@$.`, ` @$.`, 1),
		"limit":       strings.Repeat(" ", maxSetBytes+1),
	} {
		if _, err := ReadSet(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error naming %q", err, cause)
		}
	}
}

func FuzzReadSet(f *testing.F) {
	f.Add(readFile(f, "testdata/set-v1.json"), "udlR")
	f.Fuzz(func(t *testing.T, data []byte, actions string) {
		set, err := ReadSet(bytes.NewReader(data))
		if err != nil {
			return
		}
		if e, err := set[0].Replay(actions); err == nil && e.Solved() && len(e.Actions) < set[0].Optimal {
			t.Errorf("%q beats the optimum", actions)
		}
	})
}

func BenchmarkRamp(b *testing.B) {
	for i := 0; b.Loop(); i++ {
		if _, err := Ramp(b.Context(), fmt.Sprint("benchmark ", i)); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkLesson(b *testing.B) {
	for i := 0; b.Loop(); i++ {
		Lesson("benchmark", i, 0, 8192, 1024)
	}
}
