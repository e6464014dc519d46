package articulation

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// prepareJoint makes a joint's axes and rows: its damper or its locks, then the rest.
func (m *Articulation) prepareJoint(j *joint) {
	env := m.env
	j.startAngle, j.force, j.torque = env.JointMemories[j.Index].Angle, geom.Vec{}, 0
	j.firstAxis, j.firstRow = int32(len(m.axes)), int32(len(m.rows))
	for range 3 {
		m.addAxis(j.a, j.b, j.block)
	}
	if j.Kind == record.Pulley {
		m.addStrandAxes(j)
	}
	frame := &env.JointFrames[j.Index]
	j.reachA, j.reachB = geom.V(frame.ArmAX, frame.ArmAY).Len(), geom.V(frame.ArmBX, frame.ArmBY).Len()
	m.updateJointAxes(j)
	across, along, angle := j.firstAxis+acrossAxis, j.firstAxis+alongAxis, j.firstAxis+angleAxis
	linear := float64(rigidity * m.heldMass)
	angular := rigidity * (m.heldInertia + float64(m.mass*(j.armA.LenSq()+j.armB.LenSq())))
	settings := &env.JointRows[j.Index]
	switch j.Kind {
	case record.Distance:
		m.addRow(across, damper, 0, 0, 0)
		m.addFreedom(j, along, &settings.Linear, linear)
	case record.Gear:
		c := &env.Couplings[j.Index]
		if c.Along != 0 { // a rack's coordinate is a length
			angular = linear + angular/(c.TurnB*c.TurnB)
		} else {
			angular = rigidity * (j.load + float64(m.mass*(j.armA.LenSq()+j.armB.LenSq())))
		}
		m.addFreedom(j, along, &settings.Linear, angular)
	case record.Pulley:
		m.addPulleyRows(j, linear)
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
		if stored, sign := m.storedImpulse(j, r); stored != nil {
			r.impulse = sign * *stored * env.WarmScale
		}
	}
}

// addFreedom adds the rows that act on one axis. rigid is the D of a rigid row there. A motor's limits come
// straight after it, where motorSpeed looks for them.
func (m *Articulation) addFreedom(j *joint, axis int32, f *record.Freedom, rigid float64) {
	h := m.env.H
	if f.Rigid != 0 {
		m.addRow(axis, lock, f.Target, rigid, 0)
		return
	}
	if f.Omega > 0 {
		// λ = -h (k (x + θ h v) + c v), with the stretch x, k = m ω² and c = 2 m ζ ω. So rest = -h k x, and
		// D = θ h² k + h c. At θ = 0 the spring keeps its energy, and at θ = 1 it is stable however stiff.
		// θ = min((ω h)², 1) is stable for up to 32 springs on one body.
		mass := m.massAlong(j, axis)
		hk := float64(h * mass * f.Omega * f.Omega)
		r := m.addRow(axis, spring, f.Target, float64(h*hk*atMost(f.Omega*h*f.Omega*h, 1))+float64(2*h*mass*f.Damping*f.Omega), 0)
		r.minImpulse, r.maxImpulse, r.rate = f.MinForce*h, f.MaxForce*h, hk
	}
	if f.MaxMotorForce > 0 {
		r := m.addRow(axis, motor, f.Speed, rigid, 0)
		r.minImpulse, r.maxImpulse = -f.MaxMotorForce*h, f.MaxMotorForce*h
	}
	if f.Lower > -record.Unbounded {
		m.addRow(axis, lower, f.Lower, rigid, 0)
	}
	if f.Upper < record.Unbounded {
		m.addRow(axis, upper, f.Upper, rigid, 0)
	}
}

// massAlong returns the effective mass 1/(J M⁻¹ Jᵀ) of an axis if the joint's two bodies were alone and its
// locks, among the rows made so far, held. It projects the locks out of J by Gram-Schmidt in the metric M⁻¹.
func (m *Articulation) massAlong(j *joint, index int32) float64 {
	type jacobian struct{ a, b vec3 }
	inverseA, inverseB := m.bodies[j.a].inverse, m.bodies[j.b].inverse
	response := func(p, q jacobian) float64 { return p.a.times(inverseA).dot(q.a) + p.b.times(inverseB).dot(q.b) }
	locks := make([]jacobian, 0, 3)
	remainder := func(x *axis) jacobian {
		p := jacobian{x.jacobianA(), x.jacobianB()}
		for _, q := range locks {
			share := response(p, q) * inverseOrZero(response(q, q))
			p.a.addScaled(q.a, -share)
			p.b.addScaled(q.b, -share)
		}
		return p
	}
	for _, r := range m.rows[j.firstRow:] {
		if r.role == lock {
			locks = append(locks, remainder(&m.axes[r.axis]))
		}
	}
	full, free := jacobian{m.axes[index].jacobianA(), m.axes[index].jacobianB()}, remainder(&m.axes[index])
	return inverseOrZero(atLeast(response(free, free), 1e-12*response(full, full)))
}

// slopOf returns the largest error on an axis that is corrected through velocity.
func (m *Articulation) slopOf(a *axis) float64 {
	if a.isAngle() {
		return slop
	}
	return float64(slop * m.size)
}

// setJointRowsForSolve sets rest and target for the solve. A lock or a limit has a rest of 0, which makes it a very
// stiff spring, so joints that cannot all close bear a bounded load. A motor starts from its last impulse, so it
// reaches its speed under any load within its bounds.
func (m *Articulation) setJointRowsForSolve() {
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
	m.setJointTargets()
}

// setJointTargets sets the speed that each joint row seeks in the solve:
//
//	a lock, or a limit that is passed    baumgarte clamp(goal - C, ±slop) / h - curvature
//	a limit that is not reached          (goal - C) / h - curvature
func (m *Articulation) setJointTargets() {
	for i := range m.rows[:m.jointRows] {
		r := &m.rows[i]
		a := &m.axes[r.axis]
		toGoal := r.goal - a.position
		switch r.role {
		case lock, lower, upper:
			if r.role == lock || (toGoal > 0) == (r.role == lower) {
				toGoal = m.baumgarte * clampAbs(toGoal, m.slopOf(a))
			}
			r.target = float64(toGoal*m.env.InvH) - a.curvature
		case motor:
			r.target = m.motorSpeed(i)
		case damper:
			r.target = m.damperTarget(r)
		default:
			r.target = 0
		}
	}
}

// motorSpeed returns a motor's target, reduced so that it does not drive into its own limits, which it could overpower.
func (m *Articulation) motorSpeed(index int) float64 {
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

// setJointRowsForRelax sets rest and target for the relax, which corrects the impulses of the solve. No row pushes
// an error out. A spring or a damper seeks the speed that the solve left, which the axes must still hold.
func (m *Articulation) setJointRowsForRelax() {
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
