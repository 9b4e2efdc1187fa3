package main

// transpose turns squares of eight rows of eight floats over in registers.
func (p *program) transpose() {
	dst, a := p.word(p.field("dst", "data")), p.word(p.field("a", "data"))
	dstStride, aStride := p.bytes(p.field("dst", "stride")), p.bytes(p.field("a", "stride"))
	p.while(p.word(p.field("dst", "cols")), octet, func() {
		to, from := p.sum(dst), p.sum(a)
		p.while(p.word(p.field("dst", "rows")), octet, func() {
			square := make([]*value, octet)
			row := p.sum(from)
			for i := range square {
				square[i] = p.load(address{base: row})
				p.advance(row, aStride)
			}
			for _, half := range [][]*value{square[:4], square[4:]} {
				for range 2 {
					copy(half, []*value{
						p.do(zipLow, half[0], half[2]), p.do(zipHigh, half[0], half[2]),
						p.do(zipLow, half[1], half[3]), p.do(zipHigh, half[1], half[3]),
					})
				}
			}
			for _, halves := range []opcode{lowHalves, highHalves} {
				for i := range 4 {
					p.store(address{base: to}, p.do(halves, square[i], square[4+i]))
					p.advance(to, dstStride)
				}
			}
			p.bump(from, 4*octet)
		})
		p.bump(dst, 4*octet)
		for range octet {
			p.advance(a, aStride)
		}
	})
}
