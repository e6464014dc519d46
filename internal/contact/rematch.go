package contact

import (
	"math/bits"
	"sync/atomic"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/store"
)

// When the proxies have been renumbered, a record finds its predecessor by its shapes.

const noRecord = -1

func (t *Table) rematchDiscs(records span) {
	keys, impulses := t.now.keys[discs][records.first:records.end], t.now.discImpulses[records.first:records.end]
	clear(impulses)
	for i := range keys {
		if old := t.inherit(discs, &keys[i]); old != noRecord {
			impulses[i] = t.before.discImpulses[old] // the same whichever disc is A
		}
	}
}

func (t *Table) rematchManifolds(records span) {
	now, before := &t.now, &t.before
	for i := records.first; i < records.end; i++ {
		key := &now.keys[manifolds][i]
		old := t.inherit(manifolds, key)
		if old == noRecord {
			t.startManifold(i)
			continue
		}
		now.locals[i], now.manifoldImpulses[i] = before.locals[old], before.manifoldImpulses[old]
		if reversed := before.keys[manifolds][old].bits.shapeA() != key.bits.shapeA(); t.describeManifold(&now.locals[i], *key) != reversed {
			now.locals[i].Count = 0 // A and B have changed places
		}
	}
}

// inherit gives a key the flags of its predecessor, and returns that.
func (t *Table) inherit(f store.Family, key *recordKey) int32 {
	old := t.index[f].find(t.before.keys[f], key.bits)
	if old != noRecord {
		key.bits |= t.before.keys[f][old].bits & lasting
		t.inherited[f][old] = true
	}
	return old
}

// keyIndex finds old contacts by their shapes: a chained hash table that workers fill together.
// The order of a chain depends on timing, but no two keys are equal.
type keyIndex struct {
	heads []int32 // record + 1
	next  []int32
}

func (x *keyIndex) reserve(records int) {
	x.heads, x.next = buffer.Exact(x.heads, bucketsFor(records)), buffer.Exact(x.next, records)
}

func (x *keyIndex) reset(records int) {
	x.heads = x.heads[:bucketsFor(records)]
	clear(x.heads)
}

func bucketsFor(records int) int { return 1 << bits.Len(uint(records/4)) }

// head keeps shapes with nearby indices, which tend to be nearby in space, in nearby buckets.
func (x *keyIndex) head(key keyBits) *int32 {
	low, high := uint32(min(key.shapeA(), key.shapeB())), uint32(max(key.shapeA(), key.shapeB()))
	return &x.heads[(2*low+high+low>>6*40503)&uint32(len(x.heads)-1)]
}

// indexOldContacts leaves out blank records, which have nothing to hand on.
func (t *Table) indexOldContacts(chunk, _ int) {
	for f := range familyCount {
		x, records := &t.index[f], t.before.spans[chunk][f]
		clear(t.inherited[f][records.first:records.end])
		for i := records.first; i < records.end; i++ {
			if f == discs && t.before.keepsDisc(i) || f == manifolds && t.before.keepsManifold(i) {
				x.next[i] = atomic.SwapInt32(x.head(t.before.keys[f][i].bits), i+1)
			}
		}
	}
}

func (x *keyIndex) find(old []recordKey, key keyBits) int32 {
	reversed := key.reversed()
	for link := *x.head(key); link != 0; link = x.next[link-1] {
		if found := old[link-1].bits & identity; found == key || found == reversed {
			return link - 1
		}
	}
	return noRecord
}
