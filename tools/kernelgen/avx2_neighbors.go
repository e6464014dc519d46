package main

import (
	"reflect"
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/jostle/jostle/internal/record"
)

// neighborLoop is the registers of a loop over neighbours. Such a kernel gathers nothing, so they are free.
type neighborLoop struct {
	next, link, left, index, kept reg.GPPhysical
	columns                       []string          // those that it reads of a neighbour
	starts                        []reg.GPPhysical  // of those columns
	sums, locals                  []reg.VecPhysical // which the allocator does not have
}

// beginLists points the registers at the lists, before the first group.
func (a *assembler) beginLists() {
	l, v := &a.loop, a.vectors
	*l = neighborLoop{next: reg.R8, link: reg.R9, left: reg.R10, index: reg.RAX, starts: []reg.GPPhysical{reg.R11, reg.R12, reg.R13, reg.R14}}
	start := func(table string, to reg.GPPhysical) {
		a.MOVQ(operand.Mem{Base: a.env, Disp: a.p.envField(inColumn, table).offset}, to)
	}
	start("Counts", a.indices)
	start("Neighbors", l.next)
	if start("Links", l.link); a.p.sifts {
		start("Neighbors", l.link) // where the next one that is kept goes
		l.kept, l.starts = l.starts[len(l.starts)-1], l.starts[:len(l.starts)-1]
	}
	for _, ins := range a.p.code {
		if name := ins.place.name; ins.place.region == inNeighbor && !slices.Contains(l.columns, name) && len(l.columns) < len(l.starts) {
			start(name, l.starts[len(l.columns)])
			l.columns = append(l.columns, name)
		}
	}
	for range a.p.sums {
		l.sums = append(l.sums, v.reserve())
	}
	const working = 6 // registers that the loop's body needs
	for len(l.locals) < a.p.locals && len(v.registers) > working {
		l.locals = append(l.locals, v.reserve())
	}
}

func (a *assembler) openNeighbors() {
	l := &a.loop
	a.vectors.flush()
	for _, sum := range l.sums {
		a.VXORPS(sum, sum, sum)
	}
	a.MOVL(operand.Mem{Base: a.indices}, l.left.As32())
	a.ADDQ(operand.U32(4), a.indices)
	if a.p.sifts {
		a.XORL(l.kept.As32(), l.kept.As32())
	}
	a.Label("neighbor")
	a.MOVL(operand.Mem{Base: l.next}, l.index.As32())
	a.addresses.table = ""
}

func (a *assembler) closeNeighbors() {
	l := &a.loop
	a.vectors.flush()
	a.ADDQ(operand.U32(4), l.next)
	if !a.p.sifts {
		a.ADDQ(operand.U32(reflect.TypeFor[record.Link]().Size()), l.link)
	}
	a.DECL(l.left.As32())
	a.JNZ(operand.LabelRef("neighbor"))
	if a.p.sifts {
		a.MOVL(l.kept.As32(), operand.Mem{Base: a.indices, Disp: -4})
		a.LEAQ(operand.Mem{Base: l.link, Index: l.kept, Scale: 4}, l.link)
	}
}

// retain always writes the index, and counts it only if it is kept, so there is no branch to mispredict.
func (a *assembler) retain(holds *value) {
	l := &a.loop
	a.MOVL(l.index.As32(), operand.Mem{Base: l.link, Index: l.kept, Scale: 4})
	a.VMOVMSKPS(a.vectors.register(holds), l.index.As32())
	a.CMPL(l.index.As32(), operand.U8(1))
	a.SBBL(operand.I8(-1), l.kept.As32()) // adds 1, less the carry of an empty mask
}

// neighborAddress returns where the couple's entries of a column are.
func (a *assembler) neighborAddress(column string) operand.Mem {
	at := operand.Mem{Index: a.loop.index, Scale: 8}
	if i := slices.Index(a.loop.columns, column); i >= 0 {
		at.Base = a.loop.starts[i]
	} else {
		at.Base = a.tableStart(column)
	}
	return at
}

// localRegister returns the register that holds a local throughout the loop, if it has one.
func (a *assembler) localRegister(p place) (reg.VecPhysical, bool) {
	if p.region != inLocal || p.offset >= len(a.loop.locals) {
		return nil, false
	}
	return a.loop.locals[p.offset], true
}

func (a *assembler) accumulate(ins *instruction) {
	sum, add := a.loop.sums[ins.place.offset], a.VADDPS
	if ins.place.whole {
		add = a.VPADDD
	}
	add(a.vectors.anywhere(ins.in[0]), sum, sum)
}

// loadSum adds the two halves of each lane's sum, and widens the result.
func (a *assembler) loadSum(p place, to reg.VecPhysical) {
	sum, half := a.loop.sums[p.offset], to.AsX()
	a.VEXTRACTF128(operand.U8(1), sum, half)
	if p.whole {
		a.VPHADDD(half, sum.AsX(), half)
		a.VCVTDQ2PD(half, to)
	} else {
		a.VHADDPS(half, sum.AsX(), half)
		a.VCVTPS2PD(half, to)
	}
}

func (a *assembler) singleInstruction(ins *instruction) {
	const lessQuietly, halfWord = operand.U8(0x11), operand.U8(16)
	v := a.vectors
	switch ins.op {
	case opSqrt, opTruncate, opUnpackX:
		in := v.anywhere(ins.in[0])
		map[opcode]func(...operand.Op){opSqrt: a.VSQRTPS, opTruncate: a.VCVTTPS2DQ, opUnpackX: a.VCVTDQ2PS}[ins.op](in, v.result(ins.out[0]))
	case opUnpackY:
		in := v.register(ins.in[0])
		out := v.result(ins.out[0])
		a.VPSLLD(halfWord, in, out)
		a.VCVTDQ2PS(out, out)
	case opPack:
		x, y, high := v.register(ins.in[0]), v.register(ins.in[1]), v.temporary()
		a.VCVTTPS2DQ(x, high)
		a.VPSLLD(halfWord, high, high)
		out := v.result(ins.out[0])
		a.VCVTTPS2DQ(y, out)
		a.VPADDD(high, out, out)
	case opLess:
		x, y, out := a.operands(ins)
		a.VCMPPS(lessQuietly, y, x, out)
	default:
		x, y, out := a.operands(ins)
		map[opcode]func(...operand.Op){opAdd: a.VADDPS, opSub: a.VSUBPS, opMul: a.VMULPS, opMin: a.VMINPS, opMax: a.VMAXPS}[ins.op](y, x, out)
	}
}
