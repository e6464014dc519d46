package articulation

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// A joint is separated when its error is above the slop, as after a teleport. Closing it through velocity would
// fling the parts, so their positions are projected toward the constraints instead, at a bounded speed, and their
// velocities are left alone.
const (
	// projectionSpeed is the fastest that any part is moved, in the articulation's sizes a second, and
	// projectionSpin the fastest that it is turned, in radians a second.
	projectionSpeed, projectionSpin = 18.0, 10.0
	// teleportedWeight is the mass of a teleported part in a projection, in multiples of the articulation's,
	// so that the rest come to it.
	teleportedWeight = 100
	// projectionDrag is the rate, per second, at which an anchored articulation loses speed while a wide gap closes.
	projectionDrag = 10
)

// excessError returns goal - C for a lock or a passed limit, less the slop. It is 0 for any other row.
func (m *Articulation) excessError(r *row) float64 {
	a := &m.axes[r.axis]
	toGoal := r.goal - a.position
	if r.role == lock || r.role == lower && toGoal > 0 || r.role == upper && toGoal < 0 {
		return toGoal - clampAbs(toGoal, m.slopOf(a))
	}
	return 0
}

// worstExcess returns the largest excess error, in multiples of what one substep may project away.
func (m *Articulation) worstExcess(maxMove, maxTurn float64) (worst float64) {
	for i := range m.rows[:m.jointRows] {
		if r := &m.rows[i]; r.role <= upper {
			if excess := math.Abs(m.excessError(r)); m.axes[r.axis].isAngle() {
				worst = atLeast(worst, excess/maxTurn)
			} else {
				worst = atLeast(worst, excess/maxMove)
			}
		}
	}
	return worst
}

// project moves the bodies toward closing every excess error. It solves the same rows for a displacement in place
// of a velocity, without springs, motors or friction, and then restores them.
func (m *Articulation) project() {
	maxMove, maxTurn := projectionSpeed*m.env.H*m.size, projectionSpin*m.env.H
	worst := m.worstExcess(maxMove, maxTurn)
	if m.baumgarte, m.separated = baumgarteFactor/atLeast(worst, 1), worst > 0; !m.separated {
		for i := range m.joints {
			m.env.JointMemories[m.joints[i].Index].Teleported = 0
		}
		return
	}
	m.savedRows, m.savedBodies = append(m.savedRows[:0], m.rows...), append(m.savedBodies[:0], m.bodies...)
	for i := range m.bodies {
		m.bodies[i].velocity, m.bodies[i].free = vec3{}, vec3{}
	}
	m.weightTeleported()
	for i := range m.dynamic() { // so that a turn of maxTurn costs as much as a move of maxMove
		if b := &m.bodies[i]; b.mass.w > 0 {
			b.mass.w += float64(b.mass.x * (maxMove / maxTurn) * (maxMove / maxTurn))
		}
	}
	for i := range m.rows {
		m.setRowForProjection(&m.rows[i], 1/atLeast(worst, 1))
	}
	m.measureSpeeds()
	m.stale = true
	m.solveActiveSet((*Articulation).reviseProjection)

	excess := 1.0
	for _, b := range m.dynamic() {
		excess = atLeast(excess, atLeast(geom.V(b.velocity.x, b.velocity.y).Len()/maxMove, math.Abs(b.velocity.w)/maxTurn))
	}
	share := m.progress() / excess
	for i := range m.dynamic() {
		b, motion := &m.savedBodies[i], &m.env.Motions[m.bodies[i].end]
		b.moved.addScaled(m.bodies[i].velocity, share)
		motion.DX, motion.DY, motion.Turn = b.moved.x, b.moved.y, b.moved.w
	}
	copy(m.rows, m.savedRows)
	copy(m.bodies, m.savedBodies)
	if m.updateAxes(); m.isHeld() && worst > 1 {
		m.brake(atMost(projectionDrag*m.env.H*share, 1))
	}
}

// brake takes a share of every velocity. Parts that hang from a separated joint would otherwise gather speed until it closed.
func (m *Articulation) brake(share float64) {
	for i := range m.dynamic() {
		m.jolt(&m.bodies[i], m.bodies[i].before.scale(-share))
	}
}

// progress returns the share of the excess errors that the solved displacement closes. Joints that cannot all close
// pull against each other, and applying the displacement that is left would only make the parts jitter.
func (m *Articulation) progress() float64 {
	var closed, sought float64
	for i := range m.rows[:m.jointRows] {
		if r := &m.rows[i]; r.role <= upper && m.excessError(r) != 0 {
			closed, sought = closed+float64(r.stiffness*r.target*m.axes[r.axis].speed), sought+float64(r.stiffness*r.target*r.target)
		}
	}
	return atMost(atLeast(closed*inverseOrZero(sought), 0), 1)
}

// reviseProjection damps joints that pull against each other. Its velocities are displacements, so its time step is 1.
func (m *Articulation) reviseProjection(round int) bool {
	return round < freeRounds && m.updateDampers(1, true)
}

// weightTeleported makes teleported parts heavy, unless an anchor means that they must come back.
func (m *Articulation) weightTeleported() {
	for i := 0; i < len(m.joints) && !m.isHeld(); i++ {
		j := &m.joints[i]
		teleported := j.b
		switch side := m.env.JointMemories[j.Index].Teleported; {
		case side == 0, side == record.MadeApart:
			continue
		case side < 0:
			teleported = j.a
		}
		m.bodies[teleported].mass = m.savedBodies[teleported].mass.scale(teleportedWeight * m.mass * m.bodies[teleported].inverse.x)
	}
}

// setRowForProjection makes a row seek a share of its excess error, or keep within its limit or gap.
func (m *Articulation) setRowForProjection(r *row, share float64) {
	a := &m.axes[r.axis]
	r.rest, r.target = 0, 0
	switch r.role {
	case lock:
		r.target = share * m.excessError(r)
	case lower:
		r.target = atMost(r.goal-a.position, share*m.excessError(r))
	case upper:
		r.target = atLeast(r.goal-a.position, share*m.excessError(r))
	case support:
		r.target, r.maxImpulse, r.stiffness = -atLeast(a.position, 0), record.Unbounded, 100*rigidity*m.mass
	case damper:
		r.stiffness = 0
	default:
		r.state, r.minImpulse, r.maxImpulse = atMin, 0, 0
	}
}
