package articulation

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// axis is a coordinate of a joint or a contact: one row of the Jacobian J. A positive impulse pushes B
// along it, and A back.
type axis struct {
	a, b           bodyIndex
	block          blockIndex
	direction      geom.Vec // zero for an angle
	leverA, leverB float64
	position       float64
	curve          float64 // how much faster than J v the position changes over a substep, as the bodies turn
	speed          float64 // J v

	stiffness float64 // the sum of D over its rows that are not at a bound
	factored  float64 // the stiffness that is in the matrix
	impulse   float64 // the sum over its rows
}

func (a *axis) onA() triple { return triple{a.direction.X, a.direction.Y, a.leverA} }
func (a *axis) onB() triple { return triple{a.direction.X, a.direction.Y, a.leverB} }

// role says what a row does on its axis.
type role uint8

const (
	lock     role = iota // holds the position at its goal
	lower                // keeps the position above its goal
	upper                // keeps it below
	spring               // draws it to its goal
	motor                // seeks its goal as a speed
	damper               // see steady.go
	support              // keeps a contact's point from sinking in
	friction             // seeks its goal as a speed, as strongly as a contact's load allows
)

// state says whether a row's impulse is at a bound.
type state int8

const (
	atLowest state = iota - 1
	unbound
	atHighest
)

// row is one law on an axis: impulse = clamp(rest - stiffness (speed - target), least, most).
type row struct {
	axis  int32
	role  role
	state state
	goal  float64
	rate  float64 // a spring's impulse for each unit of stretch, or friction's for each of load

	stiffness, rest, target float64
	least, most             float64
	impulse                 float64 // over this substep
	solved                  float64 // the impulse before the move
}

func (r *row) wanted(speed float64) float64 { return r.rest - float64(r.stiffness*(speed-r.target)) }

// guessState takes the state from an impulse of the last step.
func (r *row) guessState() {
	switch {
	case r.impulse <= r.least:
		r.state, r.impulse = atLowest, r.least
	case r.impulse >= r.most:
		r.state, r.impulse = atHighest, r.most
	default:
		r.state = unbound
	}
}

const (
	// In the first freeRounds a row may leave a bound as well as reach one. After that it may only reach
	// one, so that the search cannot go round in circles.
	freeRounds = 8
	mostRounds = 24
)

// settle finds the velocities and impulses that satisfy every row, by an active-set method: solve with the
// rows' states as they are, change those that prove wrong, and repeat. One round is the rule. After each,
// revise may change the rows, and reports whether it did.
func (m *Machine) settle(revise func(m *Machine, round int) bool) {
	for round := 1; ; round++ {
		m.solveLinear()
		changed := m.review(round <= freeRounds)
		if revised := revise(m, round); !changed && !revised || round == mostRounds {
			return
		}
	}
}

func (m *Machine) measureSpeeds() {
	for i := range m.axes {
		a := &m.axes[i]
		first, second := &m.bodies[a.a].velocity, &m.bodies[a.b].velocity
		a.speed = a.direction.Dot(geom.V(second.x-first.x, second.y-first.y)) + float64(a.leverB*second.w) - float64(a.leverA*first.w)
	}
}

// solveLinear solves for the change of velocity, so that rounding is relative to that. The axes' speeds
// must be current, and are again afterwards.
func (m *Machine) solveLinear() {
	axes := m.axes
	for i := range axes {
		axes[i].stiffness, axes[i].impulse = 0, 0
	}
	for i := range m.rows {
		r := &m.rows[i]
		switch a := &axes[r.axis]; r.state {
		case unbound:
			a.stiffness += r.stiffness
			a.impulse += r.wanted(a.speed)
		case atLowest:
			a.impulse += r.least
		case atHighest:
			a.impulse += r.most
		}
	}
	bodies := m.moving()
	for i := range bodies {
		b := &bodies[i]
		b.change = b.free.sub(b.velocity).times(b.mass)
	}
	for i := range axes {
		a := &axes[i]
		m.stale, a.factored = m.stale || a.factored != a.stiffness, a.stiffness
		if a.impulse != 0 {
			m.bodies[a.a].change.gain(a.onA(), -a.impulse)
			m.bodies[a.b].change.gain(a.onB(), a.impulse)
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

// review gives each row its impulse, and reports whether any had the wrong state.
func (m *Machine) review(mayLeaveBounds bool) (changed bool) {
	for i := range m.axes {
		m.axes[i].impulse = 0
	}
	for i := range m.rows {
		r := &m.rows[i]
		a := &m.axes[r.axis]
		wanted, was := r.wanted(a.speed), r.state
		switch {
		case r.state == unbound && wanted < r.least:
			r.state = atLowest
		case r.state == unbound && wanted > r.most:
			r.state = atHighest
		case mayLeaveBounds && r.least < r.most && (r.state == atLowest && wanted > r.least || r.state == atHighest && wanted < r.most):
			r.state = unbound
		}
		switch changed = changed || r.state != was; was {
		case unbound:
			r.impulse = atMost(atLeast(wanted, r.least), r.most)
		case atLowest:
			r.impulse = r.least
		default:
			r.impulse = r.most
		}
		a.impulse += r.impulse
	}
	return changed
}

func (m *Machine) addAxis(a, b bodyIndex, block blockIndex) int32 {
	m.axes = append(m.axes, axis{a: a, b: b, block: block})
	return int32(len(m.axes) - 1)
}

// addRow adds a row with the bounds that its role implies, or else with none.
func (m *Machine) addRow(axis int32, role role, goal, stiffness, impulse float64) *row {
	m.rows = append(m.rows, row{
		axis: axis, role: role, goal: goal, stiffness: stiffness, impulse: impulse, least: -record.Unbounded, most: record.Unbounded,
	})
	r := &m.rows[len(m.rows)-1]
	switch role {
	case lower, support:
		r.least = 0
	case upper:
		r.most = 0
	default:
	}
	return r
}
