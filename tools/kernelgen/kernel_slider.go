package main

// line is a row along a direction, with its lever on each body.
type line struct {
	direction  vec
	armA, armB *value
}

// aimLine records the levers of a row. A is pushed where B's anchor is, since the row turns with A.
func aimLine(p *program, name string, direction vec, f frame) line {
	return line{direction, p.wide(name + "ArmA").set(f.armA.add(f.gap).cross(direction)), p.wide(name + "ArmB").set(f.armB.cross(direction))}
}

func along(p *program) line {
	return line{p.wideVec("axis").get(), p.wide("alongArmA").get(), p.wide("alongArmB").get()}
}

func across(p *program) line {
	return line{p.wideVec("axis").get().perp(), p.wide("acrossArmA").get(), p.wide("acrossArmB").get()}
}

func (l line) times(impulse *value) wrench {
	return wrench{l.direction.mul(impulse), l.armA.mul(impulse), l.armB.mul(impulse)}
}

func (w wrench) add(v wrench) wrench {
	return wrench{w.linear.add(v.linear), w.onA.add(v.onA), w.onB.add(v.onB)}
}

func (e *ends) speed(l line) *value {
	return l.direction.dot(e.vB.sub(e.vA)).add(e.spinB.mul(l.armB).sub(e.spinA.mul(l.armA)))
}

// twist is the relative spin that a unit impulse along a line gives, and the reverse.
func (e *ends) twist(l line) *value { return l.armA.mul(e.invInertiaA).add(l.armB.mul(e.invInertiaB)) }

// levered is the speed along one line that a unit impulse along another gives by turning the bodies.
func (e *ends) levered(l, m line) *value {
	return l.armA.mul(m.armA).mul(e.invInertiaA).add(l.armB.mul(m.armB).mul(e.invInertiaB))
}

func (e *ends) response(l line) *value { return e.invMassA.add(e.invMassB).add(e.levered(l, l)) }

// distance acts along the line between the anchors.
type distance struct{}

func (distance) load(p *program) {
	p.wideVec("axis").set(p.at("JointFrames", "Index").vec("Axis"))
	freedom{p, "Linear"}.load()
}

func (distance) save(p *program) { freedom{p, "Linear"}.save() }

func (distance) aim(e *ends, f frame) {
	p, length := e.p, f.gap.dot(f.gap).sqrt()
	axis := p.wideVec("axis").set(length.positive().chooseVec(f.gap.mul(length.inverse()), p.wideVec("axis").get()))
	freedom{p, "Linear"}.aim(length, e.response(aimLine(p, "along", axis, f)))
}

func (distance) held(p *program) (wrench, *value) {
	return along(p).times(freedom{p, "Linear"}.held()), nil
}

func (distance) solve(e *ends, relaxing bool) {
	l := along(e.p)
	e.push(l.times(freedom{e.p, "Linear"}.solve(e.speed(l), nil, relaxing)))
}

// slider keeps B's anchor on a line of A. Its three coordinates, across, angle and along, are solved
// in that order, each as if the rigid ones before it held exactly: a block solve by elimination.
type slider struct{}

func (slider) load(p *program) {
	p.wideVec("axis").set(p.at("JointFrames", "Index").vec("Axis"))
	p.wide("hold").set(p.at("JointMemories", "Index").vec("Hold").x.mul(p.param("WarmScale")))
	freedom{p, "Linear"}.load()
	freedom{p, "Angular"}.load()
}

func (slider) save(p *program) {
	p.at("JointMemories", "Index").setVec("Hold", vec{lasting(p.wide("hold")), p.constant(0)})
	freedom{p, "Linear"}.save()
	freedom{p, "Angular"}.save()
}

func (slider) aim(e *ends, f frame) {
	p, axis, angular := e.p, e.p.wideVec("axis").get(), freedom{e.p, "Angular"}
	if !f.first {
		axis = p.wideVec("axis").set(axis.rotated(f.turnA))
	}
	slide, side := aimLine(p, "along", axis, f), aimLine(p, "across", axis.perp(), f)
	p.wide("offLine").set(axis.cross(f.gap))
	sideMass := p.wide("acrossMass").set(e.response(side).inverse())

	sideTwist, sideSlide := e.twist(side), e.levered(side, slide)
	sidePerTorque := p.wide("acrossPerTorque").set(sideTwist.mul(sideMass))
	sidePerSlide := p.wide("acrossPerAlong").set(sideSlide.mul(sideMass))
	turnMass := angular.aim(angle(p), remaining(e.invInertiaA.add(e.invInertiaB), sidePerTorque.mul(sideTwist)))

	slideTwist := e.twist(slide).sub(sidePerSlide.mul(sideTwist))
	torquePerSlide := p.wide("torquePerAlong").set(slideTwist.mul(turnMass).mul(angular.get("Rigid")))
	taken := sidePerSlide.mul(sideSlide).add(torquePerSlide.mul(slideTwist))
	freedom{p, "Linear"}.aim(axis.dot(f.gap), remaining(e.response(slide), taken))
}

func (slider) held(p *program) (wrench, *value) {
	torque := freedom{p, "Angular"}.held()
	return along(p).times(freedom{p, "Linear"}.held()).add(across(p).times(p.wide("hold").get())).twisted(torque), torque
}

func (slider) solve(e *ends, relaxing bool) {
	p, angular := e.p, freedom{e.p, "Angular"}
	slide, side, hold := along(p), across(p), p.wide("hold")
	sideways := e.speed(side).mul(p.wide("acrossMass").get()).neg()
	sliding := freedom{p, "Linear"}.held()
	if !relaxing { // what only balances a later row strains nothing, and so does not leak
		borne := hold.get().add(angular.held().mul(p.wide("acrossPerTorque").get())).add(sliding.mul(p.wide("acrossPerAlong").get()))
		sideways = jointSoftness(p).change(p.wide("acrossMass").get(), e.speed(side), p.wide("offLine").get(), borne)
	}
	hold.increase(sideways)
	e.push(side.times(sideways))

	twist := func(torque, sideways *value) {
		sideways = sum(sideways, torque.mul(p.wide("acrossPerTorque").get())).neg()
		hold.increase(sideways)
		e.push(side.times(sideways).twisted(torque))
	}
	twist(angular.solve(e.spinB.sub(e.spinA), sliding.mul(p.wide("torquePerAlong").get()), relaxing), nil)

	impulse := freedom{p, "Linear"}.solve(e.speed(slide), nil, relaxing)
	e.push(slide.times(impulse))
	torque := impulse.mul(p.wide("torquePerAlong").get()).neg()
	angular.field("SpringImpulse").increase(torque)
	twist(torque, impulse.mul(p.wide("acrossPerAlong").get()))
}
