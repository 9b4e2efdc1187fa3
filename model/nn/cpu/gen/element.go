package main

import (
	"math"

	"unmask/model/nn/graph"
)

const signBit = 1 << 31

// element is a kernel that sets dst from the same elements of a, b and c.
func element(name string, variant, operands, unroll int, f func(p *program, x []*value) *value) kernel {
	return kernel{name, variant, func(p *program) {
		p.eachRow(1, []string{"dst", "a", "b", "c"}[:1+operands], func(rows []*value) {
			p.eachVector(unroll, func(at func(*value) address) {
				x := make([]*value, operands)
				for i := range x {
					x[i] = p.load(at(rows[1+i]))
				}
				p.store(at(rows[0]), f(p, x))
			})
		})
	}}
}

func elementKernels() []kernel {
	return []kernel{
		element("copy", 0, 1, 2, func(_ *program, x []*value) *value { return x[0] }),
		element("mul", 0, 2, 2, func(p *program, x []*value) *value { return p.do(mul, x[0], x[1]) }),
		element("affine", 0, 1, 2, func(p *program, x []*value) *value {
			return p.fma(p.broadcast(p.field("alpha")), x[0], p.broadcast(p.field("beta")))
		}),
		element("addScaled", 0, 2, 2, func(p *program, x []*value) *value {
			return p.fma(p.broadcast(p.field("alpha")), x[0], x[1])
		}),
		element("gate", 0, 2, 2, func(p *program, x []*value) *value {
			return p.do(mul, p.do(maximum, p.float(0), x[0]), x[1])
		}),
		element("gateGrad", 0, 3, 2, func(p *program, x []*value) *value {
			return p.do(and, p.do(greater, x[0], p.float(0)), p.do(mul, x[1], x[2]))
		}),
		element("pair", 0, 2, 2, func(p *program, x []*value) *value {
			nearest := func(x *value) *value { return p.do(laneAdd, x, p.bits(0x8000)) }
			return p.do(xor, p.by(laneRight, nearest(x[0]), 16), p.do(and, nearest(x[1]), p.bits(0xffff0000)))
		}),
		{"dropout", 0, (*program).dropout},
	}
}

func activationKernels() []kernel {
	var values, grads []kernel
	for f := range graph.NumActivations {
		values = append(values, element("activate", int(f), 1, 3, func(p *program, x []*value) *value { return p.activate(f, x[0]) }))
		grads = append(grads, element("activateGrad", int(f), 2, 2, func(p *program, x []*value) *value {
			return p.do(mul, p.slope(f, x[0]), x[1])
		}))
	}
	return append(values, grads...)
}

func (p *program) activate(f graph.Activation, x *value) *value {
	switch f {
	case graph.GELU:
		size := p.size(x)
		return p.fms(size, p.tail(size), p.do(maximum, p.float(0), x))
	case graph.SiLU:
		return p.do(mul, x, p.sigmoid(x))
	case graph.Sigmoid:
		return p.sigmoid(x)
	case graph.Tanh:
		return p.fma(p.sigmoid(p.do(add, x, x)), p.float(2), p.float(-1))
	default:
		return p.do(maximum, p.float(0), x)
	}
}

func (p *program) slope(f graph.Activation, x *value) *value {
	switch f {
	case graph.GELU:
		// The slope less a half is odd: Φ(x) − ½ + x·φ(x).
		size := p.size(x)
		density := p.exp2(p.fma(p.do(mul, size, size), p.float(-math.Log2E/2), p.float(float32(-math.Log2(2*math.Pi)/2))))
		odd := p.do(sub, p.fma(size, density, p.float(0.5)), p.tail(size))
		return p.do(add, p.do(xor, odd, p.do(and, x, p.bits(signBit))), p.float(0.5))
	case graph.SiLU:
		s := p.sigmoid(x)
		return p.fma(x, p.fms(s, s, s), s)
	case graph.Sigmoid:
		s := p.sigmoid(x)
		return p.fms(s, s, s)
	case graph.Tanh:
		t := p.activate(f, x)
		return p.fms(t, t, p.float(1))
	default:
		return p.do(and, p.do(greater, x, p.float(0)), p.float(1))
	}
}

// exp2 is 2ˣ = 2ⁿ·2ʳ with |r| ≤ ½, for x up to 127. It stops at 2⁻⁵⁸, which keeps
// later products clear of the slow subnormal numbers. The polynomial is a minimax
// fit, with a relative error below 1e-7.
func (p *program) exp2(x *value) *value {
	const rounder = 3<<22 + 127 // adding it leaves n, biased, in the low bits
	x = p.do(maximum, p.float(-58), x)
	n := p.do(add, x, p.float(rounder))
	r := p.do(sub, x, p.do(sub, n, p.float(rounder)))
	return p.do(mul, p.polynomial(r, 0.00132647387, 0.00967151667, 0.0555073375, 0.24022242, 0.693146978, 1), p.by(laneLeft, n, 23))
}

// polynomial takes the highest power's coefficient first.
func (p *program) polynomial(x *value, coefficients ...float32) *value {
	sum := p.float(coefficients[0])
	for _, c := range coefficients[1:] {
		sum = p.fma(sum, x, p.float(c))
	}
	return sum
}

func (p *program) sigmoid(x *value) *value {
	e := p.exp2(p.do(minimum, p.float(58), p.do(mul, x, p.float(-math.Log2E))))
	return p.do(div, p.float(1), p.do(add, e, p.float(1)))
}

// size is |x|, but at most 6: past that the normal distribution's tail is below 1e-9.
func (p *program) size(x *value) *value {
	return p.do(minimum, p.float(6), p.do(and, x, p.bits(signBit-1)))
}

// tail is Φ(−x) for a size x. The polynomial is a minimax fit to its logarithm,
// which leaves an error below 2e-7 in both Φ(−x) and x·Φ(−x).
func (p *program) tail(x *value) *value {
	return p.exp2(p.polynomial(x, 2.38629025e-05, -0.000689349387, 0.0078235212, -0.0530276797, -0.459041513, -1.15112185, -1))
}

// dropout hashes with graph.Mix. Flipping sign bits makes the signed comparison unsigned.
func (p *program) dropout() {
	first, scale := p.load(p.field("keys")), p.broadcast(p.field("alpha"))
	below := p.do(xor, p.broadcast(p.field("below")), p.bits(signBit))
	p.eachRow(1, []string{"dst", "a"}, func(rows []*value) {
		keys := p.do(move, first, nil)
		p.eachVector(1, func(at func(*value) address) {
			h := p.do(laneMul, p.do(xor, keys, p.by(laneRight, keys, 16)), p.bits(0x85ebca6b))
			h = p.do(laneMul, p.do(xor, h, p.by(laneRight, h, 13)), p.bits(0xc2b2ae35))
			h = p.do(xor, h, p.by(laneRight, h, 16))
			dropped := p.do(laneGreater, below, p.do(xor, h, p.bits(signBit)))
			p.store(at(rows[0]), p.do(mul, p.load(at(rows[1])), p.do(xor, p.do(and, dropped, scale), scale)))
			p.into(keys, laneAdd, keys, p.bits(uint32(p.lanes)))
		})
		p.into(first, laneAdd, first, p.broadcast(p.field("keyStride")))
	})
}
