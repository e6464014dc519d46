package main

// A joint's rows turn with its bodies. Relax aims them anew after each move, and leaves them for the
// next Solve. Impulses already given keep their old directions, as in the RATTLE integrator, so a
// whirling body keeps its angular momentum; only the warm start is turned.

// joint is what differs between the kinds of joint.
type joint interface {
	// load copies settings and the last step's impulses into the batch, and save copies impulses back.
	load(p *program)
	save(p *program)
	// aim works out the rows from a frame.
	aim(e *ends, f frame)
	// held returns the sum of the accumulated impulses, and the part of it that is a pure torque.
	held(p *program) (sum wrench, torque *value)
	solve(e *ends, relaxing bool)
}

func jointKernels() []*constraint {
	return []*constraint{
		jointKind("Servo", pivot{angular: true, servo: true}),
		jointKind("Distance", distance{}),
		jointKind("Slider", slider{}),
		jointKind("Pivot", pivot{angular: true}),
		jointKind("Hinge", pivot{}),
	}
}

func jointKind(kind string, j joint) *constraint {
	k := newConstraint(kind)
	k.pass("Prepare", func(p *program) { prepareJoint(p, j) })
	k.pass("Solve", func(p *program) {
		e := loadEnds(p)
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
	linear   vec
	onA, onB *value
}

func (w wrench) twisted(torque *value) wrench {
	return wrench{w.linear, w.onA.add(torque), w.onB.add(torque)}
}

// ends is the two bodies of a joint.
type ends struct {
	p                        *program
	vA, vB                   vec
	spinA, spinB             *value
	turnA, turnB             *value
	invMassA, invMassB       *value
	invInertiaA, invInertiaB *value
}

func loadEnds(p *program) *ends {
	e, a, b := &ends{p: p}, p.at("Motions", "A"), p.at("Motions", "B")
	e.vA, e.vB = a.vec("V"), b.vec("V")
	e.spinA, e.invMassA = a.pair("Spin", "InvMass")
	e.spinB, e.invMassB = b.pair("Spin", "InvMass")
	e.turnA, e.invInertiaA = a.pair("Turn", "InvInertia")
	e.turnB, e.invInertiaB = b.pair("Turn", "InvInertia")
	return e
}

func (e *ends) push(w wrench) {
	e.vA, e.vB = e.vA.sub(w.linear.mul(e.invMassA)), e.vB.add(w.linear.mul(e.invMassB))
	e.spinA, e.spinB = e.spinA.sub(w.onA.mul(e.invInertiaA)), e.spinB.add(w.onB.mul(e.invInertiaB))
}

func (e *ends) store() {
	a, b := e.p.at("Motions", "A"), e.p.at("Motions", "B")
	a.setVec("V", e.vA)
	a.setPair("Spin", "InvMass", e.spinA, e.invMassA)
	b.setVec("V", e.vB)
	b.setPair("Spin", "InvMass", e.spinB, e.invMassB)
}

// frame is a joint's geometry in world axes.
type frame struct {
	armA, armB, gap vec
	first           bool // of the step
	turnA           vec  // unless first: A's rotation since the last frame
}

// angle returns the angle of B relative to A, as of the last frame.
func angle(p *program) *value {
	_, start := p.at("JointMemories", "Index").pair("Torque", "Angle")
	return start.add(p.wide("turnB").get().sub(p.wide("turnA").get()))
}

func prepareJoint(p *program, j joint) {
	given, zero := p.at("JointFrames", "Index"), p.constant(0)
	f := frame{
		armA: p.wideVec("armA").set(given.vec("ArmA")), armB: p.wideVec("armB").set(given.vec("ArmB")),
		gap: given.vec("Gap"), first: true,
	}
	p.wideVec("centers").set(f.gap.sub(f.armB.sub(f.armA)))
	p.wide("turnA").set(zero)
	p.wide("turnB").set(zero)
	p.wideVec("total").set(vec{zero, zero})
	j.load(p)
	e := loadEnds(p)
	j.aim(e, f)
	warm, torque := j.held(p)
	if torque != nil {
		p.wide("totalTorque").set(zero)
	}
	e.push(warm)
	e.store()
}

// smallRotation is of unit length for any angle, and off by under angle^7/1000.
func smallRotation(angle *value) vec {
	tangent := angle.square().polynomial(1.0/2, 1.0/24, 1.0/240).mul(angle) // of half the angle
	scale := angle.p.constant(2).div(tangent.square().plus(1))
	return vec{scale.plus(-1), scale.mul(tangent)}
}

func relaxJoint(p *program, j joint) {
	before, _ := j.held(p)
	e := loadEnds(p)
	follow := func(end string, turn *value) (arm, rotation vec) {
		rotation = smallRotation(turn.sub(p.wide("turn" + end).get()))
		p.wide("turn" + end).set(turn)
		return p.wideVec("arm" + end).set(p.wideVec("arm" + end).get().rotated(rotation)), rotation
	}
	var f frame
	f.armA, f.turnA = follow("A", e.turnA)
	f.armB, _ = follow("B", e.turnB)
	moved := p.at("Motions", "B").vec("D").sub(p.at("Motions", "A").vec("D"))
	f.gap = p.wideVec("centers").get().add(moved).add(f.armB.sub(f.armA))
	j.aim(e, f)
	after, _ := j.held(p)
	_, inWorldAxes := j.(pivot)
	turnWarmStart(e, before, after, !inWorldAxes)

	j.solve(e, true)
	e.store()
	sum, torque := j.held(p)
	p.wideVec("total").set(p.wideVec("total").get().add(sum.linear))
	if torque != nil {
		p.wide("totalTorque").increase(torque)
	}
}

// turnWarmStart makes the next kick, which repeats a body's velocity less its free velocity, apply
// the accumulated impulses along their new rows.
func turnWarmStart(e *ends, before, after wrench, linear bool) {
	a, b := e.p.at("Drives", "A"), e.p.at("Drives", "B")
	if linear {
		change := after.linear.sub(before.linear)
		a.setVec("Free", a.vec("Free").add(change.mul(e.invMassA)))
		b.setVec("Free", b.vec("Free").sub(change.mul(e.invMassB)))
	}
	spin, keep := a.pair("FreeSpin", "KeepLinear")
	a.setPair("FreeSpin", "KeepLinear", spin.add(after.onA.sub(before.onA).mul(e.invInertiaA)), keep)
	spin, keep = b.pair("FreeSpin", "KeepLinear")
	b.setPair("FreeSpin", "KeepLinear", spin.sub(after.onB.sub(before.onB).mul(e.invInertiaB)), keep)
}

func storeJoint(p *program, j joint) {
	j.save(p)
	memory, perSecond, torque := p.at("JointMemories", "Index"), p.param("Dt").inverse(), p.constant(0)
	if _, twists := j.held(p); twists != nil {
		torque = p.wide("totalTorque").get().mul(perSecond)
	}
	memory.setVec("Force", p.wideVec("total").get().mul(perSecond))
	memory.setPair("Torque", "Angle", torque, angle(p))
}
