package main

import "strconv"

// contact describes a kind of contact. Its rows follow Catto's Soft Step: a soft solve that undoes
// overlap, a move, then a rigid relax that takes back the speed which the push left behind.
//
// Rows keep their directions and arms for a step. A gap then changes linearly with the bodies'
// displacements, and kick can warm start the later substeps without visiting any contact.
type contact struct {
	discs   bool // else a manifold of two points
	bouncy  bool
	surface bool // conveyor and rolling resistance
}

func contactKernels() []*constraint {
	return []*constraint{
		contact{discs: true}.kernels("DiscContact"),
		contact{discs: true, bouncy: true}.kernels("BouncyDiscContact"),
		contact{}.kernels("ManifoldContact"),
		contact{bouncy: true}.kernels("BouncyManifoldContact"),
		contact{bouncy: true, surface: true}.kernels("SurfaceContact"),
	}
}

func (c contact) kernels(kind string) *constraint {
	k := newConstraint(kind)
	k.batch.exact = c.bouncy // a bounce keeps energy only as exactly as it knows the row
	k.pass("Prepare", c.prepare)
	if c.bouncy {
		k.pass("FindImpacts", c.findImpacts)
	}
	k.pass("Solve", c.solve)
	k.pass("Relax", c.relax)
	k.pass("Store", c.store)
	return k
}

// row is one direction in which a contact pushes.
type row struct {
	tangent      bool
	armA, armB   *value // nil if the row passes through both centres
	turnA, turnB *value // spin per unit of impulse
	mass         variable
	impulse      variable // accumulated in this substep
}

// point is a row along the normal.
type point struct {
	row
	startGap, gap variable
}

// rows reads a batch's rows. Loads are lazy, so naming all of them costs nothing.
func (c contact) rows(p *program) (points []point, friction row) {
	newRow := func(name string, arms bool) row {
		r := row{mass: p.coefficient("mass" + name), impulse: p.narrow("impulse" + name)}
		switch {
		case arms && c.discs:
			r.armA, r.armB = p.coefficient("armA").get(), p.coefficient("armB").get()
			r.turnA, r.turnB = p.coefficient("turnA").get(), p.coefficient("turnB").get()
		case arms:
			r.armA, r.armB = p.narrow("armA"+name).get(), p.narrow("armB"+name).get()
			r.turnA, r.turnB = r.armA.mul(p.coefficient("invInertiaA").get()), r.armB.mul(p.coefficient("invInertiaB").get())
		}
		return r
	}
	for i := range map[bool]int{true: 1, false: 2}[c.discs] {
		name := strconv.Itoa(i + 1)
		points = append(points, point{newRow(name, !c.discs), p.narrow("startGap" + name), p.narrow("gap" + name)})
	}
	friction = newRow("Slide", true)
	friction.tangent = true
	return points, friction
}

// pair is two bodies' velocities in a contact's axes. Rows work on these few numbers, and the
// linear impulse reaches the bodies once, at the end.
type pair struct {
	p                  *program
	normal             vec
	vA, vB             vec
	invMassA, invMassB *value
	invMass            *value
	spinA, spinB       *value
	speed              map[bool]*value // of B relative to A, by row.tangent
	pushed             map[bool]*value // impulse so far, likewise; nil for none
	turned             bool
}

func loadPair(p *program) *pair {
	a, b := p.at("Motions", "A"), p.at("Motions", "B")
	v := &pair{p: p, normal: vec{p.coefficient("normalX").get(), p.coefficient("normalY").get()}, pushed: map[bool]*value{}}
	v.vA, v.vB = a.vec("V"), b.vec("V")
	relative := v.vB.sub(v.vA)
	v.speed = map[bool]*value{false: v.normal.dot(relative), true: v.normal.cross(relative)}
	v.spinA, v.invMassA = a.pair("Spin", "InvMass")
	v.spinB, v.invMassB = b.pair("Spin", "InvMass")
	v.invMass = v.invMassA.add(v.invMassB)
	return v
}

// along returns the speed at which the bodies part along a row.
func (v *pair) along(r row) *value {
	if r.armA == nil {
		return v.speed[r.tangent]
	}
	return v.speed[r.tangent].add(v.spinB.mul(r.armB).sub(v.spinA.mul(r.armA)))
}

func (v *pair) push(r row, impulse *value) {
	v.speed[r.tangent] = v.speed[r.tangent].add(impulse.mul(v.invMass))
	v.pushed[r.tangent] = sum(v.pushed[r.tangent], impulse)
	if r.armA != nil {
		v.turn(impulse.mul(r.turnA), impulse.mul(r.turnB))
	}
}

func (v *pair) turn(backA, onB *value) {
	v.spinA, v.spinB, v.turned = v.spinA.sub(backA), v.spinB.add(onB), true
}

// settle makes total the row's accumulated impulse.
func (v *pair) settle(r row, old, total *value) {
	v.push(r, total.sub(old))
	r.impulse.set(total)
}

// settlePoints gives the points their new accumulated impulses, and returns the sum. wanted is what
// each would take if it were alone and could pull. Two points are solved together, so that neither
// goes first and tips the body: the unclamped answer for one, clamped, and then one round of
// Gauss-Seidel is the exact solution of the two-row complementarity problem.
func (v *pair) settlePoints(points []point, wanted []*value, share, massScale *value) (load *value) {
	first, old1 := points[0], points[0].impulse.get()
	if len(points) == 1 {
		total := wanted[0].notNegative().times(share)
		v.settle(first.row, old1, total)
		return total
	}
	second, old2 := points[1], points[1].impulse.get()
	coupling1, coupling2 := v.p.narrow("coupling1").get().times(massScale), v.p.narrow("coupling2").get().times(massScale)
	free := wanted[0].sub(old1).sub(coupling1.mul(wanted[1].sub(old2))).mul(v.p.narrow("together").get())
	total2 := wanted[1].sub(coupling2.mul(free.max(old1.neg()))).notNegative()
	total1 := wanted[0].sub(coupling1.mul(total2.sub(old2))).notNegative()
	total1, total2 = total1.times(share), total2.times(share)
	v.settle(first.row, old1, total1)
	v.settle(second.row, old2, total2)
	return total1.add(total2)
}

