package crowd

import (
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// neighborhood is one worker's scratch memory, with the neighbours of the agent that it is steering.
type neighborhood struct {
	record.View
	searches kernel.Searches
	walls    [64]segment
	near     [record.MaxSeen]int16
	rows     []int32 // a list of some of one chunk's rows
}

// look lists in s the walkers that an agent can see and that may matter to it, itself among them. Route is the
// direction of its route, and free its free speed.
func (c *Crowd) look(me *walker, route Vec, free float64, s *neighborhood) {
	lead, radius := c.sight(me, route, free)
	c.lookAround(me, lead, radius, route, s)
}

// lookAround is look for a circle whose centre is set ahead of the agent by lead.
func (c *Crowd) lookAround(me *walker, lead Vec, radius float64, route Vec, s *neighborhood) {
	c.grid.within(s, me.Position, lead, radius)
	if len(c.leavers) > 0 {
		c.dropLeavers(me, route, s)
	}
	if c.floor != nil {
		c.dropHidden(me, disc{me.Position.Add(lead), radius}, s)
	}
	if c.hasStoreys() {
		c.lookAcross(me, lead, radius, s)
	}
}

// sight returns the circle that holds all who may matter to an agent. Its centre is set ahead of the agent by lead.
func (c *Crowd) sight(me *walker, route Vec, free float64) (lead Vec, radius float64) {
	in := &c.space
	behind, ahead := in.metres(repulsionCutoff), clamp(free*c.timeGap, in.metres(sidestepAhead), in.metres(maxLook))
	return route.Scale((ahead - behind) / 2), float64(me.Radius) + c.widest + float64((ahead+behind)/2)
}

// dropHidden drops the neighbours that are behind a wall. They must all be within the circle.
func (c *Crowd) dropHidden(me *walker, circle disc, s *neighborhood) {
	f, hideable := c.floor, 0
	for i := range s.Count {
		hideable |= num.OneIf(c.mayHide(me, s, i))
	}
	if hideable == 0 {
		return
	}
	path := func(i int) segment { return segment{me.Position, me.Position.Add(s.Offset(i))} }
	walls := f.wallsIn(circle, s.walls[:0])
	for i := s.Count - 1; walls == nil && i >= 0; i-- {
		if c.mayHide(me, s, i) && f.blocked(path(i)) {
			s.drop(i)
		}
	}
	for _, w := range walls {
		left := w.side(me.Position) > 0
		for i := s.Count - 1; i >= 0; i-- {
			if (w.side(path(i).b) > 0) != left && w.crosses(path(i)) && c.mayHide(me, s, i) {
				s.drop(i)
			}
		}
	}
}

// mayHide reports whether a wall could stand between an agent and a neighbour. It cannot if their clearances span
// the distance between them, which is so for most pairs.
func (c *Crowd) mayHide(me *walker, s *neighborhood, i int) bool {
	clearance := float64(int(me.Clearance)+int(c.grid.sorted[s.Index[i]].Clearance)) * c.floor.clearanceUnit
	return s.Offset(i).LenSq() > clearance*clearance
}

// drop forgets a neighbour, and keeps the order of the rest.
func (s *neighborhood) drop(i int) {
	for s.Count--; i < s.Count; i++ {
		s.X[i], s.Y[i], s.Index[i] = s.X[i+1], s.Y[i+1], s.Index[i+1]
	}
}

// nearerThan lists the neighbours whose gap is below a limit. It needs avoid's gaps.
func (s *neighborhood) nearerThan(limit float64) []int16 {
	count := 0
	for i, gap := range s.Gap[:s.Count] {
		s.near[count%len(s.near)] = int16(i)
		count += num.OneIf(gap < limit)
	}
	return s.near[:count]
}

// avoidance returns the constants of the walking model that the kernels need, in the world's units.
func (s *space) avoidance() record.Avoidance {
	return record.Avoidance{
		PerRange: 1 / s.metres(repulsionRange), Oncoming: oncoming,
		Ahead: s.metres(sidestepAhead), Aside: s.metres(sidestepWidth), Bias: s.metres(keepRight),
	}
}

// avoid returns what repulsion and sidestepping add to the direction of a route. Spread is the extra repulsion across
// it. It also fills in the crowding and the neighbours' gaps and widths, which pace needs.
func (c *Crowd) avoid(s *neighborhood, radius float64, route Vec, spread float64) Vec {
	s.Direction, s.Radius = route, radius
	s.searches.Bend(&s.View, c.grid.sorted)
	return s.Away.Scale(-repulsion).AddScaled(route.Perp(), float64(s.Sidestep*(-sidestepWeight/c.space.unit))-float64(spread*route.Cross(s.Away)))
}

// gapAhead returns the gap to the nearest neighbour that an agent would hit if it walked in a direction.
// If it overlaps one, that is some negative number.
func (s *neighborhood) gapAhead(direction Vec) float64 {
	s.Direction = direction
	return s.searches.GapAhead(&s.View)
}
