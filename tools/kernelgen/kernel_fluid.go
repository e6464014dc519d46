package main

// The fluid is weakly compressible smoothed particle hydrodynamics with two time steps (Zhang, Rezavand and Hu, 2020).
// Measure works out the links, and they then serve for several substeps of Press and Push, which are a matrix and its
// transpose.
//
// With q = r/reach, the smoothing kernel is Wendland's, W = (1 - q)^4 (1 + 4q), and a link is its gradient:
//
//	g_ij = -20 (1 - q)^3 (x_i - x_j) / reach²
func fluidKernels() []*program {
	var all []*program
	add := func(role string, describe func(*program)) {
		p := &program{name: lowerFirst(role) + "Fluid", role: role, walk: overGroups}
		describe(p)
		all = append(all, p)
	}
	add("Sift", siftFluid)
	add("Measure", measureFluid)
	add("Cohere", cohereFluid)
	add("Prime", primeFluid)
	add("Press", pressFluid)
	add("Push", pushFluid)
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

func (p *program) neighbors(prefix string) vec {
	return vec{p.neighbor(prefix + "X"), p.neighbor(prefix + "Y")}
}

func (p *program) links() vec { return vec{p.link("X").get(), p.link("Y").get()} }

// held keeps a vector where the loop over the neighbours can read it.
func (p *program) held(v vec) func() vec {
	x, y := p.local(v.x), p.local(v.y)
	return func() vec { return vec{x.get(), y.get()} }
}

// siftFluid keeps the neighbours that are near some particle of their group.
func siftFluid(p *program) {
	position, reachSq := p.held(p.columns("")), p.local(p.param("ListReach").square())
	p.siftNeighbors(func() mask {
		r := p.neighbors("").sub(position())
		return r.dot(r).less(reachSq.get())
	})
}

// measureFluid makes the links, and sums the density. Links that lagged would pump energy in, so they are those of the
// middle of the time for which they serve, and the density is carried back along them to the substep before, from which Press goes on. Viscosity acts along each
// pair, so it keeps angular momentum:
//
//	a_i = -1/ρ_i Σ min(μ_i, μ_j) (1 - q)^3 ((v_i - v_j)·r_ij) r_ij
func measureFluid(p *program) {
	position, velocity, viscosity := p.held(p.columns("")), p.held(p.columns("V")), p.local(p.column("Viscosity").get())
	invReach, gradientScale, lead := p.local(p.param("InvReach")), p.local(p.param("GradientScale")), p.local(p.param("Lead"))
	reachSq, back := p.local(p.param("InvReach").square().inverse()), p.local(p.param("Lead").add(p.param("H")).mul(p.param("GradientScale")).div(p.param("DensityScale")))
	sums := p.sumOverNeighbors(6, func() []*value {
		now, closing := position().sub(p.neighbors("")), p.neighbors("V").sub(velocity())
		r := now.sub(closing.mul(lead.get()))
		q := r.dot(r).sqrt().mul(invReach.get())
		// Only a pair that is in reach now is sure to be in both lists.
		near := now.dot(now).less(reachSq.get()).keep(p.constant(1).sub(q).notNegative())
		cube, approach := near.square().mul(near), closing.dot(r)
		g := r.mul(cube.mul(gradientScale.get()))
		p.link("X").set(g.x)
		p.link("Y").set(g.y)
		drag := r.mul(approach.mul(p.neighbor("Viscosity").min(viscosity.get())).mul(cube))
		g = p.links() // as rounded, or the sum would not match them and momentum would drift
		return []*value{cube.mul(near.mul(q.scale(4).plus(1)).add(approach.mul(back.get()))), g.x, g.y, g.dot(g), drag.x, drag.y}
	})
	density := p.column("Pressure").set(sums[0].mul(p.param("DensityScale")))
	p.setColumns("Sum", vec{sums[1], sums[2]})
	p.column("Stiffness").set(sums[3])
	const heaped = 1.6 // the density from which on the drag of so many neighbours would overshoot
	p.setColumns("Drag", vec{sums[4], sums[5]}.mul(p.constant(heaped).div(density.max(p.constant(heaped)))))
	p.setColumns("A", vec{p.param("GravityX"), p.param("GravityY")})
}

// cohereFluid adds surface tension, as an attraction between particles of equal tension (Tartakovsky and Meakin, 2005):
//
//	a_i = -1/ρ_i Σ s q² (1 - q)² r_ij
func cohereFluid(p *program) {
	position, tension, invReach := p.held(p.columns("")), p.local(p.column("Tension").get()), p.local(p.param("InvReach"))
	sums := p.sumOverNeighbors(2, func() []*value {
		r, other := p.neighbors("").sub(position()), p.neighbor("Tension")
		q := r.dot(r).sqrt().mul(invReach.get()).min(p.constant(1))
		unlike := other.less(tension.get()).or(tension.get().less(other))
		pull := r.mul(unlike.choose(p.constant(0), q.mul(p.constant(1).sub(q)).square()))
		return []*value{pull.x, pull.y}
	})
	p.setColumns("A", p.columns("A").add(vec{sums[0], sums[1]}.mul(tension.get().mul(p.column("InvDensity").get()))))
}

// primeFluid chooses the stiffness, and sets the strain from the density. A particle with strong links is made softer, which keeps
// the substeps stable. Between runs a strain is kept as that which gives the same pressure at full stiffness, so a change of
// stiffness makes no energy. It may fall to the density at once but rises only by Relief, and only up to a ceiling, so
// particles that were put on top of each other part slowly.
func primeFluid(p *program) {
	strain, creep, stiffness, sum, density := p.column("Strain"), p.column("Creep"), p.column("Stiffness"), p.columns("Sum"), p.column("Pressure").get()
	softness := p.param("Modulus").div(stiffness.set(p.param("Stability").div(stiffness.get().add(sum.dot(sum))).min(p.param("Modulus"))))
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

// pressFluid advances the strain C, and finds the pressure. Damping quiets short sound waves, and creep long ones.
//
//	C' = Σ (v_i - v_j)·g_ij    p = k max(0, C + damping C' - share creep)
func pressFluid(p *program) {
	sums := p.sumOverNeighbors(2, func() []*value {
		return []*value{p.link("X").get().mul(p.neighbor("VX")), p.link("Y").get().mul(p.neighbor("VY"))}
	})
	pressure, creep := p.column("Pressure"), p.column("Creep")
	rate := p.columns("V").dot(p.columns("Sum")).sub(sums[0].add(sums[1])).add(pressure.get())
	strain := p.column("Strain").increase(rate.mul(p.param("H")))
	crept := creep.increase(strain.notNegative().sub(creep.get()).mul(p.param("CreepRate")))
	pressure.set(strain.add(rate.mul(p.param("Damping"))).sub(crept.mul(p.param("CreepShare"))).notNegative().mul(p.column("Stiffness").get()))
}

// pushFluid moves the particles. Viscosity comes all at once in the first substep of a run, since a drag that lagged would
// drive sound waves.
//
//	v' = a - 1/ρ_i Σ (p_i + p_j) g_ij
func pushFluid(p *program) {
	sums := p.sumOverNeighbors(2, func() []*value {
		push := p.links().mul(p.neighbor("Pressure"))
		return []*value{push.x, push.y}
	})
	h, limit := p.param("H"), p.param("SpeedLimit")
	force := p.columns("Sum").mul(p.column("Pressure").get()).add(vec{sums[0], sums[1]})
	force = force.sub(p.columns("Drag").mul(p.param("DragSubsteps")))
	v := p.columns("V").add(p.columns("A").sub(force.mul(p.column("InvDensity").get())).mul(h))
	v = vec{v.x.clampAbs(limit), v.y.clampAbs(limit)}
	p.setColumns("V", v)
	p.setColumns("", p.columns("").add(v.mul(h)))
}
