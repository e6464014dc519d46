package main

import "strconv"

// contact describes a kind of contact. The symbols, and the soft impulse, are in kernel_softness.go.
//
// Each point has a row along the normal n, from A to B. With r the offset of the point from a centre of mass:
//
//	C = C₀ + n·(ΔxB - ΔxA) + armB ΔθB - armA ΔθA ≥ 0    the gap, with arm = r × n
//	dC/dt = n·(vB - vA) + armB ωB - armA ωA
//	J = [-n, -armA, n, armB]
//	m = 1 / (wA + wB + iA armA² + iB armB²)
//
//	solve, C ≤ 0    Δλ = -m (MassScale dC/dt + max(Rate C, -pushSpeed)) - Leak λ
//	otherwise       Δλ = -m (dC/dt + max(C, 0)/h)
//
// and λ is clamped to 0 or more. So the solve pushes an overlap out softly, at a bounded speed, and the relax takes
// back the speed that this left. A contact that is still apart is speculative: it lets its gap close, but no more.
//
// Friction is one row for both points, with the tangent perp(n) in place of n. Rolling resistance has
// J = [0, -1, 0, 1]. They act only in the relax:
//
//	friction    Δλ = -m (J v - conveyor)     with |λ| ≤ friction Σ normal λ
//	rolling     Δλ = -(ωB - ωA)/(iA + iB)    with |λ| ≤ rolling Σ normal λ
//
// J is fixed for a step. That is why C is linear in the displacements Δ since the step began, and why kick can
// warm start the later substeps without visiting any contact.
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

// row is one row of a contact's Jacobian.
type row struct {
	tangent                          bool     // its direction is the tangent, and not the normal
	armA, armB                       *value   // nil if the row passes through both centres
	spinPerImpulseA, spinPerImpulseB *value   // iA armA and iB armB
	mass                             variable // m
	impulse                          variable // λ
}

// point is a row along the normal.
type point struct {
	row
	startGap, gap variable // C₀, and C as of the last move
}

