package main

// softness is a record.Softness in each lane.
type softness struct{ rate, massScale, leak *value }

func jointSoftness(p *program) softness {
	return softness{p.param("Joint.Rate"), p.param("Joint.MassScale"), p.param("Joint.Leak")}
}

// change returns what a soft row adds to its accumulated impulse.
func (s softness) change(mass, speed, offBy, old *value) *value {
	return speed.mul(s.massScale).add(offBy.mul(s.rate)).mul(mass).add(old.mul(s.leak)).neg()
}

// freedom is the spring, motor and limits on one coordinate of a joint: a record.Freedom. It has
// the name of its field in record.JointRows.
type freedom struct {
	p    *program
	name string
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

// loadSpring is record.NewSoftness. No spring is stiffer than a lock, past which several together would be unstable.
func (f freedom) loadSpring() {
	h, omega := f.p.param("H"), f.setting("Omega").min(f.p.param("JointOmega"))
	stiffness := omega.square().mul(h)
	response := f.setting("Damping").mul(omega).scale(2).add(stiffness).mul(h)
	leak := f.field("Leak").set(response.plus(1).inverse())
	f.field("Rate").set(stiffness.mul(leak))
	f.field("MassScale").set(response.mul(leak))
	f.loadSettings("Rigid")
	f.loadBounds("Least", "Most")
}

func (f freedom) spring() softness {
	return softness{f.get("Rate"), f.get("MassScale"), f.get("Leak")}
}

func impulsePairs() [2][2]string { return [2][2]string{{"Spring", "Motor"}, {"Lower", "Upper"}} }

func (f freedom) load() {
	f.loadSpring()
	f.loadSettings("Speed", "Lower", "Upper", "Target")
	f.loadBounds("MostMotor")
	for _, rows := range impulsePairs() {
		a, b := f.p.at("JointImpulses", "Index").pair(f.name+"."+rows[0], f.name+"."+rows[1])
		f.field(rows[0] + "Impulse").set(a.mul(f.p.param("WarmScale")))
		f.field(rows[1] + "Impulse").set(b.mul(f.p.param("WarmScale")))
	}
}

func (f freedom) save() {
	for _, rows := range impulsePairs() {
		f.p.at("JointImpulses", "Index").setPair(f.name+"."+rows[0], f.name+"."+rows[1], lasting(f.field(rows[0]+"Impulse")), lasting(f.field(rows[1]+"Impulse")))
	}
}

// aim records the coordinate, and the speed that a unit impulse gives it. It returns the mass.
func (f freedom) aim(position, response *value) *value {
	f.field("Position").set(position)
	return f.field("Mass").set(f.field("Response").set(response).inverseOrZero())
}

func (f freedom) held() *value {
	return f.get("SpringImpulse").add(f.get("MotorImpulse")).add(f.get("LowerImpulse").sub(f.get("UpperImpulse")))
}

// solve returns the impulse that the rows add, given the coordinate's speed. The limits come last,
// so that they win. A true spring takes no part in the relax, which would damp it. balanced, unless nil,
// cancels the part of a lock's impulse that is there only for a later row.
func (f freedom) solve(speed, balanced *value, relaxing bool) (pushed *value) {
	p, mass, position := f.p, f.get("Mass"), f.get("Position")
	settle := func(row string, sign float64, total func(old *value) *value) {
		old := f.get(row + "Impulse")
		change := f.field(row + "Impulse").set(total(old)).sub(old)
		if sign < 0 {
			change = change.neg()
		}
		pushed, speed = sum(pushed, change), speed.add(change.mul(f.get("Response")))
	}
	settle("Spring", 1, func(old *value) *value {
		if relaxing {
			return old.sub(speed.mul(mass).mul(f.get("Rigid")))
		}
		return old.add(f.spring().change(mass, speed, position.sub(f.get("Target")), sum(balanced, old))).min(f.get("Most")).max(f.get("Least"))
	})
	settle("Motor", 1, func(old *value) *value {
		return old.sub(speed.sub(f.get("Speed")).mul(mass)).within(f.get("MostMotor"))
	})
	limit := func(room, parting, old *value) *value {
		total := old.sub(room.notNegative().mul(p.param("InvH")).add(parting).mul(mass))
		if !relaxing {
			total = room.positive().choose(total, old.add(jointSoftness(p).change(mass, parting, room, old)))
		}
		return mass.positive().keep(total.notNegative())
	}
	settle("Lower", 1, func(old *value) *value { return limit(position.sub(f.get("Lower")), speed, old) })
	settle("Upper", -1, func(old *value) *value { return limit(f.get("Upper").sub(position), speed.neg(), old) })
	return pushed
}

// remaining is what is left of a response once other rows are held. Rounding must not make it vanish.
func remaining(response, taken *value) *value { return response.sub(taken).max(response.scale(1e-12)) }
