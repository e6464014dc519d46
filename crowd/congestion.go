package crowd

import (
	"math"

	"github.com/jostle/jostle/internal/buffer"
)

// Routing says which route is the best.
type Routing uint8

const (
	// Nearest takes the shortest way on foot.
	Nearest Routing = iota
	// Quickest takes the way that needs the least time, given the queues, the slow zones and the stairs.
	Quickest
)

// congestion is how slow the going is at each node. Crossing a queue at the pace at which it moves takes as long as waiting
// in it, so quickest routes are those of fast marching on the measured pace: Kretz's dynamic potential (2009).
//
// If all saw a queue at once, too many would make for another door, and many would turn back half way. So the delay that
// routes see grows at a bounded rate. Someone who walks away gains two seconds a second on the choice that they
// gave up, which is more than the delays change by, so they keep to it.
type congestion struct {
	delays []float32 // by node: the extra time for a step, over that on free ground. It is empty until first measured.
	zones  []float32 // by node: the factor of the slow zones. It is empty if there are none.

	samples []paceSample // scratch, by node
}

// paceSample is how many people are near a node, and the sum of their paces.
type paceSample struct{ people, progress float32 }

// follow moves a node's delay toward the sample's.
func (s paceSample) follow(delay float32) float32 {
	measured, change := (s.people-s.progress)/(s.progress+emptyWeight), delayRise/(1+float32(delay/delayEase))
	least := delay
	if s.people < deserted {
		least = float32(delay * delayKept)
	}
	return max(0, min(measured, delay+change), least-change)
}

// slowness returns how many times as long a step takes at a node as on free ground.
func (c *congestion) slowness(index int) float64 {
	slowness := 1.0
	if len(c.delays) > 0 {
		slowness += float64(c.delays[index])
	}
	if len(c.zones) > 0 {
		slowness /= float64(c.zones[index])
	}
	return slowness
}

func (s *state) tariff(minClearance uint8) tariff {
	if s.routing == Quickest {
		return tariff{minClearance, &s.congestion}
	}
	return tariff{minClearance: minClearance}
}

// paintSlowZones works out congestion.zones.
func (s *state) paintSlowZones() {
	zones := s.congestion.zones[:0]
	if s.floor != nil && s.routing == Quickest && len(s.slowZones) > 0 {
		zones = buffer.Exact(zones, s.floor.nodeCount())
		for i := range zones {
			zones[i] = 1
		}
		for _, z := range s.slowZones {
			s.floor.inside(z.Area, s.floor.spanOf(z.box), func(index int) { zones[index] = min(zones[index], float32(z.factor)) })
		}
	}
	s.congestion.zones = zones
}

// slowZonesChanged lets quickest routes take in a zone that has come or gone.
func (c *Crowd) slowZonesChanged() {
	c.zonesUnpainted = true
	for _, flow := range c.fields {
		flow.stale = flow.stale || c.routing == Quickest
	}
}

// paintIfNeeded must precede a march. It lets many zones be added for the price of one painting.
func (c *Crowd) paintIfNeeded() {
	if c.zonesUnpainted {
		c.paintSlowZones()
		c.zonesUnpainted = false
	}
}

// watchQueues measures the pace of those who walk, now and then, and lets the fields age.
func (c *Crowd) watchQueues(dt float64) {
	c.paintIfNeeded()
	begins := func(period float64) bool { return math.Floor((c.time+dt)/period) > math.Floor(c.time/period) }
	if !begins(watchInterval) {
		return
	}
	jam := &c.congestion
	if len(jam.delays) == 0 {
		jam.delays = make([]float32, c.floor.nodeCount())
	}
	jam.samples = buffer.Exact(jam.samples, len(jam.delays))
	clear(jam.samples)
	for a := range c.byIndex {
		if state, ok := c.world.State(a.body); ok && a.heading != (vec32{}) && a.place == 0 {
			c.notePace(state.Position, c.paceOf(a, state.Position, state.Velocity))
		}
	}
	for i, s := range jam.samples {
		if was := jam.delays[i]; was > 0 || s.people > 0 {
			jam.delays[i] = s.follow(was)
		}
	}
	for _, flow := range c.fields {
		flow.aged = flow.aged || begins(rerouteInterval)
	}
}

// paceOf returns an agent's progress along its route, as a share of what it would be if it were alone.
func (c *Crowd) paceOf(a *agent, p, velocity Vec) float64 {
	heading, alone := a.heading.toVec(), c.freeSpeed(a, p)
	if flight := c.floor.flightAt(p); flight != nil {
		alone = float64(alone*flight.pace(heading)) + flight.belt.Len()
	}
	if progress := velocity.Dot(heading); progress < alone {
		return max(progress/alone, slowestPace)
	}
	return 1
}

// notePace adds an agent to the nodes around it that it can see.
func (c *Crowd) notePace(p Vec, pace float64) {
	f, jam := c.floor, &c.congestion
	radius, clearance := max(c.space.metres(queueRadius), 1.5*f.cell), f.clearance(p)
	for i, j := range f.spanOf(around(p, radius)).nodes {
		at := f.position(i, j)
		if near := 1 - at.Sub(p).LenSq()/(radius*radius); near > 0 {
			if index := f.index(i, j); f.nodes[index].clearance > 0 && f.sees(p, clearance, index, at) {
				jam.samples[index].people += float32(near)
				jam.samples[index].progress += float32(near * pace)
			}
		}
	}
}
