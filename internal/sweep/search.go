package sweep

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// searcher finds when pairs of shapes meet. What it finds for a pair depends on no other sweep.
type searcher struct {
	owner *Sweeper
	found *results

	// The paths of the pair in hand. The obstacle is fixed or kinematic, or else the larger.
	own, obstacle store.Path
	_             [64]byte
}

// results is what some sweeps have found.
type results struct {
	impacts  []impact
	breaches []impact // the core of the shape gets into the obstacle
	sweeps   int
}

// impact is a dynamic shape and an obstacle.
type impact struct {
	when       float64  // as a fraction of the step
	shift      geom.Vec // of the obstacle's periodic image
	own, other record.Proxy
	obstacle   store.ShapeIndex
	found      int32 // how many impacts had been settled by then
}

// noProxy is the proxy of a fixed shape.
const noProxy record.Proxy = -1

func (s *searcher) begin(found *results) {
	found.impacts, found.breaches, found.sweeps = found.impacts[:0], found.breaches[:0], 0
	s.found, s.own.Proxy, s.obstacle.Proxy = found, nil, nil
}

// sweepPair sweeps one of the grid's pairs. Its contact has looked ahead, so it has twice the usual leeway.
func (s *searcher) sweepPair(pair record.Pair) {
	sw, a, b := s.owner, pair.A(), record.Proxy(pair.B())
	switch shift := sw.store.Shift(pair.Image()); {
	case pair.Fixed():
		if sw.pairs.BoxesMeet(pair) {
			s.sweepFixed(a, store.ShapeIndex(b), shift)
		}
	case sw.mayPass(a, b, shift, 2*tuning.FastTravel) && sw.pairs.BoxesMeet(pair):
		s.sweepMoving(a, b, shift)
	}
}

// sweepEscapee searches along a shape's lane. Of two strays, the first looks for the second.
func (s *searcher) sweepEscapee(own record.Proxy, nearFixed bool) {
	sw, c := s.owner, s.owner
	if !nearFixed && len(c.index.targets) == 0 && !c.index.anyClustered {
		return
	}
	l := sw.sweptBoxOf(own)
	if nearFixed {
		s.alongFixed(own, l, 0, func(obstacle store.ShapeIndex, shift geom.Vec) { s.sweepFixed(own, obstacle, shift) })
	}
	sw.alongIndex(own, c.index.seen(l, 0), func(other record.Proxy, shift geom.Vec) {
		if (c.needs[other]&escaped == 0 || own < other) && sw.mayPass(own, other, shift, tuning.FastTravel) {
			s.sweepMoving(own, other, shift)
		}
	})
}

// mayPass reports whether two shapes came near each other, with a relative motion of more than a
// share of the thinner one. It reads only their proxies.
func (sw *Sweeper) mayPass(first, second record.Proxy, shift geom.Vec, share float64) bool {
	a, b := &sw.store.Proxies.List[first], &sw.store.Proxies.List[second]
	swing := a.Swing(sw.store.Env.Turn[a.Row]) + b.Swing(sw.store.Env.Turn[b.Row])
	if a.Row == b.Row || !store.Exceeds(sw.store.Moved(b).Sub(sw.store.Moved(a)), swing, float64(share*num.Smaller(a.Thickness(), b.Thickness()))) {
		return false
	}
	other := store.SweptCircle{From: b.Center.Add(shift), To: sw.store.Center(b.Row).Add(shift), Radius: b.Reach + store.SagOf(sw.store.BendOf(b).Sub(sw.store.BendOf(a)))}
	return !sw.store.RoughSweptCircle(a).Misses(other)
}

func (s *searcher) sweepFixed(own record.Proxy, obstacle store.ShapeIndex, shift geom.Vec) {
	if sw, p := s.owner, &s.owner.store.Proxies.List[own]; p.Flags&store.OnKinematic == 0 && sw.pairs.MayCollide(p.Shape, obstacle) {
		s.load(&s.own, p)
		s.obstacle = sw.store.FixedPath(obstacle)
		s.sweep(impact{shift: shift, own: own, other: noProxy, obstacle: obstacle})
	}
}

func (s *searcher) sweepMoving(first, second record.Proxy, shift geom.Vec) {
	if e, ok := s.owner.impactOf(first, second, shift); ok {
		s.load(&s.own, &s.owner.store.Proxies.List[e.own])
		s.load(&s.obstacle, &s.owner.store.Proxies.List[e.other])
		s.sweep(e)
	}
}

