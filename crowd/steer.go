package crowd

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/num"
)

// rates holds the model's constants as they apply to one step.
type rates struct {
	turns                  uint32  // steps from one of an agent's decisions to the next
	turn                   uint32  // an agent decides in this step if its body's index modulo turns is this
	interval               float64 // seconds between decisions
	ticks                  ticks   // the same
	gain                   float64 // acceleration for each unit of velocity that is missing
	noiseDecay, noiseScale float64 // heading noise is an Ornstein-Uhlenbeck process: n = decay*n + scale*normal
	noise                  uint64  // the seed of this step's heading noise
}

func (c *Crowd) ratesFor(dt float64) rates {
	turns := max(1, math.Floor(decisionTime/dt+1e-6))
	decay := geom.Exp(-float64(turns*dt) / noiseMemory)
	return rates{
		turns: uint32(turns), turn: uint32(c.steps % uint64(turns)), interval: float64(turns * dt),
		ticks:      ticks(float64(turns*dt*ticksPerSecond) + 0.5),
		gain:       (1 - geom.Exp(-dt/relaxTime)) / dt,
		noiseDecay: decay, noiseScale: noiseAngle * math.Sqrt(1-float64(decay*decay)),
		noise: hash(c.noiseSeed + c.steps),
	}
}

// steer lets the agents whose turn it is decide, and drives all of them.
func (c *Crowd) steer(chunk, worker int) {
	columns, s := c.columns, &c.neighborhoods[worker]
	first, end := c.chunks.Range(chunk)
	deciding, count := s.rows[:end-first], 0
	// A multiple of turns is found without dividing, as by Lemire, Kaser and Kurz (2019).
	bodies, wait, inverse := columns.Body[first:end], uint64(c.rates.turns-c.rates.turn), math.MaxUint64/uint64(c.rates.turns)+1
	for i, slot := range c.byRow[first:end] {
		deciding[count] = int32(first + i)
		count += num.OneIf(slot != noSlot) & num.OneIf((uint64(bodies[i])+wait)*inverse <= inverse-1)
	}
	deciding = deciding[:count]
	for i, row := range deciding {
		c.prefetch(deciding[i:])
		a := c.inSlot(c.byRow[row])
		c.decide(a, &c.grid.walkers[row], geom.V(columns.VX[row], columns.VY[row]), s)
		if c.hasStoreys() {
			c.climb(a, &c.grid.walkers[row], s)
		}
		c.wanted[row] = a.wanted
	}
	c.drive(first, end)
}

// drive pulls the agents in some rows toward the velocities that they want. It uses a force, so the solver weighs it
// against contacts in every substep.
func (c *Crowd) drive(first, end int) {
	columns, rest, gain := c.columns, c.space.metres(restSpeed), c.rates.gain
	wanted, invMass, vx, vy := c.wanted[first:end], columns.InvMass[first:end], columns.VX[first:end], columns.VY[first:end]
	forceX, forceY := columns.ForceX[first:end], columns.ForceY[first:end]
	for i, slot := range c.byRow[first:end] {
		if slot == noSlot || invMass[i] == 0 {
			continue
		}
		missing := wanted[i].toVec().Sub(geom.V(vx[i], vy[i]))
		if missing.LenSq() < rest*rest && wanted[i] == (vec32{}) {
			vx[i], vy[i] = 0, 0
			continue
		}
		force := missing.Scale(gain / invMass[i])
		forceX[i] += force.X
		forceY[i] += force.Y
	}
}

