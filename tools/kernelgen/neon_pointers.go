package main

import (
	"reflect"
	"slices"

	"github.com/jostle/jostle/internal/record"
)

// pointerCache is the general registers that keep addresses and indices, the most recently used first.
type pointerCache [16]cachedPointer

type cachedPointer struct {
	register *neonRegister
	holds    pointer
}

// pointer names what a general register may hold. The zero value is nothing.
type pointer struct {
	kind pointerKind
	of   element
	lane int
}

type pointerKind int

const (
	toTable   pointerKind = iota + 1
	toRows                // of the loop, in a column
	toElement             // of one lane
	laneIndex
)

func newPointerCache() (c pointerCache) {
	for i := range c {
		c[i].register = &neonRegister{number: i}
	}
	return c
}

func (c pointerCache) emptied() pointerCache {
	c.keepCommon(pointerCache{})
	return c
}

// keepCommon forgets what another way through the code does not have in the same register.
func (c *pointerCache) keepCommon(other pointerCache) {
	for i := range c {
		if !slices.Contains(other[:], c[i]) {
			c[i].holds = pointer{}
		}
	}
}

// claim returns the register for a pointer, and whether it holds that already.
func (c *pointerCache) claim(p pointer) (r *neonRegister, held bool) {
	i := slices.IndexFunc(c[:], func(cached cachedPointer) bool { return cached.holds == p })
	if held = i >= 0; !held {
		i = len(c) - 1
	}
	r = c[i].register
	copy(c[1:], c[:i])
	c[0] = cachedPointer{r, p}
	return r, held
}

// claimLanes is claim for every lane.
func (c *pointerCache) claimLanes(kind pointerKind, e element) (lanes [record.Width]*neonRegister, held bool) {
	held = true
	for lane := range lanes {
		r, has := c.claim(pointer{kind, e, lane})
		lanes[lane], held = r, held && has
	}
	return lanes, held
}

func (k *neonKernel) loadTableStart(table string, to *neonRegister) *neonRegister {
	k.asm("MOVD %v, %v", neonAddress{base: k.env, offset: k.p.envField(inColumn, table).offset}, to)
	return to
}

func (k *neonKernel) tableStart(table string) *neonRegister {
	r, held := k.pointers.claim(pointer{kind: toTable, of: element{table: table}})
	if !held {
		k.loadTableStart(table, r)
	}
	return r
}

func (k *neonKernel) columnPointer(column place) *neonRegister {
	r, held := k.pointers.claim(pointer{kind: toRows, of: element{table: column.name}})
	if !held {
		k.indexed(r, k.loadTableStart(column.name, r), k.data, map[bool]int{false: 8, true: 4}[column.isShared()])
		if k.p.walk == overRows {
			k.prefetchBeyond(column.name, []*neonRegister{r}, 8)
		}
	}
	return r
}

// indicesOf returns where the lanes' indices of an element are.
func (k *neonKernel) indicesOf(e element) neonAddress {
	if e.computed != 0 {
		return localAddress(k.computed[e.computed])
	}
	first := neonAddress{base: k.indices}
	if e.index != "" {
		first.offset, _ = lookUp(reflect.TypeFor[record.Lanes](), e.index)
	}
	return first
}

func (k *neonKernel) loadIndices(from neonAddress, to [record.Width]*neonRegister) {
	for lane := 0; lane < record.Width; lane += 2 {
		k.asm("LDPW %v, (%v, %v)", from.plus(4*lane), to[lane], to[lane+1])
	}
}

// loadPointers points registers at the elements of a table whose indices are at an address.
func (k *neonKernel) loadPointers(e element, indices neonAddress, to [record.Width]*neonRegister) {
	k.loadIndices(indices, to)
	start, size := k.loadTableStart(e.table, newGeneral()), int(e.recordType().Size())
	if size&(size-1) == 0 {
		for _, r := range to {
			k.indexed(r, start, r, size)
		}
		return
	}
	factor := newGeneral()
	k.asm("MOVD %v, %v", immediate(size), factor)
	for _, r := range to {
		k.asm("UMADDL %v, %v, %v, %v", factor, start, r, r)
	}
}

// laneAddresses returns the address of a number in each lane's element. A load takes an index or an offset but not
// both, so columns share the lanes' indices, and a record needs a pointer for each lane.
func (k *neonKernel) laneAddresses(e element, l leaf) (lanes [record.Width]neonAddress) {
	rising := k.p.walk == overSlots && e.computed == 0
	if l.name == "" {
		indices, held := k.pointers.claimLanes(laneIndex, e.in(""))
		if !held {
			k.loadIndices(k.indicesOf(e), indices)
		}
		start := k.tableStart(e.table)
		if rising && !k.prefetched[e.table] {
			k.prefetchBeyond(e.table, []*neonRegister{k.indexed(newGeneral(), start, indices[0], 8)}, 8)
		}
		for lane, index := range indices {
			lanes[lane] = neonAddress{base: start, index: index, shift: 3}
		}
		return lanes
	}
	pointers, held := k.pointers.claimLanes(toElement, e)
	if !held {
		k.loadPointers(e, k.indicesOf(e), pointers)
	}
	if rising {
		k.prefetchBeyond(e.table, pointers[:], int(e.recordType().Size()))
	}
	for lane, r := range pointers {
		lanes[lane] = neonAddress{base: r, offset: l.offset}
	}
	return lanes
}
