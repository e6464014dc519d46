package articulation

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// contact is a manifold between one of an articulation's bodies and a static or kinematic one. It acts as it
// would in the kernels, but as stiffly as if the body had the mass of the whole articulation: solving the
// update of record.Softness for its fixed point gives D = mass MassScale / Leak.
//
// It has an axis and a row for each point, then for sliding and, on a surface, for rolling.
type contact struct {
	edge record.Edge
	a, b bodyIndex

	// For one step.
	firstRow, points, endRow int32
	pushSpeed, threshold     float64    // the fastest push out of an overlap, and the slowest bounce
	totals                   [2]float64 // of the step: normal, then tangent
	bouncing                 bool       // its rows are off, and the solver's impacts act instead
}

func (m *Articulation) prepareContact(c *contact) {
	env := m.env
	manifold, stored := &env.Manifolds[c.edge.Index()], &env.ManifoldImpulses[c.edge.Index()]
	normal, scale := geom.V(manifold.NormalX, manifold.NormalY), float64(manifold.Scale)
	stiffness := m.mass * env.Anchored.MassScale / env.Anchored.Leak
	add := func(role role, direction geom.Vec, leverA, leverB, goal, impulse float32) *row {
		index := m.addAxis(c.a, c.b, noBlock)
		a := &m.axes[index]
		a.setDirection(direction)
		a.leverA, a.leverB = float64(leverA), float64(leverB)
		return m.addRow(index, role, float64(goal), stiffness, float64(impulse)*env.WarmScale)
	}
	c.firstRow, c.points, c.totals, c.bouncing = int32(len(m.rows)), 1, [2]float64{}, false
	add(support, normal, manifold.ArmA1, manifold.ArmB1, manifold.Gap1, stored.Normal1)
	if manifold.Gap2 < record.NoPoint/2 {
		add(support, normal, manifold.ArmA2, manifold.ArmB2, manifold.Gap2, stored.Normal2)
		c.points++
	}
	var surface record.Surface
	if c.edge.Kind() == record.SurfaceContact {
		surface = env.Surfaces[c.edge.Index()]
	}
	add(friction, normal.Perp(), manifold.SlideArmA, manifold.SlideArmB, surface.Conveyor, stored.Tangent).rate = float64(manifold.Friction)
	if surface.Rolling > 0 {
		r := add(friction, geom.Vec{}, 1, 1, 0, stored.Rolling)
		r.rate, r.stiffness = float64(surface.Rolling), stiffness*scale*scale
	}
	c.endRow = int32(len(m.rows))
	m.measureGaps(c)
	m.boundFriction(c, true)
	c.pushSpeed, c.threshold = env.PushSpeed(scale), env.BounceThreshold(scale, float64(manifold.Restitution))
}

func (m *Articulation) pointsOf(c *contact) []row { return m.rows[c.firstRow:][:c.points] }

// measureGaps computes each point's gap, C = C₀ + J Δx, where Δx is the motion since the step began.
func (m *Articulation) measureGaps(c *contact) {
	for _, r := range m.pointsOf(c) {
		a := &m.axes[r.axis]
		a.position = r.goal + a.jacobianB().dot(m.bodies[c.b].moved) - a.jacobianA().dot(m.bodies[c.a].moved)
	}
}

// loadOf returns the sum of a contact's normal impulses.
func (m *Articulation) loadOf(c *contact) (load float64) {
	for i := range c.points {
		load += m.rows[c.firstRow+i].impulse
	}
	return load
}

// setContactRows sets rest and target for the contacts' rows. A gap may close but no more, and in the solve an
// overlap is a damped spring:
//
//	C < 0, in the solve    rest = 0                   target = min(-C Rate / MassScale, pushSpeed)
//	otherwise              rest = the last impulse    target = -max(C, 0) / h
func (m *Articulation) setContactRows(relaxing bool) {
	env := m.env
	for i := range m.contacts {
		c := &m.contacts[i]
		c.bouncing = m.isBouncing(c) || relaxing && c.bouncing
		for k := c.firstRow; k < c.endRow; k++ {
			r := &m.rows[k]
			if r.rest = r.impulse; r.role == friction {
				r.target = r.goal
				continue
			}
			gap := m.axes[r.axis].position
			if r.target, r.maxImpulse = -atLeast(gap, 0)*env.InvH, record.Unbounded; gap < 0 && !relaxing {
				r.rest, r.target = 0, atMost(-gap*env.Anchored.Rate/env.Anchored.MassScale, c.pushSpeed)
			}
			if c.bouncing {
				r.state, r.impulse, r.maxImpulse = atMin, 0, 0
			}
		}
		m.boundFriction(c, true)
	}
}

// boundFriction sets a contact's friction bounds to ±μ Σ normal λ. Unless mayGrow, they can only shrink, so that the
// rounds converge. It reports whether the result of the last round has to change by much.
func (m *Articulation) boundFriction(c *contact, mayGrow bool) (changed bool) {
	const tolerance = 0.02
	load := m.loadOf(c)
	for k := c.firstRow + c.points; k < c.endRow; k++ {
		r := &m.rows[k]
		bound := float64(r.rate * load)
		if !mayGrow && bound > r.maxImpulse {
			continue
		}
		if r.state == unclamped {
			changed = changed || math.Abs(r.impulse) > (1+tolerance)*bound
		} else if r.maxImpulse == 0 && bound > 0 {
			changed, r.state = true, unclamped
		} else {
			changed = changed || math.Abs(bound-r.maxImpulse) > tolerance*r.maxImpulse
		}
		if r.minImpulse, r.maxImpulse = -bound, bound; bound == 0 {
			r.state = atMin
		}
	}
	return changed
}

// limitFriction updates the bounds of all friction after a round of solveActiveSet, and reports whether another is needed.
func (m *Articulation) limitFriction(round int) (changed bool) {
	for i := range m.contacts {
		changed = m.boundFriction(&m.contacts[i], round < freeRounds/2) || changed
	}
	return changed && round <= freeRounds
}

func (m *Articulation) sumContact(c *contact) {
	c.totals[0] += m.loadOf(c)
	c.totals[1] += m.rows[c.firstRow+c.points].impulse
}

func (m *Articulation) storeContact(c *contact) {
	rows, scale := m.rows[c.firstRow:c.endRow], m.env.StoreScale
	stored := record.ManifoldImpulse{
		Normal1: float32(rows[0].impulse * scale), Tangent: float32(rows[c.points].impulse * scale),
		TotalNormal: float32(c.totals[0]), TotalTangent: float32(c.totals[1]),
	}
	if c.points == 2 {
		stored.Normal2 = float32(rows[1].impulse * scale)
	}
	if len(rows) > int(c.points)+1 {
		stored.Rolling = float32(rows[c.points+1].impulse * scale)
	}
	m.env.ManifoldImpulses[c.edge.Index()] = stored
}
