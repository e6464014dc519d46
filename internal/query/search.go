package query

import (
	"cmp"
	"iter"
	"math"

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
	for item := range qi.store.Fixed.Overlapping(box) {
		if !yield(store.ShapeIndex(item)) {
			return
		}
	}
	for item := range qi.grid.Overlapping(box) {
		if s := qi.shapes[item]; !qi.isLoose(s) && !yield(s) {
			return
		}
	}
	for i := range qi.loose {
		if l := &qi.loose[i]; l.awake && l.box.Overlaps(box) && !yield(l.shape) {
			return
		}
	}
}

// EachNear visits every image of a shape that a filter finds, and that may overlap a box.
func (qi *Index) EachNear(box geom.AABB, filter *store.Filter, visit func(Placed)) {
	for shift := range qi.store.ImagesAround(box.Center()) {
		qi.EachInBox(box.Shift(shift.Neg()), func(s store.ShapeIndex) bool {
			if filter.Finds(&qi.store.TraitsOf(s).Filter) {
				visit(qi.Place(s, shift))
			}
			return true
		})
	}
}

// Closest returns the nearest solid shape within a distance of a point and the way from it, or store.NoShape.
func (qi *Index) Closest(point geom.Vec, within float64, filter *store.Filter) (store.ShapeIndex, narrowphase.Gap) {
	within = min(within, 4*tuning.QueryRange)
	var origin [1]geom.Vec
	probe, pose := geom.Convex{Points: origin[:], Normals: origin[:]}, measure.Unturned(point)
	best, gap := store.NoShape, narrowphase.Gap{Distance: within}
	// Widening the search keeps its cost in proportion to what lies about as near as the answer.
	for radius := min(within, qi.store.UnitsPerMeter); ; radius = min(4*radius, gap.Distance) {
		qi.EachNear(geom.AABB{Min: point, Max: point}.Grow(radius), filter, func(s Placed) {
			if qi.store.TraitsOf(s.Shape).Sensor {
				return
			}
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

// maxLegs is how many times a cast goes round a periodic world before it gives up.
const maxLegs = 1024

// EachAlong visits the images of solid shapes that a filter finds, and that a box may meet as it
// travels. It may visit one twice. Visit returns the fraction of the way that is still wanted.
func (qi *Index) EachAlong(box geom.AABB, travel geom.Vec, filter *store.Filter, visit func(Placed) float64) {
	// A leg is no longer than a period, so the images around its middle are all that it can meet.
	legs := max(1, math.Ceil(math.Abs(travel.X)*num.InverseOrZero(qi.store.Period.X)), math.Ceil(math.Abs(travel.Y)*num.InverseOrZero(qi.store.Period.Y)))
	start, halfSize, wanted := box.Center(), box.Size().Scale(0.5), 1.0
	for leg := 0.0; leg < min(legs, maxLegs) && leg <= wanted*legs; leg++ {
		from, to := start.AddScaled(travel, leg/legs), start.AddScaled(travel, (leg+1)/legs)
		for shift := range qi.store.ImagesAround(from.Add(to).Scale(0.5)) {
			qi.eachOnPath(from.Sub(shift), to.Sub(shift), halfSize, func(s store.ShapeIndex) float64 {
				if t := qi.store.TraitsOf(s); !t.Sensor && filter.Finds(&t.Filter) {
					wanted = visit(qi.Place(s, shift))
				}
				const ties = 1e-9 // a shape at the very same fraction must still be seen
				return float64(wanted*legs) - leg + ties
			})
		}
	}
}

// eachOnPath is EachInBox for a moving box. Visit returns the fraction of the way beyond which it wants no more.
func (qi *Index) eachOnPath(from, to, halfSize geom.Vec, visit func(store.ShapeIndex) float64) {
	qi.update()
	limit := 1.0
	qi.store.Fixed.Along(from, to, halfSize, func(item int) float64 {
		limit = visit(store.ShapeIndex(item))
		return limit
	})
	qi.grid.Along(from, to, halfSize, func(item int) float64 {
		if s := qi.shapes[item]; !qi.isLoose(s) {
			limit = visit(s)
		}
		return limit
	})
	swept := geom.AABB{Min: from.Sub(halfSize), Max: from.Add(halfSize)}
	swept = swept.Union(swept.Shift(to.Sub(from)))
	for i := range qi.loose {
		if l := &qi.loose[i]; l.awake && l.box.Overlaps(swept) {
			visit(l.shape)
		}
	}
}

// FirstAlong returns the shape that a cast meets first as a box travels, or store.NoShape. Of equals it takes the lowest.
func (qi *Index) FirstAlong(box geom.AABB, travel geom.Vec, filter *store.Filter, cast func(Placed) (narrowphase.Hit, bool)) (store.ShapeIndex, narrowphase.Hit) {
	best, first := store.NoShape, narrowphase.Hit{Fraction: 1}
	qi.EachAlong(box, travel, filter, func(s Placed) float64 {
		hit, ok := cast(s)
		if ok && (best == store.NoShape || hit.Fraction < first.Fraction || hit.Fraction == first.Fraction && s.Shape < best) {
			best, first = s.Shape, hit
		}
		return first.Fraction
	})
	return best, first
}
