package physics

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// ShapesAt returns the shapes that hold a point, in the order of Index. Sensors count.
//
// Like every query, it sees each change at once, finds nothing if an argument is not valid, and may
// run on any number of goroutines between changes. A loop over a query may itself change the world:
// it gets what was there when it began, less what has been removed.
func (w *World) ShapesAt(point Vec, filter Filter) iter.Seq[Shape] {
	return w.Overlapping(geom.AABB{Min: point, Max: point}, filter)
}

// Overlapping returns the shapes that share a point with an area, in the order of Index. It tests the
// shapes themselves and not their bounds. Sensors count. The area may be infinite.
func (w *World) Overlapping(area geom.AABB, filter Filter) iter.Seq[Shape] {
	return func(yield func(Shape) bool) { w.eachInArea(area, filter, yield) }
}

// OverlappingShape returns the shapes that a shape would touch or overlap at a position and an angle,
// in the order of Index. Sensors count. Only the geometry of def is used.
func (w *World) OverlappingShape(def ShapeDef, position Vec, angle float64, filter Filter) iter.Seq[Shape] {
	return func(yield func(Shape) bool) { w.eachInShape(def, position, angle, filter, yield) }
}

func (w *World) eachInArea(area geom.AABB, filter Filter, yield func(Shape) bool) {
	area = measure.Intersection(area, geom.AABB{}.Grow(tuning.QueryRange))
	if !(area.Min.X <= area.Max.X && area.Min.Y <= area.Max.Y) {
		return
	}
	w.eachPassing(area, filter.inner(), yield, func(s sighting) bool { return s.overlapsArea(area) })
}

func (w *World) eachInShape(def ShapeDef, position Vec, angle float64, filter Filter, yield func(Shape) bool) {
	if pose, ok := def.posed(position, angle); ok {
		w.eachPassing(def.convex.Bounds(pose), filter.inner(), yield, func(s sighting) bool {
			return s.gap(&def.convex, pose).Distance <= 0
		})
	}
}

// eachPassing yields the shapes near a box that pass a test, once each and in order.
func (w *World) eachPassing(box geom.AABB, filter *store.Filter, yield func(Shape) bool, test func(sighting) bool) {
	found := w.borrow()
	defer w.findings.Put(found)
	w.sightNear(box, filter, func(s sighting) {
		if test(s) {
			found.shapes = append(found.shapes, w.shapeHandle(s.shape))
		}
	})
	slices.SortFunc(found.shapes, func(a, b Shape) int { return a.Index() - b.Index() })
	w.eachAlive(slices.Compact(found.shapes), yield)
}

// findings holds a query's results while they are put in an order that history has no part in.
type findings struct {
	shapes []Shape
	hits   []CastHit
}

func (w *World) borrow() *findings {
	f, ok := w.findings.Get().(*findings)
	if !ok {
		return new(findings)
	}
	f.shapes, f.hits = f.shapes[:0], f.hits[:0]
	return f
}

// ClosestPoint is the place on a shape's surface that is closest to a point.
type ClosestPoint struct {
	Party
	Point    Vec
	Normal   Vec     // out of the shape
	Distance float64 // negative from inside the shape
}

// Closest returns the nearest shape within a distance of a point, which may be infinite. Of shapes that
// hold the point it picks the one that it is deepest in, and of equals the lowest Index. It skips sensors.
func (w *World) Closest(point Vec, within float64, filter Filter) (ClosestPoint, bool) {
	if !check.InRange(point) || !(within >= 0) {
		return ClosestPoint{}, false
	}
	best, gap := w.closest(point, within, filter.inner())
	if best == store.NoShape {
		return ClosestPoint{}, false
	}
	return ClosestPoint{w.party(best), gap.OnA, gap.Normal, gap.Distance}, true
}

// gap returns the shortest way from the sighted shape to another, in world coordinates.
func (s *sighting) gap(other *geom.Convex, pose geom.Pose) narrowphase.Gap {
	g := narrowphase.Distance(&s.convex, other, s.pose.Relative(pose))
	g.OnA, g.OnB, g.Normal = s.pose.Apply(g.OnA), s.pose.Apply(g.OnB), s.pose.Rotation.Apply(g.Normal)
	return g
}

func (s *sighting) overlapsArea(area geom.AABB) bool {
	bounds := s.convex.Bounds(s.pose)
	if inside := area.Contains(bounds); inside || !area.Overlaps(bounds) {
		return inside
	}
	area = measure.Intersection(area, bounds) // which keeps the corners small enough to be exact
	size := area.Size()
	if size == (Vec{}) {
		return s.convex.Contains(s.pose.Unapply(area.Min))
	}
	points, normals := [...]Vec{{}, {X: size.X}, size, {Y: size.Y}}, [...]Vec{{Y: -1}, {X: 1}, {Y: 1}, {X: -1}}
	box := geom.Convex{Points: points[:], Normals: normals[:]}
	if size.X == 0 || size.Y == 0 {
		side := size.Unit().Perp()
		points[1], normals[0], normals[1] = size, side.Neg(), side
		box = geom.Convex{Points: points[:2], Normals: normals[:2]}
	}
	return s.gap(&box, measure.Unturned(area.Min)).Distance <= 0
}

// posed returns where a query's shape is, or false if it or its place is not valid.
func (s *ShapeDef) posed(position Vec, angle float64) (geom.Pose, bool) {
	if s.err != nil || len(s.convex.Points) == 0 || !check.InRange(position) || !(math.Abs(angle) <= tuning.MaxValue) {
		return geom.Pose{}, false
	}
	return geom.Pose{Position: position, Rotation: geom.Rotation(angle)}, true
}

// closest returns the nearest solid shape within a distance of a point and the way from it, or store.NoShape.
func (w *World) closest(point Vec, within float64, filter *store.Filter) (store.ShapeIndex, narrowphase.Gap) {
	within = min(within, 4*tuning.QueryRange)
	var origin [1]Vec
	dot, pose := geom.Convex{Points: origin[:], Normals: origin[:]}, measure.Unturned(point)
	best, gap := store.NoShape, narrowphase.Gap{Distance: within}
	// Widening the search keeps its cost in proportion to what lies about as near as the answer.
	for radius := min(within, w.config.UnitsPerMeter); ; radius = min(4*radius, gap.Distance) {
		w.sightNear(geom.AABB{Min: point, Max: point}.Grow(radius), filter, func(s sighting) {
			if w.store.TraitsOf(s.shape).Sensor {
				return
			}
			g := s.gap(&dot, pose)
			if order := cmp.Compare(g.Distance, gap.Distance); order < 0 || order == 0 && (best == store.NoShape || s.shape < best) {
				best, gap = s.shape, g
			}
		})
		if gap.Distance <= radius {
			break
		}
	}
	return best, gap
}
