package articulation

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// A wheel that turns n times as fast as another weighs on it with n² times its inertia. If the gear has axles, it weighs
// on their hinges too, since a shift of one turns the wheel. A row is rigid only if its D is large beside that load.

// computeLoads finds the most mass and inertia that a rigid row may have to hold, and each gear's own load.
func (m *Articulation) computeLoads() {
	m.heldMass, m.heldInertia = m.mass, m.inertia
	for i := range m.joints {
		m.joints[i].speed = 0
	}
	for i := range m.joints {
		if j := &m.joints[i]; m.isGear(j) && j.speed == 0 {
			m.loadTrain(i)
		}
	}
}

// isGear reports whether a joint is a gear and not a rack.
func (m *Articulation) isGear(j *joint) bool {
	return j.Kind == record.Gear && m.env.Couplings[j.Index].Along == 0
}

// loadTrain finds the loads of the gears that share wheels with one, which is the first of them.
func (m *Articulation) loadTrain(first int) {
	joints := m.joints[first:]
	slowest, fastest := m.spreadSpeeds(joints)
	speedUp := func(speed float64) float64 { return atMost(fastest/speed, tuning.MaxRatio) }
	m.heldInertia = atLeast(m.heldInertia, m.inertia*speedUp(slowest)*speedUp(slowest))
	for i := range joints {
		j := &joints[i]
		if j.speed <= 0 {
			continue
		}
		c, frame := &m.env.Couplings[j.Index], &m.env.JointFrames[j.Index]
		j.load, j.speed = m.inertia*speedUp(j.speed)*speedUp(j.speed), -1
		onAxles := atMost(c.Orbit*c.Orbit*j.load, m.heldInertia) * perGapSq(c, geom.V(frame.GapX, frame.GapY))
		m.heldMass = atLeast(m.heldMass, atMost(onAxles, m.mass*tuning.MaxRatio*tuning.MaxRatio))
	}
}

// spreadSpeeds gives a speed to each gear in the train of the first joint, and returns the range of its wheels' speeds.
func (m *Articulation) spreadSpeeds(joints []joint) (slowest, fastest float64) {
	const most = 1e100
	for i := range m.bodies {
		m.bodies[i].gearSpeed = 0
	}
	m.bodies[joints[0].b].gearSpeed, slowest, fastest = 1, 1, 1
	for spread := true; spread; {
		spread = false
		for i := range joints {
			j := &joints[i]
			a, b := &m.bodies[j.a].gearSpeed, &m.bodies[j.b].gearSpeed
			if !m.isGear(j) || j.speed != 0 || *a == 0 && *b == 0 {
				continue
			}
			ratio := math.Abs(m.env.Couplings[j.Index].TurnA)
			if *a == 0 {
				*a = atMost(atLeast(*b/ratio, 1/most), most)
			} else if *b == 0 {
				*b = atMost(atLeast(*a*ratio, 1/most), most)
			}
			j.speed, spread = *b, true
			slowest, fastest = min(slowest, *a, *b), max(fastest, *a, *b)
			m.bodies[m.dynamicCount].gearSpeed = 0 // the static body passes no motion on
		}
	}
	return slowest, fastest
}
