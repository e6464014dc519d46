package main

// freedom is the spring, motor and limits on one coordinate q of a joint: a record.Freedom. The four rows share
// the coordinate's Jacobian and its effective mass m, which the joint supplies.
//
//	row     C           dC/dt          Δλ in the solve    Δλ in the relax              λ is clamped to
//	spring  q - Target  dq/dt          soft               -m dC/dt if Rigid, else 0    h MinForce..h MaxForce, in the solve
//	motor               dq/dt - Speed  -m dC/dt           the same                     ±h MaxMotorForce
//	lower   q - Lower   dq/dt          soft if C ≤ 0      -m (dC/dt + max(C, 0)/h)     0 or more
//	upper   Upper - q   -dq/dt         soft if C ≤ 0      -m (dC/dt + max(C, 0)/h)     0 or more
//
// A limit with C > 0 acts in the solve as it does in the relax, so it may be reached but not passed. A lock is a
// spring that is Rigid. A true spring takes no part in the relax, which would damp it.
type freedom struct {
	p    *program
	name string // of its field in record.JointRows
}

func (f freedom) field(name string) variable { return f.p.wide(lowerFirst(f.name) + name) }
func (f freedom) get(name string) *value     { return f.field(name).get() }

func (f freedom) setting(name string) *value {
	return f.p.at("JointRows", "Index").field(f.name + "." + name)
}

func (f freedom) loadSettings(names ...string) {
	for _, name := range names {
		f.field(name).set(f.setting(name))
	}
}

// loadBounds turns forces into the impulses of a substep.
func (f freedom) loadBounds(names ...string) {
	for _, name := range names {
		f.field(name).set(f.setting(name).mul(f.p.param("H")))
	}
}

// loadSpring is record.NewSoftness in lanes. No spring is stiffer than a lock, past which several together would be unstable.
//
// An implicit spring damps itself, so a slow one is made only θ implicit. θ = min((3 ω h)², 1) is stable for a few hundred springs on one body.
func (f freedom) loadSpring() {
	h, omega := f.p.param("H"), f.setting("Omega").min(f.p.param("JointOmega"))
	hOmegaSq := omega.square().mul(h)
	a := f.setting("Damping").mul(omega).scale(2).add(hOmegaSq.mul(hOmegaSq.mul(h).scale(9).min(f.p.constant(1)))).mul(h)
	leak := f.field("Leak").set(a.plus(1).inverse())
	f.field("Rate").set(hOmegaSq.mul(leak))
	f.field("MassScale").set(a.mul(leak))
	f.loadSettings("Rigid")
	f.loadBounds("MinForce", "MaxForce")
}

func (f freedom) spring() softness {
	return softness{f.get("Rate"), f.get("MassScale"), f.get("Leak")}
}

func impulsePairs() [2][2]string { return [2][2]string{{"Spring", "Motor"}, {"Lower", "Upper"}} }

func (f freedom) load() {
	f.loadSpring()
	f.loadSettings("Speed", "Lower", "Upper", "Target")
	f.loadBounds("MaxMotorForce")
	for _, rows := range impulsePairs() {
		a, b := f.p.at("JointImpulses", "Index").pair(f.name+"."+rows[0], f.name+"."+rows[1])
		f.field(rows[0] + "Impulse").set(a.mul(f.p.param("WarmScale")))
		f.field(rows[1] + "Impulse").set(b.mul(f.p.param("WarmScale")))
	}
}

func (f freedom) save() {
	for _, rows := range impulsePairs() {
		f.p.at("JointImpulses", "Index").setPair(f.name+"."+rows[0], f.name+"."+rows[1], stored(f.field(rows[0]+"Impulse")), stored(f.field(rows[1]+"Impulse")))
	}
}

// linearize records the coordinate q and its K = J M⁻¹ Jᵀ, and returns the effective mass 1/K.
func (f freedom) linearize(position, k *value) *value {
	f.field("Position").set(position)
	return f.field("Mass").set(f.field("InvMass").set(k).inverseOrZero())
}

// accumulated returns the four rows' net impulse along the coordinate.
func (f freedom) accumulated() *value {
	return f.get("SpringImpulse").add(f.get("MotorImpulse")).add(f.get("LowerImpulse").sub(f.get("UpperImpulse")))
}

// solve iterates once over the rows, given dq/dt, and returns the impulse that they add. The limits come last,
// so that they win. reaction, unless nil, cancels the part of a lock's impulse that only balances a row that is
// eliminated later. That part stretches nothing, and so must not leak.
func (f freedom) solve(speed, reaction *value, relaxing bool) (applied *value) {
	p, mass, position := f.p, f.get("Mass"), f.get("Position")
	update := func(row string, sign float64, lambda func(old *value) *value) {
		old := f.get(row + "Impulse")
		delta := f.field(row + "Impulse").set(lambda(old)).sub(old)
		if sign < 0 {
			delta = delta.neg()
		}
		applied, speed = sum(applied, delta), speed.add(delta.mul(f.get("InvMass")))
	}
	update("Spring", 1, func(old *value) *value {
		if relaxing {
			return old.sub(speed.mul(mass).mul(f.get("Rigid")))
		}
		return old.add(f.spring().deltaImpulse(mass, speed, position.sub(f.get("Target")), sum(reaction, old))).min(f.get("MaxForce")).max(f.get("MinForce"))
	})
	update("Motor", 1, func(old *value) *value {
		return old.sub(speed.sub(f.get("Speed")).mul(mass)).clampAbs(f.get("MaxMotorForce"))
	})
	limit := func(c, cDot, old *value) *value {
		lambda := old.sub(c.notNegative().mul(p.param("InvH")).add(cDot).mul(mass))
		if !relaxing {
			lambda = c.positive().choose(lambda, old.add(jointSoftness(p).deltaImpulse(mass, cDot, c, old)))
		}
		return mass.positive().keep(lambda.notNegative())
	}
	update("Lower", 1, func(old *value) *value { return limit(position.sub(f.get("Lower")), speed, old) })
	update("Upper", -1, func(old *value) *value { return limit(f.get("Upper").sub(position), speed.neg(), old) })
	return applied
}

// schurComplement returns what is left of a row's K when earlier rows hold. Rounding must not make it vanish.
func schurComplement(k, eliminated *value) *value { return k.sub(eliminated).max(k.scale(1e-12)) }
