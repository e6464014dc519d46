package physics

import (
	"iter"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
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
	found := w.borrowFindings()
	defer w.findings.Put(found)
	found.indices = w.appendInArea(found.indices, area, filter)
	w.eachFound(found, yield)
}

func (w *World) appendInArea(found []store.ShapeIndex, area geom.AABB, filter Filter) []store.ShapeIndex {
	area, ok := clippedArea(area)
	if !ok {
		return found
	}
	options := w.queryOptions(&filter)
	return w.queries.AppendInArea(found, area, &options)
}

// clippedArea returns the part of an area that queries reach, or false if there is none.
func clippedArea(area geom.AABB) (geom.AABB, bool) {
	area = measure.Intersection(area, geom.AABB{}.Grow(tuning.QueryRange))
	return area, area.Min.X <= area.Max.X && area.Min.Y <= area.Max.Y
}

func (w *World) eachInShape(def ShapeDef, position Vec, angle float64, filter Filter, yield func(Shape) bool) {
	pose, ok := def.posed(position, angle)
	if !ok {
		return
	}
	found := w.borrowFindings()
	defer w.findings.Put(found)
	options := w.queryOptions(&filter)
	found.indices = w.queries.AppendInShape(found.indices, &def.convex, pose, &options)
	w.eachFound(found, yield)
}

// eachFound yields the shapes that a query has found, once each and in order.
func (w *World) eachFound(found *findings, yield func(Shape) bool) {
	found.shapes = w.appendSorted(found.shapes, found.indices)
	w.eachAlive(found.shapes, yield)
}

// appendSorted appends the handles of some shapes, once each and in order. It overwrites indices.
func (w *World) appendSorted(shapes []Shape, indices []store.ShapeIndex) []Shape {
	num.SortFew(indices)
	for _, s := range slices.Compact(indices) {
		shapes = append(shapes, w.shapeHandle(s))
	}
	return shapes
}

// findings holds a query's results while they are sorted, so that their order does not depend on the index's
// history.
type findings struct {
	indices []store.ShapeIndex
	shapes  []Shape
	hits    []CastHit
}

// borrowFindings returns empty findings, which the caller puts back in w.findings. They are pooled because queries may be
// concurrent or nested. A step does not borrow any, since the pool allocates after each garbage collection.
func (w *World) borrowFindings() *findings {
	f, ok := w.findings.Get().(*findings)
	if !ok {
		return new(findings)
	}
	f.indices, f.shapes, f.hits = f.indices[:0], f.shapes[:0], f.hits[:0]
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
	options := w.queryOptions(&filter)
	best, gap := w.queries.Closest(point, within, &options)
	if best == store.NoShape {
		return ClosestPoint{}, false
	}
	return ClosestPoint{w.party(best), gap.OnA, gap.Normal, gap.Distance}, true
}

// posed returns where a query's shape is, or false if it or its place is not valid.
func (s *ShapeDef) posed(position Vec, angle float64) (geom.Pose, bool) {
	if s.err != nil || len(s.convex.Points) == 0 || !check.InRange(position) || !(math.Abs(angle) <= tuning.MaxValue) {
		return geom.Pose{}, false
	}
	return geom.Pose{Position: position, Rotation: geom.Rotation(angle)}, true
}
