package main

import (
	"fmt"
	"math/bits"
	"strconv"
)

const (
	neonConstraint = "arm64 && !purego"
	halfBytes      = vectorBytes / 2
)

// neonFile is a file of arm64 assembly, and the one block of data that its functions share.
type neonFile struct {
	code source
	data dataBlock
}

func (f *neonFile) bytes() []byte {
	var s source
	s.line(generatedMark, "\n\n//go:build ", neonConstraint, "\n\n#include \"textflag.h\"\n")
	for i, word := range f.data {
		s.line(fmt.Sprintf("DATA constants<>+%d(SB)/8, $0x%016x", 8*i, word))
	}
	s.line("GLOBL constants<>(SB), RODATA|NOPTR, $", strconv.Itoa(8*len(f.data)))
	return []byte(s.String() + f.code.String())
}

// neonFunction collects a function's instructions. Their text is made at the end, when its temporaries have numbers.
type neonFunction struct {
	file      *neonFile
	lines     []neonLine
	constants *neonRegister // points at the file's data; nil until it is needed
}

type neonLine struct {
	text          func() string
	registers     []*neonRegister
	label, target string // that it is, and that it may jump to
}

// neonOperand is a part of an instruction, in the syntax of Go's assembler.
type neonOperand interface {
	String() string
	mentions() []*neonRegister
}

// verbatim is an operand that names no register.
type verbatim string

func (v verbatim) String() string          { return string(v) }
func (verbatim) mentions() []*neonRegister { return nil }

func immediate(n int) verbatim { return verbatim("$" + strconv.Itoa(n)) }

// neonAddress is base + offset, or base + index << shift. The assembler splits an offset that is out of reach.
type neonAddress struct {
	base, index   *neonRegister
	offset, shift int
}

func (a neonAddress) plus(offset int) neonAddress {
	a.offset += offset
	return a
}

func (a neonAddress) String() string {
	switch {
	case a.index == nil:
		return fmt.Sprintf("%d(%v)", a.offset, a.base)
	case a.shift == 0:
		return fmt.Sprintf("(%v)(%v)", a.base, a.index)
	}
	return fmt.Sprintf("(%v)(%v<<%d)", a.base, a.index, a.shift)
}

func (a neonAddress) mentions() []*neonRegister {
	if a.index == nil {
		return []*neonRegister{a.base}
	}
	return []*neonRegister{a.base, a.index}
}

// arranged is a vector register as the assembler names it where lanes matter.
type arranged struct {
	*neonRegister
	lanes string
}

func (a arranged) String() string { return fmt.Sprintf("V%d.%s", a.number, a.lanes) }

// asm writes an instruction that the assembler knows. As always in Go, the result comes last.
func (f *neonFunction) asm(format string, operands ...neonOperand) {
	var registers []*neonRegister
	var texts []any
	for _, o := range operands {
		registers, texts = append(registers, o.mentions()...), append(texts, o)
	}
	f.lines = append(f.lines, neonLine{text: func() string { return fmt.Sprintf(format, texts...) }, registers: registers})
}

// encode writes a vector instruction, and returns its first register, which takes the result.
func (f *neonFunction) encode(e encoding, registers ...*neonRegister) *neonRegister {
	f.lines = append(f.lines, neonLine{text: func() string { return e.line(registers) }, registers: registers})
	return registers[0]
}

func (f *neonFunction) label(name string) { f.lines = append(f.lines, neonLine{label: name}) }

// jump completes a branch instruction with its target.
func (f *neonFunction) jump(target, format string, operands ...neonOperand) {
	f.asm(format+" "+target, operands...)
	f.lines[len(f.lines)-1].target = target
}

// finish adds the function to its file.
func (f *neonFunction) finish(name string, frameBytes, argumentBytes int) {
	f.asm("RET")
	if f.constants != nil {
		body := f.lines
		f.lines = nil
		f.asm("MOVD $constants<>(SB), %v", f.constants)
		f.lines = append(f.lines, body...)
	}
	numberTemporaries(f.lines)
	flags := map[bool]string{true: "NOSPLIT, "}[frameBytes == 0]
	f.file.code.line(fmt.Sprintf("\nTEXT ·%s(SB), %s$%d-%d", name, flags, frameBytes, argumentBytes))
	for _, line := range f.lines {
		if line.label != "" {
			f.file.code.line("\n", line.label, ":")
		} else {
			f.file.code.line("\t", line.text())
		}
	}
}

// constant returns the address of some words.
func (f *neonFunction) constant(words ...uint64) neonAddress {
	if f.constants == nil {
		f.constants = newGeneral()
	}
	return neonAddress{base: f.constants, offset: f.file.data.place(halfBytes, words)}
}

// indexed writes base + index × scale, for a power of two, and returns its register.
func (f *neonFunction) indexed(to, base, index *neonRegister, scale int) *neonRegister {
	f.asm("ADD %v<<"+strconv.Itoa(bits.TrailingZeros(uint(scale)))+", %v, %v", index, base, to)
	return to
}

func (f *neonFunction) loadHalves(from neonAddress, to halves) {
	if to.areOneRegister() {
		f.asm("FMOVQ %v, %v", from, to[0])
		return
	}
	f.asm("FLDPQ %v, (%v, %v)", from, to[0], to[1])
}

func (f *neonFunction) storeHalves(from halves, to neonAddress) {
	f.asm("FSTPQ (%v, %v), %v", from[0], from[1], to)
}

// loadRepeated puts the number at an address, which has no index, in every lane.
func (f *neonFunction) loadRepeated(from neonAddress, to arranged) {
	pointer := from.base
	if from.offset != 0 {
		pointer = newGeneral()
		f.asm("ADD %v, %v, %v", immediate(from.offset), from.base, pointer)
	}
	f.asm("VLD1R (%v), [%v]", pointer, to)
}
