package main

import (
	"cmp"
	"fmt"
	"math/bits"
	"strings"
)

// An octet is eight floats. Rows are whole octets, and a vector holds one or two.
const octet = 8

// target is an instruction set, with the registers that a kernel may use.
type target struct {
	name, architecture string
	words, vectors     int
	lanes              int // floats in a vector
}

var (
	avx2   = target{"AVX2", "amd64", len(amd64Words), 16, octet}       // with FMA
	avx512 = target{"AVX512", "amd64", len(amd64Words), 32, 2 * octet} // F and DQ
	// NEON's 32 registers of four floats pair up as 16 of eight. R16 holds an address, and R17 that of the constants.
	neon = target{"NEON", "arm64", 16, 16, octet}
)

// Go restores R14 after a call to assembly.
var amd64Words = []string{"AX", "BX", "CX", "DX", "SI", "DI", "R8", "R9", "R10", "R11", "R12", "R13", "R15", "R14"}

// spell gives an instruction's lines of Go assembly.
func (t target) spell(in instruction) string {
	switch {
	case in.op == pairAdd:
		return encodePairAdd(in.dst.register, in.a.register, in.b.register)
	case t == avx512:
		return t.fill(cmp.Or(in.op.avx512, in.op.avx), in, 0)
	case t == avx2:
		return t.fill(in.op.avx, in, 0)
	case in.op.neonBits != 0:
		return encodeNEON(in, 0) + "\n" + encodeNEON(in, 1)
	case in.index != nil: // NEON takes only a base and an offset
		sum := fmt.Sprintf("ADD R%d<<%d, R%d, R16\n", in.index.register, bits.TrailingZeros(uint(in.scale)), in.base.register)
		in.address = address{base: &value{register: 16}, offset: in.offset}
		return sum + t.spell(in)
	case in.op.scalar || strings.Contains(in.op.neon, "0}"):
		return t.fill(in.op.neon, in, 0)
	default:
		return t.fill(in.op.neon, in, 0) + "\n" + t.fill(in.op.neon, in, 1)
	}
}

// fill puts an instruction's operands into a form.
func (t target) fill(form string, in instruction, half int) string {
	operands := []string{"{address}", t.locate(in.address), "{number}", fmt.Sprint(in.number), "{name}", in.name}
	for name, v := range map[string]*value{"{dst": in.dst, "{a": in.a, "{b": in.b} {
		operands = append(operands, name+"}", t.register(v, half), name+"0}", t.register(v, 0), name+"1}", t.register(v, 1))
	}
	return strings.NewReplacer(operands...).Replace(form)
}

func (t target) register(v *value, half int) string {
	switch {
	case t == neon || v == nil:
		return fmt.Sprint(neonNumber(v, half))
	case !v.vector:
		return amd64Words[v.register]
	case t == avx512:
		return fmt.Sprint("Z", v.register)
	default:
		return fmt.Sprint("Y", v.register)
	}
}

func neonNumber(v *value, half int) int {
	switch {
	case v == nil:
		return 0
	case v.vector:
		return 2*v.register + half
	default:
		return v.register
	}
}

func (t target) locate(at address) string {
	base := t.register(at.base, 0)
	if t == neon {
		base = "R" + base
	}
	switch {
	case at.field != "":
		return fmt.Sprintf("(%s)(%s)", at.field, base)
	case at.index != nil:
		return fmt.Sprintf("%d(%s)(%s*%d)", at.offset, base, t.register(at.index, 0), at.scale)
	default:
		return fmt.Sprintf("%d(%s)", at.offset, base)
	}
}

func encodeNEON(in instruction, half int) string {
	dst, a, b := neonNumber(in.dst, half), neonNumber(in.a, half), neonNumber(in.b, half)
	if in.op == factorAdd { // the factor comes second, from lane 0 of its first half
		a, b = b, a-half
	}
	return fmt.Sprintf("WORD $0x%08x // V%d = %s V%d, V%d", in.op.neonBits|b<<16|a<<5|dst, dst, in.op.neon, a, b)
}

// encodePairAdd spells VDPBF16PS, which Go's assembler has no name for: EVEX.512.F3.0F38.W0 52 /r.
func encodePairAdd(dst, a, b int) string {
	inverted := func(register, bit, to int) int { return (^register >> bit & 1) << to }
	prefix := 0x62 |
		(inverted(dst, 3, 7)|inverted(b, 4, 6)|inverted(b, 3, 5)|inverted(dst, 4, 4)|0x02)<<8 |
		(^a&15<<3|0x06)<<16 |
		(inverted(a, 4, 3)|0x40)<<24
	return fmt.Sprintf("LONG $0x%08x; WORD $0x%04x // VDPBF16PS Z%d, Z%d, Z%d", prefix, 0x52|(0xc0|dst&7<<3|b&7)<<8, b, a, dst)
}