// load keeps the path that it has, since one shape is often swept against many.
func (s *searcher) load(into *store.Path, p *store.Proxy) {
	if into.Proxy != p {
		*into = s.owner.store.CurvedPath(p)
	}
}

// impactOf says which of two moving shapes is the obstacle, and whether they can collide at all.
func (sw *Sweeper) impactOf(own, other record.Proxy, shift geom.Vec) (impact, bool) {
	a, b := &sw.store.Proxies.List[own], &sw.store.Proxies.List[other]
	if a.Flags&store.OnKinematic != 0 || b.Flags&store.OnKinematic == 0 && (a.Reach > b.Reach || a.Reach == b.Reach && a.Shape < b.Shape) {
		own, other, a, b, shift = other, own, b, a, shift.Neg()
	}
	return impact{shift: shift, own: own, other: other, obstacle: b.Shape}, a.Flags&store.OnKinematic == 0 && sw.pairs.MayCollide(a.Shape, b.Shape)
}

// sweep notes what happens on the paths in hand, which begin at the time of the encounter.
func (s *searcher) sweep(e impact) {
	if e.shift != (geom.Vec{}) {
		defer func(unshifted narrowphase.Sweep) { s.obstacle.Sweep = unshifted }(s.obstacle.Sweep)
		s.obstacle.Shift(e.shift)
	}
	lane := s.own.SweptCircle()
	if lane.Radius += store.SagOf(s.own.Bend.Sub(s.obstacle.Bend)); s.obstacle.Avoids(lane) {
		return
	}
	const room = 64
	s.found.sweeps++
	pair := sweptPair{owner: s.owner, own: &s.own, obstacle: &s.obstacle, scale: s.owner.store.PairScale(s.own.Shape, s.obstacle.Shape), girth: measure.Inradius(&s.obstacle.Convex)}
	switch when, outcome := pair.timeOfImpact(&e); {
	case outcome == struck:
		e.when += float64(when * (1 - e.when))
		s.found.impacts = buffer.Append(s.found.impacts, e, room)
	case outcome == pressed && pair.isGuarded():
		if _, _, enters := pair.coreEntry(); enters {
			s.found.breaches = buffer.Append(s.found.breaches, e, room)
		}
	}
}

// sweepAgain searches along the path that an impact has given a shape, from that moment on.
func (s *searcher) sweepAgain(own record.Proxy, since float64) {
	sw, x, v := s.owner, &s.owner.index, &s.owner.zones
	p := &sw.store.Proxies.List[own]
	diverted := sw.pathSince(p, since)
	l := divertedBox(&diverted)
	if diverted.From != diverted.To || diverted.Turn != 0 {
		s.alongFixed(own, l, since, func(obstacle store.ShapeIndex, shift geom.Vec) {
			if sw.pairs.MayCollide(p.Shape, obstacle) {
				s.own, s.obstacle = diverted, sw.store.FixedPath(obstacle)
				s.sweep(impact{since, shift, own, noProxy, obstacle, v.settled})
			}
		})
	}
	corridor := diverted.SweptCircle()
	corridor.Radius += store.SagOf(diverted.Bend)
	meet := func(other record.Proxy, shift geom.Vec) {
		q := &sw.store.Proxies.List[other]
		if v.together(p.Row, q.Row) || corridor.Misses(sw.roughCircleSince(q, since, shift)) {
			return
		}
		e, ok := sw.impactOf(own, other, shift)
		if !ok {
			return
		}
		s.own, s.obstacle = diverted, sw.pathSince(q, since)
		swing, least := p.Swing(s.own.Turn)+q.Swing(s.obstacle.Turn), num.Smaller(p.Thickness(), q.Thickness())
		if !store.Exceeds(s.obstacle.Travel().Sub(s.own.Travel()), swing, float64(tuning.SinkDepth*least)) {
			return
		}
		if e.when, e.found = since, v.settled; e.own != own {
			s.own, s.obstacle = s.obstacle, s.own
		}
		s.sweep(e)
	}
	l = x.seen(l, since)
	sw.indexAround(l.bounds())
	sw.alongIndex(own, l, func(other record.Proxy, shift geom.Vec) {
		if v.divertedAt(sw.store.Proxies.List[other].Row) == 0 {
			meet(other, shift)
		}
	})
	sw.alongTrees(&v.paths, own, l, meet)
	sw.insertPath(&v.paths, own, l.bounds())
}

func divertedBox(p *store.Path) sweptBox {
	more := p.Proxy.Swing(p.Turn) + store.SagOf(p.Bend)
	return sweptBox{p.Convex.Bounds(p.Start()).Grow(more), p.Travel()}
}
