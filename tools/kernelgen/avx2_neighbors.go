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
	sums                          []reg.VecPhysical // which the allocator does not have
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
		last := len(v.registers) - 1
		l.sums, v.registers = append(l.sums, v.registers[last].name), v.registers[:last]
	}
}

func (a *assembler) openNeighbors() {
	l := &a.loop
	a.vectors.flush()
	for _, sum := range l.sums {
		a.VXORPD(sum, sum, sum)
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
	a.VMOVMSKPD(a.vectors.register(holds), l.index.As32())
	a.CMPL(l.index.As32(), operand.U8(1))
	a.SBBL(operand.I8(-1), l.kept.As32()) // adds 1, less the carry of an empty mask
}

// neighborAddress returns where the neighbour's entry of a column is.
func (a *assembler) neighborAddress(column string) operand.Mem {
	at := operand.Mem{Index: a.loop.index, Scale: 8}
	if i := slices.Index(a.loop.columns, column); i >= 0 {
		at.Base = a.loop.starts[i]
	} else {
		at.Base = a.tableStart(column)
	}
	return at
}
