package main

import (
	"reflect"

	"github.com/jostle/jostle/internal/record"
)

// These ask for the same lines as their namesakes for AVX2.

func (f *neonFunction) prefetchLines(at neonAddress, bytes int) {
	for line := 0; line < bytes; line += lineBytes {
		f.asm("PRFM %v, PLDL1KEEP", at.plus(line))
	}
}

func (k *neonKernel) prefetchBatches() {
	_, _, size := k.p.batch.layout()
	k.prefetchLines(neonAddress{base: k.data, offset: groupsAhead * size}, size)
	k.prefetchLines(neonAddress{base: k.indices, offset: 2 * groupsAhead * int(reflect.TypeFor[record.Lanes]().Size())}, 1)
}

func (k *neonKernel) prefetchRecords() {
	tables := k.p.scatteredRecords()
	if len(tables) == 0 {
		return
	}
	k.asm("CMP %v, %v", immediate(recordsAhead), k.groups)
	k.jump("prefetched", "BLE")
	for _, e := range tables {
		pointers, _ := k.pointers.claimLanes(toElement, e)
		k.loadPointers(e, k.indicesOf(e).plus(recordsAhead*int(reflect.TypeFor[record.Lanes]().Size())), pointers)
		for _, r := range pointers {
			k.prefetchLines(neonAddress{base: r}, int(e.recordType().Size()))
		}
	}
	k.label("prefetched")
	k.pointers = k.pointers.emptied()
}

func (k *neonKernel) prefetchBeyond(table string, lanes []*neonRegister, elementBytes int) {
	if k.prefetched[table] {
		return
	}
	k.prefetched[table] = true
	if elementBytes < lineBytes/2 {
		lanes = lanes[:1]
	}
	for _, r := range lanes {
		k.prefetchLines(neonAddress{base: r, offset: bytesAhead(elementBytes)}, 1)
	}
}
