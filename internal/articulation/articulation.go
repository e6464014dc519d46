package articulation

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

const (
	// rigidity is the D of a rigid row, in multiples of the articulation's mass, as its gears magnify that.
	rigidity = 200
	// baumgarteFactor is the share of a joint's position error that a substep corrects through velocity.
	baumgarteFactor = 0.5
	// slop is the largest error that is corrected so, as a share of the size or in radians. The excess is
	// left to projection.go.
	slop = 0.02
	// maxSharedGap is the half gap, as a share of the size, up to which a joint pushes both its bodies at one point.
	maxSharedGap = 0.25
)

// Articulation is a set of bodies that rigid joints connect. A step is Prepare, then Solve and Relax in each
// substep, then Store. Its methods are called by one worker at a time.
type Articulation struct {
	index     int        // in Set.All, or -1 once it is dissolved
	Low, High record.Row // the lowest and highest rows of its bodies

	set           *Set
	bodies        []body       // the dynamic ones in the order of elimination, the static one, then copies of kinematic ones
	dynamicCount  bodyIndex    // also the index of the static body
	jointedBodies int          // the number of bodies, without the copies that contacts add
	anchored      bool         // a joint holds it to a static or kinematic body
	locks         record.Locks // of any of its bodies
	blocks        []block
	joints        []joint
	contacts      []contact
	maxJointRows  int
	pulleys       int // among the joints

	// For one step.
	env                   *record.Env
	axes                  []axis
	rows                  []row   // the bodies' dampers, the joints' rows, then the contacts'
	jointRows             int     // the number before the contacts'
	mass, inertia         float64 // of the whole, the latter about its centre of mass
	heldMass, heldInertia float64 // the same, or more as gears magnify them
	size                  float64 // of a typical part
	baumgarte             float64 // baumgarteFactor, or less while an error is more than a substep can project away
	separated             bool    // some joint's error is above the slop
	smoothSpin            float64 // the fastest spin that dampers leave alone, in radians a second
	stale                 bool    // the matrix has changed since it was factored
	energyBudget          float64 // the most kinetic energy that it may have after this substep

	savedRows   []row // during a projection
	savedBodies []body
}

type (
	bodyIndex  int32
	blockIndex int32
)

const noBlock blockIndex = -1

// body is one of an articulation's bodies, with its part of the linear system.
type body struct {
	end                  record.End
	locks                record.Locks
	firstBlock, endBlock blockIndex // the blocks that couple it to later bodies

	mass, inverse      vec3 // both are zero for a body that is not dynamic, or for a spin that is fixed; inverse is also along a locked axis
	velocity           vec3
	free               vec3 // the velocity without the articulation's impulses of this substep
	ownChange          vec3 // what those impulses added to it, which the next kick repeats as the warm start
	before             vec3 // the velocity as the substep began
	kicked             vec3 // what gravity, forces and other constraints added to that before the solve
	outside            vec3 // what other constraints have added to it since the solve
	change             vec3 // the right-hand side of the system, and then its solution
	diagonal           diagonalBlock
	geometricStiffness float64 // h² T r, summed over its joints; see dampers.go
	gearSpeed          float64 // relative to the other wheels of a train; see gearing.go

	moved  vec3     // since the step began
	turn   geom.Rot // the rotation by moved.w
	center geom.Vec // as the step began, relative to the articulation's centre of mass
}

func (m *Articulation) dynamic() []body { return m.bodies[:m.dynamicCount] }

// Anchored reports whether a joint holds it to a static or kinematic body.
func (m *Articulation) Anchored() bool { return m.anchored }

// Rows yields the rows of its bodies.
func (m *Articulation) Rows(yield func(record.Row) bool) {
	for i := range m.dynamicCount {
		if !yield(record.Row(m.bodies[i].end)) {
			return
		}
	}
}

// Prepare begins a step, once the bodies have been loaded, and applies the last step's impulses as a first guess.
func (m *Articulation) Prepare(env *record.Env) {
	m.env, m.axes, m.rows, m.stale = env, m.axes[:0], m.rows[:0], true
	m.holdLocks()
	for i := range m.bodies {
		m.bodies[i].load(env)
	}
	m.computeMass()
	m.computeLoads()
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
		m.bodies[a.a].ownChange.addScaled(a.jacobianA().times(m.bodies[a.a].inverse), -r.impulse)
		m.bodies[a.b].ownChange.addScaled(a.jacobianB().times(m.bodies[a.b].inverse), r.impulse)
	}
	m.updateDampers(m.env.H, false)
	for i := range m.dynamic() {
		b := &m.bodies[i]
		b.setMotion(env, b.motion(env).add(b.ownChange))
	}
}

func (b *body) load(env *record.Env) {
	*b = body{end: b.end, locks: b.locks, firstBlock: b.firstBlock, endBlock: b.endBlock, turn: geom.Rot{Cos: 1}}
	row := record.Row(b.end)
	switch {
	case b.end == record.Fixed:
		return
	case b.end < record.Fixed:
		row = b.end.KinematicRow()
	default:
		b.inverse = vec3{env.InvMass[row], env.InvMass[row], env.InvInertia[row]}
		mass := 1 / b.inverse.x
		b.mass, b.inverse = vec3{mass, mass, inverseOrZero(b.inverse.w)}, b.unlocked(b.inverse)
	}
	b.velocity, b.center = b.unlocked(vec3{env.VX[row], env.VY[row], env.Spin[row]}), geom.V(env.X[row], env.Y[row])
	b.before = b.velocity
}

