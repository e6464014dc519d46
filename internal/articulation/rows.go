package articulation

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// axis is a coordinate C of a joint or a contact, with its row of the Jacobian:
//
//	J = [-direction, -leverA, direction, leverB]
//	J v = direction·(vB - vA) + leverB ωB - leverA ωA
//
// A positive impulse pushes B along the direction, and A the other way.
type axis struct {
	a, b           bodyIndex
	block          blockIndex
	direction      geom.Vec // zero for an angle
	directionA     geom.Vec // the same, but in a pulley, where it takes the direction's place in A's part of J
	inRadians      bool     // C is a gear's, which is an angle though it may have a direction
	leverA, leverB float64  // arm × direction, or 1 for an angle
	position       float64  // C
	curvature      float64  // h/2 d²C/dt², so that C changes by h (J v + curvature) in a substep
	speed          float64  // J v

	stiffness float64 // the sum of D over its rows that are not at a bound
	factored  float64 // the stiffness that is in the matrix
	impulse   float64 // the sum over its rows
}

// jacobianA returns minus A's part of J, and jacobianB returns B's part.
func (a *axis) jacobianA() vec3 { return vec3{a.directionA.X, a.directionA.Y, a.leverA} }
func (a *axis) jacobianB() vec3 { return vec3{a.direction.X, a.direction.Y, a.leverB} }

func (a *axis) setDirection(d geom.Vec) { a.direction, a.directionA = d, d }

func (a *axis) isAngle() bool { return a.inRadians || a.direction == geom.Vec{} }

// role says what a row does on its axis. Those up to upper constrain the position, and so can have an error.
type role uint8

const (
	lock     role = iota // C = goal
	lower                // C ≥ goal
	upper                // C ≤ goal
	spring               // draws C to goal
	motor                // J v = goal, with a bounded impulse
	damper               // see dampers.go
	support              // C ≥ 0, where C is the gap at a contact's point, and goal is that gap as the step began
	friction             // J v = goal, with an impulse bounded by the contact's normal impulse
)

// state says whether a row's impulse is at a bound.
type state int8

const (
	atMin state = iota - 1
	unclamped
	atMax
)

// row is one law on an axis:
//
//	impulse = clamp(rest - stiffness (J v - target), minImpulse, maxImpulse)
//
// Its role decides how rest and target are set before each solve.
type row struct {
	axis  int32
	role  role
	state state
	goal  float64
	rate  float64 // of a spring: h k; of friction: its coefficient

	stiffness, rest, target float64
	minImpulse, maxImpulse  float64
	impulse                 float64 // over this substep
	solved                  float64 // the impulse before the move
}

// rawImpulse returns the impulse at a speed, before it is clamped.
func (r *row) rawImpulse(speed float64) float64 {
	return r.rest - float64(r.stiffness*(speed-r.target))
}

// guessState clamps the last step's impulse, and takes the state from it.
func (r *row) guessState() {
	switch {
	case r.impulse <= r.minImpulse:
		r.state, r.impulse = atMin, r.minImpulse
	case r.impulse >= r.maxImpulse:
		r.state, r.impulse = atMax, r.maxImpulse
	default:
		r.state = unclamped
	}
}

const (
	// In the first freeRounds a row may leave a bound as well as reach one. After that it may only reach
	// one, so that the search cannot cycle.
	freeRounds = 8
	maxRounds  = 24
)

// solveActiveSet finds the velocities and impulses that satisfy every row: it solves with the rows' states as
// they are, changes those that prove wrong, and repeats. One round is usually enough. After each, revise may
// change the rows, and reports whether it did.
func (m *Articulation) solveActiveSet(revise func(m *Articulation, round int) bool) {
	for round := 1; ; round++ {
		m.solveLinear()
		changed := m.updateStates(round <= freeRounds)
		if revised := revise(m, round); !changed && !revised || round == maxRounds {
			return
		}
	}
}

