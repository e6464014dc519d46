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
	rows     []int32 // a list of some of one chunk's rows
}

// look lists in s the walkers that an agent can see and that may matter to it, itself among them. Route is the
// direction of its route, and free its free speed.
func (c *Crowd) look(me *walker, route Vec, free float64, s *neighborhood) {
	in := &c.space
	// One circle, set ahead of the agent, holds them all.
	behind, ahead := in.metres(repulsionCutoff), clamp(free*c.timeGap, in.metres(sidestepAhead), in.metres(maxLook))
	lead := route.Scale((ahead - behind) / 2)
	radius := float64(me.Radius) + c.widest + float64((ahead+behind)/2)
	c.grid.within(s, me.Position, lead, radius)
	if c.floor != nil {
		c.dropHidden(me, disc{me.Position.Add(lead), radius}, s)
	}
	if c.hasStoreys() {
		c.lookAcross(me, lead, radius, s)
	}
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
	clearance := float64(me.Clearance+c.grid.sorted[s.Index[i]].Clearance) * c.floor.clearanceUnit
	return s.Offset(i).LenSq() > clearance*clearance
}

// drop forgets a neighbour, and keeps the order of the rest.
func (s *neighborhood) drop(i int) {
	for s.Count--; i < s.Count; i++ {
		s.X[i], s.Y[i], s.Index[i] = s.X[i+1], s.Y[i+1], s.Index[i+1]
	}
}

// avoidance returns the constants of the walking model that the kernels need, in the world's units.
func (s *space) avoidance() record.Avoidance {
	return record.Avoidance{
		PerRange: 1 / s.metres(repulsionRange), Oncoming: oncoming,
		Ahead: s.metres(sidestepAhead), Aside: s.metres(sidestepWidth), Bias: s.metres(keepRight),
	}
}

// avoid returns what repulsion and sidestepping add to the direction of a route. It also fills in the neighbours'
// gaps and widths, which gapAhead needs.
func (c *Crowd) avoid(s *neighborhood, radius float64, route Vec) Vec {
	s.Direction, s.Radius = route, radius
	s.searches.Bend(&s.View, c.grid.sorted)
	return s.Away.Scale(-repulsion).AddScaled(route.Perp(), s.Sidestep*(-sidestepWeight/c.space.unit))
}

// gapAhead returns the gap to the nearest neighbour that an agent would hit if it walked in a direction.
// If it overlaps one, that is some negative number.
func (s *neighborhood) gapAhead(direction Vec) float64 {
	s.Direction = direction
	return s.searches.GapAhead(&s.View)
}