func inverseOrZero(x float64) float64 {
	if x > 0 {
		return 1 / x
	}
	return 0
}

func (b *body) motion(env *record.Env) vec3 {
	m := &env.Motions[b.end]
	return vec3{m.VX, m.VY, m.Spin}
}

func (b *body) setMotion(env *record.Env, v vec3) {
	m := &env.Motions[b.end]
	m.VX, m.VY, m.Spin = v.x, v.y, v.w
}

// computeMass finds the articulation's mass, inertia and size, and makes the bodies' centres relative to its own.
func (m *Articulation) computeMass() {
	bodies, origin, env := m.dynamic(), m.bodies[0].center, m.env
	var moment geom.Vec
	m.mass, m.inertia, m.size = 0, 0, 0
	for i := range bodies {
		b := &bodies[i]
		b.center = b.center.Sub(origin)
		b.center.X -= float64(env.PeriodX * math.Floor(float64(b.center.X*env.InvPeriodX)+0.5))
		b.center.Y -= float64(env.PeriodY * math.Floor(float64(b.center.Y*env.InvPeriodY)+0.5))
		m.mass, moment = m.mass+b.mass.x, moment.AddScaled(b.center, b.mass.x)
	}
	for i := range bodies {
		b := &bodies[i]
		b.center = b.center.AddScaled(moment, -1/m.mass)
		m.inertia += b.mass.w + float64(b.mass.x*b.center.LenSq())
	}
	for i := range m.joints {
		m.size += m.joints[i].Size / float64(len(m.joints))
	}
}

// readVelocities reads the velocities as gravity and the constraints outside the articulation have left them.
func (m *Articulation) readVelocities() {
	for i := range m.dynamic() {
		b := &m.bodies[i]
		b.velocity = b.motion(m.env)
		b.free = b.velocity.sub(b.ownChange)
	}
	m.measureSpeeds()
}

// writeVelocities hands the solved velocities back to the solver.
func (m *Articulation) writeVelocities() {
	for i := range m.dynamic() {
		b := &m.bodies[i]
		b.ownChange = b.velocity.sub(b.free)
		b.setMotion(m.env, b.velocity)
	}
}

// Solve finds the velocities for a substep's move.
func (m *Articulation) Solve() {
	m.holdLocks()
	m.project()
	m.readVelocities()
	for i := range m.joints {
		m.updateCurvature(&m.joints[i], true)
	}
	m.setJointRowsForSolve()
	m.setContactRows(false)
	m.solveActiveSet((*Articulation).reviseSolve)
	m.writeVelocities()
	m.setEnergyBudget()
}

// reviseSolve updates what depends on the solution: friction's bounds, the dampers and the curvatures.
// It reports whether another round is needed.
func (m *Articulation) reviseSolve(round int) bool {
	const nonlinearRounds = 6
	revised := m.limitFriction(round)
	if round > nonlinearRounds {
		return revised
	}
	if m.updateDampers(m.env.H, true) {
		return true
	}
	curved := false
	for i := range m.joints {
		curved = m.updateCurvature(&m.joints[i], false) || curved
	}
	if curved {
		m.setJointTargets()
	}
	return revised || curved
}

// Relax follows the move. It turns the axes with the bodies, and removes the speed that corrected errors.
func (m *Articulation) Relax() {
	m.holdLocks()
	h := m.env.H
	for i := range m.bodies {
		if b := &m.bodies[i]; b.end >= 0 {
			motion := &m.env.Motions[b.end]
			b.moved = vec3{motion.DX, motion.DY, motion.Turn}
		} else {
			b.moved.addScaled(b.velocity, h)
		}
	}
	m.updateAxes()
	m.updateDampers(m.env.H, false)
	// The impulses already given keep their old directions, and only what is added acts along the new axes.
	for i := range m.dynamic() {
		b := &m.bodies[i]
		now := b.motion(m.env)
		b.outside, b.velocity, b.free = now.sub(b.velocity), now, now
	}
	for i := range m.axes {
		a := &m.axes[i]
		first, second := &m.bodies[a.a], &m.bodies[a.b]
		first.free.addScaled(a.jacobianA().times(first.inverse), a.impulse)
		second.free.addScaled(a.jacobianB().times(second.inverse), -a.impulse)
	}
	m.setJointRowsForRelax()
	m.measureSpeeds()
	m.setContactRows(true)
	m.solveActiveSet((*Articulation).limitFriction)
	for i := range m.dynamic() {
		b := &m.bodies[i]
		b.ownChange = b.ownChange.add(b.velocity.sub(b.motion(m.env)))
		b.setMotion(m.env, b.velocity)
	}
	m.restoreAngularMomentum()
	m.limitEnergy()
	for i := range m.joints {
		m.sumJoint(&m.joints[i])
	}
	for i := range m.contacts {
		m.sumContact(&m.contacts[i])
	}
}

// updateAxes brings the axes up to date with how far the bodies have moved.
func (m *Articulation) updateAxes() {
	for i := range m.bodies[:m.jointedBodies] {
		m.bodies[i].turn = geom.Rotation(m.bodies[i].moved.w)
	}
	for i := range m.joints {
		m.updateJointAxes(&m.joints[i])
	}
	for i := range m.contacts {
		m.measureGaps(&m.contacts[i])
	}
	m.stale = true
}

// Store ends a step. It keeps the impulses for the next, and the forces for the user.
func (m *Articulation) Store() {
	for i := range m.joints {
		m.storeJoint(&m.joints[i])
	}
	for i := range m.contacts {
		m.storeContact(&m.contacts[i])
	}
}
