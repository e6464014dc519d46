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
	owner         *Sweeper
	own, obstacle *store.Path
	scale         tuning.Scale
	girth         float64 // of the obstacle
}

// outcome is what a sweep makes of a pair.
type outcome uint8

const (
	missed  outcome = iota
	struck          // the shapes must be stopped
	pressed         // they overlap, and are left to their contact
)

// graze is the overlap that a sweep lets pass.
func (p *sweptPair) graze() float64 {
	return num.Smaller(p.scale.Margin(), float64(tuning.GrazeDepth*(p.own.Proxy.Inradius()+p.girth)))
}

// timeOfImpact returns the fraction of the paths at which the shapes must be stopped.
func (p *sweptPair) timeOfImpact(e *impact) (float64, outcome) {
	gap := narrowphase.Distance(&p.obstacle.Convex, &p.own.Convex, p.obstacle.Start().Relative(p.own.Start()))
	touch, graze, inner := p.scale.Touch(), p.graze(), p.own.Proxy.Inradius()
	diverted := e.found > 0
	if other := p.obstacle.Proxy; diverted && other != nil && other.Flags&store.OnKinematic == 0 && other.Reach < tuning.BulkyReaches*p.own.Proxy.Reach {
		// Bodies that can yield may sink further, so that one impact does not shift a whole pile.
		graze = num.Larger(graze, float64(tuning.SinkDepth*num.Smaller(inner, p.girth)))
	}
	switch {
	case diverted && gap.Distance <= p.scale.Feature():
		// No contact knew of these paths.
		hit, ok := p.reaches(num.Smaller(gap.Distance, 0)-graze, 0.1*graze)
		if ok && (!p.isOneWay() || gap.Distance > -p.scale.Margin() && p.isSolid(hit)) {
			return hit.Fraction, struck
		}
		return 0, pressed
	case !diverted && gap.Distance <= touch:
		// The solver had this contact, but not the corners that turned toward it later. It has to
		// sink well in to count, and once it has, only its core is guarded: so it never stalls.
		if depth := num.Larger(graze, float64(tuning.FastTravel*inner)); depth >= touch && gap.Distance >= -0.5*depth && !p.isOneWay() {
			if hit, ok := p.reaches(-depth, 0.1*depth); ok {
				return hit.Fraction, struck
			}
		}
		return 0, pressed
	}
	deep, ok := p.reaches(-graze, 0.1*graze)
	if !ok {
		return 0, missed
	}
	// What slides along a floor enters each tile as deep as it lay in the last, and that is no impact.
	if depth := graze + num.Smaller(p.sunk(e), inner); depth > graze {
		if deep, ok = p.reaches(-depth, 0.1*depth); !ok {
			return 0, pressed
		}
	}
	hit, ok := p.reaches(0.25*touch, 0.25*touch)
	if !ok {
		hit = deep
	}
	if !p.isSolid(hit) {
		return 0, missed
	}
	return hit.Fraction, struck
}

// reaches returns when the gap first falls to target.
func (p *sweptPair) reaches(target, tolerance float64) (narrowphase.Hit, bool) {
	return narrowphase.TimeOfImpact(&p.obstacle.Convex, &p.own.Convex, p.obstacle.Sweep, p.own.Sweep, target, tolerance)
}

// sunk returns how deep the shape begins in the level, or in the other shapes of a moving obstacle's body.
func (p *sweptPair) sunk(e *impact) (depth float64) {
	sw, pose := p.owner, p.own.Start()
	box := p.own.Convex.Bounds(pose)
	measure := func(piece store.ShapeIndex, at geom.Pose) {
		if convex := sw.store.Convex(&sw.store.Shapes[piece]); piece != e.obstacle && sw.pairs.MayCollide(p.own.Shape, piece) && sw.store.TraitsOf(piece).OneWay == (geom.Vec{}) {
			depth = num.Larger(depth, -narrowphase.Distance(&convex, &p.own.Convex, at.Relative(pose)).Distance)
		}
	}
	if e.other != noProxy {
		list, row, at := sw.store.Proxies.List, p.obstacle.Proxy.Row, p.obstacle.Start()
		for _, stride := range [...]int{-1, 1} {
			for n, i := 0, int(e.other)+stride; n < tuning.MaxSiblings && i >= 0 && i < len(list) && list[i].Row == row; n, i = n+1, i+stride {
				if convex := sw.store.Convex(&sw.store.Shapes[list[i].Shape]); convex.Bounds(at).Overlaps(box) {
					measure(list[i].Shape, at)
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
		measure(store.ShapeIndex(item), at)
	}
	return depth
}

// isOneWay reports whether the pair's contact, once it has one, decides if it is solid.
func (p *sweptPair) isOneWay() bool {
	return p.owner.store.TraitsOf(p.obstacle.Shape).OneWay != geom.Vec{} || p.owner.store.TraitsOf(p.own.Shape).OneWay != geom.Vec{}
}

func (p *sweptPair) isSolid(hit narrowphase.Hit) bool {
	return p.owner.stopsVisitor(p.obstacle, p.own, hit.Normal, hit.Fraction) && p.owner.stopsVisitor(p.own, p.obstacle, hit.Normal.Neg(), hit.Fraction)
}

// stopsVisitor reports whether a shape is solid to one that arrives where it has the given outward normal.
func (sw *Sweeper) stopsVisitor(platform, visitor *store.Path, normal geom.Vec, when float64) bool {
	up := sw.store.TraitsOf(platform.Shape).OneWay
	if up == (geom.Vec{}) {
		return true
	}
	frame := platform.At(when)
	if normal = frame.Rotation.Unapply(normal); sw.store.Owner(visitor.Shape).Flags&store.DropThrough != 0 || normal.Dot(up) < tuning.MinUpward {
		return false
	}
	// At a corner, only to what comes more from above than from the side.
	travel := frame.Rotation.Unapply(visitor.Travel().Sub(platform.Travel()))
	return measure.IsFaceNormal(&platform.Convex, normal) || -travel.Dot(up) >= math.Abs(travel.Cross(up))
}
