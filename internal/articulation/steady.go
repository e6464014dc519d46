package articulation

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// Tension T on an arm r swings a link back into line like a spring of stiffness T r, which a substep can follow
// only while h² T r is under about the link's inertia. The excess is taken implicitly, as the D of a damper
// (Tournier and others, "Stable constrained dynamics", 2015). Each body has one for its spin, and each
// distance joint one across itself.
//
// A damper seeks the speed that it had, up to the machine's smoothSpin. So a steady swing loses nothing,
// and only whipping does.

// followed is the h² T r, in inertias, that needs no damper.
const followed = 1.0

// prepareDampers adds the bodies' dampers, which are the first rows and axes.
func (m *Machine) prepareDampers() {
	for i := range m.count {
		index := m.addAxis(m.count, i, noBlock)
		m.axes[index].leverB = 1
		m.addRow(index, damper, 0, 0, 0)
	}
}

// steady sets the dampers from the joints' impulses over a time h. Within a solve it only raises them, and reports
// whether it had to.
func (m *Machine) steady(h float64, onlyRaise bool) (raised bool) {
	set := func(r *row, wanted float64) {
		if wanted = atLeast(wanted, 0); !onlyRaise || wanted > 2*r.stiffness {
			r.stiffness, raised = wanted, true
		}
	}
	for i := range m.bodies {
		m.bodies[i].swing = 0
	}
	for i := range m.joints {
		j := &m.joints[i]
		axes, a, b := m.axesOf(j), &m.bodies[j.a], &m.bodies[j.b]
		pull := float64(h * geom.V(axes[acrossAxis].impulse, axes[alongAxis].impulse).Len())
		a.swing += float64(pull * j.reachA)
		b.swing += float64(pull * j.reachB)
		if j.Kind == record.Distance {
			set(&m.rows[j.firstRow], pull/atLeast(axes[alongAxis].position, slop*m.size)-followed/(2*(a.inverse.x+b.inverse.x)))
		}
	}
	for i := range m.moving() {
		if b := &m.bodies[i]; b.mass.w > 0 {
			set(&m.rows[i], b.swing-float64(followed*b.mass.w))
		}
	}
	return raised
}

// damperTarget returns the speed that a damper seeks.
func (m *Machine) damperTarget(r *row) float64 {
	a, smooth := &m.axes[r.axis], m.smoothSpin
	if a.direction != (geom.Vec{}) {
		smooth *= m.axes[r.axis+1].position
	}
	return within(a.onB().dot(m.bodies[a.b].before)-a.onA().dot(m.bodies[a.a].before), smooth)
}

// findSmoothSpin returns a spin that is slow for a substep or, if it is more, a little above that which the
// machine's energy would give it about its furthest joint.
func (m *Machine) findSmoothSpin() float64 {
	const slowTurn, above = 0.02, 1.5
	var twiceEnergy, furthest float64
	var drift triple
	for i := 0; i < int(m.count) && !m.anchored; i++ {
		b := &m.bodies[i]
		drift.gain(triple{b.velocity.x, b.velocity.y, 0}, b.mass.x/m.mass)
	}
	for i := range m.moving() {
		b := &m.bodies[i]
		own := b.velocity.sub(drift)
		twiceEnergy += own.times(b.mass).dot(own)
	}
	for i := range m.joints {
		j := &m.joints[i]
		onA := m.bodies[j.a].place.Add(j.armA)
		if j.a >= m.count {
			onA = m.bodies[j.b].place.Add(j.armB).Sub(j.gap)
		}
		furthest = atLeast(furthest, atLeast(onA.LenSq(), onA.Add(j.gap).LenSq()))
	}
	return atLeast(above*math.Sqrt(twiceEnergy*inverseOrZero(m.inertia+float64(m.mass*furthest))), slowTurn*m.env.InvH)
}

// returnDamping gives a machine that nothing holds the angular momentum that its dampers took in this substep,
// as a turn of the whole.
func (m *Machine) returnDamping() {
	taken := 0.0
	for i := 0; i < m.jointRows && !m.anchored; i++ {
		if r := &m.rows[i]; r.role == damper && r.impulse != 0 {
			if i < int(m.count) {
				taken -= r.impulse
			} else {
				taken -= float64(r.impulse * m.axes[r.axis+1].position)
			}
		}
	}
	if taken == 0 {
		return
	}
	center, inertia := m.spread()
	for i := range m.moving() {
		b := &m.bodies[i]
		change := b.turning(center, taken*inverseOrZero(inertia))
		m.env.Jolt(record.Slot(b.end), geom.V(change.x, change.y), change.w)
		b.velocity = b.velocity.add(change)
	}
}
