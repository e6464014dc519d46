package solver

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// A contact is a spring that should only ever lose energy. Its relax sees to that for one contact, but along a
// chain of deep overlaps some of the push is left as velocity, and a light body under a heavy one springs back.
// So the islands in which that matters are calmed: those that are refined, and those with shapes that were placed
// inside each other. Their kinetic energy may grow by the work that is done on them, and by no more.
// Past that, the step's changes of velocity are all scaled down alike, which keeps momentum. Positions stay.

// calming is the memory for that.
type calming struct {
	indexOf []int32 // at an island's root: its place in islands, plus 1; zero between steps
	islands []calmedIsland
}

// With v the velocities before the step and d their changes, the kinetic energy is v²/2 + a v·d + a² d²/2 for a
// share a of the changes. All three products are weighted by mass.
type calmedIsland struct {
	root           record.Row
	anchored       bool
	mass           float64
	momentum, gain geom.Vec // Σ m v and Σ m d
	along, changed float64  // v·d and d²
	work           float64
	share          float64
}

type calmedBody struct {
	row      record.Row
	velocity geom.Vec // before the step
	spin     float64
}

// Calm marks a row's island for this step. It follows Plan and Refine.
func (s *Solver) Calm(row record.Row) {
	c, root := &s.calming, s.Island(row)
	if c.indexOf = buffer.Extended(c.indexOf, s.chunks.Rows); c.indexOf[root] == 0 {
		c.islands = append(c.islands, calmedIsland{root: root})
		c.indexOf[root] = int32(len(c.islands))
	}
}

// beginCalming notes the velocities in the marked islands and the refined ones.
func (s *Solver) beginCalming() {
	for chunk := 0; chunk < len(s.patches) && s.refined; chunk++ {
		if p := &s.patches[chunk]; p.refined {
			for _, t := range p.tallies {
				if s.refinementOf(t.root) > 0 {
					s.Calm(t.root)
				}
			}
		}
	}
	if len(s.calming.islands) > 0 {
		s.workers.Run(s.chunks.Count, s.jobs.listCalmed)
	}
}

func (s *Solver) calmedIslandOf(row record.Row) *calmedIsland {
	if i := s.calming.indexOf[s.Island(row)]; i > 0 {
		return &s.calming.islands[i-1]
	}
	return nil
}

// listCalmed lists a chunk's bodies in those islands, and their edges that may do work.
func (s *Solver) listCalmed(chunk, _ int) {
	p, env := &s.patches[chunk], s.env
	p.calmed, p.drivers = buffer.Sized(p.calmed, p.members.size())[:0], buffer.Sized(p.drivers, len(s.edges[chunk]))[:0]
	for i := range p.members.each {
		if row := record.Row(chunk*s.chunks.Size + i); s.calmedIslandOf(row) != nil {
			p.calmed = append(p.calmed, calmedBody{row, geom.V(env.VX[row], env.VY[row]), env.Spin[row]})
		}
	}
	if len(p.calmed) == 0 && len(p.crossings) == 0 {
		return
	}
	for _, e := range s.edges[chunk] {
		if (e.A|e.B < 0 || e.Kind() < record.DiscContact || e.Kind() == record.SurfaceContact) && s.calmedIslandOf(record.Row(max(e.A, e.B))) != nil {
			p.drivers = append(p.drivers, e)
		}
	}
}

