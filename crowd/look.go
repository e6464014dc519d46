package crowd

import (
	"math"
	"slices"
)

// look returns the walkers that one can see and that may matter to it, itself among them.
func (c *Crowd) look(me *walker, route Vec, free float64, s *sight) []neighbour {
	in := &c.space
	// One circle, set ahead of the agent, holds them all.
	behind, ahead := in.metres(repulsionReach), clamp(free*timeGap, in.metres(sidestepAhead), in.metres(maxLook))
	lead := route.Scale((ahead - behind) / 2)
	reach := float64(me.radius) + c.widest + float64((ahead+behind)/2)
	nearby := c.grid.within(s, me.position, lead, reach)
	if c.floor == nil {
		return nearby
	}
	return c.visible(me, nearby, disc{me.position.Add(lead), reach}, s)
}

// visible drops the neighbours, all within a circle, that are behind a wall.
func (c *Crowd) visible(me *walker, nearby []neighbour, circle disc, s *sight) []neighbour {
	f, hideable := c.floor, 0
	for i := range nearby {
		hideable |= oneIf(c.mayHide(me, &nearby[i]))
	}
	if hideable == 0 {
		return nearby
	}
	walls := f.wallsIn(circle, s.walls[:0])
	if walls == nil {
		return slices.DeleteFunc(nearby, func(n neighbour) bool {
			return c.mayHide(me, &n) && f.blocked(segment{me.position, me.position.Add(n.offset)})
		})
	}
	for _, w := range walls {
		left := w.side(me.position) > 0
		for i := 0; i < len(nearby); i++ {
			to := me.position.Add(nearby[i].offset)
			if (w.side(to) > 0) != left && w.crosses(segment{me.position, to}) && c.mayHide(me, &nearby[i]) {
				nearby = slices.Delete(nearby, i, i+1)
				i--
			}
		}
	}
	return nearby
}

// mayHide is false for most pairs, which are too far from any wall for one to stand between them.
func (c *Crowd) mayHide(me *walker, n *neighbour) bool {
	room := float64(me.room+c.grid.sorted[n.index].room) * c.floor.roomUnit
	return n.offset.LenSq() > room*room
}

// tiny makes an offset of zero, such as an agent's own, count for nothing.
const tiny = 1e-100

// bend returns what the neighbours add to the direction of a route, and fills in their gaps and widths.
// The loop has no branch that depends on them, since none could be predicted.
func (c *Crowd) bend(nearby []neighbour, radius float64, route Vec) Vec {
	in, sorted := &c.space, c.grid.sorted
	perRange := 1 / in.metres(repulsionRange)
	ahead, aside, bias := in.metres(sidestepAhead), in.metres(sidestepWidth), in.metres(keepRight)
	var away Vec
	sidestep := 0.0
	for i := range nearby {
		n := &nearby[i]
		other, offset := &sorted[n.index], n.offset
		distance, width := offset.Len(), radius+float64(other.radius)
		gap := distance - width
		n.gap, n.width = gap, width
		away = away.AddScaled(offset, decay(gap*perRange)/(distance+tiny))

		left, nearness := route.Cross(offset), ahead-gap
		heeded := negative(tiny-route.Dot(offset)) & negative(-nearness) & negative(math.Abs(left)-width-aside) &
			negative(route.Dot(other.heading.wide())-oncoming)
		sidestep += math.Float64frombits(math.Float64bits(math.Copysign(nearness, left+bias)) & heeded)
	}
	return away.Scale(-repulsion).AddScaled(route.Perp(), sidestep*(-sidestepWeight/in.unit))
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
func gapAhead(nearby []neighbour, direction Vec) float64 {
	const none = 0x7ff << 52 // infinity
	least := int64(none)
	for i := range nearby {
		n := &nearby[i]
		inWay := negative(tiny-direction.Dot(n.offset)) & negative(math.Abs(direction.Cross(n.offset))-n.width)
		least = min(least, int64(math.Float64bits(n.gap)&inWay|none&^inWay))
	}
	return math.Float64frombits(uint64(least))
}
