package solver

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/articulation"
	"github.com/jostle/jostle/internal/record"
)

// impactGroup solves simultaneous impacts by Newton's law of restitution. A row with direction d has
//
//	J = [-d, -armA, d, armB]    u = J v    mass = 1 / (J M⁻¹ Jᵀ)
//
// so u is negative while a point approaches. With u₀ the speed before the impact, and e the restitution, the
// normal impulses λ solve the complementarity problem
//
//	λ ≥ 0    u ≥ target    λ (u - target) = 0    where target = -e u₀ - leeway
//
// Friction is then solved in the same way, with the conveyor's speed as its target and |λ| ≤ μ Σ normal λ.
// Neither stage can add energy, apart from the work of conveyors and kinematic bodies.
type impactGroup struct {
	env     *record.Env
	between bool // the solve is between two substeps, so the velocities are in Motions and not in Drives
	impacts []groupImpact
	rows    []impactRow
}

// groupImpact is an impact with its two bodies looked up.
type groupImpact struct {
	*record.Impact
	a, b          impactBody
	normalImpulse float64 // the sum over its points, which bounds its friction
}

// impactBody is one of the two bodies of an impact.
type impactBody struct {
	drive        *record.Drive  // nil unless it is dynamic and the solve is within a substep
	motion       *record.Motion // nil unless it is dynamic
	articulation *articulation.Articulation
	end          record.End
	locks        record.Locks // for when its articulation is in another task
}

// slideArm is the index of the friction row among an Impact's arms.
const slideArm = 2

// impactRow is one row of the Jacobian: a point's normal, or an impact's tangent.
type impactRow struct {
	impact                 *groupImpact
	direction              geom.Vec
	arm                    int // the index in the Impact's arms: a point, or slideArm
	armA, armB             float64
	mass                   float64 // effective
	start, target          float64 // u₀, and the speed that is sought
	minImpulse, maxImpulse float64
	impulse                float64 // λ

	step, search float64 // the last sweep's change of impulse, and the direction of the conjugate gradient
}

func (c *impactGroup) body(end record.End, m *articulation.Articulation, locks record.Locks) impactBody {
	b := impactBody{articulation: m, end: end, locks: locks}
	if end >= 0 {
		b.motion = &c.env.Motions[end]
	}
	if end >= 0 && !c.between {
		b.drive = &c.env.Drives[end]
	}
	return b
}

// speed returns the body's part of J v. Within a substep it takes the velocity half way through the kick: in
// leapfrog integration that is the velocity at the present position, so reflecting it keeps energy.
func (b *impactBody) speed(env *record.Env, direction geom.Vec, arm float64) float64 {
	if d := b.drive; d != nil {
		return geom.V(d.FreeX, d.FreeY).AddScaled(geom.V(d.KickX, d.KickY), -0.5).Dot(direction) + float64(d.FreeSpin*arm)
	}
	if m := b.motion; m != nil {
		return geom.V(m.VX, m.VY).Dot(direction) + float64(m.Spin*arm)
	}
	if b.end == record.Fixed {
		return 0
	}
	row := b.end.KinematicRow()
	return geom.V(env.VX[row], env.VY[row]).Dot(direction) + float64(env.Spin[row]*arm)
}

// invMassAlong returns the body's part of J M⁻¹ Jᵀ: the speed that a unit impulse gives its point.
func (b *impactBody) invMassAlong(direction geom.Vec, arm float64) float64 {
	switch {
	case b.articulation != nil:
		return b.articulation.InvMassAlong(record.Row(b.end), direction, arm)
	case b.locks != 0:
		return float64(b.motion.InvMass*b.locks.Free(direction).LenSq()) + float64(arm*arm*b.motion.InvInertia)
	case b.motion != nil:
		return b.motion.InvMass + float64(arm*arm*b.motion.InvInertia)
	}
	return 0
}

func (b *impactBody) applyImpulse(env *record.Env, impulse geom.Vec, moment float64) {
	if b.articulation != nil {
		b.articulation.ApplyImpulse(record.Row(b.end), impulse, moment)
	} else if b.motion != nil {
		env.Jolt(record.Slot(b.end), b.locks.Free(impulse).Scale(b.motion.InvMass), float64(moment*b.motion.InvInertia))
	}
}

// speed returns u.
func (c *impactGroup) speed(r *impactRow) float64 {
	return r.impact.b.speed(c.env, r.direction, r.armB) - r.impact.a.speed(c.env, r.direction, r.armA)
}

// addImpulse adds to a row's impulse as much as its bounds allow, and returns how much that is.
func (c *impactGroup) addImpulse(r *impactRow, by float64) float64 {
	total := min(max(r.impulse+by, r.minImpulse), r.maxImpulse)
	if by, r.impulse = total-r.impulse, total; by != 0 {
		r.impact.a.applyImpulse(c.env, r.direction.Scale(-by), -r.armA*by)
		r.impact.b.applyImpulse(c.env, r.direction.Scale(by), r.armB*by)
	}
	return by
}

// addRow adds a row for one of an impact's arms, unless joints leave its point no way to move.
func (c *impactGroup) addRow(s *groupImpact, direction geom.Vec, arm int, minImpulse, maxImpulse float64) {
	r := impactRow{impact: s, direction: direction, arm: arm, armA: s.ArmsA[arm], armB: s.ArmsB[arm], minImpulse: minImpulse, maxImpulse: maxImpulse}
	invMass := s.a.invMassAlong(direction, r.armA) + s.b.invMassAlong(direction, r.armB)
	if s.a.articulation != nil && s.a.articulation == s.b.articulation {
		invMass *= 2 // an upper bound that covers the coupling of the two points
	}
	if r.start = c.speed(&r); invMass > 0 {
		r.mass = 1 / invMass
		c.rows = append(c.rows, r)
	}
}

