package main

import (
	"reflect"

	"github.com/mmcloughlin/avo/operand"

	"github.com/jostle/jostle/internal/record"
)

func (a *assembler) prefetchLines(at operand.Mem, bytes int) {
	for line := 0; line < bytes; line += lineBytes {
		a.PREFETCHT0(at.Offset(line))
	}
}

// prefetchBatches runs once a group.
func (a *assembler) prefetchBatches() {
	_, _, size := a.p.batch.layout()
	a.prefetchLines(operand.Mem{Base: a.data, Disp: groupsAhead * size}, size)
	a.PREFETCHT0(operand.Mem{Base: a.indices, Disp: 2 * groupsAhead * int(reflect.TypeFor[record.Lanes]().Size())})
}

// prefetchRecords asks for the records of a later batch.
func (a *assembler) prefetchRecords() {
	tables := a.p.scatteredRecords()
	if len(tables) == 0 {
		return
	}
	a.CMPQ(a.groups, operand.U8(recordsAhead))
	a.JLE(operand.LabelRef("prefetched"))
	lanes := reflect.TypeFor[record.Lanes]()
	first, _ := lookUp(lanes, "Index")
	for _, e := range tables {
		size, start := int(e.recordType().Size()), a.tableStart(e.table)
		for lane, r := range a.addresses.sets[0].registers {
			a.IMUL3L(operand.U32(size/8), operand.Mem{Base: a.indices, Disp: recordsAhead*int(lanes.Size()) + first + 4*lane}, r.As32())
			a.prefetchLines(operand.Mem{Base: start, Index: r, Scale: 8}, size)
		}
	}
	a.Label("prefetched")
	a.addresses.table = ""
}

// prefetchBeyond runs once a group for each table. Lists of bodies mostly rise, so what lies a little
// past these elements is needed soon.
func (a *assembler) prefetchBeyond(table string, lanes []operand.Mem, elementBytes int) {
	if a.prefetched[table] {
		return
	}
	a.prefetched[table] = true
	if elementBytes < lineBytes/2 {
		lanes = lanes[:1]
	}
	for _, at := range lanes {
		a.PREFETCHT0(at.Offset(bytesAhead(elementBytes)))
	}
}
