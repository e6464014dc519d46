package geom_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/geom"
)

func (d dice) convex(t rapid.TB) geom.Convex {
	points := make([]geom.Vec, 1+d.IntN(7))
	for i := range points {
		points[i] = geom.V(5+d.within(1), d.within(1))
	}
	if len(points) > 2 && d.IntN(2) == 0 {
		return mustConvex(t, points, 0)
	}
	return mustConvex(t, points, 0.1+d.Float64())
}

// support returns the point of c that is farthest along a unit direction.
func support(c *geom.Convex, direction geom.Vec) geom.Vec {
	best := c.Points[0]
	for _, p := range c.Points {
		if p.Dot(direction) > best.Dot(direction) {
			best = p
		}
	}
	return best.AddScaled(direction, c.Radius)
}

func TestBoundsTouchTheShape(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDice(t)
		c, pose := d.convex(t), geom.Pose{Position: geom.V(d.within(9), d.within(9)), Rotation: geom.Rotation(d.within(4))}
		box := c.Bounds(pose)
		for _, axis := range path(1, 0, 0, 1, -1, 0, 0, -1) {
			want := pose.Apply(support(&c, pose.Rotation.Unapply(axis))).Dot(axis)
			near(t, "side", max(box.Min.Dot(axis), box.Max.Dot(axis)), want, 1e-13)
		}
	})
}

func TestContainsEndsAtTheSurface(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDice(t)
		c := d.convex(t)
		sin, cos := math.Sincos(d.within(4))
		corner, center := support(&c, geom.V(cos, sin)), c.Mass(1).Center
		side := c.Points[0].Add(c.Points[1%len(c.Points)]).Scale(0.5).AddScaled(c.Normals[0], c.Radius)
		surface := []geom.Vec{corner, side}
		for _, p := range surface[:min(2, len(c.Points))] {
			for _, share := range []float64{0, 0.5, 1 - 1e-6, 1 + 1e-6, 3} {
				if c.Contains(center.AddScaled(p.Sub(center), share)) != (share < 1) {
					t.Fatalf("%v is wrong %v of the way to %v", c, share, p)
				}
			}
		}
	})
}
