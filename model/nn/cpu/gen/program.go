package main

import (
	"fmt"
	"math"
	"slices"
)

type instruction struct {
	op        opcode
	dst, a, b *value
	address
	number int
	name   string
}

// address is base + index×scale + offset bytes, or base + a field's offset, written
// with the names in go_asm.h.
type address struct {
	base, index   *value
	scale, offset int
	field         string
	last          bool // the octet that ends a row, where a vector would hold two
}

// value is a whole number or a vector, which lives in one register from the
// first instruction that mentions it to the last.
type value struct {
	vector      bool
	first, last int
	register    int
}

func (in instruction) values() []*value {
	return slices.DeleteFunc([]*value{in.a, in.b, in.base, in.index, in.dst}, func(v *value) bool { return v == nil })
}

// program records a kernel's instructions.
type program struct {
	target
	code      []instruction
	args      *value
	constants *[]uint32
}

// compile records a kernel and gives each of its values a register.
func compile(body func(*program), t target, constants *[]uint32) []instruction {
	p := &program{target: t, constants: constants}
	p.args = p.define(false, instruction{op: enter})
	body(p)
	p.emit(instruction{op: leave})
	markLives(p.code)

	holders := map[bool][]*value{false: make([]*value, t.words), true: make([]*value, t.vectors)}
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

// markLives finds the first and last instruction at which each value needs its register.
func markLives(code []instruction) {
	labels := map[string]int{}
	for i, in := range code {
		for _, v := range in.values() {
			if v.last == 0 && v != code[0].dst { // not seen before
				v.first = i
			}
			v.last = i
		}
		if in.op == label {
			labels[in.name] = i
		} else if top, back := labels[in.name]; back {
			// What came from outside a loop is needed again in its next turn.
			for _, inner := range code[top:i] {
				for _, v := range inner.values() {
					if v.first < top {
						v.last = i + 1
					}
				}
			}
		}
	}
}

func (p *program) emit(in instruction) { p.code = append(p.code, in) }

func (p *program) define(vector bool, in instruction) *value {
	in.dst = &value{vector: vector}
	p.emit(in)
	return in.dst
}

// interleave mixes n copies of body, so that the processor has other work
// while each waits for its last result. The copies share the first one's loops.
func (p *program) interleave(n int, body func(i int)) {
	start := len(p.code)
	for i := range n {
		body(i)
	}
	copies := slices.Collect(slices.Chunk(slices.Clone(p.code[start:]), (len(p.code)-start)/n))
	p.code = p.code[:start]
	from := 0
	for at, lead := range copies[0] {
		// An operand stays next to its use, which spares registers.
		if slices.Contains([]opcode{broadcast, constant, zero, move}, lead.op) {
			continue
		}
		for i, code := range copies {
			for j := from; j <= at; j++ {
				if in := code[j]; i == 0 || !in.op.scalar {
					in.index = copies[0][j].index
					p.emit(in)
				}
			}
		}
		from = at + 1
	}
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
	p.emit(instruction{op: label, name: end})
}

// choose runs no if the whole number at the address is 0, and otherwise yes.
func (p *program) choose(at address, yes, no func()) {
	other, end := fmt.Sprint("other", len(p.code)), fmt.Sprint("chosen", len(p.code))
	p.emit(instruction{op: jumpEqual, a: p.word(at), name: other})
	yes()
	p.emit(instruction{op: jump, name: end})
	p.emit(instruction{op: label, name: other})
	no()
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

// eachRow runs body for each row of dst, n at a time, with the rows of the named matrices.
func (p *program) eachRow(n int, names []string, body func(rows []*value)) {
	first := make([]*value, len(names))
	for i, name := range names {
		first[i] = p.word(p.field(name, "data"))
	}
	left := p.word(p.field("dst", "rows"))
	for _, n := range slices.Compact([]int{n, 1}) {
		p.while(left, n, func() {
			rows := [][]*value{first}
			for r := 1; r < n; r++ {
				rows = append(rows, nil)
				for i, name := range names {
					rows[r] = append(rows[r], p.sum(p.bytes(p.field(name, "stride")), rows[r-1][i]))
				}
			}
			p.interleave(n, func(r int) { body(rows[r]) })
			for i, name := range names {
				stride := p.bytes(p.field(name, "stride"))
				for range n {
					p.advance(first[i], stride)
				}
			}
		})
	}
}

// eachVector runs body along a row as long as dst's, n at a time; at locates the current vector.
func (p *program) eachVector(n int, body func(at func(row *value) address)) {
	offset := p.define(false, instruction{op: wordSet})
	left := p.word(p.field("dst", "cols"))
	for _, floats := range slices.Compact([]int{n * p.lanes, p.lanes, octet}) {
		p.while(left, floats, func() {
			p.interleave(p.vectorsOf(floats), func(i int) {
				body(func(row *value) address {
					at := p.vector(row, i, floats)
					at.index = offset
					at.scale = 1
					return at
				})
			})
			p.bump(offset, 4*floats)
		})
	}
}

func (p *program) vectorsOf(floats int) int { return (floats + p.lanes - 1) / p.lanes }

// vector locates vector i of a row of so many floats.
func (p *program) vector(row *value, i, floats int) address {
	return address{base: row, offset: 4 * i * p.lanes, last: (i+1)*p.lanes > floats}
}

func (p *program) load(at address) *value {
	if at.last {
		return p.define(true, instruction{op: loadOctet, address: at})
	}
	return p.define(true, instruction{op: load, address: at})
}

func (p *program) broadcast(at address) *value {
	return p.define(true, instruction{op: broadcast, address: at})
}

func (p *program) store(at address, v *value) {
	op := store
	if at.last {
		op = storeOctet
	}
	p.emit(instruction{op: op, a: v, address: at})
}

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
