package main

import (
	"maps"

	"github.com/jostle/jostle/internal/record"
)

// Soft rows absorb energy, so a contact that is bouncing leaves them out and is reflected instead.
// The reflection acts on the velocity half way through the substep's kick, which is the one that
// belongs to the present position: energy is then conserved exactly, under gravity too.

// neverBounces is a threshold that no speed reaches.
const neverBounces = 1e30

func prepareBounce(v *pair, restitution, scale, fall *value) {
	p := v.p
	p.wide("rebound").set(restitution.plus(1).neg())
	p.narrow("deepGap").set(scale.scale(-record.DeepOverlap))
	threshold := scale.scale(record.BriskSizes).max(fall).mul(p.param("BriskShare")).min(p.param("Threshold"))
	threshold = threshold.max(restitution.less(p.constant(1)).keep(p.param("RestThreshold")))
	p.narrow("threshold").set(restitution.positive().choose(threshold, p.constant(neverBounces)))
	kick := p.at("Drives", "B").vec("Kick").sub(p.at("Drives", "A").vec("Kick"))
	p.wide("halfKick").set(v.normal.dot(kick).scale(0.5))
}

// bounce reflects the points whose gap closes within half a substep, and decides whether the soft
// rows apply in this substep.
func (c contact) bounce(v *pair, points []point, friction row) {
	p := v.p
	if c.discs {
		c.reflect(v, points, friction, func(_, after *value) *value { return after })
	} else { // the reflection is long, and in a heap most batches have no impact
		hit := v.hits(points[0]).or(v.hits(points[1]))
		zero := p.constant(0)
		v.pushed[false], v.pushed[true] = zero, zero
		state := func(of *pair) []*value {
			return []*value{of.speed[false], of.speed[true], of.pushed[false], of.pushed[true], of.spinA, of.spinB}
		}
		var kept []variable
		for _, x := range state(v) {
			kept = append(kept, p.local(x))
		}
		hit.either(func() {
			after := *v
			after.speed, after.pushed = maps.Clone(v.speed), map[bool]*value{}
			c.reflect(&after, points, friction, func(before, after *value) *value { return hit.choose(after, before) })
			for i, x := range state(&after) {
				hit.update(kept[i], x)
			}
		}, nil)
		v.speed[false], v.speed[true], v.pushed[false], v.pushed[true] = kept[0].get(), kept[1].get(), kept[2].get(), kept[3].get()
		v.spinA, v.spinB, v.turned = kept[4].get(), kept[5].get(), true
	}
	p.narrow("soft").set(v.bouncing(points).choose(p.constant(0), p.constant(1)))
}

// impactSpeed is that at which a point's bodies part half way through the kick.
func (v *pair) impactSpeed(pt point) *value { return v.along(pt.row).sub(v.p.wide("halfKick").get()) }

func (v *pair) hits(pt point) mask { return v.hitsAt(pt, v.impactSpeed(pt)) }

func (v *pair) hitsAt(pt point, speed *value) mask {
	closes := pt.gap.get().add(speed.mul(v.p.param("H")).scale(0.5)).negative()
	return speed.add(v.p.narrow("threshold").get()).negative().and(closes)
}

// reflect gives the impulses of a bounce. Whatever it stores, it first passes through change.
func (c contact) reflect(v *pair, points []point, friction row, change func(before, after *value) *value) {
	p := v.p
	spinA, spinB, rebound := v.spinA, v.spinB, p.wide("rebound").get()
	if len(points) == 2 {
		// A flat landing: both points at once, or the box would leave spinning.
		speed1, speed2 := v.impactSpeed(points[0]), v.impactSpeed(points[1])
		first, second := points[0].row, points[1].row
		k11, k12, k22 := v.response(first, first), v.response(first, second), v.response(second, second)
		determinant := k11.mul(k22).sub(k12.square())
		scale := k11.mul(k22).scale(1e-6).less(determinant).keep(rebound.div(determinant)) // zero if they act as one
		impulse1, impulse2 := speed1.mul(k22).sub(speed2.mul(k12)).mul(scale), speed2.mul(k11).sub(speed1.mul(k12)).mul(scale)
		both := v.hitsAt(points[0], speed1).and(v.hitsAt(points[1], speed2)).and(impulse1.min(impulse2).positive())
		v.push(points[0].row, both.keep(impulse1))
		v.push(points[1].row, both.keep(impulse2))
	}
	for _, pt := range points {
		speed := v.impactSpeed(pt)
		v.push(pt.row, v.hitsAt(pt, speed).keep(speed.mul(rebound).mul(pt.mass.get())))
	}
	grip := v.pushed[false].mul(p.narrow("friction").get())
	v.push(friction, c.slip(v, friction).mul(friction.mass.get()).neg().within(grip))
	plus := func(before, by *value) *value { return change(before, before.add(by)) }
	normal, tangent := p.narrow("totalNormal"), p.narrow("totalTangent")
	normal.set(plus(normal.get(), v.pushed[false]))
	tangent.set(plus(tangent.get(), v.pushed[true]))

	// A bounce is over at once. Adding it to the free velocity keeps it out of the warm start.
	impulse := v.linearImpulse()
	free := func(drives element, invMass, turn *value) {
		velocity, by := drives.vec("Free"), impulse.mul(invMass)
		drives.setVec("Free", vec{plus(velocity.x, by.x), plus(velocity.y, by.y)})
		spin, keep := drives.pair("FreeSpin", "KeepLinear")
		drives.setPair("FreeSpin", "KeepLinear", plus(spin, turn), keep)
	}
	free(p.at("Drives", "A"), v.invMassA.neg(), v.spinA.sub(spinA))
	free(p.at("Drives", "B"), v.invMassB, v.spinB.sub(spinB))
}

// bouncing reports whether a contact is left to the reflection: if it is fast, carries little
// load, and is not so deep that its speed could not undo the overlap in a few substeps.
func (v *pair) bouncing(points []point) mask {
	const substepsToPart, negligibleLoad = 4, 0.1
	p := v.p
	// The nearer point speaks for the contact: a box that pivots on one corner is not bouncing.
	gap, speed, load := points[0].gap.get(), v.along(points[0].row), points[0].impulse.get()
	for _, pt := range points[1:] {
		speed = pt.gap.get().less(gap).choose(v.along(pt.row), speed)
		gap, load = gap.min(pt.gap.get()), load.add(pt.impulse.get())
	}
	speed = speed.sub(p.wide("halfKick").get()).abs()
	shallow := p.narrow("deepGap").get().less(gap.add(speed.mul(p.param("H")).scale(substepsToPart)))
	loaded := speed.mul(points[0].mass.get()).scale(negligibleLoad).less(load)
	return shallow.unless(speed.less(p.narrow("threshold").get())).unless(loaded)
}

// softShare is 1 where the soft rows apply and 0 where the contact is bouncing, or nil for a kind
// that never does. A relax also yields to an impact that reached the contact after its solve, as
// one does down a Newton's cradle.
func (c contact) softShare(v *pair, points []point, relaxing bool) *value {
	if !c.bouncy {
		return nil
	}
	share := v.p.narrow("soft").get()
	if relaxing {
		return v.bouncing(points).choose(v.p.constant(0), share)
	}
	return share
}

// times multiplies by a factor, which may be nil.
func (a *value) times(factor *value) *value {
	if factor == nil {
		return a
	}
	return a.mul(factor)
}
