package main

import (
	"reflect"
	"slices"

	"github.com/jostle/jostle/internal/record"
)

// neonNeighborLoop is the registers of a loop over neighbours.
type neonNeighborLoop struct {
	counts, next, link, left, index, kept *neonRegister
	sums, locals                          []halves     // which the allocator does not have
	pointers                              pointerCache // at its head
}

// beginLists points the registers at the lists, before the first group.
func (k *neonKernel) beginLists() {
	l := &k.loop
	l.counts, l.next = k.loadTableStart("Counts", k.indices), k.loadTableStart("Neighbors", newGeneral())
	if k.p.sifts {
		l.link = k.loadTableStart("Neighbors", newGeneral()) // where the next one that is kept goes
	} else {
		l.link = k.loadTableStart("Links", newGeneral())
	}
	for range k.p.sums {
		l.sums = append(l.sums, k.vectors.reserve())
	}
	const working = 5 // pairs that the loop's body needs
	for len(l.locals) < k.p.locals && len(k.vectors.registers) > working {
		l.locals = append(l.locals, k.vectors.reserve())
	}
}

func (k *neonKernel) openNeighbors() {
	l := &k.loop
	l.left, l.index, l.kept = newGeneral(), newGeneral(), newGeneral()
	k.vectors.flush()
	for _, sum := range l.sums {
		k.lanewise(moviZero, sum)
	}
	k.pointers = k.pointers.emptied()
	for _, ins := range k.p.code {
		if ins.place.region == inNeighbor {
			k.tableStart(ins.place.name)
		}
	}
	l.pointers = k.pointers
	k.asm("MOVWU.P 4(%v), %v", l.counts, l.left)
	if k.p.sifts {
		k.asm("MOVD ZR, %v", l.kept)
	}
	k.label("neighbor")
	k.asm("MOVWU.P 4(%v), %v", l.next, l.index)
}

func (k *neonKernel) closeNeighbors() {
	l := &k.loop
	k.vectors.flush()
	for _, p := range l.pointers {
		if p.holds.kind == toTable && !slices.Contains(k.pointers[:], p) {
			panic(k.p.name + " reads too many columns in its loop")
		}
	}
	if !k.p.sifts {
		k.advance(l.link, int(reflect.TypeFor[record.Link]().Size()))
	}
	k.countDown(l.left, "neighbor")
	if k.p.sifts {
		k.asm("MOVW %v, -4(%v)", l.kept, l.counts)
		k.indexed(l.link, l.link, l.kept, 4)
	}
}

// retain always writes the index, and counts it only if it is kept, so there is no branch to mispredict.
func (k *neonKernel) retain(holds *value) {
	l := &k.loop
	k.asm("MOVW %v, %v", l.index, neonAddress{base: l.link, index: l.kept, shift: 2})
	k.asm("CMP $0, %v", k.anyLane(k.input(holds)))
	k.asm("CINC NE, %v, %v", l.kept, l.kept)
}

// localRegisters returns the pair that holds a local throughout the loop, if it has one.
func (k *neonKernel) localRegisters(p place) (halves, bool) {
	if p.region != inLocal || p.offset >= len(k.loop.locals) {
		return halves{}, false
	}
	return k.loop.locals[p.offset], true
}

func (k *neonKernel) accumulate(ins *instruction) {
	sum, add := k.loop.sums[ins.place.offset], faddS
	if ins.place.whole {
		add = addS
	}
	k.lanewise(add, sum, sum, k.input(ins.in[0]))
}

// loadSum adds the two parts of each lane's sum, and widens the result.
func (k *neonKernel) loadSum(p place, to halves) {
	sum := k.loop.sums[p.offset]
	if p.whole {
		k.widenWhole(to, k.encode(addpS, to[0], sum[0], sum[1]))
	} else {
		k.widen(to, k.encode(faddpS, to[0], sum[0], sum[1]))
	}
}

func (k *neonKernel) packLink(out, x, y halves) {
	out.each(func(half int) {
		high := k.encode(fcvtzsS, newVector(), x[half])
		k.encode(shl16S, high, high)
		k.encode(addS, out[half], k.encode(fcvtzsS, out[half], y[half]), high)
	})
}
