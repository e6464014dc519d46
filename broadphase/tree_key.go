package broadphase

import (
	"math"
	"math/bits"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// treeKey is read as one number: the bits of x and y in turn, then those of tie. Centres are rounded, so
// that the items in one place are grouped by class, and within a class are in order.
type treeKey struct {
	x, y uint64
	tie  uint64 // a hash of the class, then the item
}

const (
	itemPlaces = 32
	tiePlaces  = 64

	// The hash of a filter is short, or thousands of groups in one place would scatter the order of items.
	filterPlaces = 5
)

func keyOf(item int32, box *geom.AABB, class *record.Class) treeKey {
	const goldenRatio = 0x9e3779b97f4a7c15 // times 2^64
	filter := ((class.Layers*goldenRatio+class.Ignore)*goldenRatio + uint64(class.Group)) * goldenRatio >> (64 - filterPlaces)
	size := box.Size()
	cell := math.Float64frombits(math.Float64bits(2*min(size.X, size.Y)) >> 52 << 52) // a power of two
	return treeKey{
		ordinal(rounded(box.Min.X+box.Max.X, cell)), ordinal(rounded(box.Min.Y+box.Max.Y, cell)),
		(uint64(class.Is)<<filterPlaces|filter)<<itemPlaces | uint64(item),
	}
}

func (t *Tree) keyAt(leaf nodeID) treeKey {
	return keyOf(t.nodes[leaf].label, &t.nodes[leaf].box, &t.digests[leaf].class)
}

// rounded returns the middle of the cell that holds x, or x if cells have no usable size.
func rounded(x, cell float64) float64 {
	if !(cell > smallestCell && cell < largestCell) {
		return x
	}
	return float64((math.Floor(x/cell) + 0.5) * cell)
}

// ordinal maps numbers to integers in order: in even steps of 2^-27 up to 2^25, and from there
// logarithmically, so that no range need be known in advance.
func ordinal(x float64) uint64 {
	const knee = 0x1p25
	if math.IsNaN(x) { // the centre of a box without ends
		x = 0
	}
	steps := math.Float64bits(math.Abs(x)+knee) - math.Float64bits(knee)
	if x < 0 {
		return 1<<63 - 1 - steps
	}
	return 1<<63 + steps
}

func (k treeKey) bit(place int32) int {
	if place < tiePlaces {
		return int(k.tie >> place & 1)
	}
	word := k.y
	if place&1 != 0 {
		word = k.x
	}
	return int(word >> ((place - tiePlaces) >> 1) & 1)
}

// parting returns the highest place at which two keys differ.
func (k treeKey) parting(other treeKey) int32 {
	if k.x == other.x && k.y == other.y {
		return int32(bits.Len64(k.tie^other.tie) - 1)
	}
	return int32(tiePlaces + max(2*bits.Len64(k.x^other.x)-1, 2*bits.Len64(k.y^other.y)-2))
}
