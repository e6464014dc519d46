package geom

import "math"

// Convex is every point within Radius of a convex core. A core of one point makes a circle, of two a
// capsule (or a segment, with no radius), and of more a polygon, rounded if it has a radius.
//
// [NewConvex] makes a valid one. Methods neither write to the slices nor keep them, so a Convex may
// be a view of a larger pool.
type Convex struct {
	// Points are the core's vertices, anticlockwise.
	Points []Vec
	// Normals[i] is the outward unit normal of the edge from Points[i] to the next point.
	// A circle has one entry, unused, so that the two lengths are always equal.
	Normals []Vec
	Radius  float64
}

// Bounds returns the smallest box that holds the shape when it is placed at pose.
func (c *Convex) Bounds(pose Pose) AABB {
	if len(c.Points) == 0 {
		return AABB{pose.Position, pose.Position}
	}
	// The maxima are kept negated, since min needs no branch and is the cheaper of the two on amd64.
	low := pose.Rotation.Apply(c.Points[0])
	high := low.Neg()
	for _, local := range c.Points[1:] {
		p := pose.Rotation.Apply(local)
		low, high = Vec{min(low.X, p.X), min(low.Y, p.Y)}, Vec{min(high.X, -p.X), min(high.Y, -p.Y)}
	}
	return AABB{low, high.Neg()}.Grow(c.Radius).Shift(pose.Position)
}

// Contains reports whether a point of the shape's own frame is inside it or on its surface.
func (c *Convex) Contains(local Vec) bool {
	if len(c.Points) == 1 {
		return local.Sub(c.Points[0]).Len() <= c.Radius
	}
	face, height := -1, 0.0
	for i, p := range c.Points {
		if h := c.Normals[i].Dot(local.Sub(p)); i == 0 || h > height {
			face, height = i, h
		}
	}
	if face < 0 || !(height <= c.Radius) {
		return false
	}
	if height <= 0 && len(c.Points) > 2 {
		return true
	}
	// The nearest point of the core is on the face that the point is highest above.
	return segmentDistance(local, c.Points[face], c.Points[(face+1)%len(c.Points)]) <= c.Radius
}

// segmentDistance returns the distance from p to the segment from a to b.
func segmentDistance(p, a, b Vec) float64 {
	edge := b.Sub(a)
	switch {
	case edge.Dot(p.Sub(a)) <= 0:
		return p.Sub(a).Len()
	case edge.Dot(p.Sub(b)) >= 0:
		return p.Sub(b).Len()
	}
	return math.Abs(edge.Cross(p.Sub(a))) / edge.Len()
}
