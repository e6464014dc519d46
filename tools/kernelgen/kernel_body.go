package main

import "math"

func bodyKernels() []*program {
	var all []*program
	add := func(role string, w walk, describe func(*program)) {
		p := &program{name: lowerFirst(role), role: role, walk: w}
		describe(p)
		all = append(all, p)
	}
	add("Load", overSlots, load)
	add("Kick", overSlots, kick)
	add("Drift", overSlots, drift)
	add("Unload", overSlots, unload)
	add("Fly", overRows, fly)
	return all
}

// drive is what gravity, forces and drag do to a velocity in one substep:
//
//	v' = (v + kick) keep    with kick = h (gravity + force/mass) and keep = exp(-drag h)
type drive struct {
	kick                           vec
	kickSpin, keepLinear, keepSpin *value
}

// newDrive reads a body's columns through column, apart from those that the world does not use. A substep
// of length 0 does nothing.
func newDrive(p *program, h *value, column func(string) *value) drive {
	zero, one := p.constant(0), p.constant(1)
	scale, keepLinear, keepSpin := p.local(one), p.local(one), p.local(one)
	p.param("HasDragOrGravityScale").positive().either(func() {
		scale.set(column("GravityScale"))
		keepLinear.set(decay(column("LinearDrag").mul(h)))
		keepSpin.set(decay(column("AngularDrag").mul(h)))
	}, nil)
	accelerationX, accelerationY, angularAcceleration := p.local(zero), p.local(zero), p.local(zero)
	p.param("HasForces").positive().either(func() {
		invMass := column("InvMass")
		// Adding zero makes a force of -0 like none.
		accelerationX.increase(column("ForceX").mul(invMass))
		accelerationY.increase(column("ForceY").mul(invMass))
		angularAcceleration.increase(column("Torque").mul(column("InvInertia")))
	}, nil)
	gravity := vec{p.param("GravityX"), p.param("GravityY")}.mul(scale.get())
	return drive{
		kick: gravity.add(vec{accelerationX.get(), accelerationY.get()}).mul(h), kickSpin: angularAcceleration.get().mul(h),
		keepLinear: keepLinear.get(), keepSpin: keepSpin.get(),
	}
}

func (d drive) apply(v vec, spin *value) (vec, *value) {
	return v.add(d.kick).mul(d.keepLinear), spin.add(d.kickSpin).mul(d.keepSpin)
}

// decay is exp(-x) for x >= 0: exactly 1 at 0, within 2e-6 up to 1, and falling for ever.
func decay(x *value) *value {
	return x.scale(1.0/8).polynomial(1, 1, 1.0/2, 1.0/6, 1.0/24).inverse().square().square().square()
}

// load packs bodies for the solver and gives them the first substep's kick.
func load(p *program) {
	column := func(name string) *value { return p.at(name, "").get() }
	d := newDrive(p, p.param("H"), column)
	v, spin := d.apply(vec{column("VX"), column("VY")}, column("Spin"))

	drives := p.at("Drives", "")
	drives.setVec("Free", v)
	drives.setPair("FreeSpin", "KeepLinear", spin, d.keepLinear)
	drives.setVec("Kick", d.kick)
	drives.setPair("KickSpin", "KeepSpin", d.kickSpin, d.keepSpin)
	motion, zero := p.at("Motions", ""), p.constant(0)
	motion.setVec("V", v)
	motion.setPair("Spin", "InvMass", spin, column("InvMass"))
	motion.setVec("D", vec{zero, zero})
	motion.setPair("Turn", "InvInertia", zero, column("InvInertia"))
}

// kick starts a later substep. What the constraints added to a velocity in the last substep, v - free, is
// M⁻¹ Jᵀ λ for their accumulated impulses. Adding it again is therefore their warm start, with no pass over them:
//
//	free' = drive(v)
//	v' = free' + (v - free)
func kick(p *program) {
	motion, drives := p.at("Motions", ""), p.at("Drives", "")
	v := motion.vec("V")
	spin, invMass := motion.pair("Spin", "InvMass")
	var d drive
	oldFreeSpin, keepLinear := drives.pair("FreeSpin", "KeepLinear")
	warm, warmSpin := v.sub(drives.vec("Free")), spin.sub(oldFreeSpin)
	d.kick, d.keepLinear = drives.vec("Kick"), keepLinear
	d.kickSpin, d.keepSpin = drives.pair("KickSpin", "KeepSpin")
	free, freeSpin := d.apply(v, spin)
	drives.setVec("Free", free)
	drives.setPair("FreeSpin", "KeepLinear", freeSpin, keepLinear)
	motion.setVec("V", free.add(warm))
	motion.setPair("Spin", "InvMass", freeSpin.add(warmSpin), invMass)
}

