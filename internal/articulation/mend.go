package articulation

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// A joint is torn when it is open by more than the slop, as after a teleport. Closing it by velocity would
// fling the parts, so they are moved instead, at a bounded speed, and their velocities are left alone.
const (
	// mendSpeed is the most at which any part is moved, in the machine's sizes a second, and mendSpin in
	// radians a second.
	mendSpeed, mendSpin = 18.0, 10.0
	// leadWeight is how many times the whole machine a teleported part weighs in this, so that the rest come to it.
	leadWeight = 100
	// mendDrag is the rate, in a second, at which an anchored machine loses speed while a wide tear closes.
	mendDrag = 10
)

// tear returns how far a row's axis is past what a substep heeds, with the sign of the way back.
func (m *Machine) tear(r *row) float64 {
	a := &m.axes[r.axis]
	way := r.goal - a.position
	if r.role == lock || r.role == lower && way > 0 || r.role == upper && way < 0 {
		return way - within(way, m.slopOf(a))
	}
	return 0
}

// worstTear returns the largest tear, in what a substep may mend.
func (m *Machine) worstTear(stride, turn float64) (worst float64) {
	for i := range m.rows[:m.jointRows] {
		if r := &m.rows[i]; r.role <= upper {
			if tear := math.Abs(m.tear(r)); m.axes[r.axis].direction == (geom.Vec{}) {
				worst = atLeast(worst, tear/turn)
			} else {
				worst = atLeast(worst, tear/stride)
			}
		}
	}
	return worst
}

// mend moves the bodies toward closing every tear. It solves the same rows for a displacement, without
// springs, motors or friction, and then puts them back as they were.
func (m *Machine) mend() {
	stride, turn := mendSpeed*m.env.H*m.size, mendSpin*m.env.H
	worst := m.worstTear(stride, turn)
	if m.heeded, m.torn = correction/atLeast(worst, 1), worst > 0; !m.torn {
		for i := range m.joints {
			m.env.JointMemories[m.joints[i].Index].Lead = 0
		}
		return
	}
	m.keptRows, m.keptBodies = append(m.keptRows[:0], m.rows...), append(m.keptBodies[:0], m.bodies...)
	for i := range m.bodies {
		m.bodies[i].velocity, m.bodies[i].free = triple{}, triple{}
	}
	m.weighLeaders()
	for i := range m.moving() { // a turn then counts as dearly as its bound makes it
		if b := &m.bodies[i]; b.mass.w > 0 {
			b.mass.w += float64(b.mass.x * (stride / turn) * (stride / turn))
		}
	}
	for i := range m.rows {
		m.aimAtTear(&m.rows[i], 1/atLeast(worst, 1))
	}
	m.measureSpeeds()
	m.stale = true
	m.settle((*Machine).reviseMend)

	excess := 1.0
	for _, b := range m.moving() {
		excess = atLeast(excess, atLeast(geom.V(b.velocity.x, b.velocity.y).Len()/stride, math.Abs(b.velocity.w)/turn))
	}
	share := m.progress() / excess
	for i := range m.moving() {
		b, motion := &m.keptBodies[i], &m.env.Motions[m.bodies[i].end]
		b.moved.gain(m.bodies[i].velocity, share)
		motion.DX, motion.DY, motion.Turn = b.moved.x, b.moved.y, b.moved.w
	}
	copy(m.rows, m.keptRows)
	copy(m.bodies, m.keptBodies)
	if m.follow(); m.anchored && worst > 1 {
		m.brake(atMost(mendDrag*m.env.H*share, 1))
	}
}

// brake takes a share of every velocity. Parts that hang from a tear would otherwise gather speed until it closed.
func (m *Machine) brake(share float64) {
	for i := range m.moving() {
		m.jolt(&m.bodies[i], m.bodies[i].before.scale(-share))
	}
}

// progress returns the share of the tears that the solved displacement closes. Joints that cannot all close pull
// against each other, and what displacement that leaves is only a shudder.
func (m *Machine) progress() float64 {
	var closed, sought float64
	for i := range m.rows[:m.jointRows] {
		if r := &m.rows[i]; r.role <= upper && m.tear(r) != 0 {
			closed, sought = closed+float64(r.stiffness*r.target*m.axes[r.axis].speed), sought+float64(r.stiffness*r.target*r.target)
		}
	}
	return atMost(atLeast(closed*inverseOrZero(sought), 0), 1)
}

// reviseMend steadies joints that pull against each other. Its velocities are displacements, so its time is 1.
func (m *Machine) reviseMend(round int) bool { return round < freeRounds && m.steady(1, true) }

// weighLeaders makes teleported parts heavy, unless an anchor means that they must come back.
func (m *Machine) weighLeaders() {
	for i := 0; i < len(m.joints) && !m.anchored; i++ {
		j := &m.joints[i]
		lead := j.b
		switch side := m.env.JointMemories[j.Index].Lead; {
		case side == 0:
			continue
		case side < 0:
			lead = j.a
		}
		m.bodies[lead].mass = m.keptBodies[lead].mass.scale(leadWeight * m.mass * m.bodies[lead].inverse.x)
	}
}

// aimAtTear makes a row seek a share of its tear, or keep to the room that it has.
func (m *Machine) aimAtTear(r *row, share float64) {
	a := &m.axes[r.axis]
	r.rest, r.target = 0, 0
	switch r.role {
	case lock:
		r.target = share * m.tear(r)
	case lower:
		r.target = atMost(r.goal-a.position, share*m.tear(r))
	case upper:
		r.target = atLeast(r.goal-a.position, share*m.tear(r))
	case support:
		r.target, r.most, r.stiffness = -atLeast(a.position, 0), record.Unbounded, 100*rigidity*m.mass
	case damper:
		r.stiffness = 0
	default:
		r.state, r.least, r.most = atLowest, 0, 0
	}
}
