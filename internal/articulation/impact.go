package articulation

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// Bounces are solved outside a machine, together with those of the loose bodies that take part. This file
// finds the machine's own impacts, as the kernels do for other contacts, and passes an impulse through its joints.

// isBouncing reports whether a contact is fast, carries little load, and is not so deep that its speed could
// not undo the overlap in a few substeps. Its nearer point speaks for it.
func (m *Machine) isBouncing(c *contact) bool {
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

func (m *Machine) isLoaded(c *contact, speed float64) bool {
	return m.loadOf(c) > tuning.NegligibleLoad*speed*m.bodies[min(c.a, c.b)].mass.x
}

// impactVelocity is a body's velocity half way through the substep's kick.
func (m *Machine) impactVelocity(b *body) triple {
	if b.end < 0 {
		return b.velocity
	}
	d := &m.env.Drives[b.end]
	return triple{d.FreeX, d.FreeY, d.FreeSpin}.sub(triple{d.KickX, d.KickY, 0}.scale(0.5))
}

// AppendImpacts appends those of the machine's contacts that are about to bounce.
func (m *Machine) AppendImpacts(impacts []record.Impact) []record.Impact {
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
			speed := a.onB().dot(second) - a.onA().dot(first)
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

// respond leaves in each body's change what an impulse on one of them does with only the locks holding.
func (m *Machine) respond(row record.Row, impulse triple) *body {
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
	for i := range m.moving() {
		m.bodies[i].change = triple{}
	}
	struck := &m.bodies[m.set.places[row].body]
	struck.change = impulse
	m.substitute()
	return struck
}

// Response returns the speed that a unit impulse with a lever gives the point of a body where it acts.
func (m *Machine) Response(row record.Row, direction geom.Vec, lever float64) float64 {
	impulse := triple{direction.X, direction.Y, lever}
	return m.respond(row, impulse).change.dot(impulse)
}

// Strike gives a body an impulse and its moment, which the joints pass on at once.
func (m *Machine) Strike(row record.Row, impulse geom.Vec, moment float64) {
	m.respond(row, triple{impulse.X, impulse.Y, moment})
	for i := range m.moving() {
		b := &m.bodies[i]
		m.jolt(b, b.change)
	}
}
