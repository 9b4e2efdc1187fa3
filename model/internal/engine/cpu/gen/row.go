package main

func rowKernels() []kernel {
	return []kernel{
		{"norm", "norm", func(p *program) { p.norm(false) }},
		{"normGrad", "normGrad", func(p *program) { p.norm(true) }},
		{"softmax", "softmax", (*program).softmax},
		{"softmaxGrad", "softmaxGrad", (*program).softmaxGrad},
	}
}

// norm gathers its sums in one pass. Measuring from the row's first element
// keeps the variance exact when the mean is large.
func (p *program) norm(grad bool) {
	names := []string{"dst", "a"}
	if grad {
		names = append(names, "b")
	}
	share, epsilon := p.broadcast(p.field("alpha")), p.broadcast(p.field("beta"))
	average := func(sum *value) *value { return p.do(mul, p.across(add, sum), share) }
	p.eachRow(2, names, func(rows []*value) {
		origin, sum, squares := p.broadcast(address{base: rows[1]}), p.float(0), p.float(0)
		var sumDy, products *value
		if grad {
			sumDy, products = p.float(0), p.float(0)
		}
		p.eachVector(1, func(at func(*value) address) {
			d := p.do(sub, p.load(at(rows[1])), origin)
			p.into(sum, add, sum, d)
			p.into(squares, mulAdd, d, d)
			if grad {
				dy := p.load(at(rows[2]))
				p.into(sumDy, add, sumDy, dy)
				p.into(products, mulAdd, dy, d)
			}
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
		top := p.load(address{base: rows[1]})
		p.eachVector(1, func(at func(*value) address) { p.into(top, greatest, top, p.load(at(rows[1]))) })
		top = p.across(greatest, top)
		sum := p.float(0)
		p.eachVector(1, func(at func(*value) address) {
			e := p.exp2(p.do(mul, p.do(sub, p.load(at(rows[1])), top), p.broadcast(p.field("alpha"))))
			p.store(at(rows[0]), e)
			p.into(sum, add, sum, e)
		})
		scale := p.do(div, p.float(1), p.across(add, sum))
		p.eachVector(1, func(at func(*value) address) { p.store(at(rows[0]), p.do(mul, p.load(at(rows[0])), scale)) })
	})
}

func (p *program) softmaxGrad() {
	alpha := p.broadcast(p.field("alpha"))
	p.eachRow(3, []string{"dst", "a", "b"}, func(rows []*value) {
		sum := p.float(0)
		p.eachVector(1, func(at func(*value) address) { p.into(sum, mulAdd, p.load(at(rows[1])), p.load(at(rows[2]))) })
		mean := p.across(add, sum)
		p.eachVector(1, func(at func(*value) address) {
			p.store(at(rows[0]), p.do(mul, p.do(mul, p.load(at(rows[1])), alpha), p.do(sub, p.load(at(rows[2])), mean)))
		})
	})
}
