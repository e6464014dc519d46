package geom

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// ErrDegenerate is wrapped by every error about points that do not make a shape.
var ErrDegenerate = errors.New("degenerate shape")

// Lengths between these limits can be raised to the fourth power, as inertia needs.
const (
	minLength = 1e-60
	maxLength = 1e60
)

// NewConvex returns the convex hull of points, given in any order, grown by radius. It copies them.
// Points within about 1e-12 of the shape's size of another point, or of an edge, are dropped.
//
// One point needs a radius, two must differ, and three or more must enclose an area.
func NewConvex(points []Vec, radius float64) (Convex, error) {
	if err := checkCore(points, radius); err != nil {
		return Convex{}, err
	}
	count := len(points)
	box := boundsOf(points)
	tolerance := weldDistance(box)
	if count > 1 && box.Size().Len() <= tolerance {
		return Convex{}, fmt.Errorf("%w: all %d points coincide at %v", ErrDegenerate, count, points[0])
	}

	// The half that ends up holding the normals is first the hull's scratch space.
	store := make([]Vec, 2*count)
	copy(store, points)
	if count > 2 {
		copy(store[count:], points)
		count = len(dropFlat(hull(store[:0], store[count:]), tolerance))
		if count < 3 {
			return Convex{}, fmt.Errorf("%w: all %d points are collinear", ErrDegenerate, len(points))
		}
	}
	c := Convex{store[:count:count], store[count : 2*count : 2*count], radius}
	for i, p := range c.Points {
		q := c.Points[(i+1)%count]
		c.Normals[i] = Vec{q.Y - p.Y, p.X - q.X}.Unit()
	}
	return c, nil
}

func checkCore(points []Vec, radius float64) error {
	switch {
	case len(points) == 0:
		return fmt.Errorf("%w: no points", ErrDegenerate)
	case radius < 0:
		return fmt.Errorf("%w: radius %v is negative", ErrDegenerate, radius)
	case !(radius <= maxLength):
		return fmt.Errorf("%w: radius %v is not finite, or is beyond %v", ErrDegenerate, radius, maxLength)
	case len(points) == 1 && radius < minLength:
		return fmt.Errorf("%w: a single point needs a radius", ErrDegenerate)
	}
	return checkFinite(points)
}

func checkFinite(points []Vec) error {
	for i, p := range points {
		if !(math.Abs(p.X) <= maxLength && math.Abs(p.Y) <= maxLength) {
			return fmt.Errorf("%w: point %d, %v, is not finite, or is beyond %v", ErrDegenerate, i, p, maxLength)
		}
	}
	return nil
}

// boundsOf needs at least one point.
func boundsOf(points []Vec) AABB {
	box := AABB{points[0], points[0]}
	for _, p := range points[1:] {
		box = box.Union(AABB{p, p})
	}
	return box
}

// weldDistance is the length below which detail in a shape that fills box is noise: a share of its
// size, plus the rounding of its coordinates.
func weldDistance(box AABB) float64 {
	farthest := max(-box.Min.X, -box.Min.Y, box.Max.X, box.Max.Y)
	return float64(1e-12*box.Size().Len()) + float64(1e-15*farthest) + minLength
}

// turn is positive when the path a, b, c bends anticlockwise. It is twice the triangle's area.
func turn(a, b, c Vec) float64 { return b.Sub(a).Cross(c.Sub(b)) }

func comparePoints(p, q Vec) int { return cmp.Or(cmp.Compare(p.X, q.X), cmp.Compare(p.Y, q.Y)) }

// hull appends the anticlockwise hull of points, which it sorts, to the empty ring, by Andrew's
// monotone chain. Each point is offered to one chain only, so ring never outgrows points.
func hull(ring, points []Vec) []Vec {
	slices.SortFunc(points, comparePoints)
	first, last, inner := points[0], points[len(points)-1], points[1:len(points)-1]
	ring = append(ring, first)
	for _, p := range inner {
		if turn(first, p, last) > 0 {
			ring = append(backUp(ring, 1, p), p)
		}
	}
	ring = append(backUp(ring, 1, last), last)
	lower := len(ring)
	for _, p := range slices.Backward(inner) {
		if turn(first, p, last) < 0 {
			ring = append(backUp(ring, lower, p), p)
		}
	}
	return backUp(ring, lower, first)
}

// backUp shortens chain, to no fewer than keep points, until it bends anticlockwise to reach p.
func backUp(chain []Vec, keep int, p Vec) []Vec {
	for n := len(chain); n > keep && turn(chain[n-2], chain[n-1], p) <= 0; n-- {
		chain = chain[:n-1]
	}
	return chain
}

// dropFlat removes, in place, each point of a closed ring that is within tolerance of the segment
// between its neighbours. That covers repeated points too.
func dropFlat(ring []Vec, tolerance float64) []Vec {
	for {
		kept := ring[:0]
		previous := ring[len(ring)-1]
		for i, p := range ring {
			left := len(kept) + len(ring) - i
			if left < 3 || segmentDistance(p, previous, ring[(i+1)%len(ring)]) > tolerance {
				kept, previous = append(kept, p), p
			}
		}
		if len(kept) == len(ring) {
			return ring
		}
		ring = kept
	}
}
