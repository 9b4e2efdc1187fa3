package opencl

import (
	"embed"
	"fmt"
	"maps"
	"slices"

	"unmask/model/nn/graph"
	"unmask/model/nn/opencl/cl"
)

//go:embed kernels/*.cl
var kernelFiles embed.FS

// source is a file of kernels with the settings to build it by. Sizes are
// arguments, not settings, so these few builds serve every network.
type source struct {
	file    string
	kernels []string
	group   int // the preferred work-group size
	defines map[string]int
}

var (
	wideProducts   = &source{"matrix.cl", []string{"product"}, 256, map[string]int{"ACROSS": 16}}
	narrowProducts = &source{"matrix.cl", []string{"product"}, 128, map[string]int{"ACROSS": 8}}
	outerProducts  = &source{"matrix.cl", []string{"outer"}, 128, map[string]int{"ACROSS": 16, "OUTER": 1}}
	tensorProducts = &source{"tensor.cl", []string{"pack", "product", "outer"}, 128, nil}
	bfloatProducts = &source{"tensor.cl", tensorProducts.kernels, 128, map[string]int{"BFLOAT16": 1}}
	attentions     = &source{"attention.cl", []string{"attention", "query_grad", "key_value_grad"}, 128, nil}
	sums           = &source{"sums.cl", []string{"norm", "cross_entropy", "row_dots", "query_attention", "reduce"}, 256, nil}
	updates        = &source{"update.cl", []string{"squares", "adamw", "muon_start", "muon_finish"}, 256, nil}
	elements       = &source{"elementwise.cl", []string{"elementwise", "fours", "gate_grads"}, 256, map[string]int{
		"ADD": int(graph.Add), "MUL": int(graph.Mul), "SPREAD": int(graph.Spread), "AFFINE": int(graph.Affine),
		"ACTIVATE": int(graph.Activate), "ACTIVATE_GRAD": int(graph.ActivateGrad), "DROPOUT": int(graph.Dropout),
		"GATE": int(graph.Gate), "GATE_GRAD": int(graph.GateGrad), "TRANSPOSE": int(graph.Transpose),
		"COLUMNS": int(graph.Columns),
		"GELU":    int(graph.GELU), "SILU": int(graph.SiLU), "SIGMOID": int(graph.Sigmoid), "TANH": int(graph.Tanh),
	}}
)

// minGroup is the smallest work-group for which the kernels' tiles work out.
const minGroup = 64

// built is a source's program, and the work-group size it was built for.
type built struct {
	program cl.Program
	group   int
}

// build compiles a source for the largest work-group that both the device and
// the compiled kernels allow.
func (c *context) build(s *source) (built, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if b, ok := c.built[s]; ok {
		return b, nil
	}
	var err error = &graph.Fault{Err: fmt.Errorf("the device cannot run work-groups of %d", minGroup)}
	for group := s.group; group >= minGroup; group /= 2 {
		if group > c.device.info.MaxGroup {
			continue
		}
		var program cl.Program
		if program, err = s.build(c.Context, group); err == nil {
			c.built[s] = built{program, group}
			return c.built[s], nil
		}
	}
	return built{}, err
}

func (s *source) build(context cl.Context, group int) (cl.Program, error) {
	text := fmt.Sprintf("#define GROUP %d\n", group)
	// Sorted, because drivers cache builds by their text.
	for _, name := range slices.Sorted(maps.Keys(s.defines)) {
		text += fmt.Sprintf("#define %s %d\n", name, s.defines[name])
	}
	for _, file := range []string{"common.cl", s.file} {
		data, err := kernelFiles.ReadFile("kernels/" + file)
		if err != nil {
			return 0, err
		}
		text += fmt.Sprintf("#line 1 %q\n%s", file, data)
	}
	program, err := context.Build(text, "-cl-std=CL1.2")
	if err != nil {
		return 0, err
	}
	for _, name := range s.kernels {
		if err := fits(context, program, name, group); err != nil {
			program.Release()
			return 0, err
		}
	}
	return program, nil
}

func fits(context cl.Context, program cl.Program, name string, group int) error {
	kernel, err := program.NewKernel(name)
	if err != nil {
		return err
	}
	defer kernel.Release()
	limit, err := context.MaxGroup(kernel)
	if err == nil && limit < group {
		return &graph.Fault{Err: fmt.Errorf("the device cannot run the %s kernel in work-groups of %d", name, group)}
	}
	return err
}
