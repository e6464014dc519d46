package query

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/narrowphase"
)

// A Placed is a shape at a pose in the world. In a periodic world it is one image of the shape.
type Placed struct {
	Shape  store.ShapeIndex
	Convex geom.Convex
	Pose   geom.Pose
}

// Place returns the image of a shape at a periodic shift.
func (qi *Index) Place(s store.ShapeIndex, shift geom.Vec) Placed {
	if qi.past.has(s) {
		placed := qi.past.of(s).Placed
		placed.Pose.Position = placed.Pose.Position.Add(shift)
		return placed
	}
	pose := qi.store.Pose(qi.store.Row(qi.store.Shapes[s].Body))
	pose.Position = pose.Position.Add(shift)
	return Placed{s, qi.store.Convex(&qi.store.Shapes[s]), pose}
}

// Gap returns the shortest way from the placed shape to another, in world coordinates.
func (s *Placed) Gap(other *geom.Convex, pose geom.Pose) narrowphase.Gap {
	g := narrowphase.Distance(&s.Convex, other, s.Pose.Relative(pose))
	g.OnA, g.OnB, g.Normal = s.Pose.Apply(g.OnA), s.Pose.Apply(g.OnB), s.Pose.Rotation.Apply(g.Normal)
	return g
}

// OverlapsArea reports whether the shape shares a point with a box, which may be a line or a point.
func (s *Placed) OverlapsArea(area geom.AABB) bool {
	if d, ok := s.disc(); ok {
		return d.overlapsArea(&area)
	}
	for _, corner := range s.Convex.Points {
		if at := s.Pose.Apply(corner); area.Contains(geom.AABB{Min: at, Max: at}) {
			return true
		}
	}
	bounds := s.Convex.Bounds(s.Pose)
	if inside := area.Contains(bounds); inside || !area.Overlaps(bounds) {
		return inside
	}
	area = measure.Intersection(area, bounds) // a huge area's corners would lose precision
	size := area.Size()
	if size == (geom.Vec{}) {
		return s.Convex.Contains(s.Pose.Unapply(area.Min))
	}
	points, normals := [...]geom.Vec{{}, {X: size.X}, size, {Y: size.Y}}, [...]geom.Vec{{Y: -1}, {X: 1}, {Y: 1}, {X: -1}}
	box := geom.Convex{Points: points[:], Normals: normals[:]}
	if size.X == 0 || size.Y == 0 {
		side := size.Unit().Perp()
		points[1], normals[0], normals[1] = size, side.Neg(), side
		box = geom.Convex{Points: points[:2], Normals: normals[:2]}
	}
	return s.Gap(&box, measure.Unturned(area.Min)).Distance <= 0
}

// CastRay returns where the line between two points enters the shape, in world coordinates.
func (s *Placed) CastRay(from, to geom.Vec) (narrowphase.Hit, bool) {
	if d, ok := s.disc(); ok {
		return d.castRay(from, to)
	}
	return s.inWorld(narrowphase.CastRay(&s.Convex, s.Pose.Unapply(from), s.Pose.Unapply(to)))
}

// CastShape returns where a moving shape first comes within skin of the placed one, in world coordinates.
func (s *Placed) CastShape(moving *geom.Convex, pose geom.Pose, travel geom.Vec, skin float64) (narrowphase.Hit, bool) {
	return s.inWorld(narrowphase.CastShape(&s.Convex, moving, s.Pose.Relative(pose), s.Pose.Rotation.Unapply(travel), skin))
}

func (s *Placed) inWorld(hit narrowphase.Hit, ok bool) (narrowphase.Hit, bool) {
	hit.Point, hit.Normal = s.Pose.Apply(hit.Point), s.Pose.Rotation.Apply(hit.Normal)
	return hit, ok
}
