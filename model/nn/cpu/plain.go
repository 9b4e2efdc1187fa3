package cpu

import (
	"math"
	"slices"

	"unmask/model/nn/cpu/winograd"
	"unmask/model/nn/graph"
)

// runPlain is the kernels in Go: the fallback, and the assembly's reference. They
// take any number of columns.
func runPlain(p *args, k kernel) {
	for r := range p.dst.rows {
		dst := p.dst.row(r)
		switch {
		case k >= productKernel:
			p.product(dst, r)
		case k >= transformKernel:
			p.transform(r, winograd.Transform(k-transformKernel).Matrix())
		case k == normKernel:
			p.norm(dst, p.a.row(r))
		case k == normGradKernel:
			p.normGrad(dst, p.a.row(r), p.b.row(r))
		case k == softmaxKernel:
			p.softmax(dst, p.a.row(r))
		case k == softmaxGradKernel:
			p.softmaxGrad(dst, p.a.row(r), p.b.row(r))
		case k == transposeKernel: // in assembly the rows, too, are a multiple of lanes
			for c := range dst {
				dst[c] = p.a.at(c, r)
			}
		default:
			for c := range dst {
				dst[c] = p.element(k, r, c)
			}
		}
	}
}

// element is the result of a kernel that reads the same element of a, b and c.
func (p *args) element(k kernel, r, c int) float32 {
	a := p.a.at(r, c)
	switch {
	case k == copyKernel:
		return a
	case k == mulKernel:
		return a * p.b.at(r, c)
	case k == affineKernel:
		return p.alpha*a + p.beta
	case k == addScaledKernel:
		return p.alpha*a + p.b.at(r, c)
	case k == gateKernel:
		return max(a, 0) * p.b.at(r, c)
	case k == gateGradKernel && a > 0:
		return p.b.at(r, c) * p.c.at(r, c)
	case k == pairKernel:
		nearest := func(x float32) uint32 { return (math.Float32bits(x) + 0x8000) >> 16 } // bfloat16
		return math.Float32frombits(nearest(a) | nearest(p.b.at(r, c))<<16)
	case k == dropoutKernel && graph.Mix(p.keys[0]+uint32(r)*p.keyStride+uint32(c)) >= p.below:
		return p.alpha * a
	case k == dropoutKernel:
		return 0 * a // a NaN stays one
	case k >= activateGradKernel:
		_, slope := graph.Activation(k - activateGradKernel).At(float64(a))
		return float32(slope) * p.b.at(r, c)
	case k >= activateKernel:
		y, _ := graph.Activation(k - activateKernel).At(float64(a))
		return float32(y)
	default:
		return 0
	}
}

// product is dst = a·b + c. To weigh, it is (a·b − m) × c, where m is the column after a's last.
func (p *args) product(dst []float32, r int) {
	c := p.c.row(r)
	for j := 0; j < len(dst); j += 4 {
		var s0, s1, s2, s3 float32
		for k := range p.a.cols {
			a := p.a.at(r, k)
			b := p.b.data[k*p.b.stride+j:][:4]
			s0, s1, s2, s3 = s0+a*b[0], s1+a*b[1], s2+a*b[2], s3+a*b[3]
		}
		for i, sum := range [...]float32{s0, s1, s2, s3} {
			if p.weigh == 0 {
				dst[j+i] = sum + c[j+i]
			} else {
				dst[j+i] = (sum - p.a.at(r, p.a.cols)) * c[j+i]
			}
		}
	}
}

// transform treats a as the first of several matrices, aGap apart, and writes
// their combinations to matrices dstGap apart.
func (p *args) transform(r int, combinations [][]float32) {
	for i, weights := range combinations {
		dst := p.dst.data[r*p.dst.stride+i*p.dstGap:][:p.dst.cols]
		clear(dst)
		for j, w := range weights {
			for c, x := range p.a.data[r*p.a.stride+j*p.aGap:][:len(dst)] {
				dst[c] += w * x
			}
		}
	}
}

// norm normalises a row. Alpha is 1 ÷ the columns, and beta is ε.
func (p *args) norm(y, x []float32) (scale float32) {
	mean := sum(x) * p.alpha
	for c := range y {
		y[c] = x[c] - mean
	}
	scale = float32(1 / math.Sqrt(float64(dot(y, y)*p.alpha+p.beta)))
	for c := range y {
		y[c] *= scale
	}
	return scale
}

func (p *args) normGrad(dx, x, dy []float32) {
	scale := p.norm(dx, x)
	mean, along := sum(dy)*p.alpha, dot(dy, dx)*p.alpha
	for c, y := range dx {
		dx[c] = scale * (dy[c] - mean - y*along)
	}
}

// softmax is that of alpha × x, with powers of 2 in place of e.
func (p *args) softmax(y, x []float32) {
	top := slices.Max(x)
	for c := range y {
		y[c] = float32(math.Exp2(float64(p.alpha * (x[c] - top))))
	}
	scale := 1 / sum(y)
	for c := range y {
		y[c] *= scale
	}
}

func (p *args) softmaxGrad(dx, y, dy []float32) {
	mean := dot(y, dy)
	for c := range dx {
		dx[c] = p.alpha * y[c] * (dy[c] - mean)
	}
}

func sum(x []float32) (total float32) {
	for _, v := range x {
		total += v
	}
	return total
}

func dot(x, y []float32) (total float32) {
	for i, v := range x {
		total += v * y[i]
	}
	return total
}
