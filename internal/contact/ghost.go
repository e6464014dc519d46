package contact

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// A contact between shapes that are apart is an endless plane, found along a straight path and blind to
// turning. Where a shape would reach the plane but not the other shape, the contact is left out.

// furthestContact is the widest gap that a contact spans if a sweep could take its place, for the reach
// of the smaller shape. A bounce comes at the nearest substep, so across more it would be visibly early.
func furthestContact(reach float64) float64 { return 2 * store.MaxLookAhead(reach) }

// forecast is the motion of a contact's two shapes if nothing touches them. Its unit of time is a step.
type forecast struct {
	table  *Table
	a, b   *record.Collider // A is fixed, or else the larger
	m      *record.Manifold
	travel geom.Vec // of B relative to A
	turns  geom.Vec // of A and of B
}

// turnOf returns the radians through which a shape's outline would turn in this step.
func (t *Table) turnOf(f *record.Collider) float64 {
	if f.End == record.Fixed || f.Count == 1 && f.Reach == f.Radius {
		return 0
	}
	return float64(t.store.Env.Spin[rowOf(f.End)] * t.store.Env.Dt)
}

func rowOf(end record.End) record.Row {
	if end < record.Fixed {
		return end.KinematicRow()
	}
	return record.Row(end)
}

// fallOf returns the bend of a shape's path if it falls freely.
func (t *Table) fallOf(f *record.Collider) geom.Vec {
	if f.End < 0 || t.store.Env.Gravity == 0 {
		return geom.Vec{}
	}
	return t.store.Gravity().Scale(t.store.Env.GravityScale[f.End] * t.store.Env.Dt * t.store.Env.Dt)
}

// isGhost reports whether a contact would act where its shapes do not meet.
func (t *Table) isGhost(met *nearPair, pair record.Pair, gap float64) bool {
	a, b := &t.store.Env.Colliders[met.a], &t.store.Env.Colliders[met.b]
	f := forecast{t, a, b, &t.store.Env.Manifolds[met.record], travelOf(b).Sub(travelOf(a)), geom.V(t.turnOf(a), t.turnOf(b))}
	if gap > furthestContact(b.Reach)*t.store.Proxies.List[pair.A()].LookAheadFactor() && f.leaveToSweep(pair) {
		return true
	}
	fallA, fallB := t.fallOf(a), t.fallOf(b)
	if f.isGhostWith(met, pair, fallB.Sub(fallA)) {
		return true
	}
	// A shape that is passing by may as well be held up, or pass one that is.
	fall, touch := num.Larger(fallA.LenSq(), fallB.LenSq()), scaleOf(a, b).Touch()
	if fall <= touch*touch || f.travel.LenSq() <= fall {
		return false
	}
	return fallA != geom.Vec{} && f.isGhostWith(met, pair, fallB) || fallB != geom.Vec{} && f.isGhostWith(met, pair, fallA.Neg())
}

// isGhostWith is for one bend of B's path relative to A's.
func (f *forecast) isGhostWith(met *nearPair, pair record.Pair, bend geom.Vec) bool {
	horizon, size := f.table.store.Env.Horizon, scaleOf(f.a, f.b)
	when := f.planeReached(bend)
	if !(when < horizon) {
		return false
	}
	if when >= 1 && f.leaveToSweep(pair) {
		return true // braking for the next step would move the place of the impact
	}
	if unseen := (f.swing() + float64(4*store.SagOf(bend)*horizon)) * when; unseen < size.Touch() && !met.unsure {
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
	closing, first := -f.launch(bend).Dot(normal), math.Inf(1)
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

// launch is the relative velocity with which a parabola passes through the places of the substeps,
// each of which adds its gravity before it moves.
func (f *forecast) launch(bend geom.Vec) geom.Vec {
	return f.travel.AddScaled(bend, f.table.store.Env.H/(2*f.table.store.Env.Dt))
}

func (f *forecast) swing() float64 {
	swing := float64(math.Abs(f.turns.Y) * f.b.Reach)
	if f.turns.X != 0 { // a fixed shape's reach is infinite
		swing += float64(math.Abs(f.turns.X) * f.a.Reach)
	}
	return swing
}

// sweeps returns the shapes' motions over so many steps, in a frame in which A's centre is at rest.
func (f *forecast) sweeps(bend geom.Vec, steps float64) (a, b narrowphase.Sweep) {
	still := func(form *record.Collider, turn float64) narrowphase.Sweep {
		at := geom.V(form.X-f.a.X, form.Y-f.a.Y)
		return narrowphase.Sweep{
			LocalCenter: geom.V(form.LocalX, form.LocalY), From: at, To: at,
			Rotation: geom.Rot{Cos: form.Cos, Sin: form.Sin}, Turn: float64(turn * steps),
		}
	}
	a, b = still(f.a, f.turns.X), still(f.b, f.turns.Y)
	b.Bend = bend.Scale(steps * steps)
	b.To = b.To.AddScaled(f.launch(bend), steps).AddScaled(b.Bend, 0.5)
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
	share := &t.chunks[t.store.Chunks.Of(first.Row)]
	if last := len(share.unguarded) - 1; last < 0 || share.unguarded[last] != pair.A() {
		share.unguarded = buffer.Append(share.unguarded, pair.A(), t.store.Chunks.Size)
	}
	return true
}
