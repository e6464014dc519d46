package main

func couplingField(p *program, name string) *value { return p.at("Couplings", "Index").field(name) }

// gear is one locked freedom, whose coordinate is given by a record.Coupling. With the axis t that turns with A, the
// angle φ of the gap, and Δ for the change since the step began:
//
//	q = Lead + TurnB ΔθB - TurnA ΔθA + Along Δ(g·t) - Orbit Δφ
//	d = Along t - Orbit perp(g)/|g|²
//	J = [-d, -(TurnA + rA × d + Along g × t), d, TurnB + rB × d]
type gear struct{}

func (gear) load(p *program) {
	for _, name := range []string{"TurnA", "TurnB", "Along", "Orbit", "LeastGapSq"} {
		p.wide("gear" + name).set(couplingField(p, name))
	}
	freedom{p, "Linear"}.load()
}

func (gear) save(p *program) { freedom{p, "Linear"}.save() }

func (gear) linearize(e *jointBodies, f frame) {
	p, setting := e.p, func(name string) *value { return e.p.wide("gear" + name).get() }
	perGapSq := f.gap.dot(f.gap).max(setting("LeastGapSq")).inverseOrZero()
	rack, base := p.wideVec("rack"), p.wide("base") // t, and the part of q that is summed from frame to frame
	var t vec
	if f.first {
		t = rack.set(p.at("JointFrames", "Index").vec("Axis"))
		base.set(couplingField(p, "Lead").sub(f.gap.dot(t).mul(setting("Along"))))
	} else {
		t = rack.set(rack.get().rotated(f.rotationA))
		sine := p.wideVec("gap").get().cross(f.gap).mul(perGapSq).clampAbs(p.constant(1))
		base.increase(sine.square().polynomial(1, 1.0/6, 3.0/40).mul(sine).mul(setting("Orbit")).neg()) // the arc sine's series
	}
	p.wideVec("gap").set(f.gap)
	slide := t.mul(setting("Along"))
	d := p.wideVec("axis").set(slide.sub(f.gap.perp().mul(perGapSq.mul(setting("Orbit")))))
	row := linearRow{
		d, p.wide("alongArmA").set(setting("TurnA").add(f.armA.cross(d)).add(f.gap.cross(slide))),
		p.wide("alongArmB").set(setting("TurnB").add(f.armB.cross(d))),
	}
	turned := p.wide("turnB").get().mul(setting("TurnB")).sub(p.wide("turnA").get().mul(setting("TurnA")))
	freedom{p, "Linear"}.linearize(base.get().add(turned).add(f.gap.dot(slide)), e.invMassA.add(e.invMassB).mul(d.dot(d)).add(e.leverCoupling(row, row)))
}

func (gear) accumulated(p *program) (wrench, *value) {
	impulse := freedom{p, "Linear"}.accumulated()
	return along(p).times(impulse), impulse.mul(p.wide("gearTurnB").get())
}

func (gear) solve(e *jointBodies, relaxing bool) { distance{}.solve(e, relaxing) }

// pulley is one freedom, the length of a rope. uA and uB lead from the ground points to the anchors, and the ratio is
// the record.Coupling's Along.
//
//	q = |uA| + ratio |uB|
//	dA = -uA/|uA|    dB = ratio uB/|uB|
//	J = [-dA, -rA × dA, dB, rB × dB]
//
// So what A loses is not what B gains, and the ground points bear the difference.
type pulley struct{}

func (pulley) load(p *program) {
	start := p.at("JointFrames", "Index")
	p.wideVec("ropeA").set(start.vec("Axis").sub(start.vec("ArmA")))
	p.wideVec("ropeB").set(start.vec("Gap").sub(start.vec("ArmB")))
	p.wide("ratio").set(couplingField(p, "Along"))
	freedom{p, "Linear"}.load()
}

func (pulley) save(p *program) { freedom{p, "Linear"}.save() }

func (pulley) linearize(e *jointBodies, f frame) {
	p := e.p
	side := func(end string, arm vec, share, invMass, invInertia *value) (length, k *value) {
		u := p.wideVec("rope" + end).get().add(arm)
		if !f.first {
			u = u.add(p.at("Motions", end).vec("D"))
		}
		length = u.dot(u).sqrt()
		d := p.wideVec("pull" + end).set(u.mul(length.inverseOrZero().mul(share)))
		lever := p.wide("lever" + end).set(arm.cross(d))
		return length, d.dot(d).mul(invMass).add(lever.square().mul(invInertia))
	}
	ratio := p.wide("ratio").get()
	lengthA, kA := side("A", f.armA, p.constant(-1), e.invMassA, e.invInertiaA)
	lengthB, kB := side("B", f.armB, ratio, e.invMassB, e.invInertiaB)
	freedom{p, "Linear"}.linearize(lengthA.add(lengthB.mul(ratio)), kA.add(kB))
}

// times returns Jᵀ λ.
func (pulley) times(p *program, impulse *value) wrench {
	return wrench{
		linear: p.wideVec("pullB").get().mul(impulse), linearA: new(p.wideVec("pullA").get().mul(impulse)),
		momentA: p.wide("leverA").get().mul(impulse), momentB: p.wide("leverB").get().mul(impulse),
	}
}

func (j pulley) accumulated(p *program) (wrench, *value) {
	return j.times(p, freedom{p, "Linear"}.accumulated()), nil
}

func (j pulley) solve(e *jointBodies, relaxing bool) {
	p := e.p
	speed := func(end string, v vec, spin *value) *value {
		return p.wideVec("pull" + end).get().dot(v).add(p.wide("lever" + end).get().mul(spin))
	}
	e.apply(j.times(p, freedom{p, "Linear"}.solve(speed("B", e.vB, e.spinB).sub(speed("A", e.vA, e.spinA)), nil, relaxing)))
}
