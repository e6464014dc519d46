package crowd

import "math"

// route returns the unit direction in which a goal lies from p and how far it is, or zero and infinity if there is no
// way. Clearance must be that of p, and flow the goal's field if there is a floor.
func (c *Crowd) route(g *goal, flow *field, p Vec, clearance float64) (direction Vec, distance float64) {
	if flow == nil {
		offset := c.straightOffset(g, p)
		return offset.Unit(), offset.Len()
	}
	f := c.floor
	direction, distance, ok := f.downhill(flow, p, clearance)
	if !ok {
		return f.escape(flow, p).Unit(), math.Inf(1)
	}
	if c.routing == Quickest && g.kind != toExits {
		// The cost is a time, and arrival goes by distance.
		if straight := g.point.Sub(p).Len(); straight < min(distance, g.within+c.space.metres(arrivalSight)) && !f.blocked(segment{p, g.point}) {
			distance = straight
		}
	}
	// The last stretch is finer than the field, and the goal may have moved since.
	if distance < f.snapRadius(flow.minClearance)+g.point.Sub(flow.point).Len() || direction == (Vec{}) {
		if offset := c.straightOffset(g, p); !f.blocked(segment{p, p.Add(offset)}) {
			return offset.Unit(), offset.Len()
		}
	}
	return direction.Unit(), distance
}

// straightOffset returns the offset from p to a goal, whatever is in between.
func (c *Crowd) straightOffset(g *goal, p Vec) Vec {
	if g.kind != toExits {
		return c.space.shortest(g.point.Sub(p))
	}
	return c.nearestExit(g, p)
}
