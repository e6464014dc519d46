// Package measure answers the small questions about convex shapes and boxes that several stages ask.
package measure

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// Reach returns the greatest distance of a shape from a point.
func Reach(c *geom.Convex, from geom.Vec) float64 {
	furthest := 0.0
	for _, p := range c.Points {
		furthest = max(furthest, p.Sub(from).LenSq())
	}
	return math.Sqrt(furthest) + c.Radius
}

// Inradius returns the radius of the largest circle that fits in a shape about the mean of its points.
func Inradius(c *geom.Convex) float64 {
	if len(c.Points) < 3 {
		return c.Radius
	}
	var mean geom.Vec
	for _, p := range c.Points {
		mean = mean.AddScaled(p, 1/float64(len(c.Points)))
	}
	least := math.Inf(1)
	for i, p := range c.Points {
		least = min(least, p.Sub(mean).Dot(c.Normals[i]))
	}
	return max(least, 0) + c.Radius
}

// Center returns the mean of a shape's points, about which its inradius is measured.
func Center(c *geom.Convex) (mean geom.Vec) {
	for _, p := range c.Points {
		mean = mean.Add(p)
	}
	return mean.Scale(1 / float64(len(c.Points)))
}

// Size returns a shape's thickness, but at least a quarter of its length, so that a segment has a size too.
func Size(c *geom.Convex) float32 {
	if len(c.Points) == 1 {
		return float32(2 * c.Radius)
	}
	return float32(max(2*Inradius(c), Reach(c, Center(c))/2))
}

// Support returns a point of a shape that is furthest along a unit direction.
func Support(c *geom.Convex, direction geom.Vec) geom.Vec {
	best := c.Points[0]
	for _, p := range c.Points[1:] {
		if p.Dot(direction) > best.Dot(direction) {
			best = p
		}
	}
	return best.AddScaled(direction, c.Radius)
}

// IsFaceNormal reports whether a unit direction is the normal of one of a shape's sides.
func IsFaceNormal(c *geom.Convex, direction geom.Vec) bool {
	for _, normal := range c.Normals {
		if len(c.Normals) > 1 && normal.Dot(direction) > 1-1e-12 {
			return true
		}
	}
	return false
}

// NearCorner reports whether a point of a shape's frame is within a distance of one of its corners.
func NearCorner(c *geom.Convex, point geom.Vec, within float64) bool {
	within += c.Radius
	for _, corner := range c.Points {
		if corner.Sub(point).LenSq() <= within*within {
			return true
		}
	}
	return false
}

// DistanceTo returns the distance from a shape to a point of its frame, negative inside.
func DistanceTo(c *geom.Convex, local geom.Vec) float64 {
	var origin [1]geom.Vec
	point := geom.Convex{Points: origin[:], Normals: origin[:]}
	return narrowphase.Distance(c, &point, geom.Pose{Position: local, Rotation: geom.Rot{Cos: 1}}).Distance
}

// SidesOfCorner returns the normals of the two sides that a direction lies between, if it is not one itself.
func SidesOfCorner(c *geom.Convex, direction geom.Vec) ([2]geom.Vec, bool) {
	if len(c.Points) < 2 || IsFaceNormal(c, direction) {
		return [2]geom.Vec{}, false
	}
	corner := 0
	for i, p := range c.Points {
		if p.Sub(c.Points[corner]).Dot(direction) > 0 {
			corner = i
		}
	}
	return [2]geom.Vec{c.Normals[corner], c.Normals[(corner+len(c.Points)-1)%len(c.Points)]}, true
}

// IsWellFormed checks that normals belong to their edges and go round once, anticlockwise, about some area.
func IsWellFormed(points, normals []geom.Vec) bool {
	turns, area := 0, 0.0
	for i, p := range points {
		next := (i + 1) % len(points)
		edge, normal := points[next].Sub(p), normals[i]
		if max(math.Abs(p.X), math.Abs(p.Y)) > tuning.MaxValue || len(points) == 1 && normal != (geom.Vec{}) ||
			len(points) > 1 && !(check.IsUnit(normal) && normal.Cross(edge.Unit()) > 1-1e-6 && normal.Cross(normals[next]) > -1e-9) {
			return false
		}
		turns += num.OneIf(normal.Y < 0 && normals[next].Y >= 0)
		area += p.Sub(points[0]).Cross(edge)
	}
	return len(points) < 3 || turns == 1 && area > 0
}

// Unturned returns the pose at a position with no rotation.
func Unturned(position geom.Vec) geom.Pose {
	return geom.Pose{Position: position, Rotation: geom.Rot{Cos: 1}}
}

// IsBeyondAFace is a quick proof that a point is further than some distance from a shape.
func IsBeyondAFace(c *geom.Convex, local geom.Vec, distance float64) bool {
	for i := 0; i < len(c.Points) && len(c.Points) > 1; i++ {
		if local.Sub(c.Points[i]).Dot(c.Normals[i]) > distance+c.Radius {
			return true
		}
	}
	return false
}
