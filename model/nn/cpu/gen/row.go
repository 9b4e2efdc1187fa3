package main

func rowKernels() []kernel {
	return []kernel{
		{"transpose", 0, (*program).transpose},
		{"norm", 0, func(p *program) { p.norm(false) }},
		{"normGrad", 0, func(p *program) { p.norm(true) }},
		{"softmax", 0, (*program).softmax},
		{"softmaxGrad", 0, (*program).softmaxGrad},
	}
}

// Sums along a row go octet by octet, in the first eight lanes, so that the width
// of a vector changes no bit of them.

// octets calls add with each octet of the vectors from at in their first lanes.
func (p *program) octets(at address, vectors []*value, add func([]*value)) {
	add(vectors)
	if p.lanes > octet && !at.last {
		second := make([]*value, len(vectors))
		for i, v := range vectors {
			second[i] = p.do(swaps[octet], v, nil)
		}
		add(second)
	}
}

// total is a finished sum, in every lane.
func (p *program) total(sum *value) *value {
	if p.lanes > octet {
		sum = p.do(firstOctet, sum, nil)
	}
	return p.across(add, sum, octet)
}

// across combines each group of so many lanes, and leaves the result in all of them.
func (p *program) across(op opcode, v *value, lanes int) *value {
	for distance := lanes / 2; distance > 0; distance /= 2 {
		v = p.do(op, v, p.do(swaps[distance], v, nil))
	}
	return v
}

// norm gathers its sums in one pass. Measuring from the row's first element
// keeps the variance exact when the mean is large.
func (p *program) norm(grad bool) {
	names := []string{"dst", "a"}
	if grad {
		names = append(names, "b")
	}
	share, epsilon := p.broadcast(p.field("alpha")), p.broadcast(p.field("beta"))
	average := func(sum *value) *value { return p.do(mul, p.total(sum), share) }
	p.eachRow(2, names, func(rows []*value) {
		origin, sum, squares := p.broadcast(address{base: rows[1]}), p.float(0), p.float(0)
		var sumDy, products *value
		if grad {
			sumDy, products = p.float(0), p.float(0)
		}
		p.eachVector(1, func(at func(*value) address) {
			x := []*value{p.do(sub, p.load(at(rows[1])), origin)}
			if grad {
				x = append(x, p.load(at(rows[2])))
			}
			p.octets(at(rows[1]), x, func(x []*value) {
				p.into(sum, add, sum, x[0])
				p.into(squares, mulAdd, x[0], x[0])
				if grad {
					p.into(sumDy, add, sumDy, x[1])
					p.into(products, mulAdd, x[1], x[0])
				}
			})
		})
		offset := average(sum)
		variance := p.fms(offset, offset, average(squares))
		scale := p.do(div, p.float(1), p.do(sqrt, p.do(add, variance, epsilon), nil))
		mean := p.do(add, origin, offset)
		var meanDy, along *value
		if grad {
			meanDy = average(sumDy)
			along = p.do(mul, p.fms(offset, meanDy, average(products)), p.do(mul, scale, scale))
		}
		p.eachVector(1, func(at func(*value) address) {
			y := p.do(sub, p.load(at(rows[1])), mean)
			if grad {
				y = p.fms(y, along, p.do(sub, p.load(at(rows[2])), meanDy))
			}
			p.store(at(rows[0]), p.do(mul, y, scale))
		})
	})
}

func (p *program) softmax() {
	p.eachRow(3, []string{"dst", "a"}, func(rows []*value) {
		top := p.load(p.vector(rows[1], 0, octet))
		p.eachVector(1, func(at func(*value) address) { p.into(top, maximum, top, p.load(at(rows[1]))) })
		top = p.across(maximum, top, p.lanes)
		sum := p.float(0)
		p.eachVector(1, func(at func(*value) address) {
			e := p.exp2(p.do(mul, p.do(sub, p.load(at(rows[1])), top), p.broadcast(p.field("alpha"))))
			p.store(at(rows[0]), e)
			p.octets(at(rows[0]), []*value{e}, func(e []*value) { p.into(sum, add, sum, e[0]) })
		})
		scale := p.do(div, p.float(1), p.total(sum))
		p.eachVector(1, func(at func(*value) address) { p.store(at(rows[0]), p.do(mul, p.load(at(rows[0])), scale)) })
	})
}

func (p *program) softmaxGrad() {
	alpha := p.broadcast(p.field("alpha"))
	p.eachRow(3, []string{"dst", "a", "b"}, func(rows []*value) {
		sum := p.float(0)
		p.eachVector(1, func(at func(*value) address) {
			p.octets(at(rows[1]), []*value{p.load(at(rows[1])), p.load(at(rows[2]))}, func(x []*value) { p.into(sum, mulAdd, x[0], x[1]) })
		})
		mean := p.total(sum)
		p.eachVector(1, func(at func(*value) address) {
			p.store(at(rows[0]), p.do(mul, p.do(mul, p.load(at(rows[1])), alpha), p.do(sub, p.load(at(rows[2])), mean)))
		})
	})
}
