package physics

import (
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// sweeper finds when pairs of shapes meet. What it finds for a pair depends on no other sweep.
type sweeper struct {
	w     *World
	found *sweepResults

	// The paths of the pair in hand. The obstacle is fixed or kinematic, or else the larger.
	own, obstacle store.Path
	_             [64]byte
}

// sweepResults is what some sweeps have found.
type sweepResults struct {
	impacts  []encounter
	breaches []encounter // the core of the shape gets into the obstacle
	sweeps   int
}

// encounter is a dynamic shape and an obstacle.
type encounter struct {
	when       float64 // as a fraction of the step
	shift      Vec     // of the obstacle's periodic image
	own, other record.Proxy
	obstacle   store.ShapeIndex
	found      int32 // how many impacts had been settled by then
}

// noProxy is the proxy of a fixed shape.
const noProxy record.Proxy = -1

func (s *sweeper) begin(found *sweepResults) {
	found.impacts, found.breaches, found.sweeps = found.impacts[:0], found.breaches[:0], 0
	s.found, s.own.Proxy, s.obstacle.Proxy = found, nil, nil
}

// sweepPair sweeps one of the grid's pairs. Its contact has looked ahead, so it has twice the usual leeway.
func (s *sweeper) sweepPair(pair record.Pair) {
	w, a, b := s.w, pair.A(), record.Proxy(pair.B())
	switch shift := w.store.Shift(pair.Image()); {
	case pair.Fixed():
		if w.pairs.BoxesMeet(pair) {
			s.sweepFixed(a, store.ShapeIndex(b), shift)
		}
	case w.mayPass(a, b, shift, 2*tuning.FastTravel) && w.pairs.BoxesMeet(pair):
		s.sweepMoving(a, b, shift)
	}
}

// sweepStray searches along a shape's lane. Of two strays, the first looks for the second.
func (s *sweeper) sweepStray(own record.Proxy, nearFixed bool) {
	w, c := s.w, &s.w.continuous
	if !nearFixed && len(c.index.targets) == 0 && !c.index.anyClustered {
		return
	}
	l := w.laneOf(own)
	if nearFixed {
		s.alongFixed(own, l, 0, func(obstacle store.ShapeIndex, shift Vec) { s.sweepFixed(own, obstacle, shift) })
	}
	w.alongIndex(own, c.index.seen(l, 0), func(other record.Proxy, shift Vec) {
		if (c.needs[other]&stray == 0 || own < other) && w.mayPass(own, other, shift, tuning.FastTravel) {
			s.sweepMoving(own, other, shift)
		}
	})
}

// mayPass reports whether two shapes came near each other, with a relative motion of more than a
// share of the thinner one. It reads only their proxies.
func (w *World) mayPass(first, second record.Proxy, shift Vec, share float64) bool {
	a, b := &w.store.Proxies.List[first], &w.store.Proxies.List[second]
	swing := a.Swing(w.store.Env.Turn[a.Row]) + b.Swing(w.store.Env.Turn[b.Row])
	if a.Row == b.Row || !store.Exceeds(w.store.Moved(b).Sub(w.store.Moved(a)), swing, float64(share*num.Smaller(a.Thickness(), b.Thickness()))) {
		return false
	}
	other := store.SweptCircle{From: b.Center.Add(shift), To: w.store.Center(b.Row).Add(shift), Radius: b.Reach + store.SagOf(w.store.BendOf(b).Sub(w.store.BendOf(a)))}
	return !w.store.RoughSweptCircle(a).Misses(other)
}

func (s *sweeper) sweepFixed(own record.Proxy, obstacle store.ShapeIndex, shift Vec) {
	if w, p := s.w, &s.w.store.Proxies.List[own]; p.Flags&store.Driven == 0 && w.pairs.MayCollide(p.Shape, obstacle) {
		s.load(&s.own, p)
		s.obstacle = w.store.FixedPath(obstacle)
		s.sweep(encounter{shift: shift, own: own, other: noProxy, obstacle: obstacle})
	}
}

func (s *sweeper) sweepMoving(first, second record.Proxy, shift Vec) {
	if e, ok := s.w.encounterOf(first, second, shift); ok {
		s.load(&s.own, &s.w.store.Proxies.List[e.own])
		s.load(&s.obstacle, &s.w.store.Proxies.List[e.other])
		s.sweep(e)
	}
}

// load keeps the path that it has, since one shape is often swept against many.
func (s *sweeper) load(into *store.Path, p *store.Proxy) {
	if into.Proxy != p {
		*into = s.w.store.CurvedPath(p)
	}
}

// encounterOf says which of two moving shapes is the obstacle, and whether they can collide at all.
func (w *World) encounterOf(own, other record.Proxy, shift Vec) (encounter, bool) {
	a, b := &w.store.Proxies.List[own], &w.store.Proxies.List[other]
	if a.Flags&store.Driven != 0 || b.Flags&store.Driven == 0 && (a.Reach > b.Reach || a.Reach == b.Reach && a.Shape < b.Shape) {
		own, other, a, b, shift = other, own, b, a, shift.Neg()
	}
	return encounter{shift: shift, own: own, other: other, obstacle: b.Shape}, a.Flags&store.Driven == 0 && w.pairs.MayCollide(a.Shape, b.Shape)
}

// sweep notes what happens on the paths in hand, which begin at the time of the encounter.
func (s *sweeper) sweep(e encounter) {
	if e.shift != (Vec{}) {
		defer func(unshifted narrowphase.Sweep) { s.obstacle.Sweep = unshifted }(s.obstacle.Sweep)
		s.obstacle.Shift(e.shift)
	}
	lane := s.own.SweptCircle()
	if lane.Radius += store.SagOf(s.own.Bend.Sub(s.obstacle.Bend)); s.obstacle.Avoids(lane) {
		return
	}
	const room = 64
	s.found.sweeps++
	pair := sweptPair{w: s.w, own: &s.own, obstacle: &s.obstacle, scale: s.w.store.PairScale(s.own.Shape, s.obstacle.Shape), girth: measure.Inradius(&s.obstacle.Convex)}
	switch when, outcome := pair.impact(&e); {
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
func (s *sweeper) sweepAgain(own record.Proxy, since float64) {
	w, x, v := s.w, &s.w.continuous.index, &s.w.continuous.convoys
	p := &w.store.Proxies.List[own]
	diverted := w.pathSince(p, since)
	l := divertedLane(&diverted)
	if diverted.From != diverted.To || diverted.Turn != 0 {
		s.alongFixed(own, l, since, func(obstacle store.ShapeIndex, shift Vec) {
			if w.pairs.MayCollide(p.Shape, obstacle) {
				s.own, s.obstacle = diverted, w.store.FixedPath(obstacle)
				s.sweep(encounter{since, shift, own, noProxy, obstacle, v.settled})
			}
		})
	}
	corridor := diverted.SweptCircle()
	corridor.Radius += store.SagOf(diverted.Bend)
	meet := func(other record.Proxy, shift Vec) {
		q := &w.store.Proxies.List[other]
		if v.together(p.Row, q.Row) || corridor.Misses(w.roughCorridorSince(q, since, shift)) {
			return
		}
		e, ok := w.encounterOf(own, other, shift)
		if !ok {
			return
		}
		s.own, s.obstacle = diverted, w.pathSince(q, since)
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
	w.indexAround(l.bounds())
	w.alongIndex(own, l, func(other record.Proxy, shift Vec) {
		if v.divertedAt(w.store.Proxies.List[other].Row) == 0 {
			meet(other, shift)
		}
	})
	w.alongLanes(&v.lanes, own, l, meet)
	w.fileLane(&v.lanes, own, l.bounds())
}

func divertedLane(p *store.Path) lane {
	more := p.Proxy.Swing(p.Turn) + store.SagOf(p.Bend)
	return lane{p.Convex.Bounds(p.Start()).Grow(more), p.Travel()}
}
