package crowd

import (
	"math"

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
		hideable |= oneIf(c.mayHide(me, s, i))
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
	if s.Direction, s.Radius = route, radius; s.searches.Bend != nil {
		s.searches.Bend(&s.View, &c.grid.sorted[0])
	} else {
		sumBends(&s.View, c.grid.sorted)
	}
	return s.Away.Scale(-repulsion).AddScaled(route.Perp(), s.Sidestep*(-sidestepWeight/c.space.unit))
}

// sumBends has no branch that depends on the neighbours, since none could be predicted.
func sumBends(v *record.View, walkers []walker) {
	model, route := &v.Model, v.Direction
	var away Vec
	sidestep := 0.0
	for i, index := range v.Index[:v.Count] {
		other, offset := &walkers[index], v.Offset(i)
		distance, width := offset.Len(), v.Radius+float64(other.Radius)
		gap := distance - width
		v.Gap[i], v.Width[i] = gap, width
		away = away.AddScaled(offset, decay(gap*model.PerRange)/(distance+record.Tiny))

		left, nearness := route.Cross(offset), model.Ahead-gap
		heeded := negative(record.Tiny-route.Dot(offset)) & negative(-nearness) & negative(math.Abs(left)-width-model.Aside) &
			negative(route.Dot(vec32{other.HeadingX, other.HeadingY}.wide())-model.Oncoming)
		sidestep += math.Float64frombits(math.Float64bits(math.Copysign(nearness, left+model.Bias)) & heeded)
	}
	v.Away, v.Sidestep = away, sidestep
}

// negative returns all ones if x has its sign bit set, and otherwise zero.
func negative(x float64) uint64 { return uint64(int64(math.Float64bits(x)) >> 63) }

// decay stands in for exp(-x) with (1 - x/16)^16, which is within 0.02 of it for positive x.
func decay(x float64) float64 {
	y := 1 - float64(x*(1.0/16))
	y = math.Float64frombits(math.Float64bits(y) &^ negative(y))
	y *= y
	y *= y
	y *= y
	return float64(y * y)
}

// gapAhead returns the gap to the nearest neighbour that an agent would hit if it walked in a direction.
// If it overlaps one, that is some negative number.
func (s *sight) gapAhead(direction Vec) float64 {
	if s.Direction = direction; s.searches.GapAhead != nil {
		return s.searches.GapAhead(&s.View)
	}
	const none = 0x7ff << 52 // infinity
	least := int64(none)
	for i := range s.Count {
		inWay := negative(record.Tiny-direction.Dot(s.Offset(i))) & negative(math.Abs(direction.Cross(s.Offset(i)))-s.Width[i])
		least = min(least, int64(math.Float64bits(s.Gap[i])&inWay|none&^inWay))
	}
	return math.Float64frombits(uint64(least))
}