// endCalming follows the last substep. It works on the bodies' motions and, for those that bundles have
// already put back, on the columns too.
func (s *Solver) endCalming() {
	c, env := &s.calming, s.env
	if len(c.islands) == 0 {
		return
	}
	for i := range s.patches {
		for _, b := range s.patches[i].calmed {
			s.calmedIslandOf(b.row).add(&b, s.envOf(s.refinementOf(b.row)))
		}
		for _, e := range s.patches[i].drivers {
			island := s.calmedIslandOf(record.Row(max(e.A, e.B)))
			island.anchored, island.work = island.anchored || e.A|e.B < 0, island.work+s.mostWork(e)
		}
	}
	excess := false
	for i := range c.islands {
		excess = c.islands[i].limit() || excess
	}
	for i := 0; i < len(s.patches) && excess; i++ {
		for _, b := range s.patches[i].calmed {
			if island, row := s.calmedIslandOf(b.row), b.row; island.share < 1 {
				start := b.velocity.Add(island.gain)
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

func (c *calmedIsland) add(b *calmedBody, env *record.Env) {
	motion, drive := &env.Motions[b.row], &env.Drives[b.row]
	mass, inertia := 1/motion.InvMass, 0.0
	if motion.InvInertia > 0 {
		inertia = 1 / motion.InvInertia
	}
	change, twist := geom.V(motion.VX, motion.VY).Sub(b.velocity), motion.Spin-b.spin
	c.mass, c.momentum, c.gain = c.mass+mass, c.momentum.AddScaled(b.velocity, mass), c.gain.AddScaled(change, mass)
	c.along += float64(mass*b.velocity.Dot(change)) + float64(inertia*b.spin*twist)
	c.changed += float64(mass*change.LenSq()) + float64(inertia*twist*twist)
	// Being lifted out of an overlap is paid for by nobody.
	work := float64(mass*geom.V(drive.KickX, drive.KickY).Dot(geom.V(motion.DX, motion.DY))) + float64(inertia*drive.KickSpin*motion.Turn)
	c.work += float64(max(work, 0) * env.InvH)
}

// limit finds the share of the changes that the work allows, and reports whether that is less than all.
// It leaves in gain the change of velocity that is exempt: that of the whole, if nothing holds it.
func (c *calmedIsland) limit() bool {
	drift := c.gain.Scale(1 / c.mass)
	if c.anchored {
		drift = geom.Vec{}
	}
	along, changed := c.along-c.momentum.Dot(drift), c.changed-c.gain.Dot(drift)
	work := max(c.work-c.momentum.Dot(drift)-float64(0.5*c.gain.Dot(drift)), 0)
	if c.gain, c.share = drift, 1; along+float64(0.5*changed) > work && changed > 0 {
		c.share = (math.Sqrt(float64(along*along)+float64(2*changed*work)) - along) / changed
	}
	return c.share < 1
}

// mostWork bounds the work that a joint, a conveyor or a kinematic body has done through an edge.
func (s *Solver) mostWork(e record.Edge) float64 {
	env := s.env
	motion := func(end record.End) (geom.Vec, float64) {
		if end == record.Fixed {
			return geom.Vec{}, 0
		} else if end >= 0 {
			return geom.V(env.Motions[end].VX, env.Motions[end].VY), env.Motions[end].Spin
		}
		row := end.DrivenRow()
		return geom.V(env.VX[row], env.VY[row]), env.Spin[row]
	}
	velocityA, spinA := motion(e.A)
	velocityB, spinB := motion(e.B)
	if e.Kind() < record.DiscContact {
		const turning = 2 // the speeds are those at the end of the step, and the arms those at its start
		frame, memory := &env.JointFrames[e.Index()], &env.JointMemories[e.Index()]
		atA := velocityA.AddScaled(geom.V(frame.ArmAX+frame.GapX, frame.ArmAY+frame.GapY).Perp(), spinA)
		atB := velocityB.AddScaled(geom.V(frame.ArmBX, frame.ArmBY).Perp(), spinB)
		speed, spin := atB.Sub(atA).Len(), math.Abs(spinB-spinA)
		if e.A < 0 {
			speed, spin = speed+atA.Len(), spin+math.Abs(spinA)
		} else if e.B < 0 {
			speed, spin = speed+atB.Len(), spin+math.Abs(spinB)
		}
		return float64(turning * env.Dt * (float64(geom.V(memory.ForceX, memory.ForceY).Len()*speed) + float64(math.Abs(memory.Torque)*spin)))
	}
	m, kept := &env.Manifolds[e.Index()], &env.ManifoldImpulses[e.Index()]
	normal, tangent, work := float64(kept.TotalNormal), math.Abs(float64(kept.TotalTangent)), 0.0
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
