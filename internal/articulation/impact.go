package articulation

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// Package solver solves bounces, together with those of the free bodies that take part. This file finds the
// articulation's own impacts, as the kernels do for other contacts, and propagates an impulse through its joints.

// isBouncing reports whether a contact is fast, carries little load, and is not so deep that its speed could
// not undo the overlap in a few substeps. It goes by the point with the smaller gap.
func (m *Articulation) isBouncing(c *contact) bool {
	if c.threshold >= record.Unbounded {
		return false
	}
	points := m.pointsOf(c)
	a := &m.axes[points[0].axis]
	if last := &m.axes[points[c.points-1].axis]; last.position < a.position {
		a = last
	}
	speed, deep := math.Abs(a.speed), -tuning.DeepOverlap*float64(m.env.Manifolds[c.edge.Index()].Scale)
	return speed >= c.threshold && a.position+float64(speed*m.env.H*tuning.SubstepsToPart) > deep && !m.isLoaded(c, speed)
}

func (m *Articulation) isLoaded(c *contact, speed float64) bool {
	return m.loadOf(c) > tuning.NegligibleLoad*speed*m.bodies[min(c.a, c.b)].mass.x
}

// impactVelocity is a body's velocity half way through the substep's kick.
func (m *Articulation) impactVelocity(b *body) vec3 {
	if b.end < 0 {
		return b.velocity
	}
	d := &m.env.Drives[b.end]
	return vec3{d.FreeX, d.FreeY, d.FreeSpin}.sub(vec3{d.KickX, d.KickY, 0}.scale(0.5))
}

// AppendImpacts appends those of the articulation's contacts that are about to bounce.
func (m *Articulation) AppendImpacts(impacts []record.Impact) []record.Impact {
	for i := range m.contacts {
		c := &m.contacts[i]
		if c.threshold >= record.Unbounded {
			continue
		}
		first, second := m.impactVelocity(&m.bodies[c.a]), m.impactVelocity(&m.bodies[c.b])
		slack := tuning.ImpactSlack * float64(m.env.Manifolds[c.edge.Index()].Scale)
		var closing [2]record.Closing
		for k, r := range m.pointsOf(c) {
			a := &m.axes[r.axis]
			speed := a.jacobianB().dot(second) - a.jacobianA().dot(first)
			if gap := a.position + float64(0.5*m.env.H*speed); speed < -c.threshold && gap < slack && !m.isLoaded(c, -speed) {
				if closing[k] = record.NearlyClosing; gap < 0 {
					closing[k] = record.Closes
				}
			}
		}
		if closing == [2]record.Closing{} {
			continue
		}
		impact := m.env.ManifoldImpact(c.edge.Kind(), c.edge.Index())
		impact.A, impact.B, impact.Closing, impact.TotalNormal, impact.TotalTangent = c.edge.A, c.edge.B, closing, c.totals[:1], c.totals[1:]
		impacts = append(impacts, impact)
	}
	return impacts
}

// respond leaves in each body's change the velocity that an impulse on one of them gives it, with only the locks
// holding. It returns the body that was struck.
func (m *Articulation) respond(row record.Row, impulse vec3) *body {
	for i := range m.axes {
		m.axes[i].stiffness = 0
	}
	for i := range m.rows[:m.jointRows] {
		if r := &m.rows[i]; r.role == lock {
			m.axes[r.axis].stiffness = r.stiffness
		}
	}
	for i := range m.axes {
		a := &m.axes[i]
		m.stale, a.factored = m.stale || a.factored != a.stiffness, a.stiffness
	}
	if m.stale {
		m.factor()
	}
	for i := range m.dynamic() {
		m.bodies[i].change = vec3{}
	}
	struck := &m.bodies[m.set.places[row].body]
	struck.change = impulse
	m.substitute()
	return struck
}

// InvMassAlong returns J M⁻¹ Jᵀ for a point of a body, with the joints holding: the speed that a unit impulse gives
// that point. lever is arm × direction.
func (m *Articulation) InvMassAlong(row record.Row, direction geom.Vec, lever float64) float64 {
	impulse := vec3{direction.X, direction.Y, lever}
	return m.respond(row, impulse).change.dot(impulse)
}

// ApplyImpulse gives a body an impulse and its moment, which the joints pass on at once.
func (m *Articulation) ApplyImpulse(row record.Row, impulse geom.Vec, moment float64) {
	m.respond(row, vec3{impulse.X, impulse.Y, moment})
	for i := range m.dynamic() {
		b := &m.bodies[i]
		m.jolt(b, b.change)
	}
}
