package query

import (
	"cmp"
	"iter"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// InBox yields, once each, the enabled shapes whose padded bounds overlap a box. It ignores
// periodic images. The order and the padding depend on history, so neither may reach a result.
func (qi *Index) InBox(box geom.AABB) iter.Seq[store.ShapeIndex] {
	return func(yield func(store.ShapeIndex) bool) { qi.EachInBox(box, yield) }
}

// EachInBox is InBox with a callback, which returns false to stop.
func (qi *Index) EachInBox(box geom.AABB, yield func(store.ShapeIndex) bool) {
	qi.update()
	qi.entriesIn(&box, func(e Entry, _ *geom.AABB) bool { return yield(e.Shape) })
}

// entriesIn visits the shapes whose boxes overlap a box, until visit returns false.
func (qi *Index) entriesIn(box *geom.AABB, visit func(e Entry, bounds *geom.AABB) bool) {
	more := qi.store.Fixed.Within(box, func(item int, bounds *geom.AABB) bool {
		return qi.past.has(store.ShapeIndex(item)) || visit(qi.entryOf(store.ShapeIndex(item)), bounds)
	}) &&
		qi.grid.Within(box, func(item int, bounds *geom.AABB) bool {
			return !qi.isCurrent(item) || visit(qi.items[item], bounds)
		})
	if more && qi.straysOnly {
		qi.alongPairs(box.Center(), box.Center(), box.Size().Scale(0.5), func(e Entry, bounds *geom.AABB) float64 {
			more = visit(e, bounds)
			return float64(num.OneIf(more))
		})
	}
	for i := 0; more && i < len(qi.loose); i++ {
		l := &qi.loose[i]
		more = !l.awake || !measure.BoxesMeet(&l.box, box) || visit(qi.entryOf(l.shape), &l.box)
	}
}

// alongPairs visits the shapes near a path for which the pairs' grid answers.
func (qi *Index) alongPairs(from, to, halfSize geom.Vec, visit func(e Entry, bounds *geom.AABB) float64) {
	qi.pairs.Along(from, to, halfSize, func(proxy int) float64 {
		s := qi.store.Proxies.List[proxy].Shape
		if qi.strays[proxy] || qi.isLoose(s) {
			return 1
		}
		return visit(qi.entryOf(s), &anywhere)
	})
}

// anywhere stands for the bounds of a shape whose own are not at hand.
var anywhere = measure.Everywhere()

// EachNear visits every image of a shape that a filter finds, and that may overlap a box.
func (qi *Index) EachNear(box geom.AABB, filter *store.Filter, visit func(Placed)) {
	qi.update()
	for shift := range qi.store.ImagesAround(box.Center()) {
		image := box.Shift(shift.Neg())
		qi.entriesIn(&image, func(e Entry, _ *geom.AABB) bool {
			if filter.Finds(&qi.traitsOf(e).Filter) {
				visit(qi.Place(e.Shape, shift))
			}
			return true
		})
	}
}

// AppendInArea appends, in any order and perhaps more than once, the shapes that a filter finds and that share a point with an
// area. It reads a shape only where its box leaves a doubt.
func (qi *Index) AppendInArea(found []store.ShapeIndex, area geom.AABB, o *Options) []store.ShapeIndex {
	qi.update()
	for shift := range qi.store.ImagesAround(area.Center()) {
		image := area.Shift(shift.Neg())
		qi.entriesIn(&image, func(e Entry, bounds *geom.AABB) bool {
			var overlaps bool
			if e.disc.radius > 0 {
				overlaps = e.disc.shifted(shift).overlapsArea(&area)
			} else if overlaps = image.Contains(*bounds); !overlaps {
				placed := qi.Place(e.Shape, shift)
				overlaps = placed.OverlapsArea(area)
			}
			if overlaps && o.Filter.Finds(&qi.traitsOf(e).Filter) && !qi.LeavesOut(o, e.Shape) {
				found = append(found, e.Shape)
			}
			return true
		})
	}
	return found
}

// AppendInShape is AppendInArea for a shape at a pose.
func (qi *Index) AppendInShape(found []store.ShapeIndex, convex *geom.Convex, pose geom.Pose, o *Options) []store.ShapeIndex {
	qi.EachNear(convex.Bounds(pose), &o.Filter, func(s Placed) {
		if !qi.LeavesOut(o, s.Shape) && s.Gap(convex, pose).Distance <= 0 {
			found = append(found, s.Shape)
		}
	})
	return found
}

// Closest returns the nearest solid shape within a distance of a point and the way from it, or store.NoShape.
func (qi *Index) Closest(point geom.Vec, within float64, o *Options) (store.ShapeIndex, narrowphase.Gap) {
	within = min(within, 4*tuning.QueryRange)
	probe, pose := geom.Convex{Points: origin[:], Normals: origin[:]}, measure.Unturned(point)
	best, gap := store.NoShape, narrowphase.Gap{Distance: within}
	// Widening the search keeps its cost in proportion to what lies about as near as the answer.
	for radius := min(within, qi.store.UnitsPerMeter); ; radius = min(4*radius, gap.Distance) {
		qi.eachSolidNear(geom.AABB{Min: point, Max: point}.Grow(radius), o, func(s Placed) {
			g := s.Gap(&probe, pose)
			if order := cmp.Compare(g.Distance, gap.Distance); order < 0 || order == 0 && (best == store.NoShape || s.Shape < best) {
				best, gap = s.Shape, g
			}
		})
		if gap.Distance <= radius {
			break
		}
	}
	return best, gap
}
