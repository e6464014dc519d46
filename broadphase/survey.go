package broadphase

import (
	"math"

	"github.com/jostle/jostle/geom"
)

// survey is what a table must know of its boxes to tell whether one level will do.
// A NaN in any box spreads to its sizes.
type survey struct {
	bounds     geom.AABB
	longest    float64 // side
	leastGirth float64 // width plus height
}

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
	return bit(a.Min.X <= b.Max.X) & bit(b.Min.X <= a.Max.X) & bit(a.Min.Y <= b.Max.Y) & bit(b.Min.Y <= a.Max.Y)
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

func surveyOf(boxes []geom.AABB) survey {
	longest, girth := 0.0, math.Inf(1)
	for i := range boxes {
		box := &boxes[i]
		width, height := box.Max.X-box.Min.X, box.Max.Y-box.Min.Y
		if usual := width <= longest && height <= longest && width+height >= girth; !usual {
			longest, girth = max(longest, width, height), min(girth, width+height)
		}
	}
	return survey{boundsOf(boxes), longest, girth}
}

func (s *survey) add(other *survey) {
	s.bounds = s.bounds.Union(other.bounds)
	s.longest, s.leastGirth = max(s.longest, other.longest), min(s.leastGirth, other.leastGirth)
}

// blur bounds the error of a few roundings of coordinates within the box. Counting it as part of a
// box's size also keeps every coordinate below 2^50 cells, so that it converts to an integer safely.
func blur(box *geom.AABB) float64 {
	sum := math.Abs(box.Min.X) + math.Abs(box.Max.X) + math.Abs(box.Min.Y) + math.Abs(box.Max.Y)
	return float64(sum * 0x1p-50)
}

// extent returns the least size of a cell that can hold the box.
func extent(box *geom.AABB) float64 {
	return -min(box.Min.X-box.Max.X, box.Min.Y-box.Max.Y, 0) + blur(box)
}

// boundsOf keeps its maxima negated, because min is the cheaper of the two on amd64.
func boundsOf(boxes []geom.AABB) geom.AABB {
	inf := math.Inf(1)
	minX, minY, maxX, maxY := inf, inf, inf, inf
	for i := range boxes {
		box := &boxes[i]
		minX, minY = min(minX, box.Min.X), min(minY, box.Min.Y)
		maxX, maxY = min(maxX, -box.Max.X), min(maxY, -box.Max.Y)
	}
	return geom.AABB{Min: geom.V(minX, minY), Max: geom.V(-maxX, -maxY)}
}
