package physics

import (
	"cmp"
	"iter"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/query"
	"github.com/jostle/jostle/internal/store"
)

// CastHit is the place where a ray or a moving shape meets a shape of the world. In a periodic world
// Point is where the cast would have got to without wrapping.
type CastHit struct {
	Party
	Point    Vec
	Normal   Vec     // out of the shape that was met
	Fraction float64 // of the way, from 0 to 1
}

// CastRay returns the first shape that the line between two points enters; of equals, the one with the
// lowest Index. It skips sensors, and any shape that it starts in or on unless [Filter.StartInside] is set.
func (w *World) CastRay(from, to Vec, filter Filter) (CastHit, bool) {
	if !check.InRange(from) || !check.InRange(to) {
		return CastHit{}, false
	}
	options := w.queryOptions(&filter)
	return w.castHit(w.queries.CastRay(from, to, &options))
}

// CastRayAgainst is [World.CastRay] for one shape, which may be a sensor or on a disabled body. Its cost does not
// depend on what else is in the world.
func (w *World) CastRayAgainst(s Shape, from, to Vec, filter Filter) (CastHit, bool) {
	if !w.store.ShapeHandles.Alive(s.handle) || !check.InRange(from) || !check.InRange(to) {
		return CastHit{}, false
	}
	options := w.queryOptions(&filter)
	return w.castHit(w.queries.CastRayAgainst(store.ShapeIndex(s.Index()), from, to, &options))
}

// CastRayAll is like [World.CastRay], but returns every shape that the line enters, nearest first.
func (w *World) CastRayAll(from, to Vec, filter Filter) iter.Seq[CastHit] {
	return func(yield func(CastHit) bool) { w.eachOnRay(from, to, filter, yield) }
}

func (w *World) eachOnRay(from, to Vec, filter Filter, yield func(CastHit) bool) {
	if !check.InRange(from) || !check.InRange(to) {
		return
	}
	found := w.borrowFindings()
	defer w.findings.Put(found)
	options := w.queryOptions(&filter)
	w.queries.EachHolding(from, &options, func(f query.First) {
		found.hits = append(found.hits, CastHit{w.party(f.Shape), f.Point, f.Normal, 0})
	})
	w.queries.EachAlong(geom.AABB{Min: from, Max: from}, to.Sub(from), &options.Filter, func(s query.Placed) float64 {
		if hit, ok := s.CastRay(from, to); ok && !options.LeavesOutShape(w.store, s.Shape) {
			found.hits = append(found.hits, CastHit{w.party(s.Shape), hit.Point, hit.Normal, hit.Fraction})
		}
		return 1
	})
	slices.SortStableFunc(found.hits, func(a, b CastHit) int {
		return cmp.Or(cmp.Compare(a.Fraction, b.Fraction), a.Shape.Index()-b.Shape.Index())
	})
	for _, hit := range slices.CompactFunc(found.hits, func(a, b CastHit) bool { return a.Shape == b.Shape && a.Fraction == b.Fraction }) {
		if w.store.ShapeHandles.Alive(hit.Shape.handle) && !yield(hit) {
			return
		}
	}
}

// CastShape moves a shape between two points, held at an angle, and returns the first shape that it
// meets; of equals, the one with the lowest Index. One that it touches or overlaps at the start is a hit,
// at fraction 0, only if it moves further in or [Filter.StartInside] is set. It skips sensors.
// Only the geometry of def is used.
func (w *World) CastShape(def ShapeDef, from, to Vec, angle float64, filter Filter) (CastHit, bool) {
	pose, ok := def.posed(from, angle)
	if !ok || !check.InRange(to) {
		return CastHit{}, false
	}
	options := w.queryOptions(&filter)
	return w.castHit(w.queries.CastShape(&def.convex, pose, to.Sub(from), &options))
}

func (w *World) castHit(first query.First) (CastHit, bool) {
	if first.Shape == store.NoShape {
		return CastHit{}, false
	}
	return CastHit{w.party(first.Shape), first.Point, first.Normal, first.Fraction}, true
}
