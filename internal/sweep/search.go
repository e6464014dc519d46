package sweep

import (
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// searcher is one worker's state for finding times of impact. What it finds for a pair depends on no other sweep.
type searcher struct {
	*Sweeper
	found *results

	// The paths of the pair in hand. The obstacle is fixed or kinematic, or else the larger.
	own, obstacle store.Path
	_             [64]byte // keeps workers off each other's cache lines
}

// results is what some sweeps have found.
type results struct {
	impacts     []impact
	coreEntries []impact // pairs in which the shape's core gets into the obstacle
	sweeps      int
}

// reserve gives both lists their usual room at the first sweep, since the first core entry may come much later.
func (r *results) reserve() {
	const room = 64
	if r.impacts == nil {
		r.impacts, r.coreEntries = make([]impact, 0, room), slices.Grow(r.coreEntries, room)
	}
}

// begin empties a list of results, and directs the searcher to it.
func (s *searcher) begin(found *results) {
	found.impacts, found.coreEntries, found.sweeps = found.impacts[:0], found.coreEntries[:0], 0
	s.found, s.own.Proxy, s.obstacle.Proxy = found, nil, nil
}

// sweepPair sweeps a candidate pair. Its contact has looked ahead, so it may move twice as far as usual unswept.
func (s *searcher) sweepPair(pair record.Pair) {
	a, b := pair.A(), record.Proxy(pair.B())
	switch shift := s.store.Shift(pair.Image()); {
	case pair.Fixed():
		if s.pairs.BoxesMeet(pair) {
			s.sweepFixed(a, store.ShapeIndex(b), shift)
		}
	case s.mayPass(a, b, shift, 2*tuning.FastTravel) && s.pairs.BoxesMeet(pair):
		s.sweepMoving(a, b, shift)
	}
}

// sweepEscapee searches along an escapee's swept box. Of two escapees, the one with the lower proxy sweeps the
// pair.
func (s *searcher) sweepEscapee(chunk int, own record.Proxy) {
	anyFixed := s.store.Fixed.Roles()&store.SolidRoles != 0 && s.store.Proxies.List[own].Flags&store.OnKinematic == 0
	if x := &s.index; !anyFixed && len(x.targets) == 0 && !x.anyClustered && !x.straysOnly {
		return
	}
	swept := s.pairs.SweptBoxOf(own)
	if bounds := swept.Bounds(); anyFixed && (s.store.IsPeriodic() || s.pairs.MayMeetFixed(chunk, own, &bounds)) {
		s.alongFixed(own, swept, 0, func(obstacle store.ShapeIndex, shift geom.Vec) { s.sweepFixed(own, obstacle, shift) })
	}
	s.alongIndex(own, s.index.inFrame(swept, 0), func(other record.Proxy, shift geom.Vec) {
		if (s.needs[other]&escaped == 0 || own < other) && s.mayPass(own, other, shift, tuning.FastTravel) {
			s.sweepMoving(own, other, shift)
		}
	})
}

// sweepAgain searches along the path that an impact has given a shape, from that moment on.
func (s *searcher) sweepAgain(own record.Proxy, since float64) {
	x, zs := &s.index, &s.settling
	p := &s.store.Proxies.List[own]
	diverted := s.pathSince(p, since)
	swept := divertedBox(&diverted)
	if diverted.From != diverted.To || diverted.Turn != 0 {
		s.alongFixed(own, swept, since, func(obstacle store.ShapeIndex, shift geom.Vec) {
			if s.pairs.MayCollide(p.Shape, obstacle) {
				s.own, s.obstacle = diverted, s.store.FixedPath(obstacle)
				s.sweep(impact{when: since, shift: shift, own: own, other: noProxy, obstacle: obstacle, epoch: zs.settled})
			}
		})
	}
	circle := diverted.SweptCircle()
	circle.Radius += store.SagOf(diverted.Bend)
	meet := func(other record.Proxy, shift geom.Vec) {
		q := &s.store.Proxies.List[other]
		if zs.together(p.Row, q.Row) {
			return
		}
		rough, turn := s.roughPathSince(q, since, shift)
		swing, least := p.Swing(diverted.Turn)+q.Swing(turn), num.Smaller(p.Thickness(), q.Thickness())
		if circle.Misses(rough) || !store.Exceeds(rough.To.Sub(rough.From).Sub(diverted.Travel()), swing, float64(tuning.SinkDepth*least)) {
			return
		}
		e, ok := s.impactOf(own, other, shift)
		if !ok {
			return
		}
		s.own, s.obstacle = diverted, s.pathSince(q, since)
		if e.when, e.epoch = since, zs.settled; e.own != own {
			s.own, s.obstacle = s.obstacle, s.own
		}
		s.sweep(e)
	}
	swept = x.inFrame(swept, since)
	s.indexAround(swept.Bounds())
	s.alongIndex(own, swept, func(other record.Proxy, shift geom.Vec) {
		if zs.divertedAt(s.store.Proxies.List[other].Row) == 0 {
			meet(other, shift)
		}
	})
	s.alongTrees(&zs.paths, own, swept, meet)
	s.insertPath(&zs.paths, own, swept.Bounds())
}

// sweepFixed sweeps a shape's solved path against a fixed shape.
func (s *searcher) sweepFixed(own record.Proxy, obstacle store.ShapeIndex, shift geom.Vec) {
	if p := &s.store.Proxies.List[own]; p.Flags&store.OnKinematic == 0 && s.pairs.MayCollide(p.Shape, obstacle) {
		s.load(&s.own, p)
		s.obstacle = s.store.FixedPath(obstacle)
		s.sweep(impact{shift: shift, own: own, other: noProxy, obstacle: obstacle})
	}
}

// sweepMoving sweeps the solved paths of two awake shapes.
func (s *searcher) sweepMoving(first, second record.Proxy, shift geom.Vec) {
	if e, ok := s.impactOf(first, second, shift); ok {
		s.load(&s.own, &s.store.Proxies.List[e.own])
		s.load(&s.obstacle, &s.store.Proxies.List[e.other])
		s.sweep(e)
	}
}

// load fetches a shape's path unless it is there already, since one shape is often swept against many.
func (s *searcher) load(into *store.Path, p *store.Proxy) {
	if into.Proxy != p {
		*into = s.store.CurvedPath(p)
	}
}

// sweep tests the paths in hand, which begin at e.when, and notes an impact or a core entry.
func (s *searcher) sweep(e impact) {
	if e.shift != (geom.Vec{}) {
		defer func(unshifted narrowphase.Sweep) { s.obstacle.Sweep = unshifted }(s.obstacle.Sweep)
		s.obstacle.Shift(e.shift)
	}
	circle := s.own.SweptCircle()
	if circle.Radius += store.SagOf(s.own.Bend.Sub(s.obstacle.Bend)); s.obstacle.Avoids(circle) || s.contacts.OnARide(s.own.Shape, s.obstacle.Shape) {
		return
	}
	if hook := &s.contacts.Hook; hook.Active() {
		if e.body = s.store.Shapes[s.own.Shape].Body; hook.Vetoed(s.own.Shape, s.obstacle.Shape) {
			return
		}
	}
	s.found.reserve()
	s.found.sweeps++
	pair := sweptPair{owner: s.Sweeper, own: &s.own, obstacle: &s.obstacle, scale: s.store.PairScale(s.own.Shape, s.obstacle.Shape), obstacleInradius: measure.Inradius(&s.obstacle.Convex)}
	switch when, outcome := pair.timeOfImpact(&e); {
	case outcome == struck:
		e.when += float64(when * (1 - e.when))
		s.found.impacts = append(s.found.impacts, e)
	case outcome == pressed && pair.isGuarded():
		if _, _, enters := pair.coreEntry(); enters {
			s.found.coreEntries = append(s.found.coreEntries, e)
		}
	}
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

// impactOf says which of two moving shapes is the obstacle, and whether they can collide at all.
func (sw *Sweeper) impactOf(own, other record.Proxy, shift geom.Vec) (impact, bool) {
	a, b := &sw.store.Proxies.List[own], &sw.store.Proxies.List[other]
	if a.Flags&store.OnKinematic != 0 || b.Flags&store.OnKinematic == 0 && (a.Reach > b.Reach || a.Reach == b.Reach && a.Shape < b.Shape) {
		own, other, a, b, shift = other, own, b, a, shift.Neg()
	}
	return impact{shift: shift, own: own, other: other, obstacle: b.Shape}, a.Flags&store.OnKinematic == 0 && sw.pairs.ProxiesMayCollide(own, other)
}
