package crowd

import "math"

// followRoute returns the direction of an agent's route, or zero if it should stand, and the distance left.
func (c *Crowd) followRoute(a *agent, me *walker) (route Vec, distance float64) {
	g := &c.goals[a.goal]
	switch {
	case a.place != 0:
		return c.followLine(a, &g.queue, me.Position)
	case !g.routed():
		if g.kind == pause && c.time >= a.until {
			c.finishLeg(a)
		}
		return g.point, math.Inf(1)
	case a.moves != g.moves:
		a.restart(g)
	}
	flow, clearance := g.field(a.clearance), 0.0
	if c.floor != nil {
		if clearance = float64(float64(me.Clearance) * c.floor.clearanceUnit); flow == nil {
			c.finishLeg(a)
			return Vec{}, math.Inf(1)
		}
	}
	route, distance = c.route(g, flow, me.Position, clearance)
	switch {
	case g.kind == via && distance <= g.within+a.radius:
		c.finishLeg(a)
	case g.kind == toCounter && distance <= g.within+float64(2*a.radius):
		if c.finishLeg(a); !g.queue.hasRoom {
			return Vec{}, distance
		}
	case a.settled && a.aside == 0 && distance > float64(a.best)+c.space.metres(unsettleDistance):
		a.restart(g)
	case a.settled:
		return Vec{}, distance
	case g.kind == toPoint && distance == 0:
		a.settled, a.best = true, 0
	}
	return route, distance
}

// stalls notes an agent's distance from its goal, and reports whether it has come no nearer for a long time.
func (c *Crowd) stalls(a *agent, distance float64) bool {
	if distance < float64(a.best)-c.space.metres(settleProgress) {
		a.best, a.stalled = float32(distance), 0
	} else {
		a.stalled += float32(c.rates.interval)
	}
	return float64(a.stalled) >= settleTime+detour*distance/a.speed
}

// settle reports whether an agent bound for a point should stop for good. The first stops on the point.
// The others work their way round those who have stopped, for as long as that brings them nearer.
func (c *Crowd) settle(a *agent, distance float64, s *neighborhood) bool {
	stalled := c.stalls(a, distance)
	a.settled = 2*distance < a.radius
	if gap := c.space.metres(settleGap); !a.settled && stalled {
		a.settled = distance < a.radius+gap
		for i, index := range s.Index[:s.Count] {
			a.settled = a.settled || s.Gap[i] < gap && c.grid.sorted[index].SettledAt == a.goal
		}
		a.stalled = 0 // one who was only queueing gets time to go round
	}
	if a.settled {
		a.best = float32(distance)
	}
	return a.settled
}

// isNearestTo reports whether no neighbour is nearer to a target, given as an offset, than the agent is.
func (s *neighborhood) isNearestTo(target Vec) bool {
	for i := range s.Count {
		if s.Offset(i).Sub(target).LenSq() < target.LenSq() {
			return false
		}
	}
	return true
}