// rows reads a batch's rows. Loads that nothing uses are dropped, so naming all of them costs nothing.
func (c contact) rows(p *program) (points []point, friction row) {
	newRow := func(name string, arms bool) row {
		r := row{mass: p.coefficient("mass" + name), impulse: p.narrow("impulse" + name)}
		switch {
		case arms && c.discs:
			r.armA, r.armB = p.coefficient("armA").get(), p.coefficient("armB").get()
			r.spinPerImpulseA, r.spinPerImpulseB = p.coefficient("spinPerImpulseA").get(), p.coefficient("spinPerImpulseB").get()
		case arms:
			r.armA, r.armB = p.narrow("armA"+name).get(), p.narrow("armB"+name).get()
			r.spinPerImpulseA, r.spinPerImpulseB = r.armA.mul(p.coefficient("invInertiaA").get()), r.armB.mul(p.coefficient("invInertiaB").get())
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
	applied            map[bool]*value // the impulse so far, likewise; nil for none
	turned             bool            // a spin has changed
}

func loadPair(p *program) *pair {
	a, b := p.at("Motions", "A"), p.at("Motions", "B")
	v := &pair{p: p, normal: vec{p.coefficient("normalX").get(), p.coefficient("normalY").get()}, applied: map[bool]*value{}}
	v.vA, v.vB = a.vec("V"), b.vec("V")
	relative := v.vB.sub(v.vA)
	v.speed = map[bool]*value{false: v.normal.dot(relative), true: v.normal.cross(relative)}
	v.spinA, v.invMassA = a.pair("Spin", "InvMass")
	v.spinB, v.invMassB = b.pair("Spin", "InvMass")
	v.invMass = v.invMassA.add(v.invMassB)
	return v
}

// cDot returns J v: the speed at which the bodies part along a row.
func (v *pair) cDot(r row) *value {
	if r.armA == nil {
		return v.speed[r.tangent]
	}
	return v.speed[r.tangent].add(v.spinB.mul(r.armB).sub(v.spinA.mul(r.armA)))
}

// apply changes the velocities by M⁻¹ Jᵀ times an impulse.
func (v *pair) apply(r row, impulse *value) {
	v.speed[r.tangent] = v.speed[r.tangent].add(impulse.mul(v.invMass))
	v.applied[r.tangent] = sum(v.applied[r.tangent], impulse)
	if r.armA != nil {
		v.applySpins(impulse.mul(r.spinPerImpulseA), impulse.mul(r.spinPerImpulseB))
	}
}

func (v *pair) applySpins(lostByA, gainedByB *value) {
	v.spinA, v.spinB, v.turned = v.spinA.sub(lostByA), v.spinB.add(gainedByB), true
}

// setImpulse changes a row's accumulated impulse from old to lambda, and applies the difference.
func (v *pair) setImpulse(r row, old, lambda *value) {
	v.apply(r, lambda.sub(old))
	r.impulse.set(lambda)
}

// solvePoints gives the points their new accumulated impulses, and returns the sum. alone is the unclamped λ that
// each would take if the other did not change. share and massScale are factors, or nil for 1.
//
// Two points are solved together, so that neither goes first and tips the body. With cₖ = massScale mₖ J₁ M⁻¹ J₂ᵀ:
//
//	λ₁ = max(alone₁ - c₁ Δλ₂, 0)
//	λ₂ = max(alone₂ - c₂ Δλ₁, 0)
//
// It solves these for Δλ₁ without the clamps, clamps that, and then makes one round of Gauss-Seidel. In the relax
// that is the exact solution. The soft solve uses the relax's determinant, and so comes only close to it.
func (v *pair) solvePoints(points []point, alone []*value, share, massScale *value) (normalImpulse *value) {
	first, old1 := points[0], points[0].impulse.get()
	if len(points) == 1 {
		lambda := alone[0].notNegative().times(share)
		v.setImpulse(first.row, old1, lambda)
		return lambda
	}
	second, old2 := points[1], points[1].impulse.get()
	coupling1, coupling2 := v.p.narrow("coupling1").get().times(massScale), v.p.narrow("coupling2").get().times(massScale)
	delta1 := alone[0].sub(old1).sub(coupling1.mul(alone[1].sub(old2))).mul(v.p.narrow("invDeterminant").get())
	lambda2 := alone[1].sub(coupling2.mul(delta1.max(old1.neg()))).notNegative()
	lambda1 := alone[0].sub(coupling1.mul(lambda2.sub(old2))).notNegative()
	lambda1, lambda2 = lambda1.times(share), lambda2.times(share)
	v.setImpulse(first.row, old1, lambda1)
	v.setImpulse(second.row, old2, lambda2)
	return lambda1.add(lambda2)
}

func (v *pair) linearImpulse() vec {
	if v.applied[true] == nil {
		return v.normal.mul(v.applied[false])
	}
	return vec{v.applied[false], v.applied[true]}.rotated(v.normal)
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
	var alone []*value
	for _, pt := range points {
		gap, mass, old := pt.gap.get(), pt.mass.get(), pt.impulse.get()
		apart := gap.positive()
		bias := apart.choose(gap.mul(p.param("InvH")), gap.mul(rate).max(p.narrow("minBias").get()))
		// Everything but the speed is ready early, which keeps the chain from batch to batch short.
		base := apart.choose(old, old.sub(old.mul(leak))).sub(bias.mul(mass))
		alone = append(alone, base.sub(v.cDot(pt.row).mul(apart.choose(mass, mass.mul(massScale)))))
	}
	v.solvePoints(points, alone, share, massScale)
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
	var alone []*value
	for i, pt := range points {
		speed := gaps[i].notNegative().mul(p.param("InvH")).add(v.cDot(pt.row))
		alone = append(alone, pt.impulse.get().sub(speed.mul(pt.mass.get())))
	}
	normalImpulse := v.solvePoints(points, alone, share, nil)
	if c.surface {
		rolling := p.narrow("impulseRolling")
		old := rolling.get()
		lambda := old.sub(v.spinB.sub(v.spinA).mul(p.narrow("massRolling").get())).clampAbs(normalImpulse.mul(p.narrow("rolling").get()))
		v.applyRolling(lambda.sub(old))
		rolling.set(lambda)
	}
	old := friction.impulse.get()
	lambda := old.sub(c.slip(v, friction).mul(friction.mass.get())).clampAbs(normalImpulse.mul(p.narrow("friction").get()))
	v.setImpulse(friction, old, lambda)
	v.store()
	p.coefficient("totalNormal").increase(normalImpulse)
	p.coefficient("totalTangent").increase(lambda)
}

func (v *pair) applyRolling(impulse *value) {
	v.applySpins(impulse.mul(v.p.coefficient("invInertiaA").get()), impulse.mul(v.p.coefficient("invInertiaB").get()))
}

// slip is the speed that friction works against.
func (c contact) slip(v *pair, friction row) *value {
	if c.surface {
		return v.cDot(friction).sub(v.p.narrow("conveyor").get())
	}
	return v.cDot(friction)
}

func (c contact) impulses(p *program) element {
	if c.discs {
		return p.at("DiscImpulses", "Index")
	}
	return p.at("ManifoldImpulses", "Index")
}

// stored returns an impulse as it is stored for the next step.
func stored(impulse variable) *value { return impulse.get().mul(impulse.p.param("StoreScale")) }

// store keeps the impulses for the next step and for the user.
func (c contact) store(p *program) {
	points, friction := c.rows(p)
	impulses := c.impulses(p)
	if c.discs {
		impulses.setPair("Normal", "Tangent", stored(points[0].impulse), stored(friction.impulse))
	} else {
		rolling := p.constant(0)
		if c.surface {
			rolling = stored(p.narrow("impulseRolling"))
		}
		impulses.setPair("Normal1", "Normal2", stored(points[0].impulse), stored(points[1].impulse))
		impulses.setPair("Tangent", "Rolling", stored(friction.impulse), rolling)
	}
	impulses.setPair("TotalNormal", "TotalTangent", p.coefficient("totalNormal").get(), p.coefficient("totalTangent").get())
}
