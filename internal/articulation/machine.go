package articulation

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

const (
	// rigidity is the D of a rigid row, in masses of the whole machine.
	rigidity = 200
	// correction is the share of a joint's error that a substep undoes.
	correction = 0.5
	// slop is the most error that it heeds, as a share of the machine's size or in radians. The rest is a tear.
	slop = 0.02
	// widestShared is the half gap, as a share of the size, up to which a joint pushes both its bodies at one point.
	widestShared = 0.25
)

// Machine is a set of bodies that joints connect. Its methods are called by one worker at a time.
type Machine struct {
	Low, High record.Row // of its bodies

	set           *Set
	bodies        []body    // the dynamic ones in the order of elimination, the static one, then copies of kinematic ones
	count         bodyIndex // of the dynamic ones
	jointedBodies int       // all but the copies that contacts need
	anchored      bool
	blocks        []block
	joints        []joint
	contacts      []contact
	mostJointRows int

	// For one step.
	env           *record.Env
	axes          []axis
	rows          []row
	jointRows     int
	mass, inertia float64 // of the whole, the latter about its centre of mass
	size          float64 // of a typical part
	heeded        float64 // the correction, or less while there is a wide tear
	torn          bool
	smoothSpin    float64 // see steady.go
	stale         bool    // the axes have turned since the matrix was factored
	work          float64 // the most kinetic energy that it may have after this substep

	keptRows   []row // while mending
	keptBodies []body
}

type (
	bodyIndex  int32
	blockIndex int32
)

const noBlock blockIndex = -1

type body struct {
	end                  record.End
	firstBlock, endBlock blockIndex

	mass, inverse triple // both are zero for a body that is not dynamic, or for a spin that is fixed
	velocity      triple
	free          triple // the velocity without the machine's impulses of this substep
	pushed        triple // what those added to it, which the next kick repeats
	before        triple // the velocity as the substep began
	kicked        triple // what gravity, forces and other constraints added to that before the solve
	outside       triple // what other constraints have added to it since the solve
	change        triple
	pivot         pivot
	swing         float64 // h² T r, summed over its joints

	moved triple // since the step began
	turn  geom.Rot
	place geom.Vec // of its centre as the step began, relative to any one point
}

func (m *Machine) moving() []body { return m.bodies[:m.count] }

// Anchored reports whether a joint holds it to a static or kinematic body.
func (m *Machine) Anchored() bool { return m.anchored }

// Rows yields the rows of its bodies.
func (m *Machine) Rows(yield func(record.Row) bool) {
	for i := range m.count {
		if !yield(record.Row(m.bodies[i].end)) {
			return
		}
	}
}

// Prepare begins a step, once the bodies have been loaded, and applies the last step's impulses as a first guess.
func (m *Machine) Prepare(env *record.Env) {
	m.env, m.axes, m.rows, m.stale = env, m.axes[:0], m.rows[:0], true
	for i := range m.bodies {
		m.bodies[i].load(env)
	}
	m.weigh()
	m.prepareDampers()
	for i := range m.joints {
		m.prepareJoint(&m.joints[i])
	}
	m.jointRows, m.smoothSpin = len(m.rows), m.findSmoothSpin()
	for i := range m.contacts {
		m.prepareContact(&m.contacts[i])
	}
	for i := range m.rows {
		r := &m.rows[i]
		r.guessState()
		a := &m.axes[r.axis]
		a.impulse += r.impulse
		m.bodies[a.a].pushed.gain(a.onA().times(m.bodies[a.a].inverse), -r.impulse)
		m.bodies[a.b].pushed.gain(a.onB().times(m.bodies[a.b].inverse), r.impulse)
	}
	m.steady(m.env.H, false)
	for i := range m.moving() {
		b := &m.bodies[i]
		b.setMotion(env, b.motion(env).add(b.pushed))
	}
}

func (b *body) load(env *record.Env) {
	*b = body{end: b.end, firstBlock: b.firstBlock, endBlock: b.endBlock, turn: geom.Rot{Cos: 1}}
	row := record.Row(b.end)
	switch {
	case b.end == record.Fixed:
		return
	case b.end < record.Fixed:
		row = b.end.DrivenRow()
	default:
		b.inverse = triple{env.InvMass[row], env.InvMass[row], env.InvInertia[row]}
		mass := 1 / b.inverse.x
		b.mass = triple{mass, mass, inverseOrZero(b.inverse.w)}
	}
	b.velocity, b.place = triple{env.VX[row], env.VY[row], env.Spin[row]}, geom.V(env.X[row], env.Y[row])
	b.before = b.velocity
}

func inverseOrZero(x float64) float64 {
	if x > 0 {
		return 1 / x
	}
	return 0
}

func (b *body) motion(env *record.Env) triple {
	m := &env.Motions[b.end]
	return triple{m.VX, m.VY, m.Spin}
}

