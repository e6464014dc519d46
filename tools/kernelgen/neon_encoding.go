package main

import (
	"fmt"
	"strconv"
)

// encoding is a vector instruction with its registers left out. Go's assembler has no names for the floating-point
// ones, so all that compute are written as words, with their text beside them. A test decodes each.
type encoding struct {
	word uint32
	text string // in Arm's syntax, with the result first
}

// The suffixes D, S and H are Arm's for lanes of 64, 32 and 16 bits. Without one, a floating-point instruction is for float64.
var (
	fadd      = encoding{0x4e60d400, "fadd v%d.2d, v%d.2d, v%d.2d"}
	fsub      = encoding{0x4ee0d400, "fsub v%d.2d, v%d.2d, v%d.2d"}
	fmul      = encoding{0x6e60dc00, "fmul v%d.2d, v%d.2d, v%d.2d"}
	fdiv      = encoding{0x6e60fc00, "fdiv v%d.2d, v%d.2d, v%d.2d"}
	fsqrt     = encoding{0x6ee1f800, "fsqrt v%d.2d, v%d.2d"}
	frintm    = encoding{0x4e619800, "frintm v%d.2d, v%d.2d"}
	fcmgt     = encoding{0x6ee0e400, "fcmgt v%d.2d, v%d.2d, v%d.2d"}
	fcmge     = encoding{0x6e60e400, "fcmge v%d.2d, v%d.2d, v%d.2d"}
	fcmeq     = encoding{0x4e60e400, "fcmeq v%d.2d, v%d.2d, v%d.2d"}
	fcmgtZero = encoding{0x4ee0c800, "fcmgt v%d.2d, v%d.2d, #0"}
	faddS     = encoding{0x4e20d400, "fadd v%d.4s, v%d.4s, v%d.4s"}
	fsubS     = encoding{0x4ea0d400, "fsub v%d.4s, v%d.4s, v%d.4s"}
	fmulS     = encoding{0x6e20dc00, "fmul v%d.4s, v%d.4s, v%d.4s"}
	fsqrtS    = encoding{0x6ea1f800, "fsqrt v%d.4s, v%d.4s"}
	fcmgtS    = encoding{0x6ea0e400, "fcmgt v%d.4s, v%d.4s, v%d.4s"}
	faddpS    = encoding{0x6e20d400, "faddp v%d.4s, v%d.4s, v%d.4s"}
	fcvtzsS   = encoding{0x4ea1b800, "fcvtzs v%d.4s, v%d.4s"}
	scvtfS    = encoding{0x4e21d800, "scvtf v%d.4s, v%d.4s"}
	shl16S    = encoding{0x4f305400, "shl v%d.4s, v%d.4s, #16"}
	fcvtl     = encoding{0x0e617800, "fcvtl v%d.2d, v%d.2s"}
	fcvtl2    = encoding{0x4e617800, "fcvtl2 v%d.2d, v%d.4s"}
	fcvtn     = encoding{0x0e616800, "fcvtn v%d.2s, v%d.2d"}
	fcvtn2    = encoding{0x4e616800, "fcvtn2 v%d.4s, v%d.2d"}
	fcvtzs    = encoding{0x4ee1b800, "fcvtzs v%d.2d, v%d.2d"}
	scvtf     = encoding{0x4e61d800, "scvtf v%d.2d, v%d.2d"}
	sxtl      = encoding{0x0f20a400, "sxtl v%d.2d, v%d.2s"}
	sxtl2     = encoding{0x4f20a400, "sxtl2 v%d.2d, v%d.4s"}
	sqxtn     = encoding{0x0ea14800, "sqxtn v%d.2s, v%d.2d"}
	sqxtn2    = encoding{0x4ea14800, "sqxtn2 v%d.4s, v%d.2d"}
	and       = encoding{0x4e201c00, "and v%d.16b, v%d.16b, v%d.16b"}
	orr       = encoding{0x4ea01c00, "orr v%d.16b, v%d.16b, v%d.16b"}
	mov       = encoding{0x4ea01c00, "mov v%[1]d.16b, v%[3]d.16b"} // an orr of a register with itself
	eor       = encoding{0x6e201c00, "eor v%d.16b, v%d.16b, v%d.16b"}
	bic       = encoding{0x4e601c00, "bic v%d.16b, v%d.16b, v%d.16b"}
	bsl       = encoding{0x6e601c00, "bsl v%d.16b, v%d.16b, v%d.16b"}
	bit       = encoding{0x6ea01c00, "bit v%d.16b, v%d.16b, v%d.16b"}
	bif       = encoding{0x6ee01c00, "bif v%d.16b, v%d.16b, v%d.16b"}
	zip1D     = encoding{0x4ec03800, "zip1 v%d.2d, v%d.2d, v%d.2d"}
	zip2D     = encoding{0x4ec07800, "zip2 v%d.2d, v%d.2d, v%d.2d"}
	zip1S     = encoding{0x4e803800, "zip1 v%d.4s, v%d.4s, v%d.4s"}
	zip2S     = encoding{0x4e807800, "zip2 v%d.4s, v%d.4s, v%d.4s"}
	uzp1S     = encoding{0x4e801800, "uzp1 v%d.4s, v%d.4s, v%d.4s"}
	uzp2S     = encoding{0x4e805800, "uzp2 v%d.4s, v%d.4s, v%d.4s"}
	uzp1H     = encoding{0x4e401800, "uzp1 v%d.8h, v%d.8h, v%d.8h"}
	ext8      = encoding{0x6e004000, "ext v%d.16b, v%d.16b, v%d.16b, #8"}
	tbl       = encoding{0x4e000000, "tbl v%d.16b, {v%d.16b}, v%d.16b"}
	tblOfTwo  = encoding{0x4e002000, "tbl v%[1]d.16b, {v%[2]d.16b, v%[4]d.16b}, v%[3]d.16b"} // the fourth must follow the second
	dupD      = encoding{0x4e080400, "dup v%d.2d, v%d.d[0]"}
	dupS      = encoding{0x4e040400, "dup v%d.4s, v%d.s[0]"}
	moviZero  = encoding{0x6f00e400, "movi v%d.2d, #0x0"}
	addD      = encoding{0x4ee08400, "add v%d.2d, v%d.2d, v%d.2d"}
	subD      = encoding{0x6ee08400, "sub v%d.2d, v%d.2d, v%d.2d"}
	cmgtD     = encoding{0x4ee03400, "cmgt v%d.2d, v%d.2d, v%d.2d"}
	cmltZeroD = encoding{0x4ee0a800, "cmlt v%d.2d, v%d.2d, #0"}
	addS      = encoding{0x4ea08400, "add v%d.4s, v%d.4s, v%d.4s"}
	subS      = encoding{0x6ea08400, "sub v%d.4s, v%d.4s, v%d.4s"}
	mulS      = encoding{0x4ea09c00, "mul v%d.4s, v%d.4s, v%d.4s"}
	mulH      = encoding{0x4e609c00, "mul v%d.8h, v%d.8h, v%d.8h"}
	addpS     = encoding{0x4ea0bc00, "addp v%d.4s, v%d.4s, v%d.4s"}
	cmeqS     = encoding{0x6ea08c00, "cmeq v%d.4s, v%d.4s, v%d.4s"}
	cmgtS     = encoding{0x4ea03400, "cmgt v%d.4s, v%d.4s, v%d.4s"}
	uminS     = encoding{0x6ea06c00, "umin v%d.4s, v%d.4s, v%d.4s"}
	umaxS     = encoding{0x6ea06400, "umax v%d.4s, v%d.4s, v%d.4s"}
	uminvS    = encoding{0x6eb1a800, "uminv s%d, v%d.4s"}
	umaxpS    = encoding{0x6ea0a400, "umaxp v%d.4s, v%d.4s, v%d.4s"}
	addvS     = encoding{0x4eb1b800, "addv s%d, v%d.4s"}
	addvH     = encoding{0x4e71b800, "addv h%d, v%d.8h"}
)

func sshrS(bits int) encoding {
	return encoding{0x4f000400 | uint32(64-bits)<<16, "sshr v%d.4s, v%d.4s, #" + strconv.Itoa(bits)}
}

// line returns the instruction for some registers, which have the same places in every word.
func (e encoding) line(registers []*neonRegister) string {
	word, numbers := e.word, []any{}
	for i, r := range registers {
		if shifts := []int{0, 5, 16}; i < len(shifts) {
			word |= uint32(r.number) << shifts[i]
		}
		numbers = append(numbers, r.number)
	}
	return fmt.Sprintf("WORD $0x%08x // %s", word, fmt.Sprintf(e.text, numbers...))
}
