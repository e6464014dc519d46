package physics

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/store"
)

// sighting is a shape as a query sees it: in a periodic world, one of its images.
type sighting struct {
	shape  store.ShapeIndex
	convex geom.Convex
	pose   geom.Pose
}

func (w *World) sight(s store.ShapeIndex, shift Vec) sighting {
	pose := w.store.Pose(w.store.Row(w.store.Shapes[s].Body))
	pose.Position = pose.Position.Add(shift)
	return sighting{s, w.store.Convex(&w.store.Shapes[s]), pose}
}

// sightNear visits every image of a shape that a filter finds, and that may overlap a box.
func (w *World) sightNear(box geom.AABB, filter *store.Filter, visit func(sighting)) {
	for shift := range w.store.ImagesAround(box.Center()) {
		w.eachNear(box.Shift(shift.Neg()), func(s store.ShapeIndex) bool {
			if filter.Finds(&w.store.TraitsOf(s).Filter) {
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
func (w *World) sightAlong(box geom.AABB, travel Vec, filter *store.Filter, visit func(sighting) float64) {
	// A leg is no longer than a period, so the images around its middle are all that it can meet.
	legs := max(1, math.Ceil(math.Abs(travel.X)*num.InverseOrZero(w.store.Period.X)), math.Ceil(math.Abs(travel.Y)*num.InverseOrZero(w.store.Period.Y)))
	start, halfSize, wanted := box.Center(), box.Size().Scale(0.5), 1.0
	for leg := 0.0; leg < min(legs, maxLaps) && leg <= wanted*legs; leg++ {
		from, to := start.AddScaled(travel, leg/legs), start.AddScaled(travel, (leg+1)/legs)
		for shift := range w.store.ImagesAround(from.Add(to).Scale(0.5)) {
			w.eachAlong(from.Sub(shift), to.Sub(shift), halfSize, func(s store.ShapeIndex) float64 {
				if t := w.store.TraitsOf(s); !t.Sensor && filter.Finds(&t.Filter) {
					wanted = visit(w.sight(s, shift))
				}
				const ties = 1e-9 // a shape at the very same fraction must still be seen
				return float64(wanted*legs) - leg + ties
			})
		}
	}
}