func (v *pair) linearImpulse() vec {
	if v.pushed[true] == nil {
		return v.normal.mul(v.pushed[false])
	}
	return vec{v.pushed[false], v.pushed[true]}.rotated(v.normal)
}

func (v *pair) store() {
	a, b, impulse := v.p.at("Motions", "A"), v.p.at("Motions", "B"), v.linearImpulse()
	a.setVec("V", v.vA.sub(impulse.mul(v.invMassA)))
	b.setVec("V", v.vB.add(impulse.mul(v.invMassB)))
	if v.turned {
		a.setPair("Spin", "InvMass", v.spinA, v.invMassA)
		b.setPair("Spin", "InvMass", v.spinB, v.invMassB)
	}
}

// sum adds b to a, which may be nil.
func sum(a, b *value) *value {
	if a == nil {
		return b
	}
	return a.add(b)
}

// solve pushes overlapping bodies apart softly, and lets a gap close but no more.
func (c contact) solve(p *program) {
	v := loadPair(p)
	points, _ := c.rows(p)
	softness := func(name string) *value {
		if c.discs {
			return p.param("Contact." + name)
		}
		return v.invMassA.min(v.invMassB).positive().choose(p.param("Contact."+name), p.param("Anchored."+name))
	}
	share := c.softShare(v, points, false)
	rate, massScale, leak := softness("Rate"), softness("MassScale"), softness("Leak")
	var wanted []*value
	for _, pt := range points {
		gap, mass, old := pt.gap.get(), pt.mass.get(), pt.impulse.get()
		apart := gap.positive()
		bias := apart.choose(gap.mul(p.param("InvH")), gap.mul(rate).max(p.narrow("leastBias").get()))
		// Everything but the speed is ready early, which keeps the chain from batch to batch short.
		base := apart.choose(old, old.sub(old.mul(leak))).sub(bias.mul(mass))
		wanted = append(wanted, base.sub(v.along(pt.row).mul(apart.choose(mass, mass.mul(massScale)))))
	}
	v.settlePoints(points, wanted, share, massScale)
	v.store()
}

// relax measures the gaps after the move, removes the speed of the push, and applies friction.
func (c contact) relax(p *program) {
	v := loadPair(p)
	points, friction := c.rows(p)
	a, b := p.at("Motions", "A"), p.at("Motions", "B")
	moved := v.normal.dot(b.vec("D").sub(a.vec("D")))
	turnA, _ := a.pair("Turn", "InvInertia")
	turnB, _ := b.pair("Turn", "InvInertia")
	var gaps []*value
	for _, pt := range points {
		gap := pt.startGap.get().add(moved)
		if pt.armA != nil {
			gap = gap.add(turnB.mul(pt.armB).sub(turnA.mul(pt.armA)))
		}
		gaps = append(gaps, pt.gap.set(gap))
	}
	share := c.softShare(v, points, true)
	var wanted []*value
	for i, pt := range points {
		speed := gaps[i].notNegative().mul(p.param("InvH")).add(v.along(pt.row))
		wanted = append(wanted, pt.impulse.get().sub(speed.mul(pt.mass.get())))
	}
	load := v.settlePoints(points, wanted, share, nil)
	if c.surface {
		rolling := p.narrow("impulseRolling")
		old := rolling.get()
		total := old.sub(v.spinB.sub(v.spinA).mul(p.narrow("massRolling").get())).within(load.mul(p.narrow("rolling").get()))
		v.roll(total.sub(old))
		rolling.set(total)
	}
	old := friction.impulse.get()
	total := old.sub(c.slip(v, friction).mul(friction.mass.get())).within(load.mul(p.narrow("friction").get()))
	v.settle(friction, old, total)
	v.store()
	p.coefficient("totalNormal").increase(load)
	p.coefficient("totalTangent").increase(total)
}

func (v *pair) roll(impulse *value) {
	v.turn(impulse.mul(v.p.coefficient("invInertiaA").get()), impulse.mul(v.p.coefficient("invInertiaB").get()))
}

// slip is the speed that friction works against.
func (c contact) slip(v *pair, friction row) *value {
	if c.surface {
		return v.along(friction).sub(v.p.narrow("conveyor").get())
	}
	return v.along(friction)
}

func (c contact) impulses(p *program) element {
	if c.discs {
		return p.at("DiscImpulses", "Index")
	}
	return p.at("ManifoldImpulses", "Index")
}

// lasting returns an impulse as it is kept for the next step.
func lasting(impulse variable) *value { return impulse.get().mul(impulse.p.param("KeepScale")) }

// store keeps the impulses for the next step and for the user.
func (c contact) store(p *program) {
	points, friction := c.rows(p)
	kept := c.impulses(p)
	if c.discs {
		kept.setPair("Normal", "Tangent", lasting(points[0].impulse), lasting(friction.impulse))
	} else {
		rolling := p.constant(0)
		if c.surface {
			rolling = lasting(p.narrow("impulseRolling"))
		}
		kept.setPair("Normal1", "Normal2", lasting(points[0].impulse), lasting(points[1].impulse))
		kept.setPair("Tangent", "Rolling", lasting(friction.impulse), rolling)
	}
	kept.setPair("TotalNormal", "TotalTangent", p.coefficient("totalNormal").get(), p.coefficient("totalTangent").get())
}
