package main

import (
	"slices"

	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// Soft rows absorb energy, so a contact that is bouncing turns them off, and its velocity is reflected instead. The
// kernels only find the impacts. Those that share a body must be solved together, which package solver does.
//
// An impact is judged by the free velocity, without the warm start, half way through the substep's kick:
//
//	approach = -J (free - kick/2)
//
// In leapfrog integration that is the velocity at the present position, so reflecting it keeps energy exactly,
// under gravity too. A point bounces if approach > threshold, C - approach h/2 < 0, and the contact is not loaded.

// neverBounces is a threshold that no speed reaches.
const neverBounces = 1e30

// declareImpactFields puts first in a batch the fields that record.ClosingField and its like name.
func declareImpactFields(p *program) {
	for _, name := range []string{"closing", "normalX", "normalY", "totalNormal", "totalTangent"} {
		p.wide(name)
	}
}

// prepareBounce records what the tests for a bounce need. The threshold is record.Params.BounceThreshold in lanes.
func prepareBounce(v *pair, restitution, scale *value) {
	p := v.p
	fallSpeed := scale.mul(p.param("Load")).sqrt()
	p.narrow("deepGap").set(scale.scale(-tuning.DeepOverlap))
	threshold := scale.scale(tuning.BriskSizes).max(fallSpeed).mul(p.param("BriskShare")).min(p.param("Threshold"))
	threshold = threshold.max(restitution.less(p.constant(1)).keep(p.param("RestThreshold")))
	p.narrow("threshold").set(restitution.positive().choose(threshold, p.constant(neverBounces)))
	kick := p.at("Drives", "B").vec("Kick").sub(p.at("Drives", "A").vec("Kick"))
	p.narrow("halfKick").set(v.normal.dot(kick).scale(0.5))
}

// findImpacts gives each point a record.Closing, by whether its gap closes within half a substep.
func (c contact) findImpacts(p *program) {
	points, _ := c.rows(p)
	a, b := p.at("Drives", "A"), p.at("Drives", "B")
	normal := vec{p.coefficient("normalX").get(), p.coefficient("normalY").get()}
	v := &pair{p: p, speed: map[bool]*value{false: normal.dot(b.vec("Free").sub(a.vec("Free"))).sub(p.narrow("halfKick").get())}}
	v.spinA, _ = a.pair("FreeSpin", "KeepLinear")
	v.spinB, _ = b.pair("FreeSpin", "KeepLinear")
	slack, one := p.narrow("deepGap").get().scale(-tuning.ImpactSlack/tuning.DeepOverlap), p.constant(1)
	var closing *value
	for _, pt := range slices.Backward(points) {
		approach := v.cDot(pt.row).neg()
		gap := pt.gap.get().sub(approach.mul(p.param("H")).scale(0.5))
		near := p.narrow("threshold").get().less(approach).and(gap.less(slack)).unless(loaded(points, approach))
		if closing != nil {
			closing = closing.scale(float64(record.ClosingCount))
		}
		closing = sum(closing, near.keep(gap.negative().keep(one).add(one)))
	}
	p.wide("closing").set(closing)
}

// loaded reports whether a contact bears too much to bounce at a speed: Σ λ > NegligibleLoad m speed.
func loaded(points []point, speed *value) mask {
	var load *value
	for _, pt := range points {
		load = sum(load, pt.impulse.get())
	}
	return speed.mul(points[0].mass.get()).scale(tuning.NegligibleLoad).less(load)
}

// bouncing reports whether a contact is left to the reflection: if it is fast, carries little
// load, and is not so deep that its speed could not undo the overlap in a few substeps.
func (v *pair) bouncing(points []point) mask {
	p := v.p
	// The point with the smaller gap decides: a box that pivots on one corner is not bouncing.
	gap, speed := points[0].gap.get(), v.cDot(points[0].row)
	for _, pt := range points[1:] {
		speed = pt.gap.get().less(gap).choose(v.cDot(pt.row), speed)
		gap = gap.min(pt.gap.get())
	}
	speed = speed.sub(p.narrow("halfKick").get()).abs()
	shallow := p.narrow("deepGap").get().less(gap.add(speed.mul(p.param("H")).scale(tuning.SubstepsToPart)))
	return shallow.unless(speed.less(p.narrow("threshold").get())).unless(loaded(points, speed))
}

// softShare is 1 where the soft rows apply and 0 where the contact is bouncing, or nil for a kind
// that never does. A relax also yields to an impact that reached the contact after its solve, as
// one does down a Newton's cradle.
func (c contact) softShare(v *pair, points []point, relaxing bool) *value {
	if !c.bouncy {
		return nil
	}
	soft := v.p.narrow("soft")
	if relaxing {
		return v.bouncing(points).choose(v.p.constant(0), soft.get())
	}
	return soft.set(v.bouncing(points).choose(v.p.constant(0), v.p.constant(1)))
}

// times multiplies by a factor, which may be nil.
func (a *value) times(factor *value) *value {
	if factor == nil {
		return a
	}
	return a.mul(factor)
}
