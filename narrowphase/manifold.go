package narrowphase

import (
	"math"

	"github.com/jostle/jostle/geom"
)

// Feature names a contact point across steps, so that a solver can carry its impulse over. It stands
// for a vertex of A and a vertex of B, and is the same whichever shape supplies the normal. It is
// always zero when either shape is a circle.
type Feature uint32

// featureOf wraps round on shapes of over 65,536 vertices, where only distant vertices share a name.
func featureOf(vertexA, vertexB int) Feature {
	return Feature(vertexA&0xffff)<<16 | Feature(vertexB&0xffff)
}

// Point is a place where two shapes touch or nearly touch.
type Point struct {
	// OnA and OnB are on the two surfaces, in A's frame. OnB is OnA + Separation*Normal.
	OnA, OnB geom.Vec
	// Separation is negative where the shapes overlap.
	Separation float64
	Feature    Feature
}

// Manifold describes how two shapes meet.
type Manifold struct {
	// Normal is a unit vector from A toward B, in A's frame.
	Normal geom.Vec
	// Points[:Count] are ordered along Normal.Perp().
	Points [2]Point
	Count  int
	// FaceOfB is set when the normal is that of a face of B, and so turns with B.
	FaceOfB bool
}

// Collide returns one or two contact points between a and b, however far apart they are: the caller
// decides what is near enough. Only a shape with no points gives none.
//
// Tolerance is a length that is small beside the shapes, such as 0.0005 for shapes of size 1. A face
// of A is preferred to a face of B that is better by less, points closer together are merged, and
// corners closer together take a face's normal. The least separation is within tolerance of the
// true [Distance].
func Collide(a, b *geom.Convex, bInA geom.Pose, tolerance float64) (m Manifold) {
	switch {
	case len(a.Points) > 1 && len(b.Points) > 1:
		m.collideHulls(a, b, bInA, tolerance)
		m.Count = max(m.Count, 1) // also for a pose that is not finite
	case len(a.Points) == 0 || len(b.Points) == 0:
	case len(b.Points) == 1:
		center := bInA.Apply(b.Points[0])
		normal, gap, _ := nearest(a, center)
		onA := center.AddScaled(normal, -gap)
		if len(a.Points) == 1 {
			onA = a.Points[0]
		}
		m.Normal, m.Count = normal, 1
		m.Points[0].set(onA, normal, gap, a.Radius, b.Radius, 0)
	default:
		normal, gap, onFace := nearest(b, bInA.Unapply(a.Points[0]))
		m.Normal, m.Count, m.FaceOfB = bInA.Rotation.Apply(normal).Neg(), 1, onFace
		m.Points[0].set(a.Points[0], m.Normal, gap, a.Radius, b.Radius, 0)
	}
	return m
}

// set fills in p from a point of A's core and the gap from there to B's core.
func (p *Point) set(coreA, normal geom.Vec, gap, radiusA, radiusB float64, feature Feature) {
	p.OnA = coreA.AddScaled(normal, radiusA)
	p.OnB = coreA.AddScaled(normal, gap-radiusB)
	p.Separation = gap - (radiusA + radiusB)
	p.Feature = feature
}

// nearest returns the outward normal of c's core where it is nearest to p, the signed distance from
// there to p, and whether that place is on a face rather than a vertex.
func nearest(c *geom.Convex, p geom.Vec) (normal geom.Vec, gap float64, onFace bool) {
	points := c.Points
	if len(points) == 1 {
		normal, gap = direction(p.Sub(points[0]), geom.Vec{Y: 1})
		return normal, gap, false
	}
	face, height := 0, math.Inf(-1)
	for i, n := range c.Normals[:len(points)] {
		if h := n.Dot(p.Sub(points[i])); h > height {
			face, height = i, h
		}
	}
	normal = c.Normals[face]
	if height <= 0 && len(points) > 2 {
		return normal, height, true
	}
	offset := p.Sub(points[face])
	if normal.Cross(offset) >= 0 {
		offset = p.Sub(points[after(face, len(points))])
		if normal.Cross(offset) <= 0 {
			return normal, height, true
		}
	}
	normal, gap = direction(offset, normal)
	return normal, gap, false
}

// direction splits v into a unit vector and a length. It gives fallback if v is too short to square.
func direction(v, fallback geom.Vec) (geom.Vec, float64) {
	length := v.Len()
	if length < 1e-150 {
		return fallback, 0
	}
	return geom.Vec{X: v.X / length, Y: v.Y / length}, length
}

// after returns the index that follows i in a ring of count.
func after(i, count int) int {
	if i+1 == count {
		return 0
	}
	return i + 1
}
