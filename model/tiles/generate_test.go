package tiles

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"unmask/model/diffusion"
	"unmask/model/nn/cpu"
	"unmask/model/nn/device"
	"unmask/model/nn/graph"
	"unmask/model/nn/nets"
	"unmask/model/stats"
	"unmask/model/study"
	"unmask/model/train"
)

// sideScroller is ten levels of different lengths: ground with gaps, pipes two cells wide, blocks, and one player.
func sideScroller(t *testing.T) string {
	const height = 8
	files := map[string]string{}
	for i := range 10 {
		rng := rand.New(rand.NewPCG(1, uint64(i)))
		rows := make([][]byte, height)
		width := 40 + 3*i
		for y := range rows {
			rows[y] = slices.Repeat([]byte{map[bool]byte{true: 'X', false: '-'}[y == height-1]}, width)
		}
		rows[height-2][1] = 'M'
		for x := 4; x < width-4; x += 3 + rng.IntN(3) {
			switch top := height - 3 - rng.IntN(2); rng.IntN(4) {
			case 0:
				copy(rows[height-1][x:], "--")
			case 1:
				copy(rows[2][x:], "S?")
			default:
				copy(rows[top][x:], "<>")
				for y := top + 1; y < height-1; y++ {
					copy(rows[y][x:], "[]")
				}
			}
		}
		files[fmt.Sprint(i, ".txt")] = string(bytes.Join(rows, []byte("\n")))
	}
	return folderOf(t, files)
}

// brokenPipe finds a part of a pipe that lacks its other half, its top or its footing.
func brokenPipe(rows []string) bool {
	at := func(x, y int) string {
		if y < 0 || y >= len(rows) || x < 0 || x >= len(rows[y]) {
			return "!"
		}
		return rows[y][x : x+1]
	}
	for y, row := range rows {
		for x := range row {
			right := map[string]string{"<": ">", "[": "]"}[at(x, y)]
			left := map[string]string{">": "<", "]": "["}[at(x, y)]
			switch {
			case right != "" && (at(x+1, y) != right || !strings.Contains("[X", at(x, y+1))),
				left != "" && at(x-1, y) != left,
				at(x, y) == "[" && !strings.Contains("<[", at(x, y-1)):
				return true
			}
		}
	}
	return false
}

func levelsOf(ctx context.Context, m *Model, threads int, r Request, start, n int) (levels []Grid, err error) {
	err = m.Generate(ctx, cpu.New(threads), r, start, n, func(_ int, g Grid) error {
		levels = append(levels, g)
		return nil
	})
	return levels, err
}

// untrained knows a game's neighbours and counts, and its network draws noise.
func untrained(t *testing.T, dir string) *Model {
	e := must(Read(t.Context(), dir))
	d := must(e.Split(e.Alphabet))
	net := &network{nets.Gated{Channels: 4, Blocks: 1, Early: 1}, d.game(d.Train)}
	return &Model{Game: net.Game, net: net, weights: graph.Initial(net.Params(), 1)}
}

func TestPipesStayWholeAndCountsHoldWhateverTheNetworkSays(t *testing.T) {
	m := untrained(t, sideScroller(t))
	rapid.Check(t, func(rt *rapid.T) {
		r := Request{
			Seed: rapid.Uint64().Draw(rt, "seed"), Width: rapid.IntRange(12, 20).Draw(rt, "width"), Height: 8,
			Steps: rapid.IntRange(1, 4).Draw(rt, "steps"), Ordering: rapid.SampledFrom(diffusion.Orderings()).Draw(rt, "ordering"),
		}
		players := rapid.IntRange(0, 3).Draw(rt, "players")
		if players != 1 {
			r.Counts = []string{fmt.Sprint("M=", players)}
		}
		g := must(levelsOf(t.Context(), m, 1, r, 0, 1))[0]
		if brokenPipe(m.Rows(g)) || g.Count(must(m.Token("M"))) != players {
			rt.Fatalf("with %d players:\n%s", players, m.Text(g))
		}
	})
	if raw := must(levelsOf(t.Context(), m, 1, Request{Raw: true, Steps: 1}, 0, 1)); !brokenPipe(m.Rows(raw[0])) {
		t.Error("noise made whole pipes, so the check finds nothing")
	}
}