// prefetch asks the cache for what the decisions a few rows on will need. It works in two stages, since an agent's
// record must have arrived before its flow field is known.
func (c *Crowd) prefetch(rows []int32) {
	const lookAhead = 3 // decisions, which outlast a cache miss
	g := &c.grid
	if len(rows) > 2*lookAhead {
		row := rows[2*lookAhead]
		kernel.Prefetch(&c.inSlot(c.byRow[row]).body, 4)
		kernel.Prefetch(&g.walkers[row], 0)
		kernel.Prefetch(&g.Starts[max(0, int(g.Keys[row])-g.X.Cells())], g.X.Cells())
	}
	if len(rows) > lookAhead {
		row := rows[lookAhead]
		kernel.Prefetch(&g.sorted[max(0, g.Starts[g.Keys[row]]-3)], 2)
		a := c.inSlot(c.byRow[row])
		if flow := c.goals[a.goal].field(a.clearance); flow != nil {
			first := max(0, c.floor.index(c.floor.cellOf(g.walkers[row].Position))-tileSide)
			kernel.Prefetch(&flow.costs[first], tileSide)
			kernel.Prefetch(&c.floor.nodes[first], tileSide)
		}
		for _, key := range [...]int{int(g.Keys[row]) - g.X.Cells(), int(g.Keys[row]) + g.X.Cells()} {
			kernel.Prefetch(&g.sorted[min(max(0, int(g.Starts[min(max(key, 0), len(g.Starts)-1)])-3), len(g.sorted)-1)], 2)
		}
	}
}

// decide picks a velocity by the collision-free speed model of Tordeux, Chraibi and Seyfried (2016):
// neighbours bend the route's direction, and the gap to the nearest one that way sets the speed. A dense crowd ahead
// lowers it further, and one who is held up goes by the rules of yield.go.
func (c *Crowd) decide(a *agent, me *walker, velocity Vec, s *neighborhood) {
	a.wanted, a.heading = vec32{}, vec32{}
	var route Vec
	var distance float64
	if c.time >= a.start {
		route, distance = c.followRoute(a, me)
	}
	if route == (Vec{}) || a.aside > 0 && a.place != 0 {
		c.stand(a, me, s)
		return
	}
	free := a.speed
	if len(c.slowZones) > 0 {
		free = c.freeSpeed(a, me.Position)
	}
	lead, radius := c.sight(me, route, free)
	c.lookAround(me, lead, radius, route, s)
	push := float64(a.push)
	bend := c.avoid(s, float64(me.Radius), route, spread*float64(num.OneIf(a.held < patienceTicks)&num.OneIf(a.place == 0))).Scale(1 - float64(push/2))
	switch kind := c.goals[a.goal].kind; {
	case kind == toward:
	case kind == toPoint || a.place != 0:
		if a.place == 0 && c.settle(a, distance, s) {
			return
		}
		free = min(free, distance/(2*(relaxTime+c.rates.interval))) // so as not to overshoot
		if a.place != 0 {
			bend = bend.Scale(lineBend)
		}
	case c.stalls(a, distance) && distance < a.radius+c.space.metres(insistDistance) && s.isNearestTo(route.Scale(distance)):
		bend, push = Vec{}, max(push, 0.5) // stop giving way: see insistDistance
	}

	noise := float64(float64(a.headingNoise)*c.rates.noiseDecay) + float64(c.rates.noiseScale*normal(hash(c.rates.noise+uint64(a.body.Index()))))
	direction := route.Add(bend)
	direction = direction.AddScaled(direction.Perp(), noise).Unit()
	most := free
	if c.floor != nil {
		if slid := c.alongWalls(me, direction, s); slid != direction {
			direction, most = slid.Unit(), free*slid.Len()
		}
	}
	wanted := direction.Scale(c.pace(s, direction, most*push, most))
	a.headingNoise, a.heading = float32(noise), toVec32(route)
	if a.isHeldUp(c.isSlow(me, route, velocity, free), c.rates.ticks) {
		wanted = c.negotiate(a, me, distance, free, wanted, s)
	}
	a.wanted = toVec32(wanted)
}

// pace returns the speed, from least to free, that the neighbours allow in a direction. It needs avoid's sums.
func (c *Crowd) pace(s *neighborhood, direction Vec, least, free float64) float64 {
	room := clamp((jamCrowding-s.Crowding)*(1/(jamCrowding-freeCrowding)), creep, 1)
	perGap, most := room/c.timeGap, clamp(free*room, least, free)
	return clamp(s.gapAhead(direction)*perGap, least, most)
}

// clamp limits x to a range whose ends must not be negative, nor -0. It compares bits, which compiles to no branch.
func clamp(x, low, high float64) float64 {
	bits := func(x float64) int64 { return int64(math.Float64bits(x)) }
	return math.Float64frombits(uint64(min(max(bits(x), bits(low)), bits(high))))
}
