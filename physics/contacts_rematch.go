package physics

import (
	"math/bits"
	"sync/atomic"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/store"
)

// When the proxies have been renumbered, a record finds its predecessor by its shapes.

const noContact = -1

func (c *contacts) rematchDiscs(records span) {
	keys, impulses := c.now.keys[store.DiscFamily][records.first:records.end], c.now.discImpulses[records.first:records.end]
	clear(impulses)
	for i := range keys {
		if old := c.inherit(store.DiscFamily, &keys[i]); old != noContact {
			impulses[i] = c.before.discImpulses[old] // the same whichever disc is A
		}
	}
}

func (w *World) rematchManifolds(records span) {
	now, before := &w.contacts.now, &w.contacts.before
	for i := records.first; i < records.end; i++ {
		key := &now.keys[store.ManifoldFamily][i]
		old := w.contacts.inherit(store.ManifoldFamily, key)
		if old == noContact {
			w.startManifold(i)
			continue
		}
		now.faces[i], now.manifoldImpulses[i] = before.faces[old], before.manifoldImpulses[old]
		if reversed := before.keys[store.ManifoldFamily][old].bits.shapeA() != key.bits.shapeA(); w.describeFace(&now.faces[i], *key) != reversed {
			now.faces[i].Count = 0 // A and B have changed places
		}
	}
}

// inherit gives a key the flags of its predecessor, and returns that.
func (c *contacts) inherit(f store.Family, key *contactKey) int32 {
	old := c.index[f].find(c.before.keys[f], key.bits)
	if old != noContact {
		key.bits |= c.before.keys[f][old].bits & lasting
		c.inherited[f][old] = true
	}
	return old
}

// contactIndex finds old contacts by their shapes: a chained hash table that workers fill together.
// The order of a chain depends on timing, but no two keys are equal.
type contactIndex struct {
	heads []int32 // record + 1
	next  []int32
}

func (x *contactIndex) reserve(records int) {
	x.heads, x.next = buffer.Exact(x.heads, bucketsFor(records)), buffer.Exact(x.next, records)
}

func (x *contactIndex) reset(records int) {
	x.heads = x.heads[:bucketsFor(records)]
	clear(x.heads)
}

func bucketsFor(records int) int { return 1 << bits.Len(uint(records/4)) }

// head keeps shapes with nearby indices, which tend to be nearby in space, in nearby buckets.
func (x *contactIndex) head(key keyBits) *int32 {
	low, high := uint32(min(key.shapeA(), key.shapeB())), uint32(max(key.shapeA(), key.shapeB()))
	return &x.heads[(2*low+high+low>>6*40503)&uint32(len(x.heads)-1)]
}

// indexOldContacts leaves out blank records, which have nothing to hand on.
func (w *World) indexOldContacts(chunk, _ int) {
	c := &w.contacts
	for f := range store.FamilyCount {
		x, records := &c.index[f], c.before.spans[chunk][f]
		clear(c.inherited[f][records.first:records.end])
		for i := records.first; i < records.end; i++ {
			if f == store.DiscFamily && c.before.keepsDisc(i) || f == store.ManifoldFamily && c.before.keepsManifold(i) {
				x.next[i] = atomic.SwapInt32(x.head(c.before.keys[f][i].bits), i+1)
			}
		}
	}
}

func (x *contactIndex) find(old []contactKey, key keyBits) int32 {
	reversed := key.reversed()
	for link := *x.head(key); link != 0; link = x.next[link-1] {
		if found := old[link-1].bits & identity; found == key || found == reversed {
			return link - 1
		}
	}
	return noContact
}
