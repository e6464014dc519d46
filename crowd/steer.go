package crowd

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/num"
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
	keep := geom.Exp(-float64(turns*dt) / noiseMemory)
	return pace{
		turns: uint32(turns), turn: uint32(c.steps % uint64(turns)), interval: float64(turns * dt),
		gain: (1 - geom.Exp(-dt/relaxTime)) / dt,
		keep: keep, kick: noiseAngle * math.Sqrt(1-float64(keep*keep)),
		noise: hash(c.noiseSeed + c.steps),
	}
}

// steer lets the agents whose turn it is decide, and drives all toward the velocities that they want.
// The drive is a force, so the solver weighs it against contacts in every substep.
func (c *Crowd) steer(chunk, worker int) {
	columns, rest, s := c.columns, c.space.metres(restSpeed), &c.sights[worker]
	first, end := c.chunks.Range(chunk)
	deciding, count := s.rows[:end-first], 0
	for row := first; row < end; row++ {
		deciding[count] = int32(row)
		count += num.OneIf(c.byRow[row] != noSlot) & num.OneIf(uint32(columns.Body[row])%c.pace.turns == c.pace.turn)
	}
	deciding = deciding[:count]
	for i, row := range deciding {
		c.prefetch(deciding[i:])
		a := c.in(c.byRow[row])
		c.decide(a, &c.grid.walkers[row], s)
		c.wanted[row] = a.wanted
	}
	for row := first; row < end; row++ {
		if c.byRow[row] == noSlot || columns.InvMass[row] == 0 {
			continue
		}
		wanted := c.wanted[row]
		missing := wanted.wide().Sub(geom.V(columns.VX[row], columns.VY[row]))
		if missing.LenSq() < rest*rest && wanted == (vec32{}) {
			columns.VX[row], columns.VY[row] = 0, 0
			continue
		}
		force := missing.Scale(c.pace.gain / columns.InvMass[row])
		columns.ForceX[row] += force.X
		columns.ForceY[row] += force.Y
	}
}

// prefetch asks for what the decisions a few rows on will need, in two stages, since an agent's record names its field.
func (c *Crowd) prefetch(rows []int32) {
	const stage = 3 // decisions, which outlast a cache miss
	g := &c.grid
	if len(rows) > 2*stage {
		row := rows[2*stage]
		kernel.Prefetch(&c.in(c.byRow[row]).body, 3)
		kernel.Prefetch(&g.walkers[row], 0)
		kernel.Prefetch(&g.Starts[max(0, int(g.Keys[row])-g.X.Cells())], g.X.Cells())
	}
	if len(rows) > stage {
		row := rows[stage]
		kernel.Prefetch(&g.sorted[max(0, g.Starts[g.Keys[row]]-3)], 2)
		if costs := c.goals[c.in(c.byRow[row]).goal].field.costs; costs != nil {
			left, low := c.floor.cellOf(g.walkers[row].Position)
			kernel.Prefetch(&costs[max(0, low-1)*c.floor.cols+left], c.floor.cols)
		}
	}
}

// decide picks a velocity by the collision-free speed model of Tordeux, Chraibi and Seyfried (2016):
// neighbours bend the route's direction, and the gap to the nearest one that way sets the speed.
func (c *Crowd) decide(a *agent, me *walker, s *sight) {
	a.wanted, a.heading = vec32{}, vec32{}
	if c.time < a.start {
		return
	}
	route, distance := c.pursue(a, me)
	if route == (Vec{}) {
		return
	}
	free := a.speed
	for i := range c.slowZones {
		if z := &c.slowZones[i]; z.holds(me.Position) {
			free = min(free, a.speed*z.factor)
		}
	}
	c.look(me, route, free, s)
	bend := c.bend(s, float64(me.Radius), route)
	push := float64(a.push)
	switch kind := c.goals[a.goal].kind; {
	case kind == toward:
	case kind == toPoint:
		if c.settle(a, distance, s) {
			return
		}
		free = min(free, distance/(2*(relaxTime+c.pace.interval))) // so as not to overshoot
	case c.stalls(a, distance) && distance < a.radius+c.space.metres(insistDistance) && s.foremost(route.Scale(distance)):
		bend, push = Vec{}, max(push, 0.5)
	}

	waver := float64(float64(a.waver)*c.pace.keep) + float64(c.pace.kick*bell(hash(c.pace.noise+uint64(a.body.Index()))))
	direction := route.Add(bend)
	direction = direction.AddScaled(direction.Perp(), waver).Unit()
	speed := clamp(s.gapAhead(direction)/timeGap, free*push, free)
	a.waver, a.heading, a.wanted = float32(waver), narrow(route), narrow(direction.Scale(speed))
}

// clamp needs limits that are not negative. It compares bits, which compiles to no branch.
func clamp(x, low, high float64) float64 {
	bits := func(x float64) int64 { return int64(math.Float64bits(x)) }
	return math.Float64frombits(uint64(min(max(bits(x), bits(low)), bits(high))))
}