// measureSpeeds computes J v for every axis.
func (m *Articulation) measureSpeeds() {
	axes, bodies := m.axes, m.bodies
	for i := range axes {
		a := &axes[i]
		first, second := &bodies[a.a].velocity, &bodies[a.b].velocity
		a.speed = a.direction.Dot(geom.V(second.x-first.x, second.y-first.y)) + float64(a.leverB*second.w) - float64(a.leverA*first.w)
	}
	if m.pulleys > 0 {
		m.measurePulleySpeeds()
	}
}

// solveLinear solves for the change of velocity Δv, so that rounding is relative to that:
//
//	(M + Σ D JᵀJ) Δv = M (free - v) + Σ Jᵀ λ(v)
//
// The axes' speeds must be current, and are again afterwards.
func (m *Articulation) solveLinear() {
	axes := m.axes
	for i := range axes {
		axes[i].stiffness, axes[i].impulse = 0, 0
	}
	for i := range m.rows {
		r := &m.rows[i]
		switch a := &axes[r.axis]; r.state {
		case unclamped:
			a.stiffness += r.stiffness
			a.impulse += r.rawImpulse(a.speed)
		case atMin:
			a.impulse += r.minImpulse
		case atMax:
			a.impulse += r.maxImpulse
		}
	}
	bodies := m.dynamic()
	for i := range bodies {
		b := &bodies[i]
		b.change = b.free.sub(b.velocity).times(b.mass)
	}
	for i := range axes {
		a := &axes[i]
		m.stale, a.factored = m.stale || a.factored != a.stiffness, a.stiffness
		if a.impulse != 0 {
			m.bodies[a.a].change.addScaled(a.jacobianA(), -a.impulse)
			m.bodies[a.b].change.addScaled(a.jacobianB(), a.impulse)
		}
	}
	if m.stale {
		m.factor()
	}
	m.substitute()
	for i := range bodies {
		bodies[i].velocity = bodies[i].velocity.add(bodies[i].change)
	}
	m.measureSpeeds()
}

// updateStates gives each row its impulse, and reports whether any had the wrong state.
func (m *Articulation) updateStates(mayLeaveBounds bool) (changed bool) {
	axes, rows := m.axes, m.rows
	for i := range axes {
		axes[i].impulse = 0
	}
	for i := range rows {
		r := &rows[i]
		a := &axes[r.axis]
		raw, was := r.rawImpulse(a.speed), r.state
		if was == unclamped && raw >= r.minImpulse && raw <= r.maxImpulse {
			r.impulse, a.impulse = raw, a.impulse+raw
			continue
		}
		switch {
		case r.state == unclamped && raw < r.minImpulse:
			r.state = atMin
		case r.state == unclamped && raw > r.maxImpulse:
			r.state = atMax
		case mayLeaveBounds && r.minImpulse < r.maxImpulse && (r.state == atMin && raw > r.minImpulse || r.state == atMax && raw < r.maxImpulse):
			r.state = unclamped
		}
		switch changed = changed || r.state != was; was {
		case unclamped:
			r.impulse = atMost(atLeast(raw, r.minImpulse), r.maxImpulse)
		case atMin:
			r.impulse = r.minImpulse
		default:
			r.impulse = r.maxImpulse
		}
		a.impulse += r.impulse
	}
	return changed
}

func (m *Articulation) addAxis(a, b bodyIndex, block blockIndex) int32 {
	m.axes = append(m.axes, axis{a: a, b: b, block: block})
	return int32(len(m.axes) - 1)
}

// addRow adds a row with the bounds that its role implies, or else with none.
func (m *Articulation) addRow(axis int32, role role, goal, stiffness, impulse float64) *row {
	m.rows = append(m.rows, row{
		axis: axis, role: role, goal: goal, stiffness: stiffness, impulse: impulse, minImpulse: -record.Unbounded, maxImpulse: record.Unbounded,
	})
	r := &m.rows[len(m.rows)-1]
	switch role {
	case lower, support:
		r.minImpulse = 0
	case upper:
		r.maxImpulse = 0
	default:
	}
	return r
}
