package contact

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// A speculative contact is an infinite plane, found along a straight path with no regard to rotation or gravity. A
// ghost collision is a shape hitting that plane where it would miss the other shape. Such a contact is left out, and if
// the pair is fast, continuous collision takes it over.

// isGhost reports whether a contact with a positive gap should be left out, because it would act where the shapes do
// not meet or because a sweep will handle the pair better.
func (t *Table) isGhost(near *nearPair, pair record.Pair, gap float64) bool {
	a, b := &t.store.Env.Colliders[near.a], &t.store.Env.Colliders[near.b]
	f := forecast{t, a, b, &t.store.Env.Manifolds[near.record], travelOf(b).Sub(travelOf(a)), geom.V(t.turnOf(a), t.turnOf(b))}
	if gap > furthestContact(b.Reach)*t.store.Proxies.List[pair.A()].LookAheadFactor() && f.leaveToSweep(pair) {
		return true
	}
	fallA, fallB := t.fallOf(a), t.fallOf(b)
	if f.isGhostWith(near, pair, fallB.Sub(fallA)) {
		return true
	}
	// Either shape may be supported and so not fall. If that matters over this path, try both cases too.
	fall, touch := num.Larger(fallA.LenSq(), fallB.LenSq()), scaleOf(a, b).Touch()
	if fall <= touch*touch || f.travel.LenSq() <= fall {
		return false
	}
	return fallA != geom.Vec{} && f.isGhostWith(near, pair, fallB) || fallB != geom.Vec{} && f.isGhostWith(near, pair, fallA.Neg())
}

// furthestContact returns the widest gap that a contact may span when a sweep could replace it, given the reach of the
// smaller shape. A bounce happens at the nearest substep, so across a wider gap it would be visibly early.
func furthestContact(reach float64) float64 { return 2 * store.MaxLookAhead(reach) }

// forecast is the motion of a contact's two shapes if nothing touches them. Its unit of time is a step.
type forecast struct {
	table  *Table
	a, b   *record.Collider // A is fixed, or else the larger
	m      *record.Manifold
	travel geom.Vec // of B relative to A
	turns  geom.Vec // of A and of B
}

// isGhostWith is isGhost for one bend of B's path relative to A's. It moves the shapes to the time at which the plane
// would stop them, and tests whether they really touch there.
func (f *forecast) isGhostWith(near *nearPair, pair record.Pair, bend geom.Vec) bool {
	horizon, size := f.table.store.Env.Horizon, scaleOf(f.a, f.b)
	when := f.planeReached(bend)
	if !(when < horizon) {
		return false
	}
	if when >= 1 && f.leaveToSweep(pair) {
		return true // braking for the next step would move the place of the impact
	}
	if unseen := (f.swing() + float64(4*store.SagOf(bend)*horizon)) * when; unseen < size.Touch() && !near.gaveUp {
		return false
	}
	convexA, convexB := f.table.pairs.OutlineOf(f.a), f.table.pairs.OutlineOf(f.b)
	sweepA, sweepB := f.sweeps(bend, when)
	poseA := sweepA.At(1)
	gap := narrowphase.Distance(&convexA, &convexB, poseA.Relative(sweepB.At(1)))
	aligned := poseA.Rotation.Apply(gap.Normal).Dot(geom.V(f.m.NormalX, f.m.NormalY)) > tuning.TrueNormal
	if (gap.Distance > size.Margin() || !aligned) && f.leaveToSweep(pair) {
		return true
	}
	if gap.Distance <= size.Touch() {
		return false
	}
	sweepA, sweepB = f.sweeps(bend, horizon)
	_, hits := narrowphase.TimeOfImpact(&convexA, &convexB, sweepA, sweepB, size.Touch()/2, size.Touch()/2)
	return !hits
}

