package main

// linearRow is the Jacobian of the gap along a direction d that turns with A, or with the gap itself.
//
//	C = g·d
//	dC/dt = d·(vB - vA) + armB ωB - armA ωA    with armA = (rA + g) × d and armB = rB × d
//	J = [-d, -armA, d, armB]
//	K = wA + wB + iA armA² + iB armB²
//
// The term g in armA comes from the turning of d: A is pushed where B's anchor is.
type linearRow struct {
	direction  vec
	armA, armB *value
}

// newLinearRow computes a row's arms, and keeps them in the batch under a name.
func newLinearRow(p *program, name string, direction vec, f frame) linearRow {
	return linearRow{direction, p.wide(name + "ArmA").set(f.armA.add(f.gap).cross(direction)), p.wide(name + "ArmB").set(f.armB.cross(direction))}
}

// along and across read the rows of the joint's axis t and of n = perp(t).
func along(p *program) linearRow {
	return linearRow{p.wideVec("axis").get(), p.wide("alongArmA").get(), p.wide("alongArmB").get()}
}

func across(p *program) linearRow {
	return linearRow{p.wideVec("axis").get().perp(), p.wide("acrossArmA").get(), p.wide("acrossArmB").get()}
}

// times returns Jᵀ λ.
func (l linearRow) times(impulse *value) wrench {
	return wrench{l.direction.mul(impulse), l.armA.mul(impulse), l.armB.mul(impulse), nil}
}

func (w wrench) add(v wrench) wrench {
	return wrench{w.linear.add(v.linear), w.momentA.add(v.momentA), w.momentB.add(v.momentB), nil}
}

// cDot returns J v.
func (e *jointBodies) cDot(l linearRow) *value {
	return l.direction.dot(e.vB.sub(e.vA)).add(e.spinB.mul(l.armB).sub(e.spinA.mul(l.armA)))
}

// angularCoupling returns J M⁻¹ Jθᵀ: the relative spin that a unit impulse on a row gives, and the reverse.
func (e *jointBodies) angularCoupling(l linearRow) *value {
	return l.armA.mul(e.invInertiaA).add(l.armB.mul(e.invInertiaB))
}

// leverCoupling returns the angular part of J₁ M⁻¹ J₂ᵀ, which for perpendicular rows is all of it.
func (e *jointBodies) leverCoupling(l, m linearRow) *value {
	return l.armA.mul(m.armA).mul(e.invInertiaA).add(l.armB.mul(m.armB).mul(e.invInertiaB))
}

// invMassAlong returns K.
func (e *jointBodies) invMassAlong(l linearRow) *value {
	return e.invMassA.add(e.invMassB).add(e.leverCoupling(l, l))
}

// distance is one freedom, the length of the gap. Its row is a linearRow with d = g/|g|, and while the gap is zero
// it keeps its last direction.
//
//	q = |g|
//	dq/dt = d·(vB - vA) + (rB × d) ωB - (rA × d) ωA
type distance struct{}

func (distance) load(p *program) {
	p.wideVec("axis").set(p.at("JointFrames", "Index").vec("Axis"))
	freedom{p, "Linear"}.load()
}

func (distance) save(p *program) { freedom{p, "Linear"}.save() }

func (distance) linearize(e *jointBodies, f frame) {
	p, length := e.p, f.gap.dot(f.gap).sqrt()
	axis := p.wideVec("axis").set(length.positive().chooseVec(f.gap.mul(length.inverse()), p.wideVec("axis").get()))
	freedom{p, "Linear"}.linearize(length, e.invMassAlong(newLinearRow(p, "along", axis, f)))
}

func (distance) accumulated(p *program) (wrench, *value) {
	return along(p).times(freedom{p, "Linear"}.accumulated()), nil
}

func (distance) solve(e *jointBodies, relaxing bool) {
	l := along(e.p)
	e.apply(l.times(freedom{e.p, "Linear"}.solve(e.cDot(l), nil, relaxing)))
}

// slider keeps B's anchor on a line of A, whose direction is t, with n = perp(t). It has three coordinates:
//
//	across    C = g·n        a linearRow, locked: soft in the solve, rigid in the relax, and not clamped
//	angle     q = θB - θA    a freedom, with Jθ = [0, -1, 0, 1]
//	along     q = g·t        a freedom, with a linearRow
//
// They are solved in that order, each as if the rigid ones before it held exactly, which is Gaussian elimination
// of their 3 x 3 matrix K. With the indices n, θ and t:
//
//	acrossPerTorque = Knθ / Knn
//	acrossPerAlong  = Knt / Knn
//	K'θθ = Kθθ - acrossPerTorque Knθ
//	K'θt = Kθt - acrossPerAlong Knθ
//	torquePerAlong  = K'θt / K'θθ if the angle is locked, else 0
//	K'tt = Ktt - acrossPerAlong Knt - torquePerAlong K'θt
//
// The freedoms' effective masses are 1/K'θθ and 1/K'tt. An impulse on a later row brings a reaction on each earlier
// one: minus the impulse times the ratio above.
type slider struct{}

