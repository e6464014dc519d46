package contact

import (
	"math/bits"

	"github.com/jostle/jostle/internal/buffer"
)

const noRecord = -1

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

// find returns the record with an identity, in either order of its shapes, or noRecord.
func (x *keyIndex) find(old []recordKey, key keyBits) int32 {
	reversed := key.reversed()
	for link := *x.head(key); link != 0; link = x.next[link-1] {
		if found := old[link-1].bits & identity; found == key || found == reversed {
			return link - 1
		}
	}
	return noRecord
}