// resolve solves the normal rows and then friction, and adds the impulses to the contacts' totals.
func (c *impactGroup) resolve() {
	c.rows = c.rows[:0]
	for i := range c.impacts {
		s := &c.impacts[i]
		for point, closing := range s.Closing {
			if closing != record.NotClosing {
				c.addRow(s, s.Normal, point, 0, record.Unbounded)
			}
		}
	}
	for i := range c.rows {
		r := &c.rows[i]
		r.target = float64(-r.impact.Restitution*r.start) - r.impact.Leeway[r.arm]
	}
	c.solve()
	for i := range c.rows {
		r := &c.rows[i]
		r.impact.normalImpulse += r.impulse
		addTo(r.impact.TotalNormal, r.impulse)
	}

	c.rows = c.rows[:0]
	for i := range c.impacts {
		if s := &c.impacts[i]; s.Friction*s.normalImpulse > 0 {
			c.addRow(s, s.Normal.Perp(), slideArm, -s.Friction*s.normalImpulse, s.Friction*s.normalImpulse)
		}
	}
	for i := range c.rows {
		c.rows[i].target = c.rows[i].impact.Conveyor
	}
	c.solve()
	for i := range c.rows {
		r := &c.rows[i]
		addTo(r.impact.TotalTangent, r.impulse)
	}
}

// resolveSingle is resolve for the commonest group: one point between two free bodies. That has the closed form
//
//	λ = clamp((target - (1 + e) u₀) / (J M⁻¹ Jᵀ))
//
// in which target leaves out the term -e u₀.
func resolveSingle(env *record.Env, impact *record.Impact) {
	a, b, driveA, driveB := &env.Motions[impact.A], &env.Motions[impact.B], &env.Drives[impact.A], &env.Drives[impact.B]
	row := func(direction geom.Vec, arm int, restitution, target, minImpulse, maxImpulse float64) (impulse float64) {
		armA, armB := impact.ArmsA[arm], impact.ArmsB[arm]
		velocity := geom.V(driveB.FreeX-driveA.FreeX, driveB.FreeY-driveA.FreeY).AddScaled(geom.V(driveB.KickX-driveA.KickX, driveB.KickY-driveA.KickY), -0.5)
		speed := velocity.Dot(direction) + float64(driveB.FreeSpin*armB) - float64(driveA.FreeSpin*armA)
		invMass := a.InvMass + b.InvMass + float64(armA*armA*a.InvInertia) + float64(armB*armB*b.InvInertia)
		impulse = min(max((target-float64((1+restitution)*speed))/invMass, minImpulse), maxImpulse)
		env.Jolt(record.Slot(impact.A), direction.Scale(-impulse*a.InvMass), float64(-impulse*armA*a.InvInertia))
		env.Jolt(record.Slot(impact.B), direction.Scale(impulse*b.InvMass), float64(impulse*armB*b.InvInertia))
		return impulse
	}
	normalImpulse := row(impact.Normal, 0, impact.Restitution, -impact.Leeway[0], 0, record.Unbounded)
	addTo(impact.TotalNormal, normalImpulse)
	if maxImpulse := float64(impact.Friction * normalImpulse); maxImpulse > 0 {
		addTo(impact.TotalTangent, row(impact.Normal.Perp(), slideArm, 0, impact.Conveyor, -maxImpulse, maxImpulse))
	}
}

func addTo(totals []float64, impulse float64) {
	for i := range totals {
		totals[i] += impulse
	}
}

// solve runs projected Gauss-Seidel sweeps, λ = clamp(λ + mass (target - u)), accelerated as by Silcowitz-Hansen,
// Niebe and Erleben, "A nonsmooth nonlinear conjugate gradient method for interactive contact force problems", 2010.
// To bound the cost, a large group gets few sweeps.
func (c *impactGroup) solve() {
	const rowBudget, minSweeps, tolerance = 512, 4, 1e-10
	if len(c.rows) == 0 {
		return
	}
	if r := &c.rows[0]; len(c.rows) == 1 && (r.impact.a.articulation == nil || r.impact.a.articulation != r.impact.b.articulation) {
		c.addImpulse(r, float64((r.target-r.start)*r.mass))
		return
	}
	var first, last float64
	for sweep := range max(rowBudget/len(c.rows), minSweeps) {
		residual := 0.0
		for i := range c.rows {
			r := &c.rows[i]
			r.step = c.addImpulse(r, float64((r.target-c.speed(r))*r.mass))
			residual += r.step * r.step / r.mass
		}
		if sweep == 0 {
			first = residual
		}
		if !(residual > tolerance*first) {
			break
		}
		beta := 0.0
		if residual < last {
			beta = residual / last
		}
		for i := range c.rows {
			r := &c.rows[i]
			r.search = c.addImpulse(r, float64(beta*r.search)) + r.step
		}
		last = residual
	}
	c.rescale()
}

// rescale multiplies all the impulses by the factor that makes Σ λ (u - target) = 0:
//
//	factor = Σ λ (target - u₀) / Σ λ (u - u₀)
//
// Then no energy is gained however far the sweeps got, and at a restitution of 1 none is lost. Friction is only
// ever scaled down.
func (c *impactGroup) rescale() {
	var sought, achieved float64
	for i := range c.rows {
		r := &c.rows[i]
		sought += float64(r.impulse * (r.target - r.start))
		achieved += float64(r.impulse * (c.speed(r) - r.start))
	}
	if excess := math.Max(sought, 0)/achieved - 1; achieved > 0 && (excess < 0 || c.rows[0].minImpulse == 0) {
		for i := range c.rows {
			c.addImpulse(&c.rows[i], float64(excess*c.rows[i].impulse))
		}
	}
}
