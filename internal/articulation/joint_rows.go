package articulation

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// prepareJoint makes a joint's axes and rows: its damper or its locks, then the rest.
func (m *Machine) prepareJoint(j *joint) {
	env := m.env
	j.startAngle, j.force, j.torque = env.JointMemories[j.Index].Angle, geom.Vec{}, 0
	j.firstAxis, j.firstRow = int32(len(m.axes)), int32(len(m.rows))
	for range 3 {
		m.addAxis(j.a, j.b, j.block)
	}
	frame := &env.JointFrames[j.Index]
	j.reachA, j.reachB = geom.V(frame.ArmAX, frame.ArmAY).Len(), geom.V(frame.ArmBX, frame.ArmBY).Len()
	m.aim(j)
	across, along, angle := j.firstAxis+acrossAxis, j.firstAxis+alongAxis, j.firstAxis+angleAxis
	linear := rigidity * m.mass
	angular := rigidity * (m.inertia + float64(m.mass*(j.armA.LenSq()+j.armB.LenSq())))
	settings := &env.JointRows[j.Index]
	switch j.Kind {
	case record.Distance:
		m.addRow(across, damper, 0, 0, 0)
		m.addFreedom(j, along, &settings.Linear, linear)
	case record.Slider:
		m.addRow(across, lock, 0, linear, 0)
		m.addFreedom(j, angle, &settings.Angular, angular)
		m.addFreedom(j, along, &settings.Linear, linear)
	default:
		m.addRow(across, lock, 0, linear, 0)
		m.addRow(along, lock, 0, linear, 0)
		if j.Kind == record.Pivot {
			m.addFreedom(j, angle, &settings.Angular, angular)
		}
	}
	j.endRow = int32(len(m.rows))
	for i := j.firstRow; i < j.endRow; i++ {
		r := &m.rows[i]
		if kept, sign := m.keptImpulse(j, r); kept != nil {
			r.impulse = sign * *kept * env.WarmScale
		}
	}
}

// addFreedom adds the rows that act on one axis. A motor's limits come straight after it.
func (m *Machine) addFreedom(j *joint, axis int32, f *record.Freedom, rigid float64) {
	h := m.env.H
	if f.Rigid != 0 {
		m.addRow(axis, lock, f.Target, rigid, 0)
		return
	}
	if f.Omega > 0 {
		// impulse = -h (k (x + θ h v) + c v), with k = m ω² and c = 2 m ζ ω. At θ = 0 it keeps its energy, and at
		// θ = 1 it is stable however stiff. θ = (ω h)² is stable for up to 32 springs on one body.
		mass := m.massAlong(j, axis)
		hk := float64(h * mass * f.Omega * f.Omega)
		r := m.addRow(axis, spring, f.Target, float64(h*hk*atMost(f.Omega*h*f.Omega*h, 1))+float64(2*h*mass*f.Damping*f.Omega), 0)
		r.least, r.most, r.rate = f.Least*h, f.Most*h, hk
	}
	if f.MostMotor > 0 {
		r := m.addRow(axis, motor, f.Speed, rigid, 0)
		r.least, r.most = -f.MostMotor*h, f.MostMotor*h
	}
	if f.Lower > -record.Unbounded {
		m.addRow(axis, lower, f.Lower, rigid, 0)
	}
	if f.Upper < record.Unbounded {
		m.addRow(axis, upper, f.Upper, rigid, 0)
	}
}

// massAlong returns the mass that an axis would feel if the joint's two bodies were alone and its locks,
// which are the rows made so far, held. It takes each lock's part out of the axis, as Gram and Schmidt do.
func (m *Machine) massAlong(j *joint, index int32) float64 {
	type push struct{ a, b triple }
	inverseA, inverseB := m.bodies[j.a].inverse, m.bodies[j.b].inverse
	response := func(p, q push) float64 { return p.a.times(inverseA).dot(q.a) + p.b.times(inverseB).dot(q.b) }
	held := make([]push, 0, 3)
	remainder := func(x *axis) push {
		p := push{x.onA(), x.onB()}
		for _, q := range held {
			share := response(p, q) * inverseOrZero(response(q, q))
			p.a.gain(q.a, -share)
			p.b.gain(q.b, -share)
		}
		return p
	}
	for _, r := range m.rows[j.firstRow:] {
		if r.role == lock {
			held = append(held, remainder(&m.axes[r.axis]))
		}
	}
	whole, free := push{m.axes[index].onA(), m.axes[index].onB()}, remainder(&m.axes[index])
	return inverseOrZero(atLeast(response(free, free), 1e-12*response(whole, whole)))
}

// slopOf returns the most error that a substep heeds on an axis.
func (m *Machine) slopOf(a *axis) float64 {
	if a.direction == (geom.Vec{}) {
		return slop
	}
	return float64(slop * m.size)
}

// aimJointRows readies the joints' rows for the move. A lock starts from no impulse, so it is a very stiff
// spring, and joints that cannot all close bear a bounded load.
func (m *Machine) aimJointRows() {
	for i := range m.rows[:m.jointRows] {
		switch r := &m.rows[i]; r.role {
		case spring:
			r.rest = r.rate * (r.goal - m.axes[r.axis].position)
		case motor:
			r.rest = r.impulse
		default:
			r.rest = 0
		}
	}
	m.aimTargets()
}

func (m *Machine) aimTargets() {
	for i := range m.rows[:m.jointRows] {
		r := &m.rows[i]
		a := &m.axes[r.axis]
		way := r.goal - a.position
		switch r.role {
		case lock, lower, upper:
			if r.role == lock || (way > 0) == (r.role == lower) {
				way = m.heeded * within(way, m.slopOf(a))
			}
			r.target = float64(way*m.env.InvH) - a.curve
		case motor:
			r.target = m.motorSpeed(i)
		case damper:
			r.target = m.damperTarget(r)
		default:
			r.target = 0
		}
	}
}

// motorSpeed keeps a motor from driving into its own limits, which it could overpower.
func (m *Machine) motorSpeed(index int) float64 {
	r := &m.rows[index]
	speed := r.goal
	for _, limit := range m.rows[index+1 : min(index+3, m.jointRows)] {
		switch room := (limit.goal - m.axes[r.axis].position) * m.env.InvH; {
		case limit.axis != r.axis:
		case limit.role == lower:
			speed = atLeast(speed, atMost(room, 0))
		case limit.role == upper:
			speed = atMost(speed, atLeast(room, 0))
		}
	}
	return speed
}

// holdJointRows readies the joints' rows for the relax, which corrects the impulses of the move.
// A spring or a damper keeps the speed that the solve left, so the axes must still have that.
func (m *Machine) holdJointRows() {
	for i := range m.rows[:m.jointRows] {
		r := &m.rows[i]
		a := &m.axes[r.axis]
		r.rest = r.impulse
		switch room := (r.goal - a.position) * m.env.InvH; r.role {
		case lock:
			r.target = 0
		case lower:
			r.target = atMost(room, 0)
		case upper:
			r.target = atLeast(room, 0)
		case motor:
			r.target = m.motorSpeed(i)
		default:
			r.target = a.speed
		}
	}
}
