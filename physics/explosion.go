package physics

import (
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// Explosion is a blast that pushes the dynamic bodies around a point, once.
type Explosion struct {
	Center Vec
	Radius float64 // at which it has faded to nothing, linearly

	// Impulse is what a shape at the centre gets for each unit of the width that it turns to the blast.
	// So large, light things fly furthest. A negative one pulls.
	Impulse float64

	Filter Filter
}

// Explode applies an explosion at once, to the point of each shape that is nearest to its centre.
// Nothing gives shelter from it.
func (w *World) Explode(e Explosion) error {
	k := check.Values{Err: w.changeable()}
	k.Vec("Explosion.Center", e.Center)
	k.Between("Explosion.Radius", e.Radius, tuning.MinValue, tuning.MaxValue)
	if k.Number("Explosion.Impulse", e.Impulse); k.Err != nil {
		return k.Err
	}
	// Pushing wakes bodies, which changes the index, and sums depend on their order: so list and sort first.
	w.blasted = w.blasted[:0]
	options := w.queryOptions(&e.Filter)
	for shift := range w.store.Shifts() {
		at := e.Center.Add(shift)
		for s := range w.queries.InBox(geom.AABB{Min: at, Max: at}.Grow(e.Radius)) {
			if t := w.store.TraitsOf(s); w.store.Owner(s).Kind == store.Dynamic && !t.Sensor && options.Filter.Finds(&t.Filter) && !options.LeavesOutShape(w.store, s) {
				w.blasted = append(w.blasted, s)
			}
		}
	}
	slices.Sort(w.blasted)
	for _, s := range slices.Compact(w.blasted) {
		w.blast(&w.store.Shapes[s], &e)
	}
	return nil
}

func (w *World) blast(s *store.Shape, e *Explosion) {
	row := w.store.Row(s.Body)
	convex, pose, center := w.store.Convex(s), w.store.Pose(row), w.store.Center(row)
	source := pose.Unapply(center.Add(w.store.NearestImage(e.Center.Sub(center))))
	var origin [1]Vec
	gap := narrowphase.Distance(&convex, &geom.Convex{Points: origin[:], Normals: origin[:]}, geom.Pose{Position: source, Rotation: geom.Rot{Cos: 1}})
	if gap.Distance >= e.Radius {
		return
	}
	point, direction := gap.OnA, gap.Normal.Neg()
	if gap.Distance <= 0 { // from inside, it pushes the body's centre away
		point, direction = source, w.store.Bodies[s.Body].Center.Sub(source).Unit()
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, p := range convex.Points {
		low, high = min(low, p.Cross(direction)), max(high, p.Cross(direction))
	}
	width := high - low + float64(2*convex.Radius)
	impulse := pose.Rotation.Apply(direction).Scale(e.Impulse * width * (1 - max(gap.Distance, 0)/e.Radius))
	w.addImpulse(row, impulse, pose.Apply(point).Sub(center).Cross(impulse))
}
