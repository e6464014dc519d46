package crowd

import (
	"math"

	"github.com/jostle/jostle/internal/num"
)

// Repulsion and the gap ahead are the same for both of two people who block each other, so alone they lock. An agent that
// is held up therefore claims the way, with a rank: the distance that it has left. Whoever blocks a better claim gives way,
// and passes it on to those who block that in turn. This is priority inheritance, as in Okumura, Machida, Défago and
// Tamura (2019), off the grid. A rank improves as its holder advances, so a dispute does not swing back.

// noRank is the rank of one who stands, and so gives way to anyone.
const noRank = math.MaxFloat32

// ticks is a time in little room, since every step reads every agent. The interval between decisions is at most 100.
type ticks uint16

const (
	ticksPerSecond = 100
	patienceTicks  = patience * ticksPerSecond
	asideTicks     = asideTime * ticksPerSecond
)

// isSlow reports whether an agent is making too little way along its route.
func (c *Crowd) isSlow(me *walker, route, velocity Vec, free float64) bool {
	if c.hasStoreys() {
		if f := c.floor.flightAt(me.Position); f != nil {
			free = float64(free*f.pace(route)) + f.belt.Len()
		}
	}
	return velocity.Dot(route) < heldPace*free
}

// isHeldUp notes whether an agent is slow, and reports whether it has been for long enough to claim the way.
func (a *agent) isHeldUp(slow bool, interval ticks) bool {
	gain, loss := int(interval)*num.OneIf(slow), int(interval)*num.OneIf(!slow) // no branch could predict it
	a.held, a.denied = uint8(min(max(int(a.held)+gain-loss, 0), 2*patienceTicks)), ticks(max(int(a.denied)-loss, 0))
	a.role = walking
	return a.held >= patienceTicks
}

// deny notes that an agent has had to let another go first.
func (a *agent) deny(interval ticks) { a.denied += min(interval, math.MaxUint16-a.denied) }

// gathers reports whether an agent's goal is to stop among others, on whom it then has no claim.
func (c *Crowd) gathers(a *agent) bool {
	kind := c.goals[a.goal].kind
	return kind == toPoint || kind == toCounter
}

// claim returns what others read of an agent that claims the way or gives it.
func (a *agent) claim() note {
	if a.role == yielding {
		return note{toVec32(a.wanted.toVec().Unit()), a.rank, a.goal}
	}
	return note{a.heading, a.rank, a.goal}
}

// stand is the decision of an agent with nowhere to go. It moves only out of a claimed way.
func (c *Crowd) stand(a *agent, me *walker, s *neighborhood) {
	a.held, a.denied, a.rank, a.role = 0, 0, noRank, walking
	if a.aside -= min(a.aside, uint8(c.rates.ticks)); !c.grid.claimed {
		return
	}
	c.lookAround(me, Vec{}, float64(me.Radius)+c.widest+c.space.metres(yieldGap), Vec{}, s)
	by := -1
	for i := range s.Count {
		if c.inherits(a, me, s, i) {
			by, a.rank = i, c.rankAfter(s, i)
		}
	}
	if by >= 0 {
		a.wanted, a.aside = toVec32(c.giveWay(a, me, c.freeSpeed(a, me.Position), s, by)), asideTicks
	}
}

// inherits reports whether an agent blocks a neighbour's claim, and that is better than its own.
func (c *Crowd) inherits(a *agent, me *walker, s *neighborhood, i int) bool {
	other, claim := &c.grid.sorted[s.Index[i]], &c.grid.notes[s.Index[i]]
	if !claims(other) || claim.rank >= a.rank || claim.goal == a.goal && c.gathers(a) {
		return false
	}
	offset, way, width := s.Offset(i), claim.way.toVec(), float64(me.Radius)+float64(other.Radius)
	return way.Dot(offset) < 0 && math.Abs(way.Cross(offset)) < width && offset.Len() < width+c.space.metres(yieldGap)
}

// rankAfter returns the rank that is inherited from a neighbour. It is a little worse, so that a claim cannot come back
// to its maker, and dies out in a ring.
func (c *Crowd) rankAfter(s *neighborhood, i int) float32 {
	rank := c.grid.notes[s.Index[i]].rank
	return math.Nextafter32(rank+float32(c.space.metres(rankStep)), noRank)
}

// giveWay returns the velocity that takes an agent out of the way of a neighbour: aside and back, or only back along a wall.
func (c *Crowd) giveWay(a *agent, me *walker, free float64, s *neighborhood, i int) Vec {
	way := c.grid.notes[s.Index[i]].way.toVec()
	direction := way.AddScaled(way.Perp(), -math.Copysign(1, way.Cross(s.Offset(i))))
	a.role = yielding
	return c.alongWalls(me, direction, s).Unit().Scale(shuffle * free)
}

// negotiate returns the velocity of an agent that is held up, given the one that it would otherwise take. It gives way
// to a better claim. It edges on, touching if need be, past those who stand or cross its route, and when it is first in
// its queue. Behind others who go its way it waits.
func (c *Crowd) negotiate(a *agent, me *walker, distance, free float64, usual Vec, s *neighborhood) Vec {
	route := a.heading.toVec()
	if math.IsInf(distance, 0) { // a direction has no end, but one can be further along it
		distance = -route.Dot(me.Position)
	}
	route = c.straighten(me, route, s)
	waited := float64(a.denied) * (1 / (ticksPerSecond * turnTime))
	a.heading, a.rank, a.role = toVec32(route), float32(distance-c.space.metres(waited*waited)), claiming

	near, by := s.nearerThan(c.space.metres(claimGap)), -1
	for _, i := range near {
		if c.inherits(a, me, s, int(i)) {
			by, a.rank = int(i), c.rankAfter(s, int(i))
		}
	}
	if by >= 0 && route.Dot(c.grid.notes[s.Index[by]].way.toVec()) < sameWay {
		a.deny(c.rates.ticks)
		return c.giveWay(a, me, free, s, by)
	}

	direction := route.AddScaled(route.Perp(), float64(a.headingNoise))
	crossed, first := false, !c.gathers(a)
	queueGap, blockerGap, aside := math.Inf(1), math.Inf(1), 0.0
	for _, i := range near {
		other, claim, offset, gap := &c.grid.sorted[s.Index[i]], &c.grid.notes[s.Index[i]], s.Offset(int(i)), s.Gap[i]
		left, heading := direction.Cross(offset), headingOf(other)
		inWay := math.Abs(left) < s.Width[i]
		switch {
		case route.Dot(offset) <= 0:
		case route.Dot(heading) < sameWay && other.Role != leaving && other.SettledAt != a.goal:
			if claims(other) && claim.rank < a.rank {
				a.deny(c.rates.ticks)
				return usual
			}
			if inWay && gap < -c.space.metres(squeeze) {
				return usual
			}
			if crossed = true; inWay && gap < blockerGap {
				blockerGap, aside = gap, -math.Copysign(dodge, left)
			}
		case claims(other) && claim.rank > a.rank && heading.Dot(offset) < 0:
			// Each is ahead of the other, as where two files merge, and this agent goes first.
		default:
			if first = false; inWay {
				queueGap = min(queueGap, gap)
			}
		}
	}
	speed := clamp(queueGap/c.timeGap, 0, shuffle*free)
	if !crossed && !first || speed <= usual.Dot(route) {
		return usual
	}
	return c.alongWalls(me, direction.AddScaled(route.Perp(), aside).Unit(), s).Scale(speed)
}
