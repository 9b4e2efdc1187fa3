package main

import (
	"slices"

	"unmask/model/nn/cpu/winograd"
)

func transformKernels() (kernels []kernel) {
	for t := range winograd.NumTransforms {
		kernels = append(kernels, kernel{"transform", int(t), func(p *program) { p.transform(t.Matrix()) }})
	}
	return kernels
}

func (p *program) transform(matrix [][]float32) {
	factors := map[float32]*value{}
	for _, f := range slices.Concat(matrix...) {
		f = max(f, -f)
		if f != 0 && f != 1 && factors[f] == nil {
			factors[f] = p.float(f)
		}
	}
	dstGap, aGap := p.bytes(p.field("dstGap")), p.bytes(p.field("aGap"))
	p.eachRow(1, []string{"dst", "a"}, func(rows []*value) {
		p.eachVector(1, func(at func(*value) address) {
			dst, a := p.sum(rows[0]), p.sum(rows[1])
			in := make([]*value, len(matrix[0]))
			for j := range in {
				in[j] = p.load(at(a))
				p.advance(a, aGap)
			}
			for _, weights := range matrix {
				p.store(at(dst), p.combine(weights, in, factors))
				p.advance(dst, dstGap)
			}
		})
	})
}

// combine is Σ weights × in, with no product by 0 or 1.
func (p *program) combine(weights []float32, in []*value, factors map[float32]*value) *value {
	first := slices.Index(weights, 1)
	var sum *value
	if first >= 0 {
		sum = in[first]
	} else {
		sum = p.float(0)
	}
	for j, w := range weights {
		switch {
		case j == first || w == 0:
		case w == 1:
			sum = p.do(add, sum, in[j])
		case w == -1:
			sum = p.do(sub, sum, in[j])
		case w > 0:
			sum = p.fma(factors[w], in[j], sum)
		default:
			sum = p.fms(factors[-w], in[j], sum)
		}
	}
	return sum
}
