package articulation

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// joint is a joint's state within an articulation. It has three axes. With the gap g = xB + rB - xA - rA between
// its anchors, a direction t, and n = perp(t), their positions C are:
//
//	            across         along    angle      t
//	a pivot     g·n = g.x      g·t      θB - θA    (0, -1)
//	a slider    g·n            g·t      θB - θA    its axis, which turns with A
//	a distance  (for damping)  |g|      θB - θA    g/|g|
//
// For a direction d, dC/dt = d·(vB - vA) + (rB × d) ωB - (rA × d) ωA. In a slider d turns with A, which puts
// rA + g in place of rA.
//
// The across axis is locked, except in a distance joint. The along axis is locked in a pivot, and otherwise has
// the linear record.Freedom. The angle has the angular one. Gears and pulleys differ: see coupling.go.
type joint struct {
	record.RigidJoint
	a, b  bodyIndex
	block blockIndex

	// For one step.
	firstAxis        int32
	firstRow, endRow int32
	armA, armB, gap  geom.Vec // rA, rB and g
	reachA, reachB   float64  // the lengths of the lever arms
	speed            float64  // of a gear's B while its train is measured: 0 before, and -1 after
	load             float64  // of a gear: the most inertia that its B may have to drive
	startAngle       float64
	force            geom.Vec // the sum of the substeps' impulses, as is torque
	torque           float64
}

const (
	acrossAxis = iota
	alongAxis
	angleAxis
)

func (m *Articulation) axesOf(j *joint) *[3]axis { return (*[3]axis)(m.axes[j.firstAxis:]) }

// updateJointAxes computes a joint's C and J from how far its bodies have moved in the step.
func (m *Articulation) updateJointAxes(j *joint) {
	frame, a, b, axes := &m.env.JointFrames[j.Index], &m.bodies[j.a], &m.bodies[j.b], m.axesOf(j)
	startA, startB := geom.V(frame.ArmAX, frame.ArmAY), geom.V(frame.ArmBX, frame.ArmBY)
	j.armA, j.armB = a.turn.Apply(startA), b.turn.Apply(startB)
	j.gap = geom.V(frame.GapX, frame.GapY).Add(geom.V(b.moved.x-a.moved.x, b.moved.y-a.moved.y)).Add(j.armB.Sub(startB)).Sub(j.armA.Sub(startA))
	axes[angleAxis].leverA, axes[angleAxis].leverB, axes[angleAxis].position = 1, 1, j.startAngle+(b.moved.w-a.moved.w)
	along, armA, armB := geom.V(0, -1), j.armA, j.armB
	switch j.Kind {
	case record.Gear:
		m.updateGearAxis(j)
		return
	case record.Pulley:
		m.updatePulleyAxes(j)
		return
	case record.Slider: // the line turns with A, so A is pushed where B's anchor is
		along, armA = a.turn.Apply(geom.V(frame.AxisX, frame.AxisY)), armA.Add(j.gap)
		j.reachA = armA.Len()
	case record.Distance:
		if along = j.gap.Unit(); along == (geom.Vec{}) {
			along = geom.V(frame.AxisX, frame.AxisY)
		}
	default: // pushing both at one point keeps angular momentum, but across a wide gap that lever would be too long
		half := j.gap.Scale(0.5)
		if limit := maxSharedGap * m.size; half.LenSq() > limit*limit {
			half = half.Scale(limit / half.Len())
		}
		halvesA, halvesB := m.mostHalves(a), m.mostHalves(b)
		armA = armA.AddScaled(half, atMost(halvesA, 2-atMost(halvesB, 1)))
		armB = armB.AddScaled(half, -atMost(halvesB, 2-atMost(halvesA, 1)))
	}
	for i, direction := range [2]geom.Vec{acrossAxis: along.Perp(), alongAxis: along} {
		x := &axes[i]
		x.setDirection(direction)
		x.leverA, x.leverB, x.position = armA.Cross(direction), armB.Cross(direction), j.gap.Dot(direction)
	}
}

// mostHalves returns how many halves of a pivot's gap may be added to a body's lever, up to both. The body's spin swings
// that part of the gap along a tangent, which at a fast spin would open the joint faster than it is closed.
func (m *Articulation) mostHalves(b *body) float64 {
	turn := math.Abs(b.before.w) * m.env.H
	return maxSeriesTurn / atLeast(turn, maxSeriesTurn/2)
}

// maxSeriesTurn is the turn in a substep, in radians, past which the Taylor series of a curvature does not hold.
const maxSeriesTurn = 0.5

