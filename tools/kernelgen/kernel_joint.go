package main

// These kernels iterate the joints that no articulation solves: servos, springs, and the joints of a wide mesh.
//
// A joint's rows turn with its bodies. Relax computes the Jacobian again after each move, and leaves it for the
// next Solve. Impulses already given keep their old directions, as in the RATTLE integrator, so a body that
// swings round keeps its angular momentum. Only the warm start is turned.
//
// In the joints' equations rA and rB lead from the centres of mass to the anchors, and the gap between the anchors is
//
//	g = xB + rB - xA - rA
//
// The other symbols, and the soft impulse, are in kernel_softness.go.

// joint describes one kind of joint. jointKind makes the four passes from it.
type joint interface {
	// load copies settings and the last step's impulses into the batch, and save copies impulses back.
	load(p *program)
	save(p *program)
	// linearize computes C, the Jacobian and the effective masses for a frame, and keeps them in the batch.
	linearize(e *jointBodies, f frame)
	// accumulated returns Jᵀ λ over all the rows, and the part of it that is a pure torque, or nil if there is none.
	accumulated(p *program) (sum wrench, torque *value)
	// solve iterates once over the rows: softly before the move, or rigidly if relaxing.
	solve(e *jointBodies, relaxing bool)
}

func jointKernels() []*constraint {
	return []*constraint{
		jointKind("Servo", pivot{angular: true, servo: true}),
		jointKind("Distance", distance{}),
		jointKind("Gear", gear{}),
		jointKind("Pulley", pulley{}),
		jointKind("Slider", slider{}),
		jointKind("Pivot", pivot{angular: true}),
		jointKind("Hinge", pivot{}),
	}
}

// jointKind makes the passes of the record.Kind with the given name.
func jointKind(kind string, j joint) *constraint {
	k := newConstraint(kind)
	k.pass("Prepare", func(p *program) { prepareJoint(p, j) })
	k.pass("Solve", func(p *program) {
		e := loadJointBodies(p)
		j.solve(e, false)
		e.store()
	})
	k.pass("Relax", func(p *program) { relaxJoint(p, j) })
	k.pass("Store", func(p *program) { storeJoint(p, j) })
	return k
}

// vecVariable is two wide fields of a batch.
type vecVariable struct{ x, y variable }

func (p *program) wideVec(name string) vecVariable {
	return vecVariable{p.wide(name + "X"), p.wide(name + "Y")}
}

func (v vecVariable) get() vec      { return vec{v.x.get(), v.y.get()} }
func (v vecVariable) set(a vec) vec { return vec{v.x.set(a.x), v.y.set(a.y)} }

func (a vec) perp() vec { return vec{a.y.neg(), a.x} }

// wrench is an impulse that B gains and A loses, with its moment about each centre of mass.
type wrench struct {
	linear           vec
	momentA, momentB *value
	linearA          *vec // what A loses instead, unless nil
}

func (w wrench) lostByA() vec {
	if w.linearA != nil {
		return *w.linearA
	}
	return w.linear
}

func (w wrench) plusTorque(torque *value) wrench {
	return wrench{w.linear, w.momentA.add(torque), w.momentB.add(torque), w.linearA}
}

// jointBodies is the velocities and inverse masses of a joint's two bodies.
type jointBodies struct {
	p                        *program
	vA, vB                   vec
	spinA, spinB             *value
	turnA, turnB             *value // radians since the step began
	invMassA, invMassB       *value
	invInertiaA, invInertiaB *value
}

func loadJointBodies(p *program) *jointBodies {
	e, a, b := &jointBodies{p: p}, p.at("Motions", "A"), p.at("Motions", "B")
	e.vA, e.vB = a.vec("V"), b.vec("V")
	e.spinA, e.invMassA = a.pair("Spin", "InvMass")
	e.spinB, e.invMassB = b.pair("Spin", "InvMass")
	e.turnA, e.invInertiaA = a.pair("Turn", "InvInertia")
	e.turnB, e.invInertiaB = b.pair("Turn", "InvInertia")
	return e
}

// apply changes the velocities by M⁻¹ times a wrench.
func (e *jointBodies) apply(w wrench) {
	e.vA, e.vB = e.vA.sub(w.lostByA().mul(e.invMassA)), e.vB.add(w.linear.mul(e.invMassB))
	e.spinA, e.spinB = e.spinA.sub(w.momentA.mul(e.invInertiaA)), e.spinB.add(w.momentB.mul(e.invInertiaB))
}

func (e *jointBodies) store() {
	a, b := e.p.at("Motions", "A"), e.p.at("Motions", "B")
	a.setVec("V", e.vA)
	a.setPair("Spin", "InvMass", e.spinA, e.invMassA)
	b.setVec("V", e.vB)
	b.setPair("Spin", "InvMass", e.spinB, e.invMassB)
}

