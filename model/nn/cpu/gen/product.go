package main

import (
	"slices"
)

const lineBytes = 64

// productKernels has one for each width of panel, up to a vector for every eight registers.
func (t target) productKernels(name string, op opcode) (kernels []kernel) {
	for i := range t.vectors / 8 * t.lanes / octet {
		kernels = append(kernels, kernel{name, i, func(p *program) { p.product(op, (i+1)*octet) }})
	}
	return kernels
}

// tileHeights is how many rows to take at a time, the most first. Their sums, a
// row of b and an element of a have to fit the registers.
func (p *program) tileHeights(vectors int) []int {
	heights := []int{6, 4, 1}
	if p.lanes > octet && 9*vectors+1 <= p.vectors {
		return slices.Insert(heights, 0, 8)
	}
	return heights
}

func (p *program) product(op opcode, cols int) {
	dst := p.word(p.field("dst", "data"))
	a := p.word(p.field("a", "data"))
	c := p.word(p.field("c", "data"))
	stride, step := p.bytes(p.field("a", "stride")), p.bytes(p.field("a", "step"))
	ahead, vectors := p.word(p.field("ahead")), p.vectorsOf(cols)

	left := p.word(p.field("dst", "rows"))
	for _, rows := range p.tileHeights(vectors) {
		var except []int
		if rows > 4 {
			except = []int{rows + 2} // two lower tiles are faster than this one and two single rows
		}
		p.while(left, rows, func() {
			p.prefetchRows(dst, rows, cols)
			sums, beyond := p.productTile(op, rows, cols, a, stride, step, ahead)
			p.choose(p.field("weigh"),
				func() { p.storeTile(sums, cols, dst, c, beyond, stride) },
				func() { p.storeTile(sums, cols, dst, c, nil, nil) })
			for range rows {
				p.advance(a, stride)
			}
		}, except...)
	}
}

// storeTile stores sums + c or, if each row has a mean, (sums − mean) × c.
func (p *program) storeTile(sums []*value, cols int, dst, c, means, meanStride *value) {
	dstStride, cStride := p.bytes(p.field("dst", "stride")), p.bytes(p.field("c", "stride"))
	for row := range slices.Chunk(sums, p.vectorsOf(cols)) {
		var mean *value
		if means != nil {
			mean = p.broadcast(address{base: means})
			p.advance(means, meanStride)
		}
		for v, sum := range row {
			op := add
			if mean != nil {
				op = mul
				sum = p.do(sub, sum, mean)
			}
			p.store(p.vector(dst, v, cols), p.do(op, sum, p.load(p.vector(c, v, cols))))
		}
		p.advance(dst, dstStride)
		p.advance(c, cStride)
	}
}

// prefetchRows has a tile of the result arrive while its sums are taken.
func (p *program) prefetchRows(first *value, rows, cols int) {
	row, stride := p.sum(first), p.bytes(p.field("dst", "stride"))
	for range rows {
		for offset := 0; offset < 4*cols; offset += lineBytes {
			p.emit(instruction{op: prefetch, address: address{base: row, offset: offset}})
		}
		p.advance(row, stride)
	}
}

// productTile gives the sums of so many rows, and the place in a that follows the first.
func (p *program) productTile(op opcode, rows, cols int, a, stride, step, ahead *value) (sums []*value, beyond *value) {
	vectors := p.vectorsOf(cols)
	sums = make([]*value, rows*vectors)
	for i := range sums {
		sums[i] = p.float(0)
	}
	thirds := []*value{p.sum(a)} // one pointer reaches three rows
	for 3*len(thirds) < rows {
		thirds = append(thirds, p.sum(thirds[len(thirds)-1], stride, stride, stride))
	}
	b := p.word(p.field("b", "data"))
	bStride := p.bytes(p.field("b", "stride"))
	depth := p.word(p.field("a", "cols"))
	for _, unroll := range []int{4, 1} {
		p.while(depth, unroll, func() {
			p.emit(instruction{op: prefetch, address: address{base: ahead}})
			p.bump(ahead, lineBytes)
			for range unroll {
				across := make([]*value, vectors)
				for v := range across {
					across[v] = p.load(p.vector(b, v, cols))
				}
				for r := range rows {
					at := address{base: thirds[r/3]}
					if r%3 > 0 {
						at.index = stride
						at.scale = r % 3
					}
					element := p.define(true, instruction{op: factor, address: at})
					for v := range across {
						p.into(sums[r*vectors+v], op, element, across[v])
					}
				}
				for _, third := range thirds {
					p.advance(third, step)
				}
				p.advance(b, bStride)
			}
		})
	}
	return sums, thirds[0]
}