func (b *body) setMotion(env *record.Env, v triple) {
	m := &env.Motions[b.end]
	m.VX, m.VY, m.Spin = v.x, v.y, v.w
}

// weigh finds the machine's mass, inertia and size, and makes the bodies' places relative to its centre.
func (m *Machine) weigh() {
	bodies, origin, env := m.moving(), m.bodies[0].place, m.env
	var moment geom.Vec
	m.mass, m.inertia, m.size = 0, 0, 0
	for i := range bodies {
		b := &bodies[i]
		b.place = b.place.Sub(origin)
		b.place.X -= float64(env.PeriodX * math.Floor(float64(b.place.X*env.InvPeriodX)+0.5))
		b.place.Y -= float64(env.PeriodY * math.Floor(float64(b.place.Y*env.InvPeriodY)+0.5))
		m.mass, moment = m.mass+b.mass.x, moment.AddScaled(b.place, b.mass.x)
	}
	for i := range bodies {
		b := &bodies[i]
		b.place = b.place.AddScaled(moment, -1/m.mass)
		m.inertia += b.mass.w + float64(b.mass.x*b.place.LenSq())
	}
	for i := range m.joints {
		m.size += m.joints[i].Size / float64(len(m.joints))
	}
}

// takeVelocities reads what gravity and the constraints outside the machine have made of its velocities.
func (m *Machine) takeVelocities() {
	for i := range m.moving() {
		b := &m.bodies[i]
		b.velocity = b.motion(m.env)
		b.free = b.velocity.sub(b.pushed)
	}
	m.measureSpeeds()
}

func (m *Machine) giveVelocities() {
	for i := range m.moving() {
		b := &m.bodies[i]
		b.pushed = b.velocity.sub(b.free)
		b.setMotion(m.env, b.velocity)
	}
}

// Solve finds the velocities for a substep's move.
func (m *Machine) Solve() {
	m.mend()
	m.takeVelocities()
	for i := range m.joints {
		m.bend(&m.joints[i], true)
	}
	m.aimJointRows()
	m.aimContactRows(false)
	m.settle((*Machine).reviseSolve)
	m.giveVelocities()
	m.countWork()
}

// reviseSolve follows what depends on the result: the paths' curves, the links' tension and friction's bounds.
func (m *Machine) reviseSolve(round int) bool {
	const bendingRounds = 6
	revised := m.limitFriction(round)
	if round > bendingRounds {
		return revised
	}
	if m.steady(m.env.H, true) {
		return true
	}
	bent := false
	for i := range m.joints {
		bent = m.bend(&m.joints[i], false) || bent
	}
	if bent {
		m.aimTargets()
	}
	return revised || bent
}

// Relax follows the move. It turns the axes with the bodies, and takes back the speed that undid errors.
func (m *Machine) Relax() {
	h := m.env.H
	for i := range m.bodies {
		if b := &m.bodies[i]; b.end >= 0 {
			motion := &m.env.Motions[b.end]
			b.moved = triple{motion.DX, motion.DY, motion.Turn}
		} else {
			b.moved.gain(b.velocity, h)
		}
	}
	m.follow()
	m.steady(m.env.H, false)
	// The impulses already given keep their old directions, and only what is added acts along the new axes.
	for i := range m.moving() {
		b := &m.bodies[i]
		now := b.motion(m.env)
		b.outside, b.velocity, b.free = now.sub(b.velocity), now, now
	}
	for i := range m.axes {
		a := &m.axes[i]
		first, second := &m.bodies[a.a], &m.bodies[a.b]
		first.free.gain(a.onA().times(first.inverse), a.impulse)
		second.free.gain(a.onB().times(second.inverse), -a.impulse)
	}
	m.holdJointRows()
	m.measureSpeeds()
	m.aimContactRows(true)
	m.settle((*Machine).limitFriction)
	for i := range m.moving() {
		b := &m.bodies[i]
		b.pushed = b.pushed.add(b.velocity.sub(b.motion(m.env)))
		b.setMotion(m.env, b.velocity)
	}
	m.returnDamping()
	m.limitEnergy()
	for i := range m.joints {
		m.sumJoint(&m.joints[i])
	}
	for i := range m.contacts {
		m.sumContact(&m.contacts[i])
	}
}

// follow brings the axes up to date with how far the bodies have moved.
func (m *Machine) follow() {
	for i := range m.bodies[:m.jointedBodies] {
		m.bodies[i].turn = geom.Rotation(m.bodies[i].moved.w)
	}
	for i := range m.joints {
		m.aim(&m.joints[i])
	}
	for i := range m.contacts {
		m.measureGaps(&m.contacts[i])
	}
	m.stale = true
}

// Store ends a step. It keeps the impulses for the next, and the forces for the user.
func (m *Machine) Store() {
	for i := range m.joints {
		m.storeJoint(&m.joints[i])
	}
	for i := range m.contacts {
		m.storeContact(&m.contacts[i])
	}
}
