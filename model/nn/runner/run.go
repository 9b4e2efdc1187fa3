package runner

import (
	"sync"

	"unmask/model/nn/graph"
)

// Program is a compiled Graph.
type Program struct {
	Boards int // in one run
	// Seed, if set, fills a graph's first input, which belongs to no board: dropout's seed.
	Seed func(run int) float32

	program graph.Program
	sums    []Term
}

// Visit is given one board's part of each input or output, and may not keep them.
type Visit func(board int, values [][]float32)

// Sums are a graph's loss and terms, added over the runs.
type Sums struct {
	Loss  float64
	Terms map[string]float64
}

// Run puts n boards through the program, in as many runs as they need. Feed finds
// the inputs zeroed, as the spare places of the last run stay; its calls may overlap.
// Take, which may be nil, is called for one board at a time and in order.
func (p Program) Run(n int, feed, take Visit) (sums Sums, err error) {
	if p.sums != nil {
		sums.Terms = map[string]float64{}
	}
	if n == 0 {
		return sums, nil
	}
	filled := func(run int) int { return min(p.Boards, n-run*p.Boards) }
	err = p.program.Run((n+p.Boards-1)/p.Boards, func(run int, in [][]float32) {
		if p.Seed != nil {
			in[0][0] = p.Seed(run)
			in = in[1:]
		}
		EachBoard(p.Boards, func(slot int) {
			part := p.part(in, slot)
			for _, values := range part {
				clear(values)
			}
			if slot < filled(run) {
				feed(run*p.Boards+slot, part)
			}
		})
	}, func(run int, out [][]float32) {
		for i, term := range p.sums {
			if i == 0 {
				sums.Loss += float64(out[i][0])
			} else {
				sums.Terms[term.Name] += float64(out[i][0])
			}
		}
		for slot := 0; take != nil && slot < filled(run); slot++ {
			take(run*p.Boards+slot, p.part(out[len(p.sums):], slot))
		}
	})
	return sums, err
}

func (p Program) part(values [][]float32, slot int) [][]float32 {
	parts := make([][]float32, len(values))
	for i, v := range values {
		size := len(v) / p.Boards
		parts[i] = v[slot*size:][:size:size]
	}
	return parts
}

// EachBoard shares a large batch among the cores. A GPU waits while it is prepared.
func EachBoard(n int, work func(i int)) {
	const share = 128
	parts := max(1, n/share)
	part := func(p int) {
		for i := p * n / parts; i < (p+1)*n/parts; i++ {
			work(i)
		}
	}
	var others sync.WaitGroup
	for p := 1; p < parts; p++ {
		others.Go(func() { part(p) })
	}
	part(0)
	others.Wait()
}
