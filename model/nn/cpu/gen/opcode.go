package main

import "fmt"

// opcode is an instruction of the machine, as each target spells it. Braces name the
// instruction's operands.
type opcode struct {
	avx    string
	avx512 string // where it differs from avx
	// NEON holds a vector in two registers, such as {a0} and {a1}. A form that names
	// neither half is spelt once for each.
	neon     string
	neonBits int  // the encoding, where Go's assembler has no name for the instruction
	scalar   bool // it touches no vector
}

func scalar(avx, neon string) opcode { return opcode{avx: avx, neon: neon, scalar: true} }

// laneWise is dst = a op b, lane by lane.
func laneWise(avx, neon, arrangement string) opcode {
	return opcode{avx: avx + " {b}, {a}, {dst}", neon: fmt.Sprintf("%s V{b}.%[2]s, V{a}.%[2]s, V{dst}.%[2]s", neon, arrangement)}
}

// encoded is laneWise for a NEON instruction that is given by its bits.
func encoded(avx, neon string, bits int) opcode {
	return opcode{avx: avx + " {b}, {a}, {dst}", neon: neon, neonBits: bits}
}

// comparison sets a lane to all ones where a > b. AVX-512 takes it through a mask register.
func comparison(avx, neon string, bits int) opcode {
	op := encoded(avx, neon, bits)
	op.avx512 = avx + " {b}, {a}, K1\nVPMOVM2D K1, {dst}"
	return op
}

const neonSpread = "\nVDUP V{dst0}.S[0], V{dst1}.S4\nVDUP V{dst0}.S[0], V{dst0}.S4"

