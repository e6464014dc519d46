package broadphase

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
)

// nowhere returns the box that overlaps nothing finite and adds nothing to a union.
func nowhere() geom.AABB {
	inf := math.Inf(1)
	return geom.AABB{Min: geom.V(inf, inf), Max: geom.V(-inf, -inf)}
}

func everywhere() geom.AABB {
	box := nowhere()
	return geom.AABB{Min: box.Max, Max: box.Min}
}

// proper reports whether a box holds a point: it is not inside out and has no NaN.
func proper(box *geom.AABB) bool { return box.Min.X <= box.Max.X && box.Min.Y <= box.Max.Y }

// overlap is AABB.Overlaps without copying the boxes.
func overlap(a, b *geom.AABB) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}

// overlapBit is overlap without a branch.
func overlapBit(a, b *geom.AABB) int {
	return num.OneIf(a.Min.X <= b.Max.X) & num.OneIf(b.Min.X <= a.Max.X) & num.OneIf(a.Min.Y <= b.Max.Y) & num.OneIf(b.Min.Y <= a.Max.Y)
}

// holds reports whether one box contains another.
func holds(outer, inner *geom.AABB) bool {
	return outer.Min.X <= inner.Min.X && outer.Min.Y <= inner.Min.Y && inner.Max.X <= outer.Max.X && inner.Max.Y <= outer.Max.Y
}

func halfPerimeter(box *geom.AABB) float64 { return (box.Max.X - box.Min.X) + (box.Max.Y - box.Min.Y) }

// stretch makes bounds hold box. It beats Union where bounds seldom changes.
func stretch(bounds, box *geom.AABB) {
	if box.Min.X < bounds.Min.X {
		bounds.Min.X = box.Min.X
	}
	if box.Min.Y < bounds.Min.Y {
		bounds.Min.Y = box.Min.Y
	}
	if box.Max.X > bounds.Max.X {
		bounds.Max.X = box.Max.X
	}
	if box.Max.Y > bounds.Max.Y {
		bounds.Max.Y = box.Max.Y
	}
}

// roundingError bounds the error of a few roundings of coordinates within the box. Counting it as part of a
// box's size also keeps every coordinate below 2^50 cells, so that it converts to an integer safely.
func roundingError(box *geom.AABB) float64 {
	sum := math.Abs(box.Min.X) + math.Abs(box.Max.X) + math.Abs(box.Min.Y) + math.Abs(box.Max.Y)
	return float64(sum * 0x1p-50)
}

// extent returns the least size of a cell that can hold the box.
func extent(box *geom.AABB) float64 {
	return -min(box.Min.X-box.Max.X, box.Min.Y-box.Max.Y, 0) + roundingError(box)
}
