package main

import "github.com/jostle/jostle/internal/record"

// The fluid is weakly compressible smoothed particle hydrodynamics with two time steps (Zhang, Rezavand and Hu, 2020).
// Measure works out the links, and they then serve for several substeps of Press and Push, which are a matrix and its
// transpose.
//
// A link g_ij is the gradient of the smoothing kernel, which is in package record, at r_ij = x_i - x_j.
//
// The loops over neighbours work in the units of record.Fluid.Shared and leave out constant factors. The scales of
// record.FluidParams put both right.
func fluidKernels() []*program {
	var all []*program
	add := func(role string, describe func(*program)) {
		p := &program{name: lowerFirst(role) + "Fluid", role: role, walk: overGroups}
		describe(p)
		all = append(all, p)
	}
	add("Share", shareFluid)
	add("Sift", siftFluid)
	add("Span", spanFluid)
	add("Measure", func(p *program) { measureFluid(p, true, nil) })
	add("Coast", func(p *program) { measureFluid(p, false, nil) })
	add("Screen", screenFluid)
	add("Prime", primeFluid)
	add("Squeeze", squeezeFluid)
	add("Press", pressFluid)
	add("Push", pushFluid)
	add("Move", moveFluid)
	add("Settle", settleFluid)
	return all
}

func (p *program) columns(prefix string) vec {
	return vec{p.column(prefix + "X").get(), p.column(prefix + "Y").get()}
}

func (p *program) setColumns(prefix string, v vec) {
	p.column(prefix + "X").set(v.x)
	p.column(prefix + "Y").set(v.y)
}

const linkReach = record.LinkReach

func (p *program) neighbors(prefix string) vec {
	return vec{p.neighbor(prefix + "X"), p.neighbor(prefix + "Y")}
}

// differences returns a function for the loop over neighbours, which gives a lane's own vector less the neighbour's.
func (p *program) differences(prefix string) func() vec {
	x, y := p.own(prefix+"X"), p.own(prefix+"Y")
	return func() vec { return vec{x.get(), y.get()}.sub(p.neighbors(prefix)) }
}

// offsets is differences for the positions.
func (p *program) offsets() func() vec {
	coarse, fine := p.differences("Coarse"), p.differences("Fine")
	return func() vec { return coarse().add(fine()) }
}

// shareFluid begins a run. Links that lagged would pump energy in, so they are those of the middle of the time for which they serve.
func shareFluid(p *program) {
	v := p.columns("V")
	at := p.columns("").add(v.mul(p.param("Lead"))).mul(p.param("LengthScale"))
	p.setColumns("Shared.Coarse", at)
	p.setColumns("Shared.Fine", at.sub(p.columns("Shared.Coarse")))
	v, most := v.mul(p.param("VelocityScale")), p.constant(record.MostSharedSpeed)
	p.setColumns("Shared.V", vec{v.x.clampAbs(most), v.y.clampAbs(most)})
}

// siftFluid keeps the couples that are near some particle of their group. Its reach allows for the fine parts.
func siftFluid(p *program) {
	offset := p.differences("Coarse")
	p.siftNeighbors(func() mask {
		r := offset()
		return r.dot(r).less(p.param("ListReachSq"))
	})
}

// spanScale makes a distance fill the whole number of a link.
const spanScale = 1 << 27

// spanFluid leaves each pair's distance where its link will be. In one loop with Measure, the square root would begin a chain of
// results that is too long for the processor to overlap with the next.
func spanFluid(p *program) {
	offset := p.offsets()
	p.forNeighbors(func() {
		r := offset()
		p.link().set(r.dot(r).min(p.constant(linkReach * linkReach)).sqrt().scale(spanScale).toWhole())
	})
}

// measureFluid makes the links, and sums the density. Viscosity acts along each pair, so it keeps angular momentum:
//
//	a_i = -1/ρ_i Σ min(μ_i, μ_j) ((v_i - v_j)·r_ij) g_ij
func measureFluid(p *program, isViscous bool, screened func(r vec, weight, slope *value) (*value, *value)) {
	offset := p.offsets()
	var resistance func(r vec) *value
	if isViscous {
		relative, viscosity := p.differences("V"), p.own("Viscosity")
		resistance = func(r vec) *value { return relative().dot(r).mul(p.neighbor("Viscosity").min(viscosity.get())) }
	}
	var weights, squares total
	var links, drag vecTotal
	p.forNeighbors(func() {
		r := offset()
		distance := p.link().get().fromWhole().scale(1.0 / spanScale)
		var resisted *value
		if isViscous {
			resisted = resistance(r)
		}
		near := p.constant(linkReach).sub(distance)
		nearSq, parabola := near.square(), func(center, lift float64) *value {
			return distance.plus((center - 1) * linkReach).square().plus(lift * linkReach * linkReach)
		}
		slope := nearSq.mul(distance.plus((record.SlopeRoot - 1) * linkReach)).mul(parabola(record.SlopeCenter, record.SlopeLift))
		weight := nearSq.mul(near).mul(parabola(record.WeightCenter1, record.WeightLift1).mul(parabola(record.WeightCenter2, record.WeightLift2)))
		if screened != nil {
			weight, slope = screened(r, weight, slope)
		}
		weights, squares = weight.sum(), slope.mul(distance).square().sum()
		g := r.mul(slope)
		if links = g.sum(); isViscous {
			drag = g.mul(resisted).exactSum()
		}
		p.link().set(g.pack())
	})
	p.column("Pressure").set(weights.get().mul(p.param("DensityScale")))
	sum := links.get().mul(p.param("GradientScale"))
	p.setColumns("Sum", sum)
	p.column("Stiffness").set(squares.get().mul(p.param("GradientScale").square()).add(sum.dot(sum)))
	if isViscous {
		p.setColumns("A", drag.get())
	}
}

