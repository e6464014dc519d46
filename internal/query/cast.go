package query

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/narrowphase"
)

// maxLegs is how many times a cast goes round a periodic world before it gives up.
const maxLegs = 1024

// EachAlong visits the images of solid shapes that a filter finds, and that a box may meet as it
// travels. It may visit one twice. Visit returns the fraction of the way that is still wanted.
func (qi *Index) EachAlong(box geom.AABB, travel geom.Vec, filter *store.Filter, visit func(Placed) float64) {
	qi.entriesAlong(box, travel, filter, func(e Entry, shift geom.Vec) float64 { return visit(qi.Place(e.Shape, shift)) })
}

func (qi *Index) entriesAlong(box geom.AABB, travel geom.Vec, filter *store.Filter, visit func(e Entry, shift geom.Vec) float64) {
	qi.update()
	legs := qi.legsOf(travel)
	start, halfSize, wanted := box.Center(), box.Size().Scale(0.5), 1.0
	for leg := 0.0; leg < min(legs, maxLegs) && leg <= wanted*legs; leg++ {
		from, to := start.AddScaled(travel, leg/legs), start.AddScaled(travel, (leg+1)/legs)
		for shift := range qi.store.ImagesAround(from.Add(to).Scale(0.5)) {
			qi.eachOnPath(from.Sub(shift), to.Sub(shift), halfSize, func(e Entry) float64 {
				if t := qi.traitsOf(e); !t.Sensor && filter.Finds(&t.Filter) {
					wanted = visit(e, shift)
				}
				const ties = 1e-9 // a shape at the very same fraction must still be seen
				return float64(wanted*legs) - leg + ties
			})
		}
	}
}

// legsOf returns the number of legs into which a cast is cut. A leg is no longer than a period, so the images around
// its middle are all that it can meet.
func (qi *Index) legsOf(travel geom.Vec) float64 {
	if !qi.store.IsPeriodic() {
		return 1
	}
	return max(1, math.Ceil(math.Abs(travel.X)*num.InverseOrZero(qi.store.Period.X)), math.Ceil(math.Abs(travel.Y)*num.InverseOrZero(qi.store.Period.Y)))
}

// eachOnPath is EachInBox for a moving box. Visit returns the fraction of the way beyond which it wants no more. The
// awake shapes come first, since the grid's cost follows the length that is left less than the tree's does.
func (qi *Index) eachOnPath(from, to, halfSize geom.Vec, visit func(Entry) float64) {
	limit, travel := 1.0, to.Sub(from)
	qi.grid.Along(from, to, halfSize, func(item int) float64 {
		if qi.isCurrent(item) {
			limit = visit(qi.items[item])
		}
		return limit
	})
	if qi.straysOnly {
		qi.alongPairs(from, to, halfSize, func(e Entry, _ *geom.AABB) float64 {
			limit = visit(e)
			return limit
		})
	}
	qi.store.Fixed.AlongUpTo(limit, from, to, halfSize, func(item int) float64 {
		if qi.past.has(store.ShapeIndex(item)) {
			return 1
		}
		return visit(qi.entryOf(store.ShapeIndex(item)))
	})
	swept := measure.Stretched(geom.AABB{Min: from.Sub(halfSize), Max: from.Add(halfSize)}, travel)
	for i := range qi.loose {
		if l := &qi.loose[i]; l.awake && measure.BoxesMeet(&l.box, &swept) {
			visit(qi.entryOf(l.shape))
		}
	}
}

// First is the first hit of a cast so far. Of equals it keeps the lowest shape.
type First struct {
	Shape store.ShapeIndex // or store.NoShape
	narrowphase.Hit
}

func noHit() First { return First{store.NoShape, narrowphase.Hit{Fraction: 1}} }

func (f *First) keep(s store.ShapeIndex, hit *narrowphase.Hit) {
	if f.Shape == store.NoShape || hit.Fraction < f.Fraction || hit.Fraction == f.Fraction && s < f.Shape {
		f.Shape, f.Hit = s, *hit
	}
}

// CastRay returns the first solid shape that the line between two points enters.
func (qi *Index) CastRay(from, to geom.Vec, o *Options) First {
	first := noHit()
	if qi.EachHolding(from, o, func(f First) { first.keep(f.Shape, &f.Hit) }); first.Shape != store.NoShape {
		return first
	}
	qi.entriesAlong(geom.AABB{Min: from, Max: from}, to.Sub(from), &o.Filter, func(e Entry, shift geom.Vec) float64 {
		var hit narrowphase.Hit
		var ok bool
		if e.disc.radius > 0 {
			hit, ok = e.disc.shifted(shift).castRay(from, to)
		} else {
			placed := qi.Place(e.Shape, shift)
			hit, ok = placed.CastRay(from, to)
		}
		if ok && !qi.LeavesOut(o, e.Shape) {
			first.keep(e.Shape, &hit)
		}
		return first.Fraction
	})
	return first
}

// CastRayAgainst is CastRay for one shape, which may be a sensor or disabled.
func (qi *Index) CastRayAgainst(s store.ShapeIndex, from, to geom.Vec, o *Options) First {
	first := noHit()
	if !o.Filter.Finds(&qi.store.TraitsOf(s).Filter) || qi.LeavesOut(o, s) {
		return first
	}
	for shift := range qi.store.ImagesAround(from) {
		if placed := qi.Place(s, shift); o.StartInside {
			if hit, ok := placed.RayInside(from); ok {
				return First{s, hit}
			}
		}
	}
	travel := to.Sub(from)
	for leg, legs := 0.0, qi.legsOf(travel); leg < min(legs, maxLegs) && leg <= first.Fraction*legs; leg++ {
		for shift := range qi.store.ImagesAround(from.AddScaled(travel, (leg+0.5)/legs)) {
			placed := qi.Place(s, shift)
			if hit, ok := placed.CastRay(from, to); ok {
				first.keep(s, &hit)
			}
		}
	}
	return first
}

// CastShape returns the first solid shape that a travelling one meets.
func (qi *Index) CastShape(convex *geom.Convex, pose geom.Pose, travel geom.Vec, o *Options) First {
	first := noHit()
	if o.StartInside {
		qi.eachSolidNear(convex.Bounds(pose), o, func(s Placed) {
			if hit, ok := s.ShapeInside(convex, pose); ok {
				first.keep(s.Shape, &hit)
			}
		})
		if first.Shape != store.NoShape {
			return first
		}
	}
	qi.EachAlong(convex.Bounds(pose), travel, &o.Filter, func(s Placed) float64 {
		if hit, ok := s.CastShape(convex, pose, travel, 0); ok && !qi.LeavesOut(o, s.Shape) {
			first.keep(s.Shape, &hit)
		}
		return first.Fraction
	})
	return first
}
