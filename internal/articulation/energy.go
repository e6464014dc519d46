package articulation

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// Joints and fixed contacts do no work. A substep keeps to that closely, but not when it undoes an error while
// the parts turn fast. So each substep's work is counted, and kinetic energy beyond it is taken away.

// drivenWork returns what springs, motors, conveyors and kinematic bodies have done at the present speeds, with the
// impulses that they have added since the last call.
func (m *Machine) drivenWork(sinceSolve bool) (work float64) {
	driven := len(m.bodies) > int(m.count)+1
	for i := range m.rows {
		r := &m.rows[i]
		impulse := r.impulse
		if sinceSolve {
			impulse -= r.solved
		}
		r.solved = r.impulse
		a := &m.axes[r.axis]
		switch r.role {
		case spring, motor:
			work += float64(impulse * a.speed)
		case friction:
			work += float64(impulse * r.goal)
		default:
		}
		if driven && a.a > m.count {
			work += float64(impulse * a.onA().dot(m.bodies[a.a].velocity))
		} else if driven && a.b > m.count {
			work -= float64(impulse * a.onB().dot(m.bodies[a.b].velocity))
		}
	}
	return work
}

// countWork follows the solve: to the energy before it, it adds the work of all that acts from outside.
func (m *Machine) countWork() {
	m.work = m.drivenWork(false)
	for i := range m.moving() {
		b := &m.bodies[i]
		b.kicked = b.free.sub(b.before)
		m.work += float64(0.5*b.before.times(b.mass).dot(b.before)) + b.kicked.times(b.mass).dot(b.velocity)
	}
}

// limitEnergy follows the relax.
func (m *Machine) limitEnergy() {
	bodies, excess := m.moving(), -m.work-m.drivenWork(true)
	for i := range bodies {
		b := &bodies[i]
		momentum := b.velocity.times(b.mass)
		excess += float64(0.5*momentum.dot(b.velocity)) - b.outside.dot(momentum)
		// An impulse works at the mean of the velocities before and after it. So do those of springs and motors.
		excess += float64(0.5 * b.kicked.times(b.mass).dot(b.velocity.sub(b.before)))
	}
	for i := range m.rows[:m.jointRows] {
		if r := &m.rows[i]; r.role == spring || r.role == motor {
			a := &m.axes[r.axis]
			excess += float64(0.5 * r.impulse * (a.speed - a.onB().dot(m.bodies[a.b].before) + a.onA().dot(m.bodies[a.a].before)))
		}
	}
	for i := range bodies {
		bodies[i].before = bodies[i].velocity
	}
	if !(excess > 0) {
		return
	}
	m.findRigidMotion()
	inner := 0.0
	for i := range bodies {
		b := &bodies[i]
		b.change = b.velocity.sub(b.change)
		inner += float64(0.5 * b.change.times(b.mass).dot(b.change))
	}
	lost := 1 - math.Sqrt(atLeast(1-excess/inner, 0))
	for i := range bodies {
		m.jolt(&bodies[i], bodies[i].change.scale(-lost))
	}
}

// jolt changes a body's velocity between two substeps.
func (m *Machine) jolt(b *body, by triple) {
	m.env.Jolt(record.Slot(b.end), geom.V(by.x, by.y), by.w)
	b.before = b.before.add(by)
}

// findRigidMotion leaves in each body's change the velocity that must not be slowed, lest momentum be lost:
// that of the machine as one body. One that is anchored has none. Nor has a torn one that bears on the ground,
// since joints that cannot all close would drive it along.
func (m *Machine) findRigidMotion() {
	held := m.anchored
	for i := 0; i < len(m.contacts) && m.torn; i++ {
		held = held || m.loadOf(&m.contacts[i]) > 0
	}
	center, inertia := m.spread()
	var drift triple
	var angular float64
	for i := 0; i < int(m.count) && !held; i++ {
		b := &m.bodies[i]
		drift.gain(triple{b.velocity.x, b.velocity.y, 0}, b.mass.x/m.mass)
		angular += b.turning(center, 1).times(b.mass).dot(b.velocity)
	}
	for i := range m.moving() {
		m.bodies[i].change = drift.add(m.bodies[i].turning(center, angular*inverseOrZero(inertia)))
	}
}

// spread returns the centre of mass as it is now, and the inertia about it.
func (m *Machine) spread() (center geom.Vec, inertia float64) {
	for i := range m.moving() {
		b := &m.bodies[i]
		center = center.AddScaled(b.at(), b.mass.x/m.mass)
	}
	for i := range m.moving() {
		b := &m.bodies[i]
		inertia += b.mass.w + float64(b.mass.x*b.at().Sub(center).LenSq())
	}
	return center, inertia
}

func (b *body) at() geom.Vec { return b.place.Add(geom.V(b.moved.x, b.moved.y)) }

// turning returns a body's velocity when the whole machine spins about a centre.
func (b *body) turning(center geom.Vec, spin float64) triple {
	v := b.at().Sub(center).Perp().Scale(spin)
	if b.mass.w == 0 {
		spin = 0
	}
	return triple{v.X, v.Y, spin}
}
