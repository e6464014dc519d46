package crowd

import (
	"math"

	"github.com/jostle/jostle/geom"
)

// pace is the model's rates for one length of step.
type pace struct {
	turns      uint32  // steps from one of an agent's decisions to the next
	turn       uint32  // whose it is now
	interval   float64 // seconds between decisions
	gain       float64 // acceleration for each unit of velocity that is missing
	keep, kick float64 // of the heading noise, which is an Ornstein-Uhlenbeck process
	noise      uint64
}

func (c *Crowd) paceOf(dt float64) pace {
	turns := max(1, math.Floor(decisionTime/dt+1e-6))
	keep := geom.Exp(-turns * dt / noiseMemory)
	return pace{
		turns: uint32(turns), turn: uint32(c.steps % uint64(turns)), interval: turns * dt,
		gain: (1 - geom.Exp(-dt/relaxTime)) / dt,
		keep: keep, kick: noiseAngle * math.Sqrt(1-float64(keep*keep)),
		noise: hash(c.noiseSeed + c.steps),
	}
}

// steer lets the agents whose turn it is decide, and drives all toward the velocities that they want.
// The drive is a force, so the solver weighs it against contacts in every substep.
func (c *Crowd) steer(chunk, worker int) {
	columns, rest := c.columns, c.space.metres(restSpeed)
	first, end := c.chunks.Range(chunk)
	for row := first; row < end; row++ {
		if c.grid.cells[row] == noCell || columns.InvMass[row] == 0 {
			continue
		}
		index := uint32(columns.Body[row])
		a := &c.agents[index]
		if index%c.pace.turns == c.pace.turn {
			c.decide(a, c.grid.slot(row), &c.sights[worker])
		}
		missing := a.wanted.wide().Sub(geom.V(columns.VX[row], columns.VY[row]))
		if a.wanted == (vec32{}) && missing.LenSq() < rest*rest {
			columns.VX[row], columns.VY[row] = 0, 0
			continue
		}
		force := missing.Scale(c.pace.gain / columns.InvMass[row])
		columns.ForceX[row] += force.X
		columns.ForceY[row] += force.Y
	}
}

// neighbour is a walker as one agent sees it.
type neighbour struct {
	offset     Vec
	gap, width float64 // between the two bodies; the sum of their radii
}

// decide picks a velocity by the collision-free speed model of Tordeux, Chraibi and Seyfried (2016):
// neighbours bend the route's direction, and the gap to the nearest one that way sets the speed.
func (c *Crowd) decide(a *agent, self int32, s *sight) {
	a.wanted, a.heading = vec32{}, vec32{}
	if c.time < a.start {
		return
	}
	me := &c.grid.sorted[self]
	route, distance := c.pursue(a, me)
	if route == (Vec{}) {
		return
	}
	free := a.speed
	for i := range c.slowZones {
		if z := &c.slowZones[i]; z.holds(me.position) {
			free = min(free, a.speed*z.factor)
		}
	}
	bend, nearby, company := c.look(a, self, route, free, s)
	if c.goals[a.goal].kind == toPoint {
		if c.settle(a, distance, company) {
			return
		}
		free = min(free, distance/(2*(relaxTime+c.pace.interval))) // so as not to overshoot
	}

	waver := float64(float64(a.waver)*c.pace.keep) + float64(c.pace.kick*bell(hash(c.pace.noise+uint64(a.body.Index()))))
	direction := route.Add(bend)
	direction = direction.AddScaled(direction.Perp(), waver).Unit()
	speed := min(free, max(gapAhead(nearby, direction)/timeGap, free*float64(a.push)))
	a.waver, a.heading, a.wanted = float32(waver), narrow(route), narrow(direction.Scale(speed))
}

// look returns how the neighbours that an agent can see bend its route, those neighbours, and whether
// one who has settled at its goal is close.
func (c *Crowd) look(a *agent, self int32, route Vec, free float64, s *sight) (bend Vec, nearby []neighbour, company bool) {
	in, me := &c.space, &c.grid.sorted[self]
	// One circle, set ahead of the agent, holds all that matters.
	widths := a.radius + c.widest
	behind := widths + in.metres(repulsionReach)
	ahead := widths + max(in.metres(sidestepAhead), min(free*timeGap, in.metres(maxLook)))
	found := c.grid.within(s, me.position.AddScaled(route, (ahead-behind)/2), float64((ahead+behind)/2))

	perRange, periodic := 1/in.metres(repulsionRange), in.periodic()
	sidestep, count := 0.0, 0
	for _, k := range found {
		other := &c.grid.sorted[k]
		offset := other.position.Sub(me.position)
		if periodic {
			offset = in.shortest(offset)
		}
		distance := offset.Len()
		if distance == 0 || c.floor != nil && c.hidden(me, other, offset, distance) {
			continue // itself, or one whom contact must first part from it
		}
		width := a.radius + float64(other.radius)
		gap := distance - width
		s.nearby[uint(count)%maxSeen] = neighbour{offset, gap, width}
		count++
		bend = bend.AddScaled(offset, -repulsion*decay(gap*perRange)/distance)

		along, left := route.Dot(offset), route.Cross(offset)
		reach := width + in.metres(sidestepAhead)
		if oneIf(along > 0)&oneIf(distance < reach)&oneIf(math.Abs(left) < width+in.metres(sidestepWidth))&
			oneIf(route.Dot(other.heading.wide()) < oncoming) != 0 {
			sidestep -= math.Copysign(1-distance/reach, left+in.metres(keepRight))
		}
		if other.settledAt == a.goal && gap < in.metres(settleGap) {
			company = true
		}
	}
	return bend.AddScaled(route.Perp(), sidestep), s.nearby[:count], company
}

// hidden reports whether a wall stands between two walkers. Most are too far from any for that.
func (c *Crowd) hidden(me, other *walker, offset Vec, distance float64) bool {
	return distance > float64(me.room+other.room)*c.floor.roomUnit && c.floor.blocked(segment{me.position, me.position.Add(offset)})
}

// decay stands in for exp(-x) with (1 - x/16)^16, which is within 0.02 of it for positive x.
func decay(x float64) float64 {
	y := 1 - float64(x*(1.0/16))
	y = float64((y + math.Abs(y)) * 0.5)
	y *= y
	y *= y
	y *= y
	return float64(y * y)
}

// gapAhead returns the gap to the nearest neighbour that an agent would hit if it walked in a direction.
func gapAhead(nearby []neighbour, direction Vec) float64 {
	least := math.Inf(1)
	for i := range nearby {
		n := &nearby[i]
		if oneIf(direction.Dot(n.offset) > 0)&oneIf(math.Abs(direction.Cross(n.offset)) < n.width)&oneIf(n.gap < least) != 0 {
			least = n.gap
		}
	}
	return least
}
