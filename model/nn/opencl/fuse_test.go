package opencl

import (
	"fmt"
	"hash/crc64"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"unmask/model/nn/graph"
	"unmask/model/nn/nets"
)

// expressions runs steps on names in place of numbers, and returns those of the plan's results.
func expressions(plan *graph.Plan, steps []fusedStep) (results []uint64) {
	table := crc64.MakeTable(crc64.ECMA)
	name := func(parts ...any) uint64 { return crc64.Checksum(fmt.Append(nil, parts...), table) }
	held := map[graph.Ref]uint64{}
	read := func(refs ...graph.Ref) (values []uint64) {
		for _, r := range refs {
			if held[r] == 0 {
				held[r] = name(r)
			}
			values = append(values, held[r])
		}
		return values
	}
	sum := func(x, y uint64) uint64 { return name(min(x, y), max(x, y)) }
	for _, s := range steps {
		args := read(s.Args...)
		value := name(s.Kind, s.TransA, s.TransB, args)
		switch {
		case s.Kind == graph.Add:
			value = sum(args[0], args[1])
		case s.second.Len > 0:
			held[s.second] = name(graph.Gate, false, false, []uint64{args[0], args[2]})
		case s.addend.Len > 0:
			if slices.Contains(s.Args, s.Result) {
				return nil // a product would overwrite what it has yet to read
			}
			value = sum(value, read(s.addend)[0])
		}
		held[s.Result] = value
	}
	return read(slices.Concat(plan.Outputs, plan.Grads)...)
}

func TestFusingChangesNoResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := graph.New()
		param := func(name string, rows int) graph.Value {
			return b.Param(graph.Param{Name: name, Shape: graph.Shape{Rows: rows, Cols: 4}})
		}
		values := []graph.Value{b.Affine(param("x", 8), 2, 0)}
		for range rapid.IntRange(1, 12).Draw(t, "ops") {
			x, y := values[len(values)-1], values[rapid.IntRange(0, len(values)-1).Draw(t, "operand")]
			values = append(values, []func() graph.Value{
				func() graph.Value { return b.Add(x, y) },
				func() graph.Value { return b.Gate(y, x) },
				func() graph.Value { return b.Norm(x, 1) },
				func() graph.Value { return b.Add(x, b.Pool(y, 4, 1)) },
				func() graph.Value { return b.Linear(x, param("linear", 4)) },
				func() graph.Value { return b.Add(x, b.Conv(y, param("conv", 36), 2, 2)) },
			}[rapid.IntRange(0, 5).Draw(t, "op")]())
		}
		plan, err := b.PlanTraining(b.Sum(values[len(values)-1]), values[rapid.IntRange(0, len(values)-1).Draw(t, "output")])
		if err != nil {
			t.Fatal(err)
		}
		var apart []fusedStep
		for _, s := range plan.Steps {
			apart = append(apart, fusedStep{Step: s})
		}
		if !slices.Equal(expressions(plan, fuse(plan)), expressions(plan, apart)) {
			t.Fatal("the fused steps compute something else")
		}
	})
}

func TestAGatedBlockLosesFiveSteps(t *testing.T) {
	saved := func(blocks int) int {
		b := graph.New()
		out := nets.Gated{Channels: 8, Blocks: blocks, Early: 1}.Forward(b, b.Input(8, 4), b.Input(2, 4), 2, 2, 1, 1)
		plan := must(b.PlanTraining(b.Sum(b.Add(b.Add(out.Last.Tiles, out.Last.Pieces), b.Add(out.Early.Tiles, out.Early.Pieces)))))(t)
		return len(plan.Steps) - len(fuse(plan))
	}
	if n := saved(4) - saved(3); n != 5 {
		t.Errorf("it loses %d", n)
	}
}