// frame is a joint's geometry in world axes.
type frame struct {
	armA, armB, gap vec  // rA, rB and g
	first           bool // it is the step's first frame
	rotationA       vec  // unless first: A's rotation since the last frame
}

// angle returns the angle of B relative to A, as of the last frame.
func angle(p *program) *value {
	_, start := p.at("JointMemories", "Index").pair("Torque", "Angle")
	return start.add(p.wide("turnB").get().sub(p.wide("turnA").get()))
}

// prepareJoint fills a batch, and applies the last step's impulses as the warm start.
func prepareJoint(p *program, j joint) {
	start, zero := p.at("JointFrames", "Index"), p.constant(0)
	f := frame{
		armA: p.wideVec("armA").set(start.vec("ArmA")), armB: p.wideVec("armB").set(start.vec("ArmB")),
		gap: start.vec("Gap"), first: true,
	}
	p.wideVec("centers").set(f.gap.sub(f.armB.sub(f.armA)))
	p.wide("turnA").set(zero)
	p.wide("turnB").set(zero)
	p.wideVec("total").set(vec{zero, zero})
	j.load(p)
	e := loadJointBodies(p)
	j.linearize(e, f)
	warm, torque := j.accumulated(p)
	if torque != nil {
		p.wide("totalTorque").set(zero)
	}
	e.apply(warm)
	e.store()
}

// smallRotation returns the cosine and sine of an angle. They have unit length for any angle, and are off by
// under angle^7/1000.
func smallRotation(angle *value) vec {
	tangent := angle.square().polynomial(1.0/2, 1.0/24, 1.0/240).mul(angle) // of half the angle
	scale := angle.p.constant(2).div(tangent.square().plus(1))
	return vec{scale.plus(-1), scale.mul(tangent)}
}

// relaxJoint turns the rows with the bodies, solves them rigidly, and adds the substep's impulses to the totals.
func relaxJoint(p *program, j joint) {
	before, _ := j.accumulated(p)
	e := loadJointBodies(p)
	follow := func(end string, turn *value) (arm, rotation vec) {
		rotation = smallRotation(turn.sub(p.wide("turn" + end).get()))
		p.wide("turn" + end).set(turn)
		return p.wideVec("arm" + end).set(p.wideVec("arm" + end).get().rotated(rotation)), rotation
	}
	var f frame
	f.armA, f.rotationA = follow("A", e.turnA)
	f.armB, _ = follow("B", e.turnB)
	moved := p.at("Motions", "B").vec("D").sub(p.at("Motions", "A").vec("D"))
	f.gap = p.wideVec("centers").get().add(moved).add(f.armB.sub(f.armA))
	j.linearize(e, f)
	after, _ := j.accumulated(p)
	_, inWorldAxes := j.(pivot)
	turnWarmStart(e, before, after, !inWorldAxes)

	j.solve(e, true)
	e.store()
	sum, torque := j.accumulated(p)
	p.wideVec("total").set(p.wideVec("total").get().add(sum.linear))
	if torque != nil {
		p.wide("totalTorque").increase(torque)
	}
}

// turnWarmStart makes the next kick, which repeats a body's velocity less its free velocity, apply
// the accumulated impulses along their new rows.
func turnWarmStart(e *jointBodies, before, after wrench, linear bool) {
	a, b := e.p.at("Drives", "A"), e.p.at("Drives", "B")
	if linear {
		change := after.linear.sub(before.linear)
		changeA := change
		if after.linearA != nil {
			changeA = after.lostByA().sub(before.lostByA())
		}
		a.setVec("Free", a.vec("Free").add(changeA.mul(e.invMassA)))
		b.setVec("Free", b.vec("Free").sub(change.mul(e.invMassB)))
	}
	spin, keep := a.pair("FreeSpin", "KeepLinear")
	a.setPair("FreeSpin", "KeepLinear", spin.add(after.momentA.sub(before.momentA).mul(e.invInertiaA)), keep)
	spin, keep = b.pair("FreeSpin", "KeepLinear")
	b.setPair("FreeSpin", "KeepLinear", spin.sub(after.momentB.sub(before.momentB).mul(e.invInertiaB)), keep)
}

// storeJoint keeps the impulses for the next step, and reports the step's mean force and torque.
func storeJoint(p *program, j joint) {
	j.save(p)
	memory, perSecond, torque := p.at("JointMemories", "Index"), p.param("Dt").inverse(), p.constant(0)
	if _, pureTorque := j.accumulated(p); pureTorque != nil {
		torque = p.wide("totalTorque").get().mul(perSecond)
	}
	memory.setVec("Force", p.wideVec("total").get().mul(perSecond))
	memory.setPair("Torque", "Angle", torque, angle(p))
}
