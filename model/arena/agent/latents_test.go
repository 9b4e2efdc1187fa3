package agent

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"unmask/model/arena"
	"unmask/model/arena/agent/internal/world"
	"unmask/model/arena/pixel"
	"unmask/model/nn/cpu"
)

// cellsOf lists the vectors of every cell: of a set's first frames, and of where the dynamics take them in so many random steps.
func cellsOf(tb testing.TB, a *Agent, set arena.Set, steps int) (cells []world.Latent) {
	check := func(err error) {
		if err != nil {
			tb.Fatal(err)
		}
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range set {
		o := set.Start(i).Observe()
		model, err := a.scales.For(o)
		check(err)
		z, _, err := model.See(o)
		check(err)
		_, err = model.Turn(func(meter *world.Meter) error {
			for range steps {
				next, err := meter.Imagine([]world.Move{{From: z, Action: pixel.Action(rng.IntN(pixel.Actions))}})
				check(err)
				z = next[0]
			}
			return nil
		})
		check(err)
		cells = slices.AppendSeq(cells, slices.Chunk(z, world.Channels))
	}
	return cells
}

// clusters counts the vectors that are further than a cosine from every one counted before.
func clusters(cells []world.Latent, near float32) int {
	var centres []world.Latent
	for _, z := range cells {
		if !slices.ContainsFunc(centres, func(c world.Latent) bool { return cosine(c, z, 0) >= near }) {
			centres = append(centres, z)
		}
	}
	return len(centres)
}

// BenchmarkDistinctLatents measures how far each model's latents are from a grid of tiles.
func BenchmarkDistinctLatents(b *testing.B) {
	for _, name := range []string{SmallModel, DefaultModel} {
		for _, split := range []arena.Split{"A", "B"} {
			for _, steps := range []int{0, 10} {
				b.Run(fmt.Sprintf("%s/%s/steps=%d", name, split, steps), func(b *testing.B) {
					a, err := Open(name, cpu.New(1))
					if err != nil {
						b.Fatal(err)
					}
					defer a.Close()
					set, err := arena.SplitLevels(b.Context(), "fresh-1", 100, split)
					if err != nil {
						b.Fatal(err)
					}
					cells, distinct := cellsOf(b, a, set, steps), map[[world.Channels]float32]bool{}
					for _, z := range cells {
						distinct[[world.Channels]float32(z)] = true
					}
					b.ReportMetric(float64(len(cells)), "cells")
					b.ReportMetric(float64(len(distinct)), "distinct")
					b.ReportMetric(float64(clusters(cells, 0.99)), "clusters@0.99")
					b.ReportMetric(float64(clusters(cells, 0.9)), "clusters@0.9")
				})
			}
		}
	}
}

func TestTheGeneralPlannerKeepsATree(t *testing.T) {
	a, err := Open(DefaultModel, cpu.New(1))
	if err != nil {
		t.Fatal(err)
	}
	defer a.Close()
	set, err := arena.SplitLevels(t.Context(), "tests", 1, "A")
	if err != nil {
		t.Fatal(err)
	}
	for _, a.Merge = range []bool{false, true} {
		p := a.NewPlayer(true)
		_, err := p.Act(set.Start(0).Observe())
		if err != nil {
			t.Fatal(err)
		}
		thought := p.Thoughts[0]
		if everyCallIsANode := len(p.planner.nodes) == 1+thought.Calls; everyCallIsANode == a.Merge {
			t.Errorf("with Merge %v, %d calls made %d nodes", a.Merge, thought.Calls, len(p.planner.nodes))
		}
	}
}
