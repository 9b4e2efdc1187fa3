package nets

import (
	"testing"

	"unmask/model/internal/graph"
)

func TestPaperHasThePublishedSize(t *testing.T) {
	b := graph.New()
	PublishedPaper.Build(b, Grid{Height: 10, Width: 10, Tiles: 7}, 1, graph.Drop{})
	n := 0
	for _, p := range b.Params() {
		n += p.Len()
	}
	if n != 4_879_623 {
		t.Errorf("%d parameters", n)
	}
}