// The instructions. A result may share its register with a source, except in swaps.
var (
	// dispatch goes to the kernel that the second argument names, and enter sets dst to the first.
	dispatch = scalar("LEAQ kernels<>(SB), AX\nMOVQ k+8(FP), BX\nMOVQ (AX)(BX*8), AX\nJMP AX",
		"MOVD $kernels<>(SB), R0\nMOVD k+8(FP), R1\nMOVD (R0)(R1<<3), R0\nJMP (R0)")
	enter       = scalar("MOVQ p+0(FP), {dst}", "MOVD p+0(FP), R{dst}\nMOVD $constants<>(SB), R17")
	leave       = scalar("VZEROUPPER\nRET", "RET")
	label       = scalar("{name}:", "{name}:")
	jump        = scalar("JMP {name}", "B {name}")
	jumpBelow   = scalar("CMPQ {a}, ${number}\nJLT {name}", "CMP ${number}, R{a}\nBLT {name}")
	jumpAtLeast = scalar("CMPQ {a}, ${number}\nJGE {name}", "CMP ${number}, R{a}\nBGE {name}")
	jumpEqual   = scalar("CMPQ {a}, ${number}\nJEQ {name}", "CMP ${number}, R{a}\nBEQ {name}")
	word        = scalar("MOVQ {address}, {dst}", "MOVD {address}, R{dst}")
	wordSet     = scalar("MOVQ ${number}, {dst}", "MOVD ${number}, R{dst}")
	wordMove    = scalar("MOVQ {a}, {dst}", "MOVD R{a}, R{dst}")
	wordAdd     = scalar("ADDQ {a}, {dst}", "ADD R{a}, R{dst}")
	wordAddSet  = scalar("ADDQ ${number}, {dst}", "ADD ${number}, R{dst}")
	wordShift   = scalar("SHLQ ${number}, {dst}", "LSL ${number}, R{dst}")
	prefetch    = scalar("PREFETCHT0 {address}", "PRFM {address}, PLDL1KEEP")

	load      = opcode{avx: "VMOVUPS {address}, {dst}", neon: "FLDPQ {address}, (F{dst0}, F{dst1})"}
	store     = opcode{avx: "VMOVUPS {a}, {address}", neon: "FSTPQ (F{a0}, F{a1}), {address}"}
	broadcast = opcode{avx: "VBROADCASTSS {address}, {dst}", neon: "FMOVS {address}, F{dst0}" + neonSpread}
	constant  = opcode{avx: "VBROADCASTSS constants<>+{number}(SB), {dst}", neon: "FMOVS {number}(R17), F{dst0}" + neonSpread}
	zero      = opcode{avx: "VXORPS {dst}, {dst}, {dst}", neon: "VMOVI $0, V{dst}.B16"}
	move      = opcode{avx: "VMOVAPS {a}, {dst}", neon: "VMOV V{a}.B16, V{dst}.B16"}

	add     = encoded("VADDPS", "FADD", 0x4e20d400)
	sub     = encoded("VSUBPS", "FSUB", 0x4ea0d400)
	mul     = encoded("VMULPS", "FMUL", 0x6e20dc00)
	div     = encoded("VDIVPS", "FDIV", 0x6e20fc00)
	maximum = encoded("VMAXPS", "FMAX", 0x4e20f400) // NaN if b is NaN
	minimum = encoded("VMINPS", "FMIN", 0x4ea0f400) // NaN if b is NaN
	greater = comparison("VCMPPS $14,", "FCMGT", 0x6ea0e400)
	sqrt    = opcode{avx: "VSQRTPS {a}, {dst}", neon: "FSQRT", neonBits: 0x6ea1f800}
	mulAdd  = laneWise("VFMADD231PS", "VFMLA", "S4")  // dst += a × b
	mulSub  = laneWise("VFNMADD231PS", "VFMLS", "S4") // dst −= a × b
	and     = laneWise("VANDPS", "VAND", "B16")
	xor     = laneWise("VXORPS", "VEOR", "B16")

	// A factor is a broadcast that is only ever the a of these two, so NEON fills just one lane.
	factor    = opcode{avx: broadcast.avx, neon: "FMOVS {address}, F{dst0}"}
	factorAdd = encoded("VFMADD231PS", "FMLA by lane", 0x4f801000) // dst += a × b
	pairAdd   = opcode{avx: "VDPBF16PS"}                           // dst += a · b, where each lane is a pair of bfloat16

	// These treat lanes as 32-bit integers.
	laneAdd     = laneWise("VPADDD", "VADD", "S4")
	laneMul     = encoded("VPMULLD", "MUL", 0x4ea09c00)
	laneGreater = comparison("VPCMPGTD", "CMGT", 0x4ea03400) // signed
	laneLeft    = opcode{avx: "VPSLLD ${number}, {a}, {dst}", neon: "VSHL ${number}, V{a}.S4, V{dst}.S4"}
	laneRight   = opcode{avx: "VPSRLD ${number}, {a}, {dst}", neon: "VUSHR ${number}, V{a}.S4, V{dst}.S4"}

	zipLow  = laneWise("VUNPCKLPS", "VZIP1", "S4") // in each half, the first two lanes of a and of b, in turn
	zipHigh = laneWise("VUNPCKHPS", "VZIP2", "S4") // the same of the last two
	// The first halves of a and of b, or the second. NEON's order lets dst be either.
	lowHalves  = opcode{avx: "VPERM2F128 $0x20, {b}, {a}, {dst}", neon: "VMOV V{b0}.B16, V{dst1}.B16\nVMOV V{a0}.B16, V{dst0}.B16"}
	highHalves = opcode{avx: "VPERM2F128 $0x31, {b}, {a}, {dst}", neon: "VMOV V{a1}.B16, V{dst0}.B16\nVMOV V{b1}.B16, V{dst1}.B16"}

	// swaps[n] sets lane i of dst to lane i XOR n of a.
	swaps = map[int]opcode{
		1: {avx: "VPERMILPS $0xb1, {a}, {dst}", neon: "VREV64 V{a}.S4, V{dst}.S4"},
		2: {avx: "VPERMILPS $0x4e, {a}, {dst}", neon: "VEXT $8, V{a}.B16, V{a}.B16, V{dst}.B16"},
		4: {
			avx: "VPERM2F128 $1, {a}, {a}, {dst}", avx512: "VSHUFF32X4 $0xb1, {a}, {a}, {dst}",
			neon: "VMOV V{a1}.B16, V{dst0}.B16\nVMOV V{a0}.B16, V{dst1}.B16",
		},
		8: {avx512: "VSHUFF32X4 $0x4e, {a}, {a}, {dst}"},
	}

	// These are for vectors of two octets.
	loadOctet  = opcode{avx512: "VBROADCASTF32X8 {address}, {dst}"}  // into both
	storeOctet = opcode{avx512: "VEXTRACTF32X8 $0, {a}, {address}"}  // the first
	firstOctet = opcode{avx512: "VSHUFF32X4 $0x44, {a}, {a}, {dst}"} // into both
)
