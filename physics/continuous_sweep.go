package physics

import (
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// sweeper finds when pairs of shapes meet. What it finds for a pair depends on no other sweep.
type sweeper struct {
	w     *World
	found *sweepResults

	// The paths of the pair in hand. The obstacle is fixed or kinematic, or else the larger.
	own, obstacle path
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
	obstacle   shapeIndex
	found      int32 // how many impacts had been settled by then
}

// noProxy is the proxy of a fixed shape.
const noProxy record.Proxy = -1

func (s *sweeper) begin(found *sweepResults) {
	found.impacts, found.breaches, found.sweeps = found.impacts[:0], found.breaches[:0], 0
	s.found, s.own.proxy, s.obstacle.proxy = found, nil, nil
}

// sweepPair sweeps one of the grid's pairs. Its contact has looked ahead, so it has twice the usual leeway.
func (s *sweeper) sweepPair(pair record.Pair) {
	w, a, b := s.w, pair.A(), record.Proxy(pair.B())
	switch shift := w.shift(pair.Image()); {
	case pair.Fixed():
		if w.boxesOfPairMeet(pair) {
			s.sweepFixed(a, shapeIndex(b), shift)
		}
	case w.mayPass(a, b, shift, 2*tuning.FastTravel) && w.boxesOfPairMeet(pair):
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
		s.alongFixed(own, l, 0, func(obstacle shapeIndex, shift Vec) { s.sweepFixed(own, obstacle, shift) })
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
	a, b := &w.proxies.list[first], &w.proxies.list[second]
	swing := a.swing(w.env.Turn[a.row]) + b.swing(w.env.Turn[b.row])
	if a.row == b.row || !exceeds(w.moved(b).Sub(w.moved(a)), swing, float64(share*num.Smaller(a.thickness(), b.thickness()))) {
		return false
	}
	other := corridor{b.center.Add(shift), w.center(b.row).Add(shift), b.reach + sagOf(w.bendOf(b).Sub(w.bendOf(a)))}
	return !w.roughCorridor(a).passes(other)
}

func (s *sweeper) sweepFixed(own record.Proxy, obstacle shapeIndex, shift Vec) {
	if w, p := s.w, &s.w.proxies.list[own]; p.flags&driven == 0 && w.mayCollide(p.shape, obstacle) {
		s.load(&s.own, p)
		s.obstacle = w.fixedPath(obstacle)
		s.sweep(encounter{shift: shift, own: own, other: noProxy, obstacle: obstacle})
	}
}

func (s *sweeper) sweepMoving(first, second record.Proxy, shift Vec) {
	if e, ok := s.w.encounterOf(first, second, shift); ok {
		s.load(&s.own, &s.w.proxies.list[e.own])
		s.load(&s.obstacle, &s.w.proxies.list[e.other])
		s.sweep(e)
	}
}

// load keeps the path that it has, since one shape is often swept against many.
func (s *sweeper) load(into *path, p *proxy) {
	if into.proxy != p {
		*into = s.w.curvedPath(p)
	}
}

// encounterOf says which of two moving shapes is the obstacle, and whether they can collide at all.
func (w *World) encounterOf(own, other record.Proxy, shift Vec) (encounter, bool) {
	a, b := &w.proxies.list[own], &w.proxies.list[other]
	if a.flags&driven != 0 || b.flags&driven == 0 && (a.reach > b.reach || a.reach == b.reach && a.shape < b.shape) {
		own, other, a, b, shift = other, own, b, a, shift.Neg()
	}
	return encounter{shift: shift, own: own, other: other, obstacle: b.shape}, a.flags&driven == 0 && w.mayCollide(a.shape, b.shape)
}

// sweep notes what happens on the paths in hand, which begin at the time of the encounter.
func (s *sweeper) sweep(e encounter) {
	if e.shift != (Vec{}) {
		defer func(unshifted narrowphase.Sweep) { s.obstacle.Sweep = unshifted }(s.obstacle.Sweep)
		s.obstacle.shift(e.shift)
	}
	lane := s.own.corridor()
	if lane.radius += sagOf(s.own.Bend.Sub(s.obstacle.Bend)); s.obstacle.avoids(lane) {
		return
	}
	const room = 64
	s.found.sweeps++
	pair := sweptPair{w: s.w, own: &s.own, obstacle: &s.obstacle, scale: s.w.pairScale(s.own.shape, s.obstacle.shape), girth: measure.Inradius(&s.obstacle.convex)}
	switch when, outcome := pair.impact(&e); {
	case outcome == struck:
		e.when += float64(when * (1 - e.when))
		s.found.impacts = appendWithRoom(s.found.impacts, e, room)
	case outcome == pressed && pair.isGuarded():
		if _, _, enters := pair.coreEntry(); enters {
			s.found.breaches = appendWithRoom(s.found.breaches, e, room)
		}
	}
}

// sweepAgain searches along the path that an impact has given a shape, from that moment on.
func (s *sweeper) sweepAgain(own record.Proxy, since float64) {
	w, x, v := s.w, &s.w.continuous.index, &s.w.continuous.convoys
	p := &w.proxies.list[own]
	diverted := w.pathSince(p, since)
	l := divertedLane(&diverted)
	if diverted.From != diverted.To || diverted.Turn != 0 {
		s.alongFixed(own, l, since, func(obstacle shapeIndex, shift Vec) {
			if w.mayCollide(p.shape, obstacle) {
				s.own, s.obstacle = diverted, w.fixedPath(obstacle)
				s.sweep(encounter{since, shift, own, noProxy, obstacle, v.settled})
			}
		})
	}
	corridor := diverted.corridor()
	corridor.radius += sagOf(diverted.Bend)
	meet := func(other record.Proxy, shift Vec) {
		q := &w.proxies.list[other]
		if v.together(p.row, q.row) || corridor.passes(w.roughCorridorSince(q, since, shift)) {
			return
		}
		e, ok := w.encounterOf(own, other, shift)
		if !ok {
			return
		}
		s.own, s.obstacle = diverted, w.pathSince(q, since)
		swing, least := p.swing(s.own.Turn)+q.swing(s.obstacle.Turn), num.Smaller(p.thickness(), q.thickness())
		if !exceeds(s.obstacle.travel().Sub(s.own.travel()), swing, float64(tuning.SinkDepth*least)) {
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
		if v.divertedAt(w.proxies.list[other].row) == 0 {
			meet(other, shift)
		}
	})
	w.alongLanes(&v.lanes, own, l, meet)
	w.fileLane(&v.lanes, own, l.bounds())
}

func divertedLane(p *path) lane {
	more := p.proxy.swing(p.Turn) + sagOf(p.Bend)
	return lane{p.convex.Bounds(p.start()).Grow(more), p.travel()}
}
