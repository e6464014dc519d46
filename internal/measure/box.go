package measure

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
)

// BoxesMeet is geom.AABB.Overlaps with one branch.
func BoxesMeet(a, b *geom.AABB) bool {
	return num.OneIf(a.Min.X <= b.Max.X)&num.OneIf(b.Min.X <= a.Max.X)&num.OneIf(a.Min.Y <= b.Max.Y)&num.OneIf(b.Min.Y <= a.Max.Y) != 0
}

// Nowhere returns the box that holds nothing, from which a union starts.
func Nowhere() geom.AABB {
	return geom.AABB{Min: geom.V(math.Inf(1), math.Inf(1)), Max: geom.V(math.Inf(-1), math.Inf(-1))}
}

// Everywhere returns the box that holds everything.
func Everywhere() geom.AABB { return geom.AABB{Min: Nowhere().Max, Max: Nowhere().Min} }

// Include is geom.AABB.Union for hot loops.
func Include(area *geom.AABB, box geom.AABB) {
	area.Min = geom.V(num.Smaller(area.Min.X, box.Min.X), num.Smaller(area.Min.Y, box.Min.Y))
	area.Max = geom.V(num.Larger(area.Max.X, box.Max.X), num.Larger(area.Max.Y, box.Max.Y))
}

// Stretched returns the box that holds another all along a travel.
func Stretched(box geom.AABB, travel geom.Vec) geom.AABB {
	// Half of the travel, less or plus half of its size, is its negative or positive part.
	half := travel.Scale(0.5)
	extent := geom.V(math.Abs(half.X), math.Abs(half.Y))
	return geom.AABB{Min: box.Min.Add(half.Sub(extent)), Max: box.Max.Add(half.Add(extent))}
}

// Intersection returns the common part of two boxes, which is inside out if there is none.
func Intersection(a, b geom.AABB) geom.AABB {
	return geom.AABB{Min: geom.V(max(a.Min.X, b.Min.X), max(a.Min.Y, b.Min.Y)), Max: geom.V(min(a.Max.X, b.Max.X), min(a.Max.Y, b.Max.Y))}
}
