package sweep

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// sweptPair is the paths of a dynamic shape and of an obstacle, over the same time.
type sweptPair struct {
	owner            *Sweeper
	own, obstacle    *store.Path
	scale            tuning.Scale
	obstacleInradius float64
}

// outcome is the result of sweeping a pair.
type outcome uint8

const (
	missed  outcome = iota
	struck          // the shapes must be stopped
	pressed         // they overlap, and are left to their contact
)

// timeOfImpact returns the fraction of the paths at which the shapes must be stopped.
func (p *sweptPair) timeOfImpact(e *impact) (float64, outcome) {
	gap := narrowphase.Distance(&p.obstacle.Convex, &p.own.Convex, p.obstacle.Start().Relative(p.own.Start()))
	touch, graze, inradius := p.scale.Touch(), p.graze(), p.own.Proxy.Inradius()
	diverted := e.epoch > 0
	if other := p.obstacle.Proxy; diverted && other != nil && other.Flags&store.OnKinematic == 0 && other.Reach < tuning.BulkyReaches*p.own.Proxy.Reach {
		// Bodies that can yield may sink further, so that one impact does not shift a whole pile.
		graze = num.Larger(graze, float64(tuning.SinkDepth*num.Smaller(inradius, p.obstacleInradius)))
	}
	switch {
	case diverted && gap.Distance <= p.scale.Feature():
		// They begin touching, on paths that no contact knew of, so any real deepening is an impact.
		hit, ok := p.timeOfGap(num.Smaller(gap.Distance, 0)-graze, 0.1*graze)
		if ok && (!p.isOneWay() || gap.Distance > -p.scale.Margin() && p.isSolid(hit)) {
			return hit.Fraction, struck
		}
		return 0, pressed
	case !diverted && gap.Distance <= touch:
		// The solver had this contact, but not the corners that turned toward it later. Only a deep overlap
		// counts as an impact. A shape that begins deep is left to the guard on its core, or it could never move.
		if depth := num.Larger(graze, float64(tuning.FastTravel*inradius)); depth >= touch && gap.Distance >= -0.5*depth && !p.isOneWay() {
			if hit, ok := p.timeOfGap(-depth, 0.1*depth); ok {
				return hit.Fraction, struck
			}
		}
		return 0, pressed
	}
	deep, ok := p.timeOfGap(-graze, 0.1*graze)
	if !ok {
		return 0, missed
	}
	// What slides along a floor enters each piece as deep as it lay in the last, and that is no impact.
	if depth := graze + num.Smaller(p.initialDepth(e), inradius); depth > graze {
		if deep, ok = p.timeOfGap(-depth, 0.1*depth); !ok {
			return 0, pressed
		}
	}
	hit, ok := p.timeOfGap(0.25*touch, 0.25*touch)
	if !ok {
		hit = deep
	}
	if !p.isSolid(hit) {
		return 0, missed
	}
	return hit.Fraction, struck
}

// graze is the overlap that a sweep lets pass.
func (p *sweptPair) graze() float64 {
	return num.Smaller(p.scale.Margin(), float64(tuning.GrazeDepth*(p.own.Proxy.Inradius()+p.obstacleInradius)))
}

// timeOfGap returns when the gap first falls to target. A negative target is an overlap.
func (p *sweptPair) timeOfGap(target, tolerance float64) (narrowphase.Hit, bool) {
	return narrowphase.TimeOfImpact(&p.obstacle.Convex, &p.own.Convex, p.obstacle.Sweep, p.own.Sweep, target, tolerance)
}

// initialDepth returns how deep the shape begins in the pieces around the obstacle: other fixed shapes, or the
// other shapes of a moving obstacle's body.
func (p *sweptPair) initialDepth(e *impact) (depth float64) {
	sw, pose := p.owner, p.own.Start()
	box := p.own.Convex.Bounds(pose)
	include := func(piece store.ShapeIndex, at geom.Pose) {
		if convex := sw.store.Convex(&sw.store.Shapes[piece]); piece != e.obstacle && sw.pairs.MayCollide(p.own.Shape, piece) &&
			!sw.contacts.Hook.Vetoed(p.own.Shape, piece) && sw.store.TraitsOf(piece).OneWay == (geom.Vec{}) {
			depth = num.Larger(depth, -narrowphase.Distance(&convex, &p.own.Convex, at.Relative(pose)).Distance)
		}
	}
	if e.other != noProxy {
		list, row, at := sw.store.Proxies.List, p.obstacle.Proxy.Row, p.obstacle.Start()
		for _, stride := range [...]int{-1, 1} {
			for n, i := 0, int(e.other)+stride; n < tuning.MaxSiblings && i >= 0 && i < len(list) && list[i].Row == row; n, i = n+1, i+stride {
				if convex := sw.store.Convex(&sw.store.Shapes[list[i].Shape]); convex.Bounds(at).Overlaps(box) {
					include(list[i].Shape, at)
				}
			}
		}
		return depth
	}
	met := 0
	for item := range sw.store.Fixed.Overlapping(box.Shift(e.shift.Neg())) {
		if met++; met > tuning.MaxMeetingPieces {
			break
		}
		at := sw.store.Pose(sw.store.Row(sw.store.Shapes[item].Body))
		at.Position = at.Position.Add(e.shift)
		include(store.ShapeIndex(item), at)
	}
	return depth
}

// isOneWay reports whether either shape is a one-way platform.
func (p *sweptPair) isOneWay() bool {
	return p.owner.store.TraitsOf(p.obstacle.Shape).OneWay != geom.Vec{} || p.owner.store.TraitsOf(p.own.Shape).OneWay != geom.Vec{}
}

// isSolid reports whether neither shape lets the other through at a hit.
func (p *sweptPair) isSolid(hit narrowphase.Hit) bool {
	return p.owner.isSolidTo(p.obstacle, p.own, hit.Normal, hit.Fraction) && p.owner.isSolidTo(p.own, p.obstacle, hit.Normal.Neg(), hit.Fraction)
}

// isSolidTo reports whether a shape, which may be a one-way platform, is solid to one that arrives where it has the
// given outward normal.
func (sw *Sweeper) isSolidTo(platform, arriving *store.Path, normal geom.Vec, when float64) bool {
	up := sw.store.TraitsOf(platform.Shape).OneWay
	if up == (geom.Vec{}) {
		return true
	}
	frame := platform.At(when)
	if normal = frame.Rotation.Unapply(normal); sw.store.Owner(arriving.Shape).Flags&store.DropThrough != 0 || normal.Dot(up) < tuning.MinUpward {
		return false
	}
	// At a corner, only to what comes more from above than from the side.
	travel := frame.Rotation.Unapply(arriving.Travel().Sub(platform.Travel()))
	return measure.IsFaceNormal(&platform.Convex, normal) || -travel.Dot(up) >= math.Abs(travel.Cross(up))
}
