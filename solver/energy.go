package solver

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// A contact is a spring that should only ever lose energy. The relax ensures that for one contact, but along a
// chain of deep overlaps some of the push is left as velocity, and a light body under a heavy one springs back.
// So energy is limited where that matters: in refined islands, in those with shapes that were placed inside each
// other, and in rag dolls, whose stretched joints spring back likewise. Their kinetic energy may grow by the work done on them, and by no more.
//
// With v the velocities before the step, d their changes, and products weighted by mass, keeping a share a of the
// changes adds the energy a v·d + a² d·d/2. If that is above the work W at a = 1, then
//
//	a = (sqrt((v·d)² + 2 W d·d) - v·d) / d·d
//
// The mean change of an island that nothing holds is exempt, so momentum is kept. Positions are not changed.

// energyLimiter lists the islands whose energy is limited in this step.
type energyLimiter struct {
	indexOf []int32 // by an island's root row: its index in islands, plus 1; zero between steps
	islands []limitedIsland
}

// limitedIsland is the sums over one such island.
type limitedIsland struct {
	root              record.Row
	anchored          bool // it has a constraint to a static or kinematic body
	mass              float64
	momentum, impulse geom.Vec // Σ m v and Σ m d
	vDotD, dDotD      float64  // weighted by mass and inertia
	work              float64  // W
	share             float64  // a
	exempt            geom.Vec // the change of velocity that is not scaled
}

// limitedBody is a body of such an island, and its velocities before the step.
type limitedBody struct {
	row      record.Row
	velocity geom.Vec
	spin     float64
}

// LimitEnergy limits the energy of a row's island in this step. It follows Plan and Refine.
func (s *Solver) LimitEnergy(row record.Row) {
	c, root := &s.energy, s.Island(row)
	if c.indexOf = buffer.Extended(c.indexOf, s.chunks.Rows); c.indexOf[root] == 0 {
		c.islands = append(c.islands, limitedIsland{root: root})
		c.indexOf[root] = int32(len(c.islands))
	}
}

// beginEnergyLimit adds the refined islands, and those with iterated pivots, to those that LimitEnergy has marked. It
// records their velocities.
func (s *Solver) beginEnergyLimit() {
	for _, edges := range s.edges {
		for i := 0; i < len(edges) && edges[i].Kind() < record.DiscContact; i++ { // joints come first
			if e := edges[i]; e.Kind() == record.Pivot {
				if root := s.Island(record.Row(max(e.A, e.B))); !s.isLimited(root) && s.isIteratedHinge(e) {
					s.LimitEnergy(root)
				}
			}
		}
	}
	for chunk := 0; chunk < len(s.plans) && s.refined; chunk++ {
		if p := &s.plans[chunk]; p.refined {
			for _, t := range p.summaries {
				if s.refinementOf(t.root) > 0 {
					s.LimitEnergy(t.root)
				}
			}
		}
	}
	if len(s.energy.islands) > 0 {
		s.workers.Run(s.chunks.Count, s.jobs.listLimited)
	}
}

// isIteratedHinge reports whether the kernels solve an edge as a hinge between dynamic bodies, with a spring, a motor or limits.
func (s *Solver) isIteratedHinge(e record.Edge) bool {
	if e.Kind() != record.Pivot || e.A|e.B < 0 || s.articulations.Owns(e.Index()) {
		return false
	}
	rows := &s.env.JointRows[e.Index()]
	return rows.Linear.Rigid != 0 && rows.Angular.Rigid == 0
}

func (s *Solver) isLimited(root record.Row) bool {
	return len(s.energy.islands) > 0 && s.energy.indexOf[root] != 0
}

func (s *Solver) limitedIslandOf(row record.Row) *limitedIsland {
	if i := s.energy.indexOf[s.Island(row)]; i > 0 {
		return &s.energy.islands[i-1]
	}
	return nil
}

