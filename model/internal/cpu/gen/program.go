package main

import (
	"fmt"
	"math"
	"slices"
)

// program records a kernel's instructions.
type program struct {
	code      []instruction
	args      *value
	constants *[]uint32
}

// compile records a kernel and gives each of its values a register.
func compile(body func(*program), words int, constants *[]uint32) []instruction {
	p := &program{constants: constants}
	p.args = p.define(false, instruction{op: enter})
	body(p)
	p.emit(instruction{op: leave})

	holders := map[bool][]*value{false: make([]*value, words), true: make([]*value, 16)}
	var code []instruction
	for i, in := range p.code {
		if v := in.dst; v != nil && v.first == i {
			file := holders[v.vector]
			v.register = slices.IndexFunc(file, func(old *value) bool { return old == nil || old.last <= i })
			if in.a != nil && in.a.last == i {
				v.register = in.a.register
			}
			if v.register < 0 {
				panic("a kernel ran out of registers")
			}
			file[v.register] = v
		}
		if copies := in.op == move || in.op == wordMove; !copies || in.dst.register != in.a.register {
			code = append(code, in)
		}
	}
	return code
}

func (p *program) emit(in instruction) {
	for _, v := range in.values() {
		v.last = len(p.code)
	}
	p.code = append(p.code, in)
}

func (p *program) define(vector bool, in instruction) *value {
	in.dst = &value{vector: vector, first: len(p.code)}
	p.emit(in)
	return in.dst
}

// while repeats body, taking step from count each time, as long as that much is left
// and count is none of the exceptions.
func (p *program) while(count *value, step int, body func(), except ...int) {
	start := len(p.code)
	top, end := fmt.Sprint("loop", start), fmt.Sprint("done", start)
	p.emit(instruction{op: jumpBelow, a: count, number: step, name: end})
	p.emit(instruction{op: label, name: top})
	for _, n := range except {
		p.emit(instruction{op: jumpEqual, a: count, number: n, name: end})
	}
	body()
	p.bump(count, -step)
	p.emit(instruction{op: jumpAtLeast, a: count, number: step, name: top})
	// What came from outside the loop is needed again in its next turn.
	for _, in := range p.code[start:] {
		for _, v := range in.values() {
			if v.first < start {
				v.last = len(p.code)
			}
		}
	}
	p.emit(instruction{op: label, name: end})
}

// field is the address of a field of args, or of a field of one of its matrices.
func (p *program) field(name string, inner ...string) address {
	at := address{base: p.args, field: "args_" + name}
	for _, f := range inner {
		at.field += "+matrix_" + f
	}
	return at
}

func (p *program) word(at address) *value {
	return p.define(false, instruction{op: word, address: at})
}

// bytes reads a distance given in floats.
func (p *program) bytes(at address) *value {
	v := p.word(at)
	p.emit(instruction{op: wordShift, dst: v, number: 2})
	return v
}

// sum is a new whole number.
func (p *program) sum(first *value, rest ...*value) *value {
	v := p.define(false, instruction{op: wordMove, a: first})
	for _, other := range rest {
		p.advance(v, other)
	}
	return v
}

func (p *program) advance(v, by *value)  { p.emit(instruction{op: wordAdd, dst: v, a: by}) }
func (p *program) bump(v *value, by int) { p.emit(instruction{op: wordAddSet, dst: v, number: by}) }

// eachRow runs body for each row of dst, with the rows of the named matrices.
func (p *program) eachRow(names []string, body func(rows []*value)) {
	rows := make([]*value, len(names))
	for i, name := range names {
		rows[i] = p.word(p.field(name, "data"))
	}
	p.while(p.word(p.field("dst", "rows")), 1, func() {
		body(rows)
		for i, name := range names {
			p.advance(rows[i], p.bytes(p.field(name, "stride")))
		}
	})
}

// eachVector runs body along a row as long as dst's; at locates the current vector.
func (p *program) eachVector(body func(at func(row *value) address)) {
	offset := p.define(false, instruction{op: wordSet})
	p.while(p.word(p.field("dst", "cols")), lanes, func() {
		body(func(row *value) address { return address{base: row, index: offset, scale: 1} })
		p.bump(offset, vectorBytes)
	})
}

func (p *program) load(at address) *value { return p.define(true, instruction{op: load, address: at}) }

func (p *program) broadcast(at address) *value {
	return p.define(true, instruction{op: broadcast, address: at})
}

func (p *program) store(at address, v *value) { p.emit(instruction{op: store, a: v, address: at}) }

func (p *program) float(x float32) *value { return p.bits(math.Float32bits(x)) }

func (p *program) bits(bits uint32) *value {
	if bits == 0 {
		return p.define(true, instruction{op: zero})
	}
	if !slices.Contains(*p.constants, bits) {
		*p.constants = append(*p.constants, bits)
	}
	return p.define(true, instruction{op: constant, number: 4 * slices.Index(*p.constants, bits)})
}

// do is a new vector; into changes one.
func (p *program) do(op opcode, a, b *value) *value {
	return p.define(true, instruction{op: op, a: a, b: b})
}

func (p *program) into(dst *value, op opcode, a, b *value) *value {
	p.emit(instruction{op: op, dst: dst, a: a, b: b})
	return dst
}

func (p *program) by(op opcode, a *value, number int) *value {
	return p.define(true, instruction{op: op, a: a, number: number})
}

// fma is a×b + c, and fms is c − a×b.
func (p *program) fma(a, b, c *value) *value { return p.into(p.do(move, c, nil), mulAdd, a, b) }
func (p *program) fms(a, b, c *value) *value { return p.into(p.do(move, c, nil), mulSub, a, b) }

// across combines a vector's lanes, and leaves the result in all of them.
func (p *program) across(op opcode, v *value) *value {
	for distance := lanes / 2; distance > 0; distance /= 2 {
		v = p.do(op, v, p.by(swap, v, distance))
	}
	return v
}