// screenFluid is measureFluid beside a thin wall. A pair whose vectors u point away from each other counts 1 + u_i·u_j times.
// Both work out the same number. Hidden is then the rate of a particle's density with its own u.
func screenFluid(p *program) {
	const abruptness = 64
	x, y := p.own("WallX"), p.own("WallY")
	var hidden vecTotal
	measureFluid(p, true, func(r vec, weight, slope *value) (*value, *value) {
		own, other, one := vec{x.get(), y.get()}, p.neighbors("Wall"), p.constant(1)
		cut := own.dot(other).neg().min(own.sub(other).dot(r)).notNegative()
		isPartial := cut.min(p.constant(1 + 1.0/abruptness).sub(cut)).scale(abruptness).min(one).notNegative()
		hidden = other.mul(weight.mul(isPartial)).sum()
		kept := one.sub(cut).notNegative()
		return weight.mul(kept), slope.mul(kept)
	})
	p.setColumns("Hidden", hidden.get().mul(p.param("DensityScale")))
}

// primeFluid chooses the stiffness, and sets the strain from the density. That is the density of the middle of the run, so it is
// carried back to the substep before the run, from which Press goes on. A particle with strong links is made softer, which keeps
// the substeps stable. Between runs a strain is kept as that which gives the same pressure at full stiffness, so a change of
// stiffness makes no energy. It may fall to the density at once but rises only by Relief, and only up to a ceiling, so
// particles that were put on top of each other part slowly.
//
// The whole run's viscosity acts here, since a drag that lagged would drive sound waves.
func primeFluid(p *program) {
	strain, creep, stiffness, density := p.column("Strain"), p.column("Creep"), p.column("Stiffness"), p.column("Pressure").get()
	const heaped = 1.6 // the density from which on the drag of so many neighbours would overshoot
	drag := p.columns("A").mul(p.param("DragScale").scale(heaped).div(density.max(p.constant(heaped))))
	p.setColumns("V", p.columns("V").add(drag.mul(p.column("InvDensity").get())))
	p.setColumns("A", vec{p.param("GravityX"), p.param("GravityY")})
	density = density.sub(p.column("Rate").get().mul(p.param("Lead").add(p.param("H"))))
	softness := p.param("Modulus").div(stiffness.set(p.param("Stability").div(stiffness.get()).min(p.param("Modulus"))))
	was := strain.get().notNegative().mul(softness)
	creep.set(creep.get().mul(softness))
	strain.set(density.plus(-1).min(was.add(p.param("Relief").mul(density)).min(p.param("ReliefCeiling")).max(was)))
}

// settleFluid ends a run: see primeFluid.
func settleFluid(p *program) {
	share := p.column("Stiffness").get().div(p.param("Modulus"))
	for _, name := range []string{"Strain", "Creep"} {
		p.column(name).set(p.column(name).get().mul(share))
	}
}

// squeezeFluid sums the rate of the strain C. The work that follows such a sum is a kernel of its own, since the processor
// would otherwise wait for each group's long chain of results.
//
//	C' = Σ (v_i - v_j)·g_ij
func squeezeFluid(p *program) {
	relative := p.differences("V")
	var rate total
	p.forNeighbors(func() { rate = p.link().get().unpack().dot(relative()).sum() })
	p.column("Rate").set(rate.get().mul(p.param("RateScale")))
}

// pressFluid advances the strain, and finds the pressure. Damping quiets short sound waves, and creep long ones.
//
//	p = k max(0, C + damping C' - share creep)
func pressFluid(p *program) {
	pressure, creep := p.column("Pressure"), p.column("Creep")
	rate := p.column("Rate").get()
	strain := p.column("Strain").increase(rate.mul(p.param("H")))
	crept := creep.increase(strain.notNegative().sub(creep.get()).mul(p.param("CreepRate")))
	pressed := pressure.set(strain.add(rate.mul(p.param("Damping"))).sub(crept.mul(p.param("CreepShare"))).notNegative().mul(p.column("Stiffness").get()))
	p.column("Shared.Pressure").set(pressed.mul(p.param("PressureScale")).min(p.constant(record.MostSharedPressure)))
}

// pushFluid sums the force of the pressures, Σ (p_i + p_j) g_ij.
func pushFluid(p *program) {
	pressure := p.own("Pressure")
	var force vecTotal
	p.forNeighbors(func() { force = p.link().get().unpack().mul(pressure.get().add(p.neighbor("Pressure"))).exactSum() })
	p.setColumns("Sum", force.get())
}

// moveFluid moves the particles.
//
//	v' = a - 1/ρ_i Σ (p_i + p_j) g_ij
func moveFluid(p *program) {
	h, limit := p.param("H"), p.param("SpeedLimit")
	force := p.columns("Sum").mul(p.param("ForceScale"))
	force.x = force.x.sub(force.y.scale(1.0 / 65536)) // the noise of unpack, which would add up to a torque
	v := p.columns("V").add(p.columns("A").sub(force.mul(p.column("InvDensity").get())).mul(h))
	v = vec{v.x.clampAbs(limit), v.y.clampAbs(limit)}
	p.setColumns("V", v)
	p.setColumns("Shared.V", v.mul(p.param("VelocityScale")))
	p.setColumns("", p.columns("").add(v.mul(h)))
}