// listLimited lists a chunk's bodies in the limited islands, and their edges that may do work.
func (s *Solver) listLimited(chunk, _ int) {
	p, env := &s.plans[chunk], s.env
	p.limited, p.workEdges = buffer.Sized(p.limited, p.members.size())[:0], buffer.Sized(p.workEdges, len(s.edges[chunk]))[:0]
	for i := range p.members.each {
		if row := record.Row(chunk*s.chunks.Size + i); s.limitedIslandOf(row) != nil {
			p.limited = append(p.limited, limitedBody{row, geom.V(env.VX[row], env.VY[row]), env.Spin[row]})
		}
	}
	if len(p.limited) == 0 && len(p.crossings) == 0 {
		return
	}
	for _, e := range s.edges[chunk] {
		if (e.A|e.B < 0 || e.Kind() < record.DiscContact || e.Kind() == record.SurfaceContact) && s.limitedIslandOf(record.Row(max(e.A, e.B))) != nil {
			p.workEdges = append(p.workEdges, e)
		}
	}
}

// applyEnergyLimit follows the last substep. It writes both the motions and the columns, since bundles
// have been unloaded by then and subdomains have not.
func (s *Solver) applyEnergyLimit() {
	c, env := &s.energy, s.env
	if len(c.islands) == 0 {
		return
	}
	s.workers.Run(s.chunks.Count, s.jobs.sumLimited)
	for i := range s.plans {
		for k := range s.plans[i].limitedSums {
			part := &s.plans[i].limitedSums[k]
			s.limitedIslandOf(part.root).merge(part)
		}
	}
	excess := false
	for i := range c.islands {
		excess = c.islands[i].limit() || excess
	}
	for i := 0; i < len(s.plans) && excess; i++ {
		for _, b := range s.plans[i].limited {
			if island, row := s.limitedIslandOf(b.row), b.row; island.share < 1 {
				start := b.velocity.Add(island.exempt)
				m := &env.Motions[row]
				v := start.AddScaled(geom.V(m.VX, m.VY).Sub(start), island.share)
				m.VX, m.VY, m.Spin = v.X, v.Y, b.spin+float64(island.share*(m.Spin-b.spin))
				env.VX[row], env.VY[row], env.Spin[row] = m.VX, m.VY, m.Spin
			}
		}
	}
	for _, island := range c.islands {
		c.indexOf[island.root] = 0
	}
	c.islands = c.islands[:0]
}

// sumLimited makes the sums of each run of a chunk's listed bodies and edges that are in one island.
func (s *Solver) sumLimited(chunk, _ int) {
	p := &s.plans[chunk]
	sums := p.limitedSums[:0]
	sumsOf := func(row record.Row) *limitedIsland {
		if root := s.Island(row); len(sums) == 0 || sums[len(sums)-1].root != root {
			sums = buffer.Extended(sums, len(sums)+1)
			sums[len(sums)-1] = limitedIsland{root: root}
		}
		return &sums[len(sums)-1]
	}
	for i := range p.limited {
		b := &p.limited[i]
		sumsOf(b.row).add(b, s.envOf(s.refinementOf(b.row)))
	}
	for _, e := range p.workEdges {
		part := sumsOf(record.Row(max(e.A, e.B)))
		part.anchored, part.work = part.anchored || e.A|e.B < 0 || e.Kind() == record.Pulley, part.work+s.maxWork(e)
	}
	p.limitedSums = sums
}

func (c *limitedIsland) merge(part *limitedIsland) {
	c.mass, c.momentum, c.impulse = c.mass+part.mass, c.momentum.Add(part.momentum), c.impulse.Add(part.impulse)
	c.vDotD, c.dDotD, c.work, c.anchored = c.vDotD+part.vDotD, c.dDotD+part.dDotD, c.work+part.work, c.anchored || part.anchored
}

// add counts a body in the sums.
func (c *limitedIsland) add(b *limitedBody, env *record.Env) {
	motion, drive := &env.Motions[b.row], &env.Drives[b.row]
	mass, inertia := 1/motion.InvMass, 0.0
	if motion.InvInertia > 0 {
		inertia = 1 / motion.InvInertia
	}
	change, spinChange := geom.V(motion.VX, motion.VY).Sub(b.velocity), motion.Spin-b.spin
	c.mass, c.momentum, c.impulse = c.mass+mass, c.momentum.AddScaled(b.velocity, mass), c.impulse.AddScaled(change, mass)
	c.vDotD += float64(mass*b.velocity.Dot(change)) + float64(inertia*b.spin*spinChange)
	c.dDotD += float64(mass*change.LenSq()) + float64(inertia*spinChange*spinChange)
	// The work of gravity and forces. Negative work is left out: a body that is lifted out of an overlap should
	// not have to slow down for it.
	work := float64(mass*geom.V(drive.KickX, drive.KickY).Dot(geom.V(motion.DX, motion.DY))) + float64(inertia*drive.KickSpin*motion.Turn)
	c.work += float64(max(work, 0) * env.InvH)
}

