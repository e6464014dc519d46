package main

import (
	"strconv"

	"github.com/jostle/jostle/internal/tuning"
)

// prepare fills a batch, and applies the last step's impulses as the warm start.
func (c contact) prepare(p *program) {
	if c.bouncy {
		declareImpactFields(p)
	}
	_, invInertiaA := p.at("Motions", "A").pair("Turn", "InvInertia")
	_, invInertiaB := p.at("Motions", "B").pair("Turn", "InvInertia")
	var restitution, scale *value
	if c.discs {
		restitution, scale = prepareDiscs(p, invInertiaA, invInertiaB)
	} else {
		restitution, scale = c.prepareManifold(p, invInertiaA, invInertiaB)
	}
	fallSpeed := scale.mul(p.param("PeakLoad")).sqrt()
	p.narrow("minBias").set(scale.scale(tuning.PushSizes).max(fallSpeed).neg()) // minus record.Params.PushSpeed
	p.coefficient("totalNormal").set(p.constant(0))
	p.coefficient("totalTangent").set(p.constant(0))

	var warm [4]*value // the points, friction, rolling
	if impulses := c.impulses(p); c.discs {
		warm[0], warm[1] = impulses.pair("Normal", "Tangent")
	} else {
		warm[0], warm[1] = impulses.pair("Normal1", "Normal2")
		warm[2], warm[3] = impulses.pair("Tangent", "Rolling")
	}
	v := loadPair(p)
	points, friction := c.rows(p)
	var rows []row
	for _, pt := range points {
		rows = append(rows, pt.row)
	}
	for i, r := range append(rows, friction) {
		r.mass.set(v.coupling(r, r).inverse())
		v.apply(r, r.impulse.set(warm[i].mul(p.param("WarmScale"))))
	}
	if c.surface {
		v.applyRolling(p.narrow("impulseRolling").set(warm[3].mul(p.param("WarmScale"))))
	}
	v.store()
	if len(points) == 2 {
		prepareBlock(v, points[0].row, points[1].row)
	}
	if c.bouncy {
		prepareBounce(v, restitution, scale)
	}
}

// prepareBlock records the couplings c₁ and c₂ of solvePoints, and 1/(1 - c₁ c₂). If the rows are nearly dependent,
// as on a body that cannot turn, it records 0, which leaves them to Gauss-Seidel alone.
func prepareBlock(v *pair, first, second row) {
	p, k12 := v.p, v.coupling(first, second)
	coupling1 := p.narrow("coupling1").set(k12.mul(first.mass.get()))
	coupling2 := p.narrow("coupling2").set(k12.mul(second.mass.get()))
	determinant := p.constant(1).sub(coupling1.mul(coupling2))
	p.narrow("invDeterminant").set(p.constant(0.05).less(determinant).keep(determinant.inverse()))
}

// coupling returns J₁ M⁻¹ J₂ᵀ for two parallel rows: the speed along one that a unit impulse along the other gives.
func (v *pair) coupling(along, other row) *value {
	if along.armA == nil {
		return v.invMass
	}
	return v.invMass.add(along.armA.mul(other.spinPerImpulseA)).add(along.armB.mul(other.spinPerImpulseB))
}

func setNormal(p *program, normal vec) {
	p.coefficient("normalX").set(normal.x)
	p.coefficient("normalY").set(normal.y)
}

func setGap(p *program, point int, gap *value) {
	p.narrow("startGap" + strconv.Itoa(point)).set(gap)
	p.narrow("gap" + strconv.Itoa(point)).set(gap)
}

// prepareDiscs is the narrow phase of two discs. It takes the normal where their straight paths first touch, or
// pass closest, so that discs which will miss each other are not deflected. That time, in steps, is the lesser root of
//
//	|offset + time travel|² = (radiusA + radiusB)²
//
// with a negative discriminant taken as 0.
func prepareDiscs(p *program, invInertiaA, invInertiaB *value) (restitution, scale *value) {
	nearestImage := func(axis string) *value {
		d := p.at(axis, "B").get().sub(p.at(axis, "A").get())
		return d.sub(d.mul(p.param("InvPeriod" + axis)).plus(0.5).floor().mul(p.param("Period" + axis)))
	}
	offset := vec{nearestImage("X"), nearestImage("Y")}
	travel := p.at("Drives", "B").vec("Free").sub(p.at("Drives", "A").vec("Free")).mul(p.param("Dt"))

	a, b := p.at("Discs", "A"), p.at("Discs", "B")
	radiusA, restitutionA := a.pair("Radius", "Restitution")
	radiusB, restitutionB := b.pair("Radius", "Restitution")
	frictionA, scatterA := a.pair("RootFriction", "Scatter")
	frictionB, scatterB := b.pair("RootFriction", "Scatter")
	radii := radiusA.add(radiusB)
	closing, speedSq := offset.dot(travel).neg(), travel.dot(travel)
	rootDiscriminant := closing.square().sub(speedSq.mul(offset.dot(offset).sub(radii.square()))).notNegative().sqrt()
	time := closing.sub(rootDiscriminant).div(speedSq).notNegative().min(p.param("Horizon")) // 0/0 becomes 0
	direction := offset.add(travel.mul(time))

	// Coincident discs part as if each sat at its own point of one small parabola.
	scatter := vec{scatterB.sub(scatterA).plus(1e-12), scatterB.square().sub(scatterA.square())}
	direction = direction.dot(direction).less(radii.square().scale(1e-18)).chooseVec(scatter, direction)
	normal := direction.mul(direction.dot(direction).sqrt().inverse())
	setNormal(p, normal)
	setGap(p, 1, normal.dot(offset).sub(radii))

	p.coefficient("spinPerImpulseA").set(p.coefficient("armA").set(radiusA).mul(invInertiaA))
	p.coefficient("spinPerImpulseB").set(p.coefficient("armB").set(radiusB.neg()).mul(invInertiaB))
	p.narrow("friction").set(frictionA.mul(frictionB))
	return restitutionA.max(restitutionB), radiusA.min(radiusB).mul(p.param("ScalePerRadius")).add(p.param("GivenScale"))
}

// prepareManifold copies what the narrow phase found into the batch.
func (c contact) prepareManifold(p *program, invInertiaA, invInertiaB *value) (restitution, scale *value) {
	p.coefficient("invInertiaA").set(invInertiaA)
	p.coefficient("invInertiaB").set(invInertiaB)
	m := p.at("Manifolds", "Index")
	setNormal(p, m.vec("Normal"))
	for _, arms := range [][3]string{{"1", "ArmA1", "ArmB1"}, {"2", "ArmA2", "ArmB2"}, {"Slide", "SlideArmA", "SlideArmB"}} {
		a, b := m.pair(arms[1], arms[2])
		p.narrow("armA" + arms[0]).set(a)
		p.narrow("armB" + arms[0]).set(b)
	}
	gap1, gap2 := m.pair("Gap1", "Gap2")
	setGap(p, 1, gap1)
	setGap(p, 2, gap2)
	if c.surface {
		conveyor, rolling := p.at("Surfaces", "Index").pair("Conveyor", "Rolling")
		p.narrow("conveyor").set(conveyor)
		p.narrow("rolling").set(rolling)
		p.narrow("massRolling").set(invInertiaA.add(invInertiaB).inverseOrZero())
	}
	friction, restitution := m.pair("Friction", "Restitution")
	p.narrow("friction").set(friction)
	scale, _ = m.pair("Scale", "Spare")
	return restitution, scale
}
