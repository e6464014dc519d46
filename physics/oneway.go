package physics

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// A one-way platform holds what it already touches, and takes hold only of what is clear of it and
// above it. So a body that is partly through, going up or down, needs no state to be left alone.

// approach is how a shape stands to a platform, in the platform's frame.
type approach struct {
	pose           geom.Pose // of the shape's centre of mass
	normal, travel Vec
	gap            float64
}

// passes reports whether either shape of a contact lets the other through. The normal leads from a to b.
func (w *World) passes(a, b *side, normal Vec, gap float64, touching bool) bool {
	return w.letsThrough(a, b, normal, gap, touching) || w.letsThrough(b, a, normal.Neg(), gap, touching)
}

func (w *World) letsThrough(platform, rider *side, normal Vec, gap float64, touching bool) bool {
	up := w.store.TraitsOf(platform.shape).OneWay
	if up == (Vec{}) {
		return false
	}
	rotation := platform.frame.Rotation
	normal = rotation.Unapply(normal)
	if w.store.BodyAt(rider.row).Flags&store.DropThrough != 0 || normal.Dot(up) < tuning.MinUpward {
		return true
	}
	return !touching && !w.landsOn(platform, rider, up, approach{
		pose: platform.frame.Relative(rider.frame), normal: normal,
		travel: rotation.Unapply(rider.travel.Sub(platform.travel)), gap: gap,
	})
}

// landsOn reports whether a platform takes hold of a shape that it does not yet touch.
func (w *World) landsOn(platform, rider *side, up Vec, at approach) bool {
	size := w.store.PairScale(platform.shape, rider.shape)
	// A body that slides on from the next piece of the floor is sunk a little, but is not rising.
	if at.gap < -size.Crack() || at.gap < 0 && at.travel.Dot(at.normal) > size.Feature() {
		return false
	}
	surface := w.store.Convex(&w.store.Shapes[platform.shape])
	if measure.IsFaceNormal(&surface, at.normal) || -at.travel.Dot(up) >= math.Abs(at.travel.Cross(up)) {
		return true
	}
	// It comes at a corner from the side, and passes unless its feet clear it.
	shape := w.store.Convex(&w.store.Shapes[rider.shape])
	corner := measure.Support(&surface, at.normal).Sub(w.store.BodyAt(platform.row).Center)
	feet := at.pose.Apply(measure.Support(&shape, at.pose.Rotation.Unapply(up.Neg())).Sub(w.store.BodyAt(rider.row).Center))
	return feet.Sub(corner).Dot(up) >= -size.Crack()
}

// carries reports whether a one-way platform is under a shape at a pose in its frame, and would hold it.
func (w *World) carries(platform, rider store.ShapeIndex, pose geom.Pose) bool {
	if w.store.Owner(rider).Flags&store.DropThrough != 0 {
		return false
	}
	surface, shape := w.store.Convex(&w.store.Shapes[platform]), w.store.Convex(&w.store.Shapes[rider])
	up, size := w.store.TraitsOf(platform).OneWay, w.store.PairScale(platform, rider)
	gap := narrowphase.Distance(&surface, &shape, pose)
	feet := pose.Apply(measure.Support(&shape, pose.Rotation.Unapply(up.Neg())))
	return gap.Distance >= -size.Crack() && gap.Normal.Dot(up) >= tuning.MinUpward ||
		feet.Sub(measure.Support(&surface, up)).Dot(up) >= -size.Crack()
}

// restsBeside reports whether a pair's awake shape is at rest, and passes through the sleeper or lets it
// through. No contact would join their islands, so they would take turns to wake each other for ever.
func (w *World) restsBeside(pair record.Pair, m *store.PlacedManifold) bool {
	var a, b side
	w.sides(&a, &b, pair)
	return a.end > record.Fixed && w.store.Velocity(a.row).Len() <= w.store.SleepSpeedAt(w.store.ScaleOf(a.shape)) &&
		w.passes(&a, &b, m.Normal(), m.Gap(), false)
}
