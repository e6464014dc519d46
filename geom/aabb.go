package geom

// AABB is an axis-aligned box. Its boundary belongs to it.
type AABB struct{ Min, Max Vec }

// Overlaps reports whether the boxes share a point.
func (a AABB) Overlaps(b AABB) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}

// Contains reports whether all of b lies in a.
func (a AABB) Contains(b AABB) bool {
	return a.Min.X <= b.Min.X && b.Max.X <= a.Max.X && a.Min.Y <= b.Min.Y && b.Max.Y <= a.Max.Y
}

// Union returns the smallest box that holds both.
func (a AABB) Union(b AABB) AABB {
	return AABB{
		Vec{min(a.Min.X, b.Min.X), min(a.Min.Y, b.Min.Y)},
		Vec{max(a.Max.X, b.Max.X), max(a.Max.Y, b.Max.Y)},
	}
}

// Grow returns a with every side moved outward by margin.
func (a AABB) Grow(margin float64) AABB {
	margin = float64(margin) // rounds a caller's product, which could otherwise fuse
	return AABB{Vec{a.Min.X - margin, a.Min.Y - margin}, Vec{a.Max.X + margin, a.Max.Y + margin}}
}

// Shift returns a moved by offset.
func (a AABB) Shift(offset Vec) AABB { return AABB{a.Min.Add(offset), a.Max.Add(offset)} }

// Size returns the full width and height.
func (a AABB) Size() Vec { return a.Max.Sub(a.Min) }

// Center returns the midpoint.
func (a AABB) Center() Vec { return a.Min.Add(a.Max).Scale(0.5) }
