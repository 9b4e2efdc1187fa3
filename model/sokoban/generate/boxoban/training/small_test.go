package training

import (
	"math"
	"path/filepath"
	"slices"
	"testing"

	"unmask/model/nn/cpu"
	"unmask/model/nn/graph"
	"unmask/model/sokoban"
	"unmask/model/sokoban/corpus"
	"unmask/model/sokoban/generate/boxoban/internal/network"
	"unmask/model/train"
)

func TestLessonsHideOnlyWhatTheyAskFor(t *testing.T) {
	truth := sokoban.MustParse("#@$ .#\n# *  #\n#$ . #").Tiles
	grids := make([][]sokoban.Tile, 200)
	for i := range grids {
		grids[i] = slices.Clone(truth)
	}
	lifted := 0
	for _, e := range (gatedOptions{Pieces: 0.4, Light: 0.2}).examples(grids, train.Step{Number: 1}) {
		masked := sokoban.Board{Tiles: e.Grid}.Count().Masked
		if (masked > 0) == (len(e.spots) > 0) || e.weight <= 0 {
			t.Fatalf("%d masked cells, %d lifted pieces, weight %g", masked, len(e.spots), e.weight)
		}
		if masked > 0 {
			for cell, tile := range e.Grid {
				if e.tiles[cell] != truth[cell] || tile != sokoban.Masked && tile != truth[cell] {
					t.Fatalf("cell %d of %v is wrong", cell, e.Grid)
				}
			}
			continue
		}
		lifted++
		all := append(network.Spots(e.Grid), e.spots...)
		if want := network.Spots(truth); len(all) != len(want) || slices.ContainsFunc(want, func(s network.Spot) bool { return !slices.Contains(all, s) }) {
			t.Fatalf("%v with %v put back is not the board", e.Grid, e.spots)
		}
	}
	if lifted != 80 {
		t.Errorf("%d of 200 examples had pieces lifted", lifted)
	}
}

func TestSmallLearnsFromMadeLevels(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	s := Small().Settings()
	s.Data, s.Batch, s.EvalSamples, s.Warmup = filepath.Join(t.TempDir(), "levels.xsb"), 32, 16, 5
	check(corpus.Recipe{Width: 7, Height: 8, Boxes: 2, Count: 400, Seed: 1}.WriteFile(t.Context(), s.Data, nil))
	for _, option := range []string{"channels=16", "blocks=2", "early=1"} {
		check(s.Options.Set(option))
	}
	made, err := Small().New(t.Context(), train.Setup{Settings: s})
	check(err)
	if l := made.(*task).net.Layout; l.Width != 7 || l.Height != 8 || l.Border != 1 || l.MinBoxes != 2 || l.MaxBoxes != 2 {
		t.Errorf("the layout is %+v", l)
	}
	device := cpu.New(2)
	session, err := device.Load(graph.Initial(made.Describe().Params, 1))
	check(err)
	check(made.Start(session, device.Capacity()))
	before, err := made.Evaluate(t.Context())
	check(err)
	const steps = 150
	for n := range steps {
		step := train.Step{Number: n + 1, Seed: 1, Done: float64(n) / steps}
		_, _, err := made.Gradient(t.Context(), step)
		check(err)
		_, err = session.Update(s.Update(step))
		check(err)
	}
	after, err := made.Evaluate(t.Context())
	check(err)
	for part, share := range map[string]float64{"tile_loss": 0.6, "piece_loss": 0.9} {
		if got := after.Metrics[part] / before.Metrics[part]; got > share || math.IsNaN(got) {
			t.Errorf("held-out %s fell only to %.2f of its start", part, got)
		}
	}
}
