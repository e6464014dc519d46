package main

// pivot joins two anchors with one 2 x 2 block. The angle's rows are solved as if that block held
// exactly, so a motor, spring or limit feels the inertia about the anchor, however long the arm.
type pivot struct {
	angular bool // it has a Freedom for the angle, and the block may be a spring
	servo   bool // the block's spring is bounded, and it has a motor
}

func (j pivot) load(p *program) {
	p.wideVec("hold").set(p.at("JointMemories", "Index").vec("Hold").mul(p.param("WarmScale")))
	if j.angular {
		freedom{p, "Linear"}.loadSpring()
		freedom{p, "Angular"}.load()
	}
	if j.servo {
		freedom{p, "Linear"}.loadBounds("MostMotor")
		p.wideVec("velocity").set(p.at("JointRows", "Index").vec("Velocity"))
		p.wideVec("push").set(p.at("JointImpulses", "Index").vec("Push").mul(p.param("WarmScale")))
	}
}

func (j pivot) save(p *program) {
	p.at("JointMemories", "Index").setVec("Hold", p.wideVec("hold").get().mul(p.param("KeepScale")))
	if j.angular {
		freedom{p, "Angular"}.save()
	}
	if j.servo {
		p.at("JointImpulses", "Index").setVec("Push", p.wideVec("push").get().mul(p.param("KeepScale")))
	}
}

func (j pivot) aim(e *ends, f frame) {
	p, invMass := e.p, e.invMassA.add(e.invMassB)
	p.wideVec("gap").set(f.gap)
	a, b := f.armA.mul(e.invInertiaA), f.armB.mul(e.invInertiaB)
	xx, yy := a.x.mul(f.armA.x).add(b.x.mul(f.armB.x)), a.y.mul(f.armA.y).add(b.y.mul(f.armB.y))
	// The determinant as a sum of positive terms, which cannot cancel.
	scale := invMass.add(xx).add(yy).mul(invMass).add(a.cross(b).mul(f.armA.cross(f.armB))).inverse()
	p.wide("massXX").set(invMass.add(xx).mul(scale))
	p.wide("massYY").set(invMass.add(yy).mul(scale))
	p.wide("massXY").set(a.x.mul(f.armA.y).add(b.x.mul(f.armB.y)).mul(scale))
	if j.angular {
		swing := a.add(b).perp() // the anchors' speed from a unit of torque
		undo := p.wideVec("undo").set(blockMass(p, swing).mul(freedom{p, "Linear"}.get("Rigid")))
		freedom{p, "Angular"}.aim(angle(p), remaining(e.invInertiaA.add(e.invInertiaB), undo.dot(swing)))
	}
}

// blockMass returns the impulse that changes the anchors' relative velocity by v.
func blockMass(p *program, v vec) vec {
	xy := p.wide("massXY").get()
	return vec{v.x.mul(p.wide("massXX").get()).add(v.y.mul(xy)), v.y.mul(p.wide("massYY").get()).add(v.x.mul(xy))}
}

func atAnchors(p *program, impulse vec) wrench {
	return wrench{impulse, p.wideVec("armA").get().cross(impulse), p.wideVec("armB").get().cross(impulse)}
}

func (j pivot) held(p *program) (wrench, *value) {
	impulse := p.wideVec("hold").get()
	if j.servo {
		impulse = impulse.add(p.wideVec("push").get())
	}
	if !j.angular {
		return atAnchors(p, impulse), nil
	}
	torque := freedom{p, "Angular"}.held()
	return atAnchors(p, impulse).twisted(torque), torque
}

func (e *ends) anchorVelocity() vec {
	a, b := e.p.wideVec("armA").get().mul(e.spinA), e.p.wideVec("armB").get().mul(e.spinB)
	v, swing := e.vB.sub(e.vA), b.sub(a)
	return vec{v.x.sub(swing.y), v.y.add(swing.x)}
}

// noLongerThan shortens a if need be.
func (a vec) noLongerThan(most *value) vec {
	return a.mul(most.div(a.dot(a).sqrt()).min(most.p.constant(1))) // 0/0 becomes 1
}

func (j pivot) solve(e *ends, relaxing bool) {
	p, linear := e.p, freedom{e.p, "Linear"}
	settle := func(impulse vecVariable, old, total vec) { e.push(atAnchors(p, impulse.set(total).sub(old))) }
	hold, soft := p.wideVec("hold"), jointSoftness(p)
	if j.angular {
		soft = linear.spring()
	}
	switch old := hold.get(); {
	case !relaxing:
		wrong := e.anchorVelocity().mul(soft.massScale).add(p.wideVec("gap").get().mul(soft.rate))
		borne := old
		if j.angular { // what only balances a torque strains nothing, and so does not leak
			borne = old.add(p.wideVec("undo").get().mul(freedom{p, "Angular"}.held()))
		}
		total := old.sub(borne.mul(soft.leak)).sub(blockMass(p, wrong))
		if j.angular {
			total = total.noLongerThan(linear.get("Most"))
		}
		settle(hold, old, total)
	case !j.angular:
		settle(hold, old, old.sub(blockMass(p, e.anchorVelocity())))
	case !j.servo:
		settle(hold, old, old.sub(blockMass(p, e.anchorVelocity().mul(linear.get("Rigid")))))
	}
	if j.servo {
		old, wrong := p.wideVec("push").get(), e.anchorVelocity().sub(p.wideVec("velocity").get())
		settle(p.wideVec("push"), old, old.sub(blockMass(p, wrong)).noLongerThan(linear.get("MostMotor")))
	}
	if j.angular {
		torque := freedom{p, "Angular"}.solve(e.spinB.sub(e.spinA), nil, relaxing)
		undo := p.wideVec("undo").get().mul(torque.neg())
		hold.set(hold.get().add(undo))
		e.push(atAnchors(p, undo).twisted(torque))
	}
}
