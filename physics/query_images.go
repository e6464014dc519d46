package physics

import (
	"iter"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
)

// sighting is a shape as a query sees it: in a periodic world, one of its images.
type sighting struct {
	shape  shapeIndex
	convex geom.Convex
	pose   geom.Pose
}

func (w *World) sight(s shapeIndex, shift Vec) sighting {
	pose := w.pose(w.table.Row(w.shapes[s].body))
	pose.Position = pose.Position.Add(shift)
	return sighting{s, w.convex(&w.shapes[s]), pose}
}

// imagesAround yields the offsets of the copy of the world that holds a point, and of those next to it.
func (w *World) imagesAround(point Vec) iter.Seq[Vec] {
	return func(yield func(Vec) bool) {
		var lap Vec
		if w.period.X != 0 {
			lap.X = math.Floor((point.X - w.config.Bounds.Min.X) / w.period.X)
		}
		if w.period.Y != 0 {
			lap.Y = math.Floor((point.Y - w.config.Bounds.Min.Y) / w.period.Y)
		}
		steps := [...]float64{0, -1, 1}
		for _, y := range steps[:1+2*num.OneIf(w.period.Y != 0)] {
			for _, x := range steps[:1+2*num.OneIf(w.period.X != 0)] {
				if !yield(V(float64((lap.X+x)*w.period.X), float64((lap.Y+y)*w.period.Y))) {
					return
				}
			}
		}
	}
}

// sightNear visits every image of a shape that a filter finds, and that may overlap a box.
func (w *World) sightNear(box geom.AABB, filter *Filter, visit func(sighting)) {
	for shift := range w.imagesAround(box.Center()) {
		w.eachNear(box.Shift(shift.Neg()), func(s shapeIndex) bool {
			if filter.finds(&w.traitsOf(s).filter) {
				visit(w.sight(s, shift))
			}
			return true
		})
	}
}

// maxLaps is how many times a cast goes round a periodic world before it gives up.
const maxLaps = 1024

// sightAlong visits the images of solid shapes that a filter finds, and that a box may meet as it
// travels. It may visit one twice. Visit returns the fraction of the way that is still wanted.
func (w *World) sightAlong(box geom.AABB, travel Vec, filter *Filter, visit func(sighting) float64) {
	// A leg is no longer than a period, so the images around its middle are all that it can meet.
	legs := max(1, math.Ceil(math.Abs(travel.X)*num.InverseOrZero(w.period.X)), math.Ceil(math.Abs(travel.Y)*num.InverseOrZero(w.period.Y)))
	start, halfSize, wanted := box.Center(), box.Size().Scale(0.5), 1.0
	for leg := 0.0; leg < min(legs, maxLaps) && leg <= wanted*legs; leg++ {
		from, to := start.AddScaled(travel, leg/legs), start.AddScaled(travel, (leg+1)/legs)
		for shift := range w.imagesAround(from.Add(to).Scale(0.5)) {
			w.eachAlong(from.Sub(shift), to.Sub(shift), halfSize, func(s shapeIndex) float64 {
				if t := w.traitsOf(s); !t.sensor && filter.finds(&t.filter) {
					wanted = visit(w.sight(s, shift))
				}
				const ties = 1e-9 // a shape at the very same fraction must still be seen
				return float64(wanted*legs) - leg + ties
			})
		}
	}
}
