package contact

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

// approach is a shape's position and motion relative to a platform, in the platform's frame.
type approach struct {
	pose           geom.Pose // of the shape's centre of mass
	normal, travel geom.Vec
	gap            float64
}

// passes reports whether either shape of a contact lets the other through. The normal leads from a to b.
func (t *Table) passes(a, b *side, normal geom.Vec, gap float64, touching bool) bool {
	return t.letsThrough(a, b, normal, gap, touching) || t.letsThrough(b, a, normal.Neg(), gap, touching)
}

// letsThrough reports whether platform is one-way and does not hold rider. The normal leads from platform to rider.
func (t *Table) letsThrough(platform, rider *side, normal geom.Vec, gap float64, touching bool) bool {
	up := t.store.TraitsOf(platform.shape).OneWay
	if up == (geom.Vec{}) {
		return false
	}
	rotation := platform.frame.Rotation
	normal = rotation.Unapply(normal)
	if t.store.BodyAt(rider.row).Flags&store.DropThrough != 0 || normal.Dot(up) < tuning.MinUpward {
		return true
	}
	return !touching && !t.landsOn(platform, rider, up, approach{
		pose: platform.frame.Relative(rider.frame), normal: normal,
		travel: rotation.Unapply(rider.travel.Sub(platform.travel)), gap: gap,
	})
}

// landsOn reports whether a platform takes hold of a shape that it does not yet touch.
func (t *Table) landsOn(platform, rider *side, up geom.Vec, at approach) bool {
	size := t.store.PairScale(platform.shape, rider.shape)
	// A body that slides on from the next piece of the floor is sunk a little, but is not rising.
	if at.gap < -size.Crack() || at.gap < 0 && at.travel.Dot(at.normal) > size.Feature() {
		return false
	}
	surface := t.store.Convex(&t.store.Shapes[platform.shape])
	if measure.IsFaceNormal(&surface, at.normal) || -at.travel.Dot(up) >= math.Abs(at.travel.Cross(up)) {
		return true
	}
	// It comes at a corner from the side, and passes unless its feet clear it.
	shape := t.store.Convex(&t.store.Shapes[rider.shape])
	corner := measure.Support(&surface, at.normal).Sub(t.store.BodyAt(platform.row).Center)
	feet := at.pose.Apply(measure.Support(&shape, at.pose.Rotation.Unapply(up.Neg())).Sub(t.store.BodyAt(rider.row).Center))
	return feet.Sub(corner).Dot(up) >= -size.Crack()
}

// carries reports whether a one-way platform is under a shape at a pose in its frame, and would hold it.
func (t *Table) carries(platform, rider store.ShapeIndex, pose geom.Pose) bool {
	if t.store.Owner(rider).Flags&store.DropThrough != 0 {
		return false
	}
	surface, shape := t.store.Convex(&t.store.Shapes[platform]), t.store.Convex(&t.store.Shapes[rider])
	up, size := t.store.TraitsOf(platform).OneWay, t.store.PairScale(platform, rider)
	gap := narrowphase.Distance(&surface, &shape, pose)
	feet := pose.Apply(measure.Support(&shape, pose.Rotation.Unapply(up.Neg())))
	return gap.Distance >= -size.Crack() && gap.Normal.Dot(up) >= tuning.MinUpward ||
		feet.Sub(measure.Support(&surface, up)).Dot(up) >= -size.Crack()
}

// RestsBeside reports whether a pair's awake shape is at rest, and passes through the sleeper or lets it
// through. No contact would join their islands, so they would take turns to wake each other for ever.
func (t *Table) RestsBeside(pair record.Pair, m *store.PlacedManifold) bool {
	var a, b side
	t.sides(&a, &b, pair)
	return a.end > record.Fixed && t.store.Velocity(a.row).Len() <= t.store.SleepSpeedAt(t.store.ScaleOf(a.shape)) &&
		t.passes(&a, &b, m.Normal(), m.Gap(), false)
}
