package articulation

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// A gear or a pulley has one row, on its along axis. record.Coupling has the symbols.
//
// For a gear, with Δ the change since the step began:
//
//	C = Lead + TurnB ΔθB - TurnA ΔθA + Along Δ(g·t) - Orbit Δφ = 0
//	d = Along t - Orbit perp(g)/|g|²
//	J = [-d, -(TurnA + rA × d + Along g × t), d, TurnB + rB × d]
//
// For a pulley, with uA and uB from the ground points to the anchors:
//
//	C = |uA| + Along |uB| ≤ the rope's length
//
// Each side of a pulley is like a distance joint from the static body. It has an axis across it for a damper, and then one
// along it, which has no row. These four follow the joint's own three.
const pulleyAxes = 4

// strand returns the two axes of one side of a pulley: across, then along.
func (m *Articulation) strand(j *joint, side int32) *[2]axis {
	return (*[2]axis)(m.axes[j.firstAxis+3+2*side:])
}

func (m *Articulation) addStrandAxes(j *joint) {
	for _, end := range [pulleyAxes]bodyIndex{j.a, j.a, j.b, j.b} {
		m.addAxis(m.dynamicCount, end, noBlock)
	}
}

// addPulleyRows adds the dampers of A's side and of B's, and then the rope.
func (m *Articulation) addPulleyRows(j *joint, rigid float64) {
	m.addRow(j.firstAxis+3, damper, 0, 0, 0)
	m.addRow(j.firstAxis+5, damper, 0, 0, 0)
	m.addFreedom(j, j.firstAxis+alongAxis, &m.env.JointRows[j.Index].Linear, rigid)
}

// updateGearAxis computes a gear's C and J from its arms and its gap.
func (m *Articulation) updateGearAxis(j *joint) {
	c, frame, a, b, x := &m.env.Couplings[j.Index], &m.env.JointFrames[j.Index], &m.bodies[j.a], &m.bodies[j.b], &m.axesOf(j)[alongAxis]
	startGap, startSlide := geom.V(frame.GapX, frame.GapY), geom.V(frame.AxisX, frame.AxisY).Scale(c.Along)
	slide := a.turn.Apply(startSlide)
	d := slide.AddScaled(j.gap.Perp(), -c.Orbit*perGapSq(c, j.gap))
	x.setDirection(d)
	x.leverA, x.leverB, x.inRadians = c.TurnA+j.armA.Cross(d)+j.gap.Cross(slide), c.TurnB+j.armB.Cross(d), c.Along == 0
	x.position = c.Lead + (float64(c.TurnB*b.moved.w) - float64(c.TurnA*a.moved.w)) + (j.gap.Dot(slide) - startGap.Dot(startSlide))
	if c.Orbit != 0 {
		x.position -= float64(c.Orbit * geom.Rot{Cos: startGap.Dot(j.gap), Sin: startGap.Cross(j.gap)}.Angle())
	}
}

func perGapSq(c *record.Coupling, gap geom.Vec) float64 {
	return inverseOrZero(atLeast(gap.LenSq(), c.LeastGapSq))
}

// updatePulleyAxes computes a pulley's C and J from its arms.
func (m *Articulation) updatePulleyAxes(j *joint) {
	frame := &m.env.JointFrames[j.Index]
	update := func(side int32, b *body, start, startArm, arm geom.Vec) *axis {
		u, axes := start.Add(geom.V(b.moved.x, b.moved.y)).Add(arm.Sub(startArm)), m.strand(j, side)
		along := u.Unit()
		for i, direction := range [2]geom.Vec{acrossAxis: along.Perp(), alongAxis: along} {
			axes[i].setDirection(direction)
			axes[i].leverB, axes[i].position = arm.Cross(direction), u.Dot(direction)
		}
		return &axes[alongAxis]
	}
	first := update(0, &m.bodies[j.a], geom.V(frame.AxisX, frame.AxisY), geom.V(frame.ArmAX, frame.ArmAY), j.armA)
	second := update(1, &m.bodies[j.b], geom.V(frame.GapX, frame.GapY), geom.V(frame.ArmBX, frame.ArmBY), j.armB)
	x, ratio := &m.axesOf(j)[alongAxis], m.env.Couplings[j.Index].Along
	x.directionA, x.leverA = first.direction.Neg(), -first.leverB
	x.direction, x.leverB = second.direction.Scale(ratio), float64(second.leverB*ratio)
	x.position = first.position + float64(ratio*second.position)
}

// measurePulleySpeeds computes J v for the ropes, whose two directions differ.
func (m *Articulation) measurePulleySpeeds() {
	for i := range m.joints {
		if j := &m.joints[i]; j.Kind == record.Pulley {
			x := &m.axesOf(j)[alongAxis]
			x.speed = x.jacobianB().dot(m.bodies[j.b].velocity) - x.jacobianA().dot(m.bodies[j.a].velocity)
		}
	}
}

// gearAcceleration returns d²C/dt² at constant velocities, given g' and g”. See updateCurvature.
//
//	φ'' = g × g''/|g|² - 2 (g·g') (g × g')/|g|⁴
func (m *Articulation) gearAcceleration(j *joint, spinA float64, rate, centripetal geom.Vec) float64 {
	c, frame := &m.env.Couplings[j.Index], &m.env.JointFrames[j.Index]
	slide, per := m.bodies[j.a].turn.Apply(geom.V(frame.AxisX, frame.AxisY).Scale(c.Along)), perGapSq(c, j.gap)
	fastest := maxSeriesTurn * m.env.InvH
	return centripetal.Dot(m.axesOf(j)[alongAxis].direction) +
		float64(spinA*(float64(2*slide.Cross(rate))-float64(spinA*j.gap.Dot(slide)))) +
		float64(2*c.Orbit*clampAbs(j.gap.Dot(rate)*per, fastest)*clampAbs(j.gap.Cross(rate)*per, fastest))
}

// strandAcceleration returns |u|” for one side of a pulley, whose body has a velocity and an arm. See updateCurvature.
func (m *Articulation) strandAcceleration(j *joint, side int32, velocity vec3, arm geom.Vec) float64 {
	x, fastest := &m.strand(j, side)[alongAxis], maxSeriesTurn*m.env.InvH
	spin := clampAbs(velocity.w, fastest)
	sideways := math.Abs(x.direction.Cross(geom.V(velocity.x, velocity.y).AddScaled(arm.Perp(), spin)))
	return float64(sideways*atMost(sideways/x.position, fastest)) - float64(spin*spin*arm.Dot(x.direction))
}

// strandDamping returns the D of the damper across one side of a pulley, which pulls with h² T. See dampers.go.
func (m *Articulation) strandDamping(j *joint, side int32, pull float64) float64 {
	x := &m.strand(j, side)[alongAxis]
	if x.b >= m.dynamicCount {
		return 0
	}
	return pull/atLeast(x.position, slop*m.size) - float64(explicitLimit/2*m.bodies[x.b].mass.x)
}