// limit sets share and exempt, and reports whether the share is less than 1.
func (c *limitedIsland) limit() bool {
	mean := c.impulse.Scale(1 / c.mass)
	if c.anchored {
		mean = geom.Vec{}
	}
	vDotD, dDotD := c.vDotD-c.momentum.Dot(mean), c.dDotD-c.impulse.Dot(mean)
	work := max(c.work-c.momentum.Dot(mean)-float64(0.5*c.impulse.Dot(mean)), 0)
	if c.exempt, c.share = mean, 1; vDotD+float64(0.5*dDotD) > work && dDotD > 0 {
		c.share = (math.Sqrt(float64(vDotD*vDotD)+float64(2*dDotD*work)) - vDotD) / dDotD
	}
	return c.share < 1
}

// maxWork returns an upper bound on the work that a joint, a conveyor or a kinematic body did through an edge in this step.
func (s *Solver) maxWork(e record.Edge) float64 {
	if e.Kind() == record.Lock {
		return 0
	}
	env := s.env
	motion := func(end record.End) (geom.Vec, float64) {
		if end == record.Fixed {
			return geom.Vec{}, 0
		} else if end >= 0 {
			return geom.V(env.Motions[end].VX, env.Motions[end].VY), env.Motions[end].Spin
		}
		row := end.KinematicRow()
		return geom.V(env.VX[row], env.VY[row]), env.Spin[row]
	}
	velocityA, spinA := motion(e.A)
	velocityB, spinB := motion(e.B)
	if e.Kind() < record.DiscContact {
		const safetyFactor = 2                                                                  // the speeds are those at the end of the step, and the arms those at its start
		if rows := &env.JointRows[e.Index()]; s.isIteratedHinge(e) && rows.Angular.Speed == 0 { // only its spring can work
			torque := math.Abs(env.JointImpulses[e.Index()].Angular.Spring) * env.InvH
			return float64(safetyFactor * env.Dt * torque * math.Abs(spinB-spinA))
		}
		frame, memory := &env.JointFrames[e.Index()], &env.JointMemories[e.Index()]
		atA := velocityA.AddScaled(geom.V(frame.ArmAX+frame.GapX, frame.ArmAY+frame.GapY).Perp(), spinA)
		atB := velocityB.AddScaled(geom.V(frame.ArmBX, frame.ArmBY).Perp(), spinB)
		speed, spin := atB.Sub(atA).Len(), math.Abs(spinB-spinA)
		if e.A < 0 {
			speed, spin = speed+atA.Len(), spin+math.Abs(spinA)
		} else if e.B < 0 {
			speed, spin = speed+atB.Len(), spin+math.Abs(spinB)
		}
		return float64(safetyFactor * env.Dt * (float64(geom.V(memory.ForceX, memory.ForceY).Len()*speed) + float64(math.Abs(memory.Torque)*spin)))
	}
	m, impulses := &env.Manifolds[e.Index()], &env.ManifoldImpulses[e.Index()]
	normal, tangent, work := float64(impulses.TotalNormal), math.Abs(float64(impulses.TotalTangent)), 0.0
	if e.Kind() == record.SurfaceContact {
		work = float64(tangent * math.Abs(float64(env.Surfaces[e.Index()].Conveyor)))
	}
	velocity, spin, arms := velocityA, spinA, [3]float32{m.ArmA1, m.ArmA2, m.SlideArmA}
	if e.A >= 0 && e.B >= 0 {
		return work
	} else if e.B < 0 {
		velocity, spin, arms = velocityB, spinB, [3]float32{m.ArmB1, m.ArmB2, m.SlideArmB}
	}
	direction := geom.V(m.NormalX, m.NormalY)
	speed := func(along geom.Vec, arm float32) float64 {
		return math.Abs(velocity.Dot(along) + float64(spin*float64(arm)))
	}
	return work + float64(normal*max(speed(direction, arms[0]), speed(direction, arms[1]))) + float64(tangent*speed(direction.Perp(), arms[2]))
}
