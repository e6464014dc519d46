package main

// pivot holds two anchors together, with one 2 x 2 block.
//
//	C = g
//	dC/dt = vB + ωB perp(rB) - vA - ωA perp(rA)
//	J = [-I, -perp(rA), I, perp(rB)]
//	K = (wA + wB) I + iA perp(rA) perp(rA)ᵀ + iB perp(rB) perp(rB)ᵀ
//
//	solve    Δλ = -K⁻¹ (MassScale dC/dt + Rate C) - Leak λ    with |λ| ≤ h MaxForce, unless it is a hinge
//	relax    Δλ = -K⁻¹ dC/dt                                  unless the block is a true spring
//	motor    Δλ = -K⁻¹ (dC/dt - Velocity)                     with |λ| ≤ h MaxMotorForce; only in a servo
//
// The angle θB - θA is a freedom, with Jθ = [0, -1, 0, 1]. It is solved as if a rigid block held exactly, so a
// motor, spring or limit feels the inertia about the anchor, however long the arm. With the coupling
//
//	s = J M⁻¹ Jθᵀ = perp(iA rA + iB rB)
//
// an angular impulse τ comes with the impulse -K⁻¹ s τ at the anchors, and the angle's K is iA + iB - sᵀ K⁻¹ s.
type pivot struct {
	angular bool // it has a Freedom for the angle, and the block may be a spring
	servo   bool // the block's spring is bounded, and it has a motor
}

func (j pivot) load(p *program) {
	p.wideVec("anchorImpulse").set(p.at("JointMemories", "Index").vec("Anchor").mul(p.param("WarmScale")))
	if j.angular {
		freedom{p, "Linear"}.loadSpring()
		freedom{p, "Angular"}.load()
	}
	if j.servo {
		freedom{p, "Linear"}.loadBounds("MaxMotorForce")
		p.wideVec("velocity").set(p.at("JointRows", "Index").vec("Velocity"))
		p.wideVec("motorImpulse").set(p.at("JointImpulses", "Index").vec("Motor").mul(p.param("WarmScale")))
	}
}

func (j pivot) save(p *program) {
	p.at("JointMemories", "Index").setVec("Anchor", p.wideVec("anchorImpulse").get().mul(p.param("StoreScale")))
	if j.angular {
		freedom{p, "Angular"}.save()
	}
	if j.servo {
		p.at("JointImpulses", "Index").setVec("Motor", p.wideVec("motorImpulse").get().mul(p.param("StoreScale")))
	}
}

func (j pivot) linearize(e *jointBodies, f frame) {
	p, invMass := e.p, e.invMassA.add(e.invMassB)
	p.wideVec("gap").set(f.gap)
	a, b := f.armA.mul(e.invInertiaA), f.armB.mul(e.invInertiaB)
	xx, yy := a.x.mul(f.armA.x).add(b.x.mul(f.armB.x)), a.y.mul(f.armA.y).add(b.y.mul(f.armB.y))
	// The determinant as a sum of positive terms, which cannot cancel.
	invDet := invMass.add(xx).add(yy).mul(invMass).add(a.cross(b).mul(f.armA.cross(f.armB))).inverse()
	p.wide("massXX").set(invMass.add(xx).mul(invDet))
	p.wide("massYY").set(invMass.add(yy).mul(invDet))
	p.wide("massXY").set(a.x.mul(f.armA.y).add(b.x.mul(f.armB.y)).mul(invDet))
	if j.angular {
		coupling := a.add(b).perp() // s
		perTorque := p.wideVec("anchorPerTorque").set(solveBlock(p, coupling).mul(freedom{p, "Linear"}.get("Rigid")))
		freedom{p, "Angular"}.linearize(angle(p), schurComplement(e.invInertiaA.add(e.invInertiaB), perTorque.dot(coupling)))
	}
}

// solveBlock returns K⁻¹ v: the impulse that changes the anchors' relative velocity by v.
func solveBlock(p *program, v vec) vec {
	xy := p.wide("massXY").get()
	return vec{v.x.mul(p.wide("massXX").get()).add(v.y.mul(xy)), v.y.mul(p.wide("massYY").get()).add(v.x.mul(xy))}
}

// atAnchors returns Jᵀ λ.
func atAnchors(p *program, impulse vec) wrench {
	return wrench{impulse, p.wideVec("armA").get().cross(impulse), p.wideVec("armB").get().cross(impulse), nil}
}

func (j pivot) accumulated(p *program) (wrench, *value) {
	impulse := p.wideVec("anchorImpulse").get()
	if j.servo {
		impulse = impulse.add(p.wideVec("motorImpulse").get())
	}
	if !j.angular {
		return atAnchors(p, impulse), nil
	}
	torque := freedom{p, "Angular"}.accumulated()
	return atAnchors(p, impulse).plusTorque(torque), torque
}

// anchorVelocity returns dC/dt.
func (e *jointBodies) anchorVelocity() vec {
	a, b := e.p.wideVec("armA").get().mul(e.spinA), e.p.wideVec("armB").get().mul(e.spinB)
	v, turning := e.vB.sub(e.vA), b.sub(a)
	return vec{v.x.sub(turning.y), v.y.add(turning.x)}
}

// clampLength shortens a to a limit, if it is longer.
func (a vec) clampLength(limit *value) vec {
	return a.mul(limit.div(a.dot(a).sqrt()).min(limit.p.constant(1))) // 0/0 becomes 1
}

func (j pivot) solve(e *jointBodies, relaxing bool) {
	p, linear := e.p, freedom{e.p, "Linear"}
	setImpulse := func(impulse vecVariable, old, lambda vec) { e.apply(atAnchors(p, impulse.set(lambda).sub(old))) }
	anchorImpulse, soft := p.wideVec("anchorImpulse"), jointSoftness(p)
	if j.angular {
		soft = linear.spring()
	}
	switch old := anchorImpulse.get(); {
	case !relaxing:
		biasedCDot := e.anchorVelocity().mul(soft.massScale).add(p.wideVec("gap").get().mul(soft.rate))
		leaking := old
		if j.angular { // the part of λ that only balances a torque stretches nothing, and so does not leak
			leaking = old.add(p.wideVec("anchorPerTorque").get().mul(freedom{p, "Angular"}.accumulated()))
		}
		lambda := old.sub(leaking.mul(soft.leak)).sub(solveBlock(p, biasedCDot))
		if j.angular {
			lambda = lambda.clampLength(linear.get("MaxForce"))
		}
		setImpulse(anchorImpulse, old, lambda)
	case !j.angular:
		setImpulse(anchorImpulse, old, old.sub(solveBlock(p, e.anchorVelocity())))
	case !j.servo:
		setImpulse(anchorImpulse, old, old.sub(solveBlock(p, e.anchorVelocity().mul(linear.get("Rigid")))))
	}
	if j.servo {
		old, cDot := p.wideVec("motorImpulse").get(), e.anchorVelocity().sub(p.wideVec("velocity").get())
		setImpulse(p.wideVec("motorImpulse"), old, old.sub(solveBlock(p, cDot)).clampLength(linear.get("MaxMotorForce")))
	}
	if j.angular {
		torque := freedom{p, "Angular"}.solve(e.spinB.sub(e.spinA), nil, relaxing)
		reaction := p.wideVec("anchorPerTorque").get().mul(torque.neg())
		anchorImpulse.set(anchorImpulse.get().add(reaction))
		e.apply(atAnchors(p, reaction).plusTorque(torque))
	}
}
