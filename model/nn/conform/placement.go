package conform

import (
	"fmt"
	"slices"

	"unmask/model/nn/graph"
)

// checkPlacement requires a board to give the same bits alone as at each place in a batch of others.
func checkPlacement(device graph.Device) error {
	const height, width, in, wide, out = 10, 30, 5, 36, 7
	const cells = height * width
	var results [][]float32
	for _, boards := range []int{1, 5} {
		n := net{graph.New()}
		x := n.Norm(n.Conv(n.Input(boards*cells, in), n.param(9*in, wide), height, width, n.param(1, wide)), 1e-5)
		x = n.Norm(n.Gate(n.Add(x, n.Linear(n.Pool(x, cells, 1.0/cells), n.param(wide, wide))), x), 1e-5)
		x = n.Activate(graph.GELU, n.Attention(x, cells, 2, graph.Drop{}))
		plan, err := n.Plan(n.Linear(x, n.param(x.Cols, out)))
		if err != nil {
			return err
		}
		if err := graph.Using(device, plan, func(_ graph.Session, p graph.Program) error {
			return p.Run(boards, func(i int, inputs [][]float32) {
				Feed(1+i, inputs)
				Feed(0, [][]float32{inputs[0][i*cells*in:][:cells*in]})
			}, func(i int, outputs [][]float32) {
				results = append(results, slices.Clone(outputs[0][i*cells*out:][:cells*out]))
			})
		}); err != nil {
			return err
		}
	}
	if i := slices.IndexFunc(results, func(r []float32) bool { return !slices.Equal(r, results[0]) }); i >= 0 {
		return fmt.Errorf("board %d of %d differs from the same board alone", i, len(results)-1)
	}
	return nil
}
