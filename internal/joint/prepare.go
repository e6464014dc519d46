package joint

import (
	"cmp"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// Prepare writes the frames and rows of a chunk's joints for the kernels, and keeps the bodies of driving joints awake.
// Workers may call it for different chunks at once.
func (js *Set) Prepare(chunk int) {
	for _, e := range js.Edges(chunk) {
		index := Index(e.Index())
		j, frame := &js.List[index], &js.store.Env.JointFrames[index]
		if e.Kind() == record.Hinge && min(e.A, e.B) >= 0 {
			js.prepareHinge(frame, j, record.Row(e.A), record.Row(e.B))
			continue
		}
		centerA, armA, rotationA := js.Anchor(j, 0)
		centerB, armB, rotationB := js.Anchor(j, 1)
		gap := js.Gap(centerA, armA, centerB, armB)
		frame.ArmAX, frame.ArmAY, frame.ArmBX, frame.ArmBY, frame.GapX, frame.GapY = armA.X, armA.Y, armB.X, armB.Y, gap.X, gap.Y
		if e.Kind() == record.Hinge {
			continue
		}
		axis := rotationA.Apply(j.axis)
		frame.AxisX, frame.AxisY = axis.X, axis.Y
		js.store.Env.JointMemories[index].Angle = js.angle(index, rotationA, rotationB)
		js.setRows(index)
		if js.IsDriving(index) && !js.isAtStop(index, axis, gap) {
			js.store.Env.Still[min(uint32(e.A), uint32(e.B))] = -js.store.Env.Dt // the row is in this chunk
		}
	}
}

// prepareHinge is the fast path for the commonest joint: a hinge between two awake dynamic bodies.
func (js *Set) prepareHinge(frame *record.JointFrame, j *Joint, a, b record.Row) {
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
	if typ == MouseType && linear.Spring.Hertz == 0 {
		linear.Spring.Hertz, linear.Spring.Damping = tuning.DefaultMouseHertz, cmp.Or(linear.Spring.Damping, tuning.DefaultMouseDamping)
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
