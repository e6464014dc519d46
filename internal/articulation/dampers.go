package articulation

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// Tension T on an arm r swings a link back into line like a spring of stiffness T r. This is geometric stiffness,
// and a substep can take it explicitly only while h² T r is under about the link's inertia I. The excess is taken
// implicitly, as a damper (Tournier and others, "Stable constrained dynamics", 2015):
//
//	on each body's spin                        D = max(h² Σ T r - I, 0)
//	across each distance joint, of length L    D = max(h² T / L - m/2, 0), with m its bodies' reduced mass
//
// A damper seeks the speed that it had before the substep, up to the articulation's smoothSpin. So a steady swing
// loses nothing, and only whipping does.

// explicitLimit is the h² T r, in multiples of the inertia, up to which no damper is needed.
const explicitLimit = 1.0

// prepareDampers adds the bodies' dampers, which are the first rows and axes.
func (m *Articulation) prepareDampers() {
	for i := range m.dynamicCount {
		index := m.addAxis(m.dynamicCount, i, noBlock)
		m.axes[index].leverB = 1
		m.addRow(index, damper, 0, 0, 0)
	}
}

// updateDampers sets the dampers' D from the joints' impulses over a time h. With onlyRaise it changes only those
// that must more than double. It reports whether it changed any.
func (m *Articulation) updateDampers(h float64, onlyRaise bool) (raised bool) {
	set := func(r *row, wanted float64) {
		if wanted = atLeast(wanted, 0); !onlyRaise || wanted > 2*r.stiffness {
			r.stiffness, raised = wanted, true
		}
	}
	for i := range m.bodies {
		m.bodies[i].geometricStiffness = 0
	}
	for i := range m.joints {
		j := &m.joints[i]
		axes, a, b := m.axesOf(j), &m.bodies[j.a], &m.bodies[j.b]
		pull := float64(h * geom.V(axes[acrossAxis].impulse, axes[alongAxis].impulse).Len())
		pullA, pullB := pull, pull
		if j.Kind == record.Gear || j.Kind == record.Pulley { // their directions are not of unit length
			pullA, pullB = float64(pull*axes[alongAxis].directionA.Len()), float64(pull*axes[alongAxis].direction.Len())
		}
		a.geometricStiffness += float64(pullA * j.reachA)
		b.geometricStiffness += float64(pullB * j.reachB)
		switch j.Kind {
		case record.Distance:
			set(&m.rows[j.firstRow], pull/atLeast(axes[alongAxis].position, slop*m.size)-explicitLimit/(2*(a.invMass()+b.invMass())))
		case record.Pulley:
			set(&m.rows[j.firstRow], m.strandDamping(j, 0, pullA))
			set(&m.rows[j.firstRow+1], m.strandDamping(j, 1, pullB))
		default:
		}
	}
	for i := range m.dynamic() {
		if b := &m.bodies[i]; b.mass.w > 0 {
			set(&m.rows[i], b.geometricStiffness-float64(explicitLimit*b.mass.w))
		}
	}
	return raised
}

// damperTarget returns the speed that a damper seeks.
func (m *Articulation) damperTarget(r *row) float64 {
	a, smooth := &m.axes[r.axis], m.smoothSpin
	if a.direction != (geom.Vec{}) {
		smooth *= m.axes[r.axis+1].position
	}
	return clampAbs(a.jacobianB().dot(m.bodies[a.b].before)-a.jacobianA().dot(m.bodies[a.a].before), smooth)
}

// findSmoothSpin returns the fastest spin that dampers leave alone. It is a little above the spin that the
// articulation's energy would give it about its furthest joint, and at least one that is slow for a substep.
func (m *Articulation) findSmoothSpin() float64 {
	const slowTurn, above = 0.02, 1.5
	var twiceEnergy, furthest float64
	var drift vec3
	for i := 0; i < int(m.dynamicCount) && !m.anchored; i++ {
		b := &m.bodies[i]
		drift.addScaled(vec3{b.velocity.x, b.velocity.y, 0}, b.mass.x/m.mass)
	}
	for i := range m.dynamic() {
		b := &m.bodies[i]
		own := b.velocity.sub(drift)
		twiceEnergy += own.times(b.mass).dot(own)
	}
	for i := range m.joints {
		j := &m.joints[i]
		onA := m.bodies[j.a].center.Add(j.armA)
		if j.a >= m.dynamicCount {
			onA = m.bodies[j.b].center.Add(j.armB).Sub(j.gap)
		}
		furthest = atLeast(furthest, atLeast(onA.LenSq(), onA.Add(j.gap).LenSq()))
	}
	return atLeast(above*math.Sqrt(twiceEnergy*inverseOrZero(m.inertia+float64(m.mass*furthest))), slowTurn*m.env.InvH)
}

// restoreAngularMomentum gives an articulation that nothing holds the angular momentum that its dampers took in this substep,
// as a turn of the whole.
func (m *Articulation) restoreAngularMomentum() {
	taken := 0.0
	for i := 0; i < m.jointRows && !m.isHeld(); i++ {
		if r := &m.rows[i]; r.role == damper && r.impulse != 0 {
			if i < int(m.dynamicCount) {
				taken -= r.impulse
			} else {
				taken -= float64(r.impulse * m.axes[r.axis+1].position)
			}
		}
	}
	if taken == 0 {
		return
	}
	center, inertia := m.centerAndInertia()
	for i := range m.dynamic() {
		b := &m.bodies[i]
		change := b.rigidVelocity(center, taken*inverseOrZero(inertia))
		m.env.Jolt(record.Slot(b.end), geom.V(change.x, change.y), change.w)
		b.velocity = b.velocity.add(change)
	}
}
