package training

import (
	"slices"
	"testing"

	"unmask/model/nn/device"
	"unmask/model/nn/modelfile"
	"unmask/model/nn/runner"
	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/boxoban/internal/network"
	"unmask/model/train"
)

func logitsOf(t *testing.T, m *modelfile.Model, grid []sokoban.Tile) (logits []float32) {
	t.Helper()
	net, err := network.Open(m.Architecture)
	if err != nil {
		t.Fatal(err)
	}
	dev, _ := device.OnCPU(1)
	session, err := dev.Load(m.Tensors)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	c := runner.Compiler{Session: session}
	_, err = c.Forward(net.Inference(1)).Run(1,
		func(_ int, in [][]float32) { net.Encode(in, network.Position{Grid: grid}) },
		func(_ int, out [][]float32) { logits = slices.Concat(out...) })
	if err != nil {
		t.Fatal(err)
	}
	return logits
}

func someGrid(cells int) []sokoban.Tile {
	grid, rng := make([]sokoban.Tile, cells), train.Step{}.Rand(0)
	for i := range grid {
		grid[i] = []sokoban.Tile{sokoban.Wall, sokoban.Floor, sokoban.Box, sokoban.Goal}[rng.IntN(4)]
	}
	return grid
}

func TestAGrownModelAnswersAsBefore(t *testing.T) {
	small, err := modelfile.Open("sokoban-small", modelfile.Sokoban)
	if err != nil {
		t.Fatal(err)
	}
	settings := Large().Settings()
	large, err := grow(small, settings)
	if err != nil {
		t.Fatal(err)
	}
	if large.Parameters() < 2*small.Parameters() || 4*large.Parameters() > 11_950_000 {
		t.Errorf("%d parameters grew to %d", small.Parameters(), large.Parameters())
	}
	if grid := someGrid(64); !slices.Equal(logitsOf(t, large, grid), logitsOf(t, small, grid)) {
		t.Error("the logits changed")
	}

	settings.Options["blocks"] = []byte("8")
	if same, err := grow(large, settings); same != large || err != nil {
		t.Errorf("a grown model was changed again: %v", err)
	}
	if _, err := grow(small, settings); err == nil {
		t.Error("16 blocks grew to 8")
	}
}

func TestSymmetriesAreDeclaredAndFade(t *testing.T) {
	o := Large().Options.(gatedOptions)
	for _, c := range []struct {
		width       int
		done        float64
		least, most int // of 800 boards that are turned or mirrored
	}{{4, 0, 660, 740}, {4, 0.75, 300, 400}, {4, 0.9, 0, 0}, {5, 0, 550, 650}} {
		original := sokoban.Board{Width: c.width, Height: 4, Tiles: someGrid(4 * c.width)}
		turned := 0
		layout := network.Layout{Width: c.width, Height: 4}
		for _, e := range o.turnedExamples(layout, slices.Repeat([][]sokoban.Tile{original.Tiles}, 800), train.Step{Done: c.done}) {
			if want := original.Transform(e.Symmetry); want.Width != c.width || e.tiles != nil && !slices.Equal(e.tiles, want.Tiles) {
				t.Fatalf("a board is not in its symmetry %d", e.Symmetry)
			}
			if e.Symmetry != sokoban.Identity {
				turned++
			}
		}
		if turned < c.least || turned > c.most {
			t.Errorf("%+v: %d were turned", c, turned)
		}
	}
}
