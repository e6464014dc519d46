package main

import (
	"reflect"

	"github.com/mmcloughlin/avo/operand"

	"github.com/jostle/jostle/internal/record"
)

// A chunk's share of an array is a page or two, too short for the processor to notice the stream,
// so kernels ask for what they will need some groups from now.
const (
	groupsAhead = 8
	lineBytes   = 64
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
		a.PREFETCHT0(at.Offset(max(groupsAhead*record.Width*elementBytes, 8*lineBytes)))
	}
}
