package crowd

import (
	"math"

	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// look lists the walkers that one can see and that may matter to it, itself among them.
func (c *Crowd) look(me *walker, route Vec, free float64, s *sight) {
	in := &c.space
	// One circle, set ahead of the agent, holds them all.
	behind, ahead := in.metres(repulsionReach), clamp(free*timeGap, in.metres(sidestepAhead), in.metres(maxLook))
	lead := route.Scale((ahead - behind) / 2)
	reach := float64(me.Radius) + c.widest + float64((ahead+behind)/2)
	c.grid.within(s, me.Position, lead, reach)
	if c.floor != nil {
		c.dropHidden(me, disc{me.Position.Add(lead), reach}, s)
	}
}

// dropHidden drops the neighbours, all within a circle, that are behind a wall.
func (c *Crowd) dropHidden(me *walker, circle disc, s *sight) {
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

// mayHide is false for most pairs, which are too far from any wall for one to stand between them.
func (c *Crowd) mayHide(me *walker, s *sight, i int) bool {
	room := float64(me.Room+c.grid.sorted[s.Index[i]].Room) * c.floor.roomUnit
	return s.Offset(i).LenSq() > room*room
}

func (s *space) avoidance() record.Avoidance {
	return record.Avoidance{
		PerRange: 1 / s.metres(repulsionRange), Oncoming: oncoming,
		Ahead: s.metres(sidestepAhead), Aside: s.metres(sidestepWidth), Bias: s.metres(keepRight),
	}
}

// bend returns what the neighbours add to the direction of a route, and fills in their gaps and widths.
func (c *Crowd) bend(s *sight, radius float64, route Vec) Vec {
	s.Direction, s.Radius = route, radius
	s.searches.Bend(&s.View, c.grid.sorted)
	return s.Away.Scale(-repulsion).AddScaled(route.Perp(), s.Sidestep*(-sidestepWeight/c.space.unit))
}

// negative returns all ones if x has its sign bit set, and otherwise zero.
func negative(x float64) uint64 { return uint64(int64(math.Float64bits(x)) >> 63) }

// gapAhead returns the gap to the nearest neighbour that an agent would hit if it walked in a direction.
// If it overlaps one, that is some negative number.
func (s *sight) gapAhead(direction Vec) float64 {
	s.Direction = direction
	return s.searches.GapAhead(&s.View)
}
