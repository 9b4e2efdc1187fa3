package main

import (
	"fmt"
	"math"

	"unmask/model/internal/graph"
)

const signBit = 1 << 31

func elementKernels() []kernel {
	element := func(name, field string, operands int, f func(p *program, x []*value) *value) kernel {
		return kernel{name, field, func(p *program) {
			p.eachRow([]string{"dst", "a", "b", "c"}[:1+operands], func(rows []*value) {
				p.eachVector(func(at func(*value) address) {
					x := make([]*value, operands)
					for i := range x {
						x[i] = p.load(at(rows[1+i]))
					}
					p.store(at(rows[0]), f(p, x))
				})
			})
		}}
	}
	kernels := []kernel{
		element("copy", "copy", 1, func(_ *program, x []*value) *value { return x[0] }),
		element("mul", "mul", 2, func(p *program, x []*value) *value { return p.do(mul, x[0], x[1]) }),
		element("affine", "affine", 1, func(p *program, x []*value) *value {
			return p.fma(p.broadcast(p.field("alpha")), x[0], p.broadcast(p.field("beta")))
		}),
		element("addScaled", "addScaled", 2, func(p *program, x []*value) *value {
			return p.fma(p.broadcast(p.field("alpha")), x[0], x[1])
		}),
		element("gate", "gate", 2, func(p *program, x []*value) *value {
			return p.do(mul, p.do(greatest, p.float(0), x[0]), x[1])
		}),
		element("gateGrad", "gateGrad", 3, func(p *program, x []*value) *value {
			return p.do(and, p.do(greater, x[0], p.float(0)), p.do(mul, x[1], x[2]))
		}),
		{"dropout", "dropout", (*program).dropout},
	}
	for f := range graph.NumActivations {
		kernels = append(kernels,
			element(fmt.Sprint("activate", f), fmt.Sprintf("activate[%d]", f), 1, func(p *program, x []*value) *value {
				return p.activate(f, x[0])
			}),
			element(fmt.Sprint("activateGrad", f), fmt.Sprintf("activateGrad[%d]", f), 2, func(p *program, x []*value) *value {
				return p.do(mul, p.slope(f, x[0]), x[1])
			}))
	}
	return kernels
}

func (p *program) activate(f graph.Activation, x *value) *value {
	switch f {
	case graph.GELU:
		cdf, _ := p.normal(x)
		return p.do(mul, x, cdf)
	case graph.SiLU:
		return p.do(mul, x, p.sigmoid(x))
	case graph.Sigmoid:
		return p.sigmoid(x)
	case graph.Tanh:
		return p.fma(p.sigmoid(p.do(add, x, x)), p.float(2), p.float(-1))
	default:
		return p.do(greatest, p.float(0), x)
	}
}

func (p *program) slope(f graph.Activation, x *value) *value {
	switch f {
	case graph.GELU:
		cdf, bell := p.normal(x)
		return p.fma(p.do(mul, x, p.float(1/(math.Sqrt2*math.SqrtPi))), bell, cdf)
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

// exp is eˣ = 2ⁿ·eʳ with |r| ≤ ln 2 ÷ 2, for x up to 88. It stops at e⁻⁴⁰, which
// keeps later products clear of the slow subnormal numbers.
func (p *program) exp(x *value) *value {
	const rounder = 3<<22 + 127 // adding it leaves n, biased, in the low bits
	x = p.do(greatest, p.float(-40), x)
	n := p.fma(x, p.float(math.Log2E), p.float(rounder))
	r := p.fms(p.do(sub, n, p.float(rounder)), p.float(math.Ln2), x)
	return p.do(mul, p.polynomial(r, 1./720, 1./120, 1./24, 1./6, 1./2, 1, 1), p.by(laneLeft, n, 23))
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
	e := p.exp(p.do(least, p.float(40), p.do(xor, x, p.bits(signBit))))
	return p.do(div, p.float(1), p.do(add, e, p.float(1)))
}

// normal gives Φ(x) and exp(−x²/2), by formula 7.1.26 of Abramowitz and Stegun,
// whose error is below 1.5e-7.
func (p *program) normal(x *value) (cdf, bell *value) {
	sign := p.do(and, x, p.bits(signBit))
	t := p.do(div, p.float(1), p.fma(p.do(xor, x, sign), p.float(0.3275911/math.Sqrt2), p.float(1)))
	bell = p.exp(p.do(mul, p.do(mul, x, x), p.float(-0.5)))
	series := p.polynomial(t, 1.061405429, -1.453152027, 1.421413741, -0.284496736, 0.254829592)
	erf := p.do(xor, p.fms(p.do(mul, series, t), bell, p.float(1)), sign)
	return p.fma(erf, p.float(0.5), p.float(0.5)), bell
}

// dropout hashes with graph.Mix. Flipping sign bits makes the signed comparison unsigned.
func (p *program) dropout() {
	dst, a := p.word(p.field("dst", "data")), p.word(p.field("a", "data"))
	keys, scale := p.load(p.field("keys")), p.broadcast(p.field("alpha"))
	below := p.do(xor, p.broadcast(p.field("below")), p.bits(signBit))
	p.eachVector(func(at func(*value) address) {
		h := p.do(laneMul, p.do(xor, keys, p.by(laneRight, keys, 16)), p.bits(0x85ebca6b))
		h = p.do(laneMul, p.do(xor, h, p.by(laneRight, h, 13)), p.bits(0xc2b2ae35))
		h = p.do(xor, h, p.by(laneRight, h, 16))
		dropped := p.do(laneGreater, below, p.do(xor, h, p.bits(signBit)))
		p.store(at(dst), p.do(mul, p.load(at(a)), p.do(xor, p.do(and, dropped, scale), scale)))
		p.into(keys, laneAdd, keys, p.bits(lanes))
	})
}
