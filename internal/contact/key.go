package contact

import (
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// recordKey names a contact both by this step's proxies and, lastingly, by its shapes.
type recordKey struct {
	pair record.Pair
	bits keyBits
}

// keyBits holds the pair's shape A in the low 28 bits, its shape B in the next 28 and the periodic image in the next 4.
// Together those are the contact's identity. The top 4 bits are flags.
type keyBits uint64

const (
	shapeBits = 28
	shapeMask = 1<<shapeBits - 1

	// lapShift places the periodic image, corrected for the laps of the two bodies so that it does not
	// change when one wraps: two bits for each axis.
	lapShift         = 2 * shapeBits
	identity keyBits = 1<<(lapShift+4) - 1

	withinTouch keyBits = 1 << 60 // within touching distance when the step began
	wasTouching keyBits = 1 << 61 // in the step before
	embedded    keyBits = 1 << 62 // placed deep inside each other, and still there
	parked      keyBits = 1 << 63 // a sleeping body has taken the contact over

	inheritedFlags = withinTouch | embedded // the flags that a successor inherits
)

func (k keyBits) shapeA() store.ShapeIndex { return store.ShapeIndex(k & shapeMask) }

func (k keyBits) shapeB() store.ShapeIndex { return store.ShapeIndex(k >> shapeBits & shapeMask) }

// reversed returns the identity of the same contact with A and B exchanged.
func (k keyBits) reversed() keyBits {
	laps := k >> lapShift
	return keyBits(k.shapeB()) | keyBits(k.shapeA())<<shapeBits | (-laps&3|-(laps&12)&12)<<lapShift
}

func (k keyBits) shapePair() ShapePair { return PairOf(k.shapeA(), k.shapeB()) }

// canonical returns an identity that is the same whichever shape is A.
func (k keyBits) canonical() keyBits { return min(k&identity, k.reversed()) }

// ShapePair is two shapes, with the lower index in the high bits, so that pairs sort by both.
type ShapePair uint64

// PairOf returns the pair of two shapes, in either order.
func PairOf(a, b store.ShapeIndex) ShapePair {
	return ShapePair(min(a, b))<<shapeBits | ShapePair(max(a, b))
}

// Low returns the shape with the lower index.
func (p ShapePair) Low() store.ShapeIndex { return store.ShapeIndex(p >> shapeBits) }

// High returns the shape with the higher index.
func (p ShapePair) High() store.ShapeIndex { return store.ShapeIndex(p & shapeMask) }
