package articulation

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// Joints and contacts with static bodies do no work. A substep keeps to that closely, but not when it corrects an
// error while the parts turn fast. So each substep's work is counted, and kinetic energy beyond it is taken from
// the motion of the parts relative to each other.

// drivenWork returns the work of springs, motors, conveyors and kinematic bodies, Σ λ speed, at the present speeds.
// If sinceSolve, it counts only the impulses added since the last call.
func (m *Articulation) drivenWork(sinceSolve bool) (work float64) {
	driven := len(m.bodies) > int(m.dynamicCount)+1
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
		if driven && a.a > m.dynamicCount {
			work += float64(impulse * a.jacobianA().dot(m.bodies[a.a].velocity))
		} else if driven && a.b > m.dynamicCount {
			work -= float64(impulse * a.jacobianB().dot(m.bodies[a.b].velocity))
		}
	}
	return work
}

// setEnergyBudget follows the solve. The budget is the kinetic energy before the substep, plus the work of all
// that acts from outside.
func (m *Articulation) setEnergyBudget() {
	m.energyBudget = m.drivenWork(false)
	for i := range m.dynamic() {
		b := &m.bodies[i]
		b.kicked = b.free.sub(b.before)
		m.energyBudget += float64(0.5*b.before.times(b.mass).dot(b.before)) + b.kicked.times(b.mass).dot(b.velocity)
	}
}

// limitEnergy follows the relax. If the kinetic energy is over budget, it scales the velocities relative to the
// rigid motion, whose energy is inner, by sqrt(1 - excess/inner).
func (m *Articulation) limitEnergy() {
	bodies, excess := m.dynamic(), -m.energyBudget-m.drivenWork(true)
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
			excess += float64(0.5 * r.impulse * (a.speed - a.jacobianB().dot(m.bodies[a.b].before) + a.jacobianA().dot(m.bodies[a.a].before)))
		}
	}
	for i := range bodies {
		bodies[i].before = bodies[i].velocity
	}
	if !(excess > 0) || len(m.joints) == 0 {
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
func (m *Articulation) jolt(b *body, by vec3) {
	m.env.Jolt(record.Slot(b.end), geom.V(by.x, by.y), by.w)
	b.before = b.before.add(by)
}

// findRigidMotion leaves in each body's change the velocity that carries the momentum, and so must not be slowed:
// that of the articulation as one rigid body. It is zero if the articulation is anchored, or is separated and bears
// on the ground, where joints that cannot all close would drive it along. With a lock, only its drift along the free axis is left.
func (m *Articulation) findRigidMotion() {
	held := m.anchored
	for i := 0; i < len(m.contacts) && m.separated; i++ {
		held = held || m.loadOf(&m.contacts[i]) > 0
	}
	center, inertia := m.centerAndInertia()
	var drift vec3
	var angular float64
	for i := 0; i < int(m.dynamicCount) && !held; i++ {
		b := &m.bodies[i]
		drift.addScaled(vec3{b.velocity.x, b.velocity.y, 0}, b.mass.x/m.mass)
		angular += b.rigidVelocity(center, 1).times(b.mass).dot(b.velocity)
	}
	if m.locks != 0 {
		free := m.locks.Free(geom.V(drift.x, drift.y))
		drift, angular = vec3{free.X, free.Y, 0}, 0
	}
	for i := range m.dynamic() {
		m.bodies[i].change = drift.add(m.bodies[i].rigidVelocity(center, angular*inverseOrZero(inertia)))
	}
}

// centerAndInertia returns the centre of mass as it is now, and the inertia about it.
func (m *Articulation) centerAndInertia() (center geom.Vec, inertia float64) {
	for i := range m.dynamic() {
		b := &m.bodies[i]
		center = center.AddScaled(b.position(), b.mass.x/m.mass)
	}
	for i := range m.dynamic() {
		b := &m.bodies[i]
		inertia += b.mass.w + float64(b.mass.x*b.position().Sub(center).LenSq())
	}
	return center, inertia
}

func (b *body) position() geom.Vec { return b.center.Add(geom.V(b.moved.x, b.moved.y)) }

// rigidVelocity returns a body's velocity when the whole articulation spins about a centre.
func (b *body) rigidVelocity(center geom.Vec, spin float64) vec3 {
	v := b.position().Sub(center).Perp().Scale(spin)
	if b.mass.w == 0 {
		spin = 0
	}
	return vec3{v.X, v.Y, spin}
}
