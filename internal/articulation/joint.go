package articulation

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// joint has three axes. With the gap g = xB + rB - xA - rA between its anchors, their positions are:
//
//	a pivot      g.x                g.y                  the angle of B relative to A
//	a slider     g·n, across it     g·t, along it        the same
//	a distance   (for damping)      |g|                  the same
//
// The first is locked, but for a distance. The second has the linear record.Freedom, the third the angular.
type joint struct {
	record.Strut
	a, b  bodyIndex
	block blockIndex

	// For one step.
	firstAxis        int32
	firstRow, endRow int32
	armA, armB, gap  geom.Vec
	reachA, reachB   float64 // the lengths of the levers
	startAngle       float64
	force            geom.Vec // the sum of the substeps' impulses
	torque           float64
}

const (
	acrossAxis = iota
	alongAxis
	angleAxis
)

func (m *Machine) axesOf(j *joint) *[3]axis { return (*[3]axis)(m.axes[j.firstAxis:]) }

// aim works out a joint's axes from how far its bodies have moved in the step.
func (m *Machine) aim(j *joint) {
	frame, a, b, axes := &m.env.JointFrames[j.Index], &m.bodies[j.a], &m.bodies[j.b], m.axesOf(j)
	startA, startB := geom.V(frame.ArmAX, frame.ArmAY), geom.V(frame.ArmBX, frame.ArmBY)
	j.armA, j.armB = a.turn.Apply(startA), b.turn.Apply(startB)
	j.gap = geom.V(frame.GapX, frame.GapY).Add(geom.V(b.moved.x-a.moved.x, b.moved.y-a.moved.y)).Add(j.armB.Sub(startB)).Sub(j.armA.Sub(startA))
	along, armA, armB := geom.V(0, -1), j.armA, j.armB
	switch j.Kind {
	case record.Slider: // the line turns with A, so A is pushed where B's anchor is
		along, armA = a.turn.Apply(geom.V(frame.AxisX, frame.AxisY)), armA.Add(j.gap)
		j.reachA = armA.Len()
	case record.Distance:
		if along = j.gap.Unit(); along == (geom.Vec{}) {
			along = geom.V(frame.AxisX, frame.AxisY)
		}
	default: // pushing both at one point keeps angular momentum, but across a tear that lever would be wild
		half := j.gap.Scale(0.5)
		if most := widestShared * m.size; half.LenSq() > most*most {
			half = half.Scale(most / half.Len())
		}
		armA, armB = armA.Add(half), armB.Sub(half)
	}
	for i, direction := range [2]geom.Vec{acrossAxis: along.Perp(), alongAxis: along} {
		x := &axes[i]
		x.direction, x.leverA, x.leverB, x.position = direction, armA.Cross(direction), armB.Cross(direction), j.gap.Dot(direction)
	}
	axes[angleAxis].leverA, axes[angleAxis].leverB, axes[angleAxis].position = 1, 1, j.startAngle+(b.moved.w-a.moved.w)
}

// bend sets the curve of a joint's linear axes, h/2 times the second derivative of their positions, from
// the velocities before the substep or from the present ones. It reports whether that changed much.
//
//	g'' = ωA² rA - ωB² rB
//	(g·d)'' = g''·d + 2 ωA g'·perp(d) - ωA² g·d    for a direction d that turns with A
//	|g|'' = g''·t + (g'·n)²/|g|
func (m *Machine) bend(j *joint, atStart bool) bool {
	const (
		fastestTurn = 0.5  // radians in a substep, past which the series is no guide
		tolerance   = 1e-4 // of the machine's size
	)
	first, second := m.bodies[j.a].velocity, m.bodies[j.b].velocity
	if atStart {
		first, second = m.bodies[j.a].before, m.bodies[j.b].before
	}
	h, axes := m.env.H, m.axesOf(j)
	spinA, spinB := within(first.w, fastestTurn*m.env.InvH), within(second.w, fastestTurn*m.env.InvH)
	swerve := j.armA.Scale(spinA*spinA).AddScaled(j.armB, -spinB*spinB)
	rate := geom.V(second.x-first.x, second.y-first.y).AddScaled(j.armB.Perp(), spinB).AddScaled(j.armA.Perp(), -spinA)
	var change geom.Vec
	for i := range axes[:angleAxis] {
		x := &axes[i]
		second := swerve.Dot(x.direction)
		if j.Kind == record.Slider {
			second += float64(spinA * (float64(2*x.direction.Cross(rate)) - float64(spinA*x.position)))
		} else if sideways := x.direction.Cross(rate); j.Kind == record.Distance && i == alongAxis {
			second += float64(math.Abs(sideways) * atMost(math.Abs(sideways)/x.position, fastestTurn*m.env.InvH))
		}
		curve := float64(0.5 * h * second)
		if m.heeded < correction { // across a wide tear the series is wild, and errors are being mended anyway
			curve = 0
		}
		change, x.curve = geom.V(change.Y, curve-x.curve), curve
	}
	return change.Len()*h > tolerance*m.size
}

// sumJoint adds a substep's impulses to the step's.
func (m *Machine) sumJoint(j *joint) {
	axes := m.axesOf(j)
	j.force = j.force.AddScaled(axes[acrossAxis].direction, axes[acrossAxis].impulse).AddScaled(axes[alongAxis].direction, axes[alongAxis].impulse)
	j.torque += axes[angleAxis].impulse
}

func (m *Machine) storeJoint(j *joint) {
	env := m.env
	for i := j.firstRow; i < j.endRow; i++ {
		r := &m.rows[i]
		if kept, sign := m.keptImpulse(j, r); kept != nil {
			*kept = sign * r.impulse * env.KeepScale
		}
	}
	memory := &env.JointMemories[j.Index]
	memory.ForceX, memory.ForceY, memory.Torque = j.force.X/env.Dt, j.force.Y/env.Dt, j.torque/env.Dt
	memory.Angle = m.axesOf(j)[angleAxis].position
}

// keptImpulse returns where a row's impulse lasts from step to step, and with what sign. The kernels
// use the same places, so a joint keeps its load when its machine grows into a mesh.
func (m *Machine) keptImpulse(j *joint, r *row) (kept *float64, sign float64) {
	memory, all, which := &m.env.JointMemories[j.Index], &m.env.JointImpulses[j.Index], r.axis-j.firstAxis
	freedom := &all.Linear
	switch {
	case r.role == damper:
		return nil, 0
	case which == acrossAxis:
		return &memory.HoldX, 1
	case which == angleAxis:
		freedom = &all.Angular
	case j.Kind == record.Pivot || j.Kind == record.Hinge:
		return &memory.HoldY, -1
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
