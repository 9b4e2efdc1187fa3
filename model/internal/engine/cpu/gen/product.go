package main

import "fmt"

func productKernels() []kernel {
	var kernels []kernel
	for vectors := 1; vectors <= 2; vectors++ {
		name, field := fmt.Sprint("product", vectors*lanes), fmt.Sprintf("product[%d]", vectors-1)
		kernels = append(kernels, kernel{name, field, func(p *program) { p.product(vectors) }})
	}
	return kernels
}

// product takes up to six rows at a time: twelve sums, two vectors of b and an
// element of a fill the registers.
func (p *program) product(vectors int) {
	dst, a, c := p.word(p.field("dst", "data")), p.word(p.field("a", "data")), p.word(p.field("c", "data"))
	stride, step := p.bytes(p.field("a", "stride")), p.bytes(p.field("a", "step"))
	ahead := p.word(p.field("ahead"))

	left := p.word(p.field("dst", "rows"))
	for _, rows := range []int{6, 4, 1} {
		var except []int
		if rows == 6 {
			except = []int{8} // two fours are faster than six and two ones
		}
		p.while(left, rows, func() {
			p.prefetchRows("dst", dst, rows)
			sums := p.productTile(rows, vectors, a, stride, step, ahead)
			dstStride, cStride := p.bytes(p.field("dst", "stride")), p.bytes(p.field("c", "stride"))
			for r := range rows {
				for v, sum := range sums[r*vectors:][:vectors] {
					sum = p.do(add, sum, p.load(address{base: c, offset: v * vectorBytes}))
					p.store(address{base: dst, offset: v * vectorBytes}, sum)
				}
				p.advance(dst, dstStride)
				p.advance(c, cStride)
				p.advance(a, stride)
			}
		}, except...)
	}
}

// prefetchRows has a tile of the result arrive while its sums are taken.
func (p *program) prefetchRows(name string, first *value, rows int) {
	row, stride := p.sum(first), p.bytes(p.field(name, "stride"))
	for range rows {
		p.emit(instruction{op: prefetch, address: address{base: row}})
		p.advance(row, stride)
	}
}

func (p *program) productTile(rows, vectors int, a, stride, step, ahead *value) []*value {
	sums := make([]*value, rows*vectors)
	for i := range sums {
		sums[i] = p.float(0)
	}
	thirds := []*value{p.sum(a)} // one pointer reaches three rows
	if rows > 3 {
		thirds = append(thirds, p.sum(a, stride, stride, stride))
	}
	b, bStride, depth := p.word(p.field("b", "data")), p.bytes(p.field("b", "stride")), p.word(p.field("a", "cols"))
	for _, unroll := range []int{4, 1} {
		p.while(depth, unroll, func() {
			p.emit(instruction{op: prefetch, address: address{base: ahead}})
			p.bump(ahead, 2*vectorBytes)
			for range unroll {
				across := make([]*value, vectors)
				for v := range across {
					across[v] = p.load(address{base: b, offset: v * vectorBytes})
				}
				for r := range rows {
					at := address{base: thirds[r/3]}
					if r%3 > 0 {
						at.index, at.scale = stride, r%3
					}
					element := p.broadcast(at)
					element.factor = true
					for v := range across {
						p.into(sums[r*vectors+v], mulAdd, element, across[v])
					}
				}
				for _, third := range thirds {
					p.advance(third, step)
				}
				p.advance(b, bStride)
			}
		})
	}
	return sums
}