// drift moves bodies through one substep: Δx += h v.
func drift(p *program) {
	motion, h := p.at("Motions", ""), p.param("H")
	motion.setVec("D", motion.vec("D").add(motion.vec("V").mul(h)))
	spin, _ := motion.pair("Spin", "InvMass")
	turn, invInertia := motion.pair("Turn", "InvInertia")
	motion.setPair("Turn", "InvInertia", turn.add(spin.mul(h)), invInertia)
}

// unload returns solved bodies to the columns. Their rotation is left to fly.
func unload(p *program) {
	motion := p.at("Motions", "")
	v, moved := motion.vec("V"), motion.vec("D")
	spin, _ := motion.pair("Spin", "InvMass")
	turn, _ := motion.pair("Turn", "InvInertia")
	p.at("VX", "").set(v.x)
	p.at("VY", "").set(v.y)
	p.at("Spin", "").set(spin)
	p.at("Turn", "").set(turn)
	x, y := p.at("X", ""), p.at("Y", "")
	x.set(x.get().add(moved.x))
	y.set(y.get().add(moved.y))
}

// fly takes the bodies that nothing touches through the same substeps as the others, so that energy
// carries over between the two. Then it turns every body and clears its forces.
func fly(p *program) {
	flying := p.column("Flying").get().positive()
	flying.either(func() { integrateFree(p, flying) }, nil)
	p.param("HasForces").positive().either(func() {
		for _, name := range []string{"ForceX", "ForceY", "Torque"} {
			p.column(name).set(p.constant(0))
		}
	}, nil)

	turn := p.column("Turn").get()
	turning := turn.abs().positive()
	turning.either(func() {
		before := vec{p.column("Cos").get(), p.column("Sin").get()}
		after := before.rotated(rotation(turn))
		after = after.mul(p.constant(1.5).sub(after.dot(after).scale(0.5))) // a Newton step to unit length
		after = turning.chooseVec(after, before)
		p.column("Cos").set(after.x)
		p.column("Sin").set(after.y)
	}, nil)
}

// integrateFree takes the flying lanes through all the substeps. Kinematic bodies get no drive.
func integrateFree(p *program, flying mask) {
	column := func(name string) *value { return p.column(name).get() }
	h, zero := p.param("H"), p.constant(0)
	d := newDrive(p, column("InvMass").positive().keep(h), column)
	vx, vy, spin := p.local(column("VX")), p.local(column("VY")), p.local(column("Spin"))
	sumX, sumY, sumSpin := p.local(zero), p.local(zero), p.local(zero)
	p.repeat("Substeps", func() {
		v, w := d.apply(vec{vx.get(), vy.get()}, spin.get())
		sumX.increase(vx.set(v.x))
		sumY.increase(vy.set(v.y))
		sumSpin.increase(spin.set(w))
	})
	flying.update(p.column("VX"), vx.get())
	flying.update(p.column("VY"), vy.get())
	flying.update(p.column("Spin"), spin.get())
	flying.update(p.column("X"), column("X").add(sumX.get().mul(h)))
	flying.update(p.column("Y"), column("Y").add(sumY.get().mul(h)))
	flying.update(p.column("Turn"), sumSpin.get().mul(h))
}

// wrapped returns angle, less whole turns, in -pi..pi.
func wrapped(angle *value) *value {
	return angle.sub(angle.scale(1 / (2 * math.Pi)).plus(0.5).floor().scale(2 * math.Pi))
}

// rotation returns the cosine and sine of any angle to 1e-12, from Taylor series at an eighth of it.
func rotation(angle *value) vec {
	x := wrapped(angle).scale(1.0 / 8)
	xx := x.square()
	r := vec{
		xx.polynomial(1, -1.0/2, 1.0/24, -1.0/720, 1.0/40320, -1.0/3628800),
		xx.polynomial(1, -1.0/6, 1.0/120, -1.0/5040, 1.0/362880, -1.0/39916800).mul(x),
	}
	for range 3 {
		half := r.x.mul(r.y)
		r = vec{r.x.square().sub(r.y.square()), half.add(half)}
	}
	return r
}
