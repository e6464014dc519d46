package crowd

import (
	"math"

	"github.com/jostle/jostle/internal/num"
)

// heap is a binary heap of a cost's bits above a node's index, so ties break the same way everywhere. A node may be in
// it more than once.
type heap []uint64

func (h *heap) push(index int, cost float32) {
	key := uint64(math.Float32bits(cost))<<32 | uint64(index)
	*h = append(*h, key)
	keys, at := *h, len(*h)-1
	for ; at > 0 && keys[(at-1)/2] > key; at = (at - 1) / 2 {
		keys[at] = keys[(at-1)/2]
	}
	keys[at] = key
}

func (h *heap) pop() (index int, cost float32) {
	keys, last := *h, len(*h)-1
	least, key, at := keys[0], keys[last], 0
	for child := 1; child < last; child = 2*at + 1 {
		child += num.OneIf(keys[child+1] < keys[child])
		if keys[child] >= key {
			break
		}
		keys[at], at = keys[child], child
	}
	keys[at], *h = key, keys[:last]
	return int(uint32(least)), math.Float32frombits(uint32(least >> 32))
}
