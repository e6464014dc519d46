package sensor

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// sense tests a sensor against the image of a visitor at a shift. If they end apart and either is fast, it sweeps
// them.
func (tr *Tracker) sense(sensor, visitor *store.Path, shift geom.Vec, found *findings) {
	if shift != (geom.Vec{}) {
		image := *visitor
		image.Shift(shift)
		visitor = &image
	}
	found.tests++
	pair := overlapOf(sensor.Shape, visitor.Shape)
	if endOverlapping(sensor, visitor) {
		found.inside = append(found.inside, pair)
		return
	}
	isFast := func(p *store.Path) bool { return p.Proxy != nil && tr.store.IsFast(p.Proxy) }
	if tr.store.DisableContinuous || !isFast(sensor) && !isFast(visitor) || sensor.SweptCircle().Misses(visitor.SweptCircle()) {
		return
	}
	// A little depth, so that a shape which has just left, or is about to enter, has not crossed.
	depth := num.Smaller(tr.store.PairScale(sensor.Shape, visitor.Shape).Feature(), tuning.GrazeDepth*(measure.Inradius(&sensor.Convex)+measure.Inradius(&visitor.Convex)))
	if _, ok := narrowphase.TimeOfImpact(&sensor.Convex, &visitor.Convex, sensor.Sweep, visitor.Sweep, -depth, 0.5*depth); ok {
		found.crossed = append(found.crossed, pair)
	}
}

// endOverlapping reports whether two shapes share a point at the ends of their paths.
func endOverlapping(sensor, visitor *store.Path) bool {
	a, b := &sensor.Convex, &visitor.Convex
	corner := visitor.To.Add(visitor.Last.Apply(b.Points[0].Sub(visitor.LocalCenter)))
	if len(a.Points) == 1 {
		center, radii := sensor.To.Add(sensor.Last.Apply(a.Points[0].Sub(sensor.LocalCenter))), a.Radius+b.Radius
		if inside := corner.Sub(center).LenSq() <= radii*radii; inside || len(b.Points) == 1 {
			return inside
		}
	} else if a.Contains(sensor.End().Unapply(corner)) {
		return true
	}
	return narrowphase.Distance(a, b, sensor.End().Relative(visitor.End())).Distance <= 0
}
