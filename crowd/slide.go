package crowd

// wallsNear lists the walls that may be within a reach of an agent.
func (c *Crowd) wallsNear(me *walker, reach float64, s *neighborhood) []segment {
	if c.floor == nil || float64(me.Clearance)*c.floor.clearanceUnit >= reach {
		return nil
	}
	return c.floor.wallsIn(disc{me.Position, reach}, s.walls[:0])
}

// alongWalls returns a direction less its parts that lead into the walls that an agent touches. That is how it would
// really move, so it is the way in which to look for a gap.
func (c *Crowd) alongWalls(me *walker, direction Vec, s *neighborhood) Vec {
	reach := float64(me.Radius) + c.space.metres(wallTouch)
	for _, w := range c.wallsNear(me, reach, s) {
		to := w.nearest(me.Position).Sub(me.Position)
		if into := direction.Dot(to); to.LenSq() < reach*reach && to.LenSq() > 0 && into > 0 {
			direction = direction.AddScaled(to, -into/to.LenSq())
		}
	}
	return direction
}

// straighten returns a route without the slant by which it leaves the nearest wall. With that slant, two who meet head on
// along a wall would seem to be going the same way.
func (c *Crowd) straighten(me *walker, route Vec, s *neighborhood) Vec {
	reach := float64(me.Radius) + c.space.metres(wallGap)
	to, least := Vec{}, reach*reach
	for _, w := range c.wallsNear(me, reach, s) {
		if offset := w.nearest(me.Position).Sub(me.Position); offset.LenSq() < least {
			to, least = offset, offset.LenSq()
		}
	}
	if away := route.Dot(to); away < 0 && least > 0 {
		// A slant leaves 1/wallCost of a route along the wall. With much less, the route really leads away.
		if along := route.AddScaled(to, -away/least); along.Len() > 0.6/wallCost {
			return along.Unit()
		}
	}
	return route
}
