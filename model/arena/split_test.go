package arena

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"unmask/model/arena/pixel"
	"unmask/model/sokoban"
	"unmask/model/sokoban/solver"
)

func splitLevels(t *testing.T, split Split, n int) Set {
	t.Helper()
	set, err := SplitLevels(t.Context(), "1", n, split)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestSplitsFollowTheTableAndAreFrozen(t *testing.T) {
	sum := sha256.New()
	for _, want := range []struct {
		split                             Split
		side, crates, least, most, budget int
	}{
		{"W", 6, 1, 4, 25, 40},
		{"A", 8, 3, 10, 50, 80},
		{"B", 8, 3, 10, 50, 80},
		{"C", 10, 3, 15, 70, 120},
		{"D", 8, 3, 8, 50, 80},
		{"E", 10, 5, 15, 90, 160},
	} {
		set := splitLevels(t, want.split, 2)
		for _, l := range set {
			b := l.Board()
			if b.Width != want.side || l.Crates() != want.crates || l.Optimal < want.least || l.Optimal > want.most || l.Budget != want.budget ||
				(l.theme != plain) != (want.split == "B") || solver.SolveAny(t.Context(), b, solver.Budget{}).Moves < l.Optimal {
				t.Errorf("split %s has %d moves of %d in\n%v", want.split, l.Optimal, l.Budget, l)
			}
		}
		if moves, _ := shortest(new(wave), set[0].start); moves != set[0].Optimal {
			t.Errorf("split %s claims %d moves, and a one-way search finds %d", want.split, set[0].Optimal, moves)
		}
		var file bytes.Buffer
		if err := set.Write(&file, "1"); err != nil {
			t.Fatal(err)
		}
		sum.Write(file.Bytes())
		if read, err := ReadSet(&file); err != nil || !slices.Equal(read, set) {
			t.Errorf("split %s read back as %v, %v", want.split, read, err)
		}
	}
	if got := fmt.Sprintf("%.8x", sum.Sum(nil)); got != "41608f14a47c91a5" {
		t.Errorf("the splits of seed 1 have hash %s", got)
	}
	if a, b := splitLevels(t, "A", 3), splitLevels(t, "B", 2); a[1].start != b[1].start {
		t.Error("B's boards are not A's, or depend on their number")
	}
}

func TestAnUnknownSplitIsRefused(t *testing.T) {
	if _, err := SplitLevels(t.Context(), "1", 1, "Z"); err == nil {
		t.Error("it made levels of split Z")
	}
}

func TestTraps(t *testing.T) {
	if !level(t, "", " $", "", "   .@").start.trapped() {
		t.Error("missed a push against a wall, at the end of a walk")
	}
	if level(t, "@$.###", "######").start.trapped() {
		t.Error("a corridor has no wrong push")
	}
}

func TestTheOriginalsSplits(t *testing.T) {
	for _, split := range []Split{"B", "C", "D"} {
		stem := shared(t, "splits") + "/" + string(split)
		set, err := ReadSetFile(stem + ".json") // which checks each optimal_len
		if err != nil || len(set) != 20 {
			t.Fatal(len(set), err)
		}
		var w wave
		for i, l := range set {
			// The original also takes a push for a trap when its search gives up.
			noTrap := split == "D" && (i == 8 || i == 11)
			if ok := split.recipe().admits(&w, l.start) > 0; ok == noTrap || l.Split != split {
				t.Errorf("our recipe disagrees on level %d of %s", i+1, split)
			}
		}
		for i := 0; i < 2 && split != "D"; i++ {
			set[i].theme.Noise = 0
			wantFrames(t, set.Start(i).Observe(), fmt.Sprint(stem, "-", i))
		}
	}
}

// The original's files have no frame of W, and not every checkout has those of C.
func TestTilesOfOtherSizes(t *testing.T) {
	letters := map[colour]byte{plain.Floor: '.', plain.FloorAlt: '.', plain.Goal: 'g', plain.Box: 'c', plain.BoxEdge: 'e', plain.Player: 'p', plain.WallEdge: 'm'}
	for side, want := range map[int][]string{ // the top half of "@$.", from the wall's last pixel
		6: {
			"m..............................",
			"m....pp.....eeeeeeee...........",
			"m..pppppp...ecccccce...gggggg..",
			"m..pppppp...ecccccce...g....g..",
			"m.pppppppp..ecccccce...g....g..",
		},
		10: {
			"m..................",
			"m.pppp..eeee..gggg.",
			"m.pppp..ecce..g..g.",
		},
	} {
		b := sokoban.NewBoard(side, side)
		copy(b.Tiles[side+1:], []sokoban.Tile{sokoban.Player, sokoban.Box, sokoban.Goal})
		var o pixel.Observation
		positionOf(b).observe(&o, plain)
		corner := 2 + pixel.Side/side // both sizes leave a margin of 2
		for y, row := range want {
			got := make([]byte, len(row))
			for x := range got {
				got[x] = letters[colour(o.Board[3*((corner+y)*pixel.Side+corner-1+x):])]
			}
			if string(got) != row || colour(o.Board[:]) != plain.Floor {
				t.Errorf("side %d, row %d is %s, want %s", side, y, got, row)
			}
		}
	}
}

func TestThemesStayInRange(t *testing.T) {
	var checkered, noise float64
	lowest, highest := 255, 0
	for i := range 2000 {
		th := newDice("test", "", i).theme()
		lowest, highest = min(lowest, int(th.Player[1])), max(highest, int(th.Player[1]))
		if th.Floor[0] > 235 || th.Wall[2] < 20 || math.Abs(float64(th.FloorAlt[1])-float64(th.Floor[1])) > 18 || th.Noise >= 6 {
			t.Fatalf("%+v", th)
		}
		if noise += th.Noise / 2000; th.Checker {
			checkered += 1.0 / 2000
		}
	}
	if lowest != 108-45 || highest != 108+45 || math.Abs(noise-3) > 0.15 || math.Abs(checkered-0.5) > 0.05 {
		t.Errorf("the player's green runs from %d to %d; mean noise %v; chequered %v", lowest, highest, noise, checkered)
	}
}

func TestNoiseIsFreshAndReplays(t *testing.T) {
	l := level(t, "@$.")
	clean := Set{l}.Start(0).Observe()
	l.theme.Noise = 5
	e := Set{l}.Start(0)
	first := e.Observe()
	var sum, squares float64
	for i, v := range first.Board {
		d := float64(v) - float64(clean.Board[i])
		sum, squares = sum+d/float64(len(first.Board)), squares+d*d/float64(len(first.Board))
	}
	if deviation := math.Sqrt(squares - sum*sum); math.Abs(sum+0.5) > 0.2 || math.Abs(deviation-5) > 0.15 {
		t.Errorf("the noise has mean %v and deviation %v", sum, deviation)
	}
	_, _ = e.Act(pixel.Up) // blocked
	replay, _ := l.Replay("U")
	if second := e.Observe(); second.Board == first.Board || first.Goal == clean.Goal || *second != *replay.Observe() {
		t.Error("want new noise at each step, noise on the goal, and the same again in a replay")
	}
}

func TestSplitFile(t *testing.T) {
	var compact bytes.Buffer
	if err := json.Compact(&compact, readFile(t, "testdata/split-v1.json")); err != nil {
		t.Fatal(err)
	}
	edited := func(old, with string) (Set, error) {
		return ReadSet(strings.NewReader(strings.ReplaceAll(compact.String(), old, with)))
	}
	set, err := edited("", "")
	if err != nil {
		t.Fatal(err)
	}
	want := plain
	want.Wall, want.Checker, want.Noise = colour{30, 90, 140}, false, 2.5
	if l := set[0]; l.theme != want || l.Budget != 80 || l.Split != "B" {
		t.Errorf("read %+v, %d steps, split %q", l.theme, l.Budget, l.Split)
	}
	if again, err := edited("split_B", "mine"); err != nil || again[0].theme != want || again[0].Budget != 80 {
		t.Errorf("under another name it is read as %v, %v", again, err)
	}
	for old, with := range map[string]string{"split_B": "split_A", ":80": ":90"} {
		if set, err := edited(old, with); err != nil || set[0].Split != "" {
			t.Errorf("with %s it still counts for a split, or gives %v", with, err)
		}
	}
	for _, c := range [][3]string{
		{"30,90,140", "30,90", "three whole numbers"},
		{"30,90,140", "30,90,256", "three whole numbers"},
		{"30,90,140", "30,null,1", "three whole numbers"},
		{`"wall"`, `"walls"`, "walls"},
		{"2.5", "-1", "noise_std"},
		{":80", ":3", "shortest solution"},
		{":80", ":99999", "max_steps"},
	} {
		if _, err := edited(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s gave %v, want an error naming %q", c[1], err, c[2])
		}
	}
}