// updateCurvature sets the curvature of a joint's linear axes, h/2 d²C/dt² at constant velocities. It uses those
// from before the substep if atStart, and else the present ones. It reports whether the curvature changed much.
//
//	g'' = ωA² rA - ωB² rB
//	(g·d)'' = g''·d + 2 ωA g'·perp(d) - ωA² g·d    for a direction d that turns with A
//	|g|'' = g''·t + (g'·n)²/|g|
func (m *Articulation) updateCurvature(j *joint, atStart bool) bool {
	const tolerance = 1e-4 // of the articulation's size
	first, second := m.bodies[j.a].velocity, m.bodies[j.b].velocity
	if atStart {
		first, second = m.bodies[j.a].before, m.bodies[j.b].before
	}
	h, axes := m.env.H, m.axesOf(j)
	spinA, spinB := clampAbs(first.w, maxSeriesTurn*m.env.InvH), clampAbs(second.w, maxSeriesTurn*m.env.InvH)
	centripetal := j.armA.Scale(spinA*spinA).AddScaled(j.armB, -spinB*spinB)
	rate := geom.V(second.x-first.x, second.y-first.y).AddScaled(j.armB.Perp(), spinB).AddScaled(j.armA.Perp(), -spinA)
	var change geom.Vec
	for i := range axes[:angleAxis] {
		x := &axes[i]
		acceleration := centripetal.Dot(x.direction)
		switch {
		case j.Kind == record.Slider:
			acceleration += float64(spinA * (float64(2*x.direction.Cross(rate)) - float64(spinA*x.position)))
		case i == acrossAxis:
		case j.Kind == record.Distance:
			sideways := math.Abs(x.direction.Cross(rate))
			acceleration += float64(sideways * atMost(sideways/x.position, maxSeriesTurn*m.env.InvH))
		case j.Kind == record.Gear:
			acceleration = m.gearAcceleration(j, spinA, rate, centripetal)
		case j.Kind == record.Pulley:
			acceleration = m.strandAcceleration(j, 0, first, j.armA) + float64(m.env.Couplings[j.Index].Along*m.strandAcceleration(j, 1, second, j.armB))
		}
		curvature := float64(0.5 * h * acceleration)
		if m.baumgarte < baumgarteFactor { // the series does not hold across a wide gap, which projection is closing anyway
			curvature = 0
		}
		change, x.curvature = geom.V(change.Y, curvature-x.curvature), curvature
	}
	if axes[alongAxis].inRadians {
		return change.Len()*h > tolerance
	}
	return change.Len()*h > tolerance*m.size
}

// sumJoint adds a substep's impulses to the step's.
func (m *Articulation) sumJoint(j *joint) {
	axes := m.axesOf(j)
	j.force = j.force.AddScaled(axes[acrossAxis].direction, axes[acrossAxis].impulse).AddScaled(axes[alongAxis].direction, axes[alongAxis].impulse)
	j.torque += axes[angleAxis].impulse
	if j.Kind == record.Gear {
		j.torque += float64(m.env.Couplings[j.Index].TurnB * axes[alongAxis].impulse)
	}
}

func (m *Articulation) storeJoint(j *joint) {
	env := m.env
	for i := j.firstRow; i < j.endRow; i++ {
		r := &m.rows[i]
		if stored, sign := m.storedImpulse(j, r); stored != nil {
			*stored = sign * r.impulse * env.StoreScale
		}
	}
	memory := &env.JointMemories[j.Index]
	memory.ForceX, memory.ForceY, memory.Torque = j.force.X/env.Dt, j.force.Y/env.Dt, j.torque/env.Dt
	memory.Angle = m.axesOf(j)[angleAxis].position
}

// storedImpulse returns where a row's impulse is stored between steps, and with what sign. The kernels use
// the same places, so a joint keeps its load when its articulation grows into a mesh that they solve.
func (m *Articulation) storedImpulse(j *joint, r *row) (stored *float64, sign float64) {
	memory, all, which := &m.env.JointMemories[j.Index], &m.env.JointImpulses[j.Index], r.axis-j.firstAxis
	freedom := &all.Linear
	switch {
	case r.role == damper:
		return nil, 0
	case which == acrossAxis:
		return &memory.AnchorX, 1
	case which == angleAxis:
		freedom = &all.Angular
	case j.Kind == record.Pivot || j.Kind == record.Hinge:
		return &memory.AnchorY, -1
	}
	switch r.role {
	case lower:
		return &freedom.Lower, 1
	case upper:
		return &freedom.Upper, -1
	case motor:
		return &freedom.Motor, 1
	default:
		return &freedom.Spring, 1
	}
}