// planeReached returns when the contact's first gap closes, as the solver will see it, or infinity.
func (f *forecast) planeReached(bend geom.Vec) float64 {
	m, normal, horizon := f.m, geom.V(f.m.NormalX, f.m.NormalY), f.table.store.Env.Horizon
	pull, spins := -bend.Dot(normal), geom.V(f.turns.X, -f.turns.Y)
	closing, first := -f.launchTravel(bend).Dot(normal), math.Inf(1)
	for _, p := range [...]struct {
		gap  float32
		arms geom.Vec
	}{{m.Gap1, num.Wide(m.ArmA1, m.ArmB1)}, {m.Gap2, num.Wide(m.ArmA2, m.ArmB2)}} {
		// The gap is gap - rate t - pull t²/2.
		gap, rate := float64(p.gap), closing+p.arms.Dot(spins)
		if gap <= 0 {
			return 0
		}
		if gap < (rate+float64(num.Larger(pull, 0)*horizon/2))*horizon {
			if root := math.Sqrt(float64(rate*rate) + float64(2*pull*gap)); rate+root > 0 {
				first = num.Smaller(first, 2*gap/(rate+root))
			}
		}
	}
	return first
}

// launchTravel returns the initial relative velocity, per step, of the parabola through the positions that the substeps
// will reach. Each substep adds gravity before it moves, which is a head start of half a substep's gravity.
func (f *forecast) launchTravel(bend geom.Vec) geom.Vec {
	return f.travel.AddScaled(bend, f.table.store.Env.H/(2*f.table.store.Env.Dt))
}

// swing bounds how far the rotation of both shapes moves their outlines in a step.
func (f *forecast) swing() float64 {
	swing := float64(math.Abs(f.turns.Y) * f.b.Reach)
	if f.turns.X != 0 { // a fixed shape's reach is infinite
		swing += float64(math.Abs(f.turns.X) * f.a.Reach)
	}
	return swing
}

// sweeps returns the shapes' motions over so many steps, in a frame in which A's centre is at rest.
func (f *forecast) sweeps(bend geom.Vec, steps float64) (a, b narrowphase.Sweep) {
	still := func(collider *record.Collider, turn float64) narrowphase.Sweep {
		at := geom.V(collider.X-f.a.X, collider.Y-f.a.Y)
		return narrowphase.Sweep{
			LocalCenter: geom.V(collider.LocalX, collider.LocalY), From: at, To: at,
			Rotation: geom.Rot{Cos: collider.Cos, Sin: collider.Sin}, Turn: float64(turn * steps),
		}
	}
	a, b = still(f.a, f.turns.X), still(f.b, f.turns.Y)
	b.Bend = bend.Scale(steps * steps)
	b.To = b.To.AddScaled(f.launchTravel(bend), steps).AddScaled(b.Bend, 0.5)
	return a, b
}

// leaveToSweep reports whether the pair is fast enough for a sweep to look after it, and if so asks for one.
func (f *forecast) leaveToSweep(pair record.Pair) bool {
	t := f.table
	first := &t.store.Proxies.List[pair.A()]
	limit := float64(tuning.FastTravel * first.Thickness())
	if !pair.Fixed() {
		limit = 2 * num.Smaller(limit, float64(tuning.FastTravel*t.store.Proxies.List[pair.B()].Thickness()))
	}
	if t.store.DisableContinuous || !store.Exceeds(f.travel, f.swing(), limit) {
		return false
	}
	state := &t.chunks[t.store.Chunks.Of(first.Row)]
	if last := len(state.leftToSweep) - 1; last < 0 || state.leftToSweep[last] != pair.A() {
		state.leftToSweep = append(state.leftToSweep, pair.A())
	}
	return true
}

// turnOf returns the radians through which a shape's outline would turn in this step.
func (t *Table) turnOf(collider *record.Collider) float64 {
	if collider.End == record.Fixed || collider.Count == 1 && collider.Reach == collider.Radius {
		return 0
	}
	return float64(t.store.Env.Spin[rowOf(collider.End)] * t.store.Env.Dt)
}

// fallOf returns the bend of a shape's path in free fall: its gravity times the square of the step.
func (t *Table) fallOf(collider *record.Collider) geom.Vec {
	if collider.End < 0 || t.store.Env.Gravity == 0 {
		return geom.Vec{}
	}
	return t.store.Gravity().Scale(t.store.Env.GravityScale[collider.End] * t.store.Env.Dt * t.store.Env.Dt)
}

func rowOf(end record.End) record.Row {
	if end < record.Fixed {
		return end.KinematicRow()
	}
	return record.Row(end)
}
