package puzzles

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path/filepath"
	"testing"

	"unmask/model/arena/agent"
	"unmask/model/maze/mazenet"
	"unmask/model/nn/device"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban/generate"
	"unmask/model/sokoban/generate/boxoban"
	"unmask/model/sokoban/generate/request"
	"unmask/model/tiles"
)

// A file may claim any architecture. Whoever opens it has to refuse, and
// cheaply, one whose weights it lacks.
func FuzzArchitecture(f *testing.F) {
	for _, name := range modelfile.Shipped("") {
		m, err := modelfile.Open(name, "")
		if err != nil {
			f.Fatal(err)
		}
		f.Add(m.Family, string(m.Config))
	}
	f.Add("maze-dit", `{"width": 8, "heads": 2, "blocks": 1}`)
	paper, err := modelfile.Open("../sokoban/generate/boxoban/training/testdata/paper-pytorch.safetensors", "")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(paper.Family, string(paper.Config))

	dev, _ := device.OnCPU(1)
	path := filepath.Join(f.TempDir(), modelfile.RunModel)
	openers := map[string]func() error{
		modelfile.Sokoban: func() error { _, err := boxoban.Load(path, dev); return err },
		modelfile.Design: func() error {
			_, err := generate.Open(context.Background(), request.Request{Model: path}, request.Machine{Threads: 1})
			return err
		},
		modelfile.Maze:  func() error { _, err := mazenet.Open(path, dev); return err },
		modelfile.Tiles: func() error { _, err := tiles.Open(path); return err },
		modelfile.Arena: func() error { _, err := agent.Open(path, dev); return err },
	}
	f.Fuzz(func(t *testing.T, family, config string) {
		for puzzle, open := range openers {
			m := modelfile.Model{
				Architecture: modelfile.Architecture{Puzzle: puzzle, Family: family, Config: []byte(config)},
				Tensors:      []graph.Tensor{{Name: "w", Shape: graph.Shape{Rows: 1, Cols: 1}, Data: []float32{1}}},
			}
			var file bytes.Buffer
			if err := cmp.Or(m.Encode(&file), os.WriteFile(path, file.Bytes(), 0o600)); err != nil {
				t.Fatal(err)
			}
			if open() == nil {
				t.Errorf("a %s model of one weight was opened", puzzle)
			}
		}
	})
}
