package joint

import (
	"cmp"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// Prepare writes the frames of a chunk's joints for the kernels, and keeps the bodies of driving joints awake.
// Workers may call it for different chunks at once.
func (js *Set) Prepare(chunk int) {
	plan := &js.plan.chunks[chunk]
	plan.apart = plan.apart[:0]
	for _, e := range plan.edges {
		if e.Kind() == record.Lock {
			continue
		}
		index := Index(e.Index())
		j, frame := &js.List[index], &js.store.Env.JointFrames[index]
		var rotationA, rotationB geom.Rot
		if a, b := record.Row(e.A), record.Row(e.B); min(a, b) >= 0 {
			js.prepareDynamic(frame, j, a, b)
			rotationA, rotationB = js.store.Rotation(a), js.store.Rotation(b)
		} else {
			rotationA, rotationB = js.prepareHeld(frame, j)
		}
		if e.Kind() == record.Hinge {
			continue
		}
		axis, gap := rotationA.Apply(j.axis), geom.V(frame.GapX, frame.GapY)
		frame.AxisX, frame.AxisY = axis.X, axis.Y
		js.store.Env.JointMemories[index].Angle = js.angle(index, rotationA, rotationB)
		if e.Kind() == record.Gear || e.Kind() == record.Pulley {
			js.prepareCoupling(index, frame)
		}
		if js.store.Env.JointMemories[index].Teleported != 0 {
			plan.apart = append(plan.apart, index)
		}
		if j.driving && !js.isAtStop(index, axis, gap) {
			js.store.Env.Still[min(uint32(e.A), uint32(e.B))] = -js.store.Env.Dt // the row is in this chunk
		}
	}
}

// prepareHeld sets the arms and the gap of any joint, and returns its bodies' rotations.
func (js *Set) prepareHeld(frame *record.JointFrame, j *Joint) (a, b geom.Rot) {
	centerA, armA, a := js.Anchor(j, 0)
	centerB, armB, b := js.Anchor(j, 1)
	gap := js.Gap(centerA, armA, centerB, armB)
	frame.ArmAX, frame.ArmAY, frame.ArmBX, frame.ArmBY, frame.GapX, frame.GapY = armA.X, armA.Y, armB.X, armB.Y, gap.X, gap.Y
	return a, b
}

// prepareDynamic is quicker, for a joint between two awake dynamic bodies.
func (js *Set) prepareDynamic(frame *record.JointFrame, j *Joint, a, b record.Row) {
	armA := js.store.Rotation(a).Apply(j.anchors[0].Sub(js.store.Bodies[j.Bodies[0]].Center))
	armB := js.store.Rotation(b).Apply(j.anchors[1].Sub(js.store.Bodies[j.Bodies[1]].Center))
	gap := js.store.Center(b).Sub(js.store.Center(a)).Add(armB.Sub(armA))
	if js.store.IsPeriodic() {
		gap = js.store.NearestImage(gap)
	}
	frame.ArmAX, frame.ArmAY, frame.ArmBX, frame.ArmBY, frame.GapX, frame.GapY = armA.X, armA.Y, armB.X, armB.Y, gap.X, gap.Y
}

// setRows turns a joint's settings into the form that the kernels read.
func (js *Set) setRows(index Index) {
	s, typ, rows := &js.Settings[index], js.List[index].Type, &js.store.Env.JointRows[index]
	role, linear := js.roleOf(index), s.Linear
	js.List[index].driving = js.IsDriving(index)
	if typ == MouseType && linear.Spring.Hertz == 0 {
		linear.Spring.Hertz, linear.Spring.Damping = tuning.DefaultMouseHertz, cmp.Or(linear.Spring.Damping, tuning.DefaultMouseDamping)
	}
	if typ == PulleyType {
		linear.Limit = Limit{Max: linear.Target, HasMax: true}
	}
	rows.Linear = linear.rows(role.locksPosition)
	rows.Angular = s.Angular.rows(role.locksAngle)
	rows.VelocityX, rows.VelocityY = s.Velocity.X, s.Velocity.Y
	if s.Bungee && linear.Spring.Hertz > 0 {
		rows.Linear.MaxForce = 0
	}
}

// IsDriving reports whether a joint may be moving its bodies, however slowly.
func (js *Set) IsDriving(index Index) bool {
	s := &js.Settings[index]
	return s.Linear.Motor.drives() || s.Angular.Motor.drives() || js.List[index].Type == MouseType ||
		s.Velocity != geom.Vec{} && s.Linear.Motor.MaxForce > 0
}

// Drives reports whether that is so of any joint on a body.
func (js *Set) Drives(body record.BodyIndex) bool {
	for end := range js.EndsOn(body) {
		if js.IsDriving(end.Joint()) {
			return true
		}
	}
	return false
}

// isAtStop reports whether every motor that drives a joint has run into that joint's limit.
func (js *Set) isAtStop(index Index, axis, gap geom.Vec) bool {
	s, position := &js.Settings[index], axis.Dot(gap)
	if js.List[index].Type == DistanceType {
		position = gap.Len()
	}
	slides, turns := s.Linear.Motor.drives(), s.Angular.Motor.drives()
	return (slides || turns) && (!slides || s.Linear.isAtStop(position)) &&
		(!turns || s.Angular.isAtStop(js.store.Env.JointMemories[index].Angle))
}

// isAtStop reports whether a position is at the limit towards which the motor drives.
func (f *Freedom) isAtStop(position float64) bool {
	const slack = 1e-6
	if f.Motor.Speed > 0 {
		return position+slack >= f.Limit.maxOr(record.Unbounded)
	}
	return position-slack <= f.Limit.minOr(-record.Unbounded)
}