func (slider) load(p *program) {
	p.wideVec("axis").set(p.at("JointFrames", "Index").vec("Axis"))
	p.wide("acrossImpulse").set(p.at("JointMemories", "Index").vec("Anchor").x.mul(p.param("WarmScale")))
	freedom{p, "Linear"}.load()
	freedom{p, "Angular"}.load()
}

func (slider) save(p *program) {
	p.at("JointMemories", "Index").setVec("Anchor", vec{stored(p.wide("acrossImpulse")), p.constant(0)})
	freedom{p, "Linear"}.save()
	freedom{p, "Angular"}.save()
}

func (slider) linearize(e *jointBodies, f frame) {
	p, axis, angular := e.p, e.p.wideVec("axis").get(), freedom{e.p, "Angular"}
	if !f.first {
		axis = p.wideVec("axis").set(axis.rotated(f.rotationA))
	}
	t, n := newLinearRow(p, "along", axis, f), newLinearRow(p, "across", axis.perp(), f)
	p.wide("acrossC").set(axis.cross(f.gap))
	acrossMass := p.wide("acrossMass").set(e.invMassAlong(n).inverse())

	kNAngle, kNT := e.angularCoupling(n), e.leverCoupling(n, t)
	acrossPerTorque := p.wide("acrossPerTorque").set(kNAngle.mul(acrossMass))
	acrossPerAlong := p.wide("acrossPerAlong").set(kNT.mul(acrossMass))
	angleMass := angular.linearize(angle(p), schurComplement(e.invInertiaA.add(e.invInertiaB), acrossPerTorque.mul(kNAngle)))

	kAngleT := e.angularCoupling(t).sub(acrossPerAlong.mul(kNAngle))
	torquePerAlong := p.wide("torquePerAlong").set(kAngleT.mul(angleMass).mul(angular.get("Rigid")))
	eliminated := acrossPerAlong.mul(kNT).add(torquePerAlong.mul(kAngleT))
	freedom{p, "Linear"}.linearize(axis.dot(f.gap), schurComplement(e.invMassAlong(t), eliminated))
}

func (slider) accumulated(p *program) (wrench, *value) {
	torque := freedom{p, "Angular"}.accumulated()
	return along(p).times(freedom{p, "Linear"}.accumulated()).add(across(p).times(p.wide("acrossImpulse").get())).plusTorque(torque), torque
}

func (slider) solve(e *jointBodies, relaxing bool) {
	p, angular := e.p, freedom{e.p, "Angular"}
	t, n, acrossImpulse := along(p), across(p), p.wide("acrossImpulse")
	delta := e.cDot(n).mul(p.wide("acrossMass").get()).neg()
	alongImpulse := freedom{p, "Linear"}.accumulated()
	if !relaxing { // the part of λ that only balances a later row stretches nothing, and so does not leak
		leaking := acrossImpulse.get().add(angular.accumulated().mul(p.wide("acrossPerTorque").get())).add(alongImpulse.mul(p.wide("acrossPerAlong").get()))
		delta = jointSoftness(p).deltaImpulse(p.wide("acrossMass").get(), e.cDot(n), p.wide("acrossC").get(), leaking)
	}
	acrossImpulse.increase(delta)
	e.apply(n.times(delta))

	// applyTorque adds the reaction across the line: that to the torque, and delta, unless nil, for the along row.
	applyTorque := func(torque, delta *value) {
		delta = sum(delta, torque.mul(p.wide("acrossPerTorque").get())).neg()
		acrossImpulse.increase(delta)
		e.apply(n.times(delta).plusTorque(torque))
	}
	applyTorque(angular.solve(e.spinB.sub(e.spinA), alongImpulse.mul(p.wide("torquePerAlong").get()), relaxing), nil)

	impulse := freedom{p, "Linear"}.solve(e.cDot(t), nil, relaxing)
	e.apply(t.times(impulse))
	torque := impulse.mul(p.wide("torquePerAlong").get()).neg()
	angular.field("SpringImpulse").increase(torque)
	applyTorque(torque, impulse.mul(p.wide("acrossPerAlong").get()))
}