func TestACountOfPipesIsMetWithWholePipes(t *testing.T) {
	m := untrained(t, sideScroller(t))
	for _, pipes := range []int{0, 1, 6} {
		for _, g := range must(levelsOf(t.Context(), m, 1, Request{Width: 40, Steps: 4, Counts: []string{fmt.Sprint("<=", pipes)}}, 0, 5)) {
			if brokenPipe(m.Rows(g)) || g.Count(must(m.Token(">"))) != pipes {
				t.Errorf("with %d pipes:\n%s", pipes, m.Text(g))
			}
		}
	}
}

func TestASketchIsKeptAndItsPipeFinished(t *testing.T) {
	m := untrained(t, sideScroller(t))
	sketch := must(m.Sketch(strings.Repeat("__________\n", 4)+"____<_____\n__________\n_M______M_\nXXXXXXXXXX\n", "_"))
	for _, g := range must(levelsOf(t.Context(), m, 1, Request{Sketch: sketch, Steps: 8}, 0, 10)) {
		for cell, given := range sketch.Cells {
			if given != Mask && g.Cells[cell] != given || brokenPipe(m.Rows(g)) || g.Count(must(m.Token("M"))) != 2 {
				t.Fatalf("the sketch became\n%s", m.Text(g))
			}
		}
	}
	for cause, r := range map[string]Request{
		"already has 2 of M": {Sketch: sketch, Counts: []string{"M=1"}},
		"need 100 cells":     {Sketch: sketch, Counts: []string{"S=100"}},
		"not one of":         {Counts: []string{"Z=1"}},
		"SYMBOL=NUMBER":      {Counts: []string{"M=-1"}},
		"the sketch is 10×8": {Sketch: sketch, Width: 11},
		"number of cells":    {Width: MaxSide, Height: MaxSide},
	} {
		if _, err := levelsOf(t.Context(), m, 1, r, 0, 1); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestABordersLengthIsKeptOnlyAtItsSize(t *testing.T) {
	m := untrained(t, folderOf(t, map[string]string{"a.txt": "#####\n#@o.#\n#...#\n#####\n", "b.txt": "#####\n#oo.#\n#..@#\n#####\n"}))
	wall, player := must(m.Token("#")), must(m.Token("@"))
	for _, c := range []struct {
		r    Request
		want map[Token]int
	}{
		{Request{}, map[Token]int{wall: 14, player: 1}},
		{Request{Width: 9}, map[Token]int{player: 1}},
		{Request{Counts: []string{"@=any"}}, map[Token]int{wall: 14}},
		{Request{Raw: true}, map[Token]int{}},
	} {
		if got := must(m.net.plan(c.r)).counts; !maps.Equal(got, c.want) {
			t.Errorf("%+v keeps %v, want %v", c.r, got, c.want)
		}
	}
}

func TestALevelDependsOnlyOnItsIndex(t *testing.T) {
	m := untrained(t, sideScroller(t))
	r := Request{Seed: 3, Steps: 4}
	all := must(levelsOf(t.Context(), m, 2, r, 0, 3))
	if one := must(levelsOf(t.Context(), m, 1, r, 2, 1)); one[0].key() != all[2].key() || all[1].key() == all[2].key() {
		t.Error("level 2 differs when it is made alone, or is level 1")
	}
}

func TestTrainingOnCropsPutsTheGroundAtTheBottomOfLongerLevels(t *testing.T) {
	job := train.Job{Preset: Preset(), Settings: Preset().Settings(), Dir: t.TempDir(), Device: must(device.OnCPU(1))}
	job.Settings.Data = sideScroller(t)
	job.Settings.Steps = 150
	job.Settings.Rate = 0.02
	job.Settings.Batch = 4
	job.Settings.EvalSamples = 1
	for _, option := range []string{"channels=12", "blocks=2", "crop=12"} {
		must(0, job.Settings.Options.Set(option))
	}
	m := must(Open(must(job.Run(t.Context()))))
	rows := m.Rows(must(levelsOf(t.Context(), m, 1, Request{Width: 300, Steps: 10, Raw: true}, 0, 1))[0])
	if strings.Count(rows[7], "X") < 225 || strings.Count(strings.Join(rows[:7], ""), "X") > 20 {
		t.Errorf("the network alone drew\n%s", strings.Join(rows, "\n"))
	}
	if d := must(studiedExamples(t.Context(), study.Study{Fixed: study.Choices{study.ModelAxis: m.File.Name}})); d.Hash != m.File.Training.DataHash || len(d.HeldOut) != 2 {
		t.Errorf("the model's examples came back as %+v", d)
	}
}

func TestTheFirstModelFormatOpens(t *testing.T) {
	m := must(Open("testdata/tiles-v1.safetensors"))
	g := must(levelsOf(t.Context(), m, 1, Request{Steps: 2}, 0, 1))[0]
	if m.String() != "- X E M" || g.Width != 6 || g.Count(3) != 1 {
		t.Errorf("in the symbols %s it drew\n%s", m.Alphabet(), m.Text(g))
	}
}

func TestTurningAndMirroringOnlyWhenAsked(t *testing.T) {
	a := Alphabet{Symbols: strings.Split("abcdef", "")}
	level := []Grid{{3, 2, []Token{0, 1, 2, 3, 4, 5}}}
	for want, o := range map[string]options{
		"abc/def":                           Preset().Options.(options),
		"abc/def cba/fed":                   {Mirror: true},
		"abc/def da/eb/fc fed/cba cf/be/ad": {Turn: true},
	} {
		var got []string
		for _, g := range o.orient(level) {
			got = append(got, strings.Join(a.Rows(g), "/"))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestCopiesAreCounted(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	noise := func() Grid {
		g := Blank(11, 8)
		for cell := range g.Cells {
			g.Cells[cell] = Token(rng.IntN(3))
		}
		return g
	}
	d := &Data{Alphabet: Alphabet{Symbols: []string{"a", "b", "c"}}, Train: []Grid{noise()}, HeldOut: []Grid{noise()}}
	tally := tally{reference: newReference(d)}
	measures := func() []stats.Measure {
		var row study.Row
		tally.Summarise(&row)
		return row.Measures
	}
	tally.add(d.Train[0])
	if m := measures(); stats.Find(m, "jsd").Value > 1e-9 || stats.Find(m, "jsd_floor").Value < 0.9 {
		t.Errorf("the training level itself measures %v", m)
	}
	// A change in the second column spoils two of the four windows.
	changed := d.Train[0].Clone()
	changed.Cells[1] = (changed.Cells[1] + 1) % 3
	tally.add(changed)
	tally.add(noise())
	for key, want := range map[string]float64{"copied_windows": 6.0 / 12, "copied_levels": 1.0 / 3} {
		if got := stats.Find(measures(), key).Value; math.Abs(got-want) > 1e-9 {
			t.Errorf("%s is %v, want %v", key, got, want)
		}
	}
}

func TestTheMarkovChainContinuesAPattern(t *testing.T) {
	a := Alphabet{Symbols: []string{"a", "b", "X"}}
	chain := newMarkov(must(a.Parse("abab\nbaba\nabab\nXXXX\n", "")))
	if got := a.Text(chain.draw(7, 3, rand.New(rand.NewPCG(1, 1)))); got != "bababab\nabababa\nXXXXXXX\n" {
		t.Errorf("it drew\n%s", got)
	}
}
