package physics

import (
	"cmp"
	"math"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// Break is a joint that broke. Its handle is stale.
type Break struct {
	Joint    Joint
	A, B     Body
	Force    Vec // on B, in the step that broke it
	Torque   float64
	UserData uint64
}

// jointPlan lists the joints that a step solves, in the order of their first dynamic rows.
type jointPlan struct {
	edges     []record.Edge
	starts    []int32 // by chunk, and one more; empty if there are no joints
	struts    []record.Strut
	breakable []jointIndex
}

// jointRole is all that the plan knows of a joint's settings.
type jointRole struct {
	kind                      record.Kind
	locksPosition, locksAngle bool
	strut                     bool // a machine may solve it
	breakable                 bool
}

func (w *World) roleOf(index jointIndex) jointRole {
	s := &w.joints.settings[index]
	role := jointRole{kind: record.Servo, strut: true, breakable: s.breakForce > 0 || s.breakTorque > 0}
	switch w.joints.list[index].typ {
	case distanceJoint:
		role.kind, role.locksPosition = record.Distance, s.linear.isFree()
		role.strut = role.locksPosition || s.linear.limit != Limit{} || s.linear.motor.MaxForce > 0
	case revoluteJoint:
		if role.kind, role.locksPosition = record.Pivot, true; s.angular.isFree() {
			role.kind = record.Hinge
		}
	case prismaticJoint:
		role.kind, role.locksAngle = record.Slider, true
	case wheelJoint:
		role.kind = record.Slider
	case weldJoint:
		role.kind, role.locksPosition, role.locksAngle = record.Pivot, s.linear.isFree(), s.angular.isFree()
		role.strut = role.locksPosition
	default:
		role.strut = false
	}
	return role
}

// listJoints makes the plan. It visits only awake bodies, so sleeping joints cost nothing.
func (w *World) listJoints() {
	p := &w.joints.plan
	if w.joints.handles.Len() == 0 && len(p.starts) == 0 {
		return
	}
	p.edges, p.starts, p.struts, p.breakable = p.edges[:0], p.starts[:0], p.struts[:0], p.breakable[:0]
	if count := len(w.joints.list); w.joints.handles.Len() > 0 {
		w.store.Env.JointFrames, w.store.Env.JointRows = buffer.Sized(w.store.Env.JointFrames, count), buffer.Sized(w.store.Env.JointRows, count)
		p.starts = append(p.starts, 0)
		for chunk := range w.store.Chunks.Count {
			for row, end := w.store.Chunks.Range(chunk); row < end; row++ {
				w.listJointsOf(record.Row(row))
			}
			p.starts = append(p.starts, int32(len(p.edges)))
		}
	}
	w.solver.SetStruts(w.store.Chunks.Rows, p.struts)
}

func (w *World) listJointsOf(row record.Row) {
	p := &w.joints.plan
	for end, j := range w.endsOn(w.store.Env.Body[row]) {
		a, enabledA := w.solverEnd(j.bodies[0])
		b, enabledB := w.solverEnd(j.bodies[1])
		// As unsigned numbers, the ends that are not dynamic come last.
		if min(uint32(a), uint32(b)) != uint32(row) || !enabledA || !enabledB || j.typ == filterJoint {
			continue
		}
		index := end.joint()
		role := w.roleOf(index)
		p.edges = append(p.edges, record.NewEdge(role.kind, int32(index), a, b))
		if role.strut {
			p.struts = append(p.struts, record.Strut{A: a, B: b, Index: int32(index), Kind: role.kind, Size: w.sizeOfJoint(j)})
		}
		if role.breakable {
			p.breakable = append(p.breakable, index)
		}
	}
}

// sizeOfJoint returns the width of the larger of a joint's dynamic bodies, going by their first shapes.
func (w *World) sizeOfJoint(j *joint) (size float64) {
	for _, index := range j.bodies {
		if index == theWorld {
			continue
		}
		if b := &w.store.Bodies[index]; b.Kind == store.Dynamic && b.FirstShape != store.NoShape {
			convex := w.store.Convex(&w.store.Shapes[b.FirstShape])
			size = max(size, 2*measure.Reach(&convex, b.Center))
		}
	}
	return cmp.Or(size, w.config.UnitsPerMeter)
}

func (w *World) solverEnd(body record.BodyIndex) (end record.End, enabled bool) {
	switch {
	case body == theWorld:
		return record.Fixed, true
	case !w.store.IsAwake(body):
		return record.Fixed, w.store.Bodies[body].Flags&store.Disabled == 0
	case w.store.Bodies[body].Kind == store.Kinematic:
		return record.Driven(w.store.Row(body)), true
	default:
		return record.End(w.store.Row(body)), true
	}
}

func (w *World) jointEdges(chunk int) []record.Edge {
	p := &w.joints.plan
	if len(p.starts) == 0 {
		return nil
	}
	return p.edges[p.starts[chunk]:p.starts[chunk+1]]
}

// prepareJoints tells the solver where a chunk's joints are and what they want.
func (w *World) prepareJoints(chunk int) {
	for _, e := range w.jointEdges(chunk) {
		index := jointIndex(e.Index())
		j, frame := &w.joints.list[index], &w.store.Env.JointFrames[index]
		if e.Kind() == record.Hinge && min(e.A, e.B) >= 0 {
			w.frameHinge(frame, j, record.Row(e.A), record.Row(e.B))
			continue
		}
		centerA, armA, rotationA := w.anchor(j, 0)
		centerB, armB, rotationB := w.anchor(j, 1)
		gap := w.gap(centerA, armA, centerB, armB)
		frame.ArmAX, frame.ArmAY, frame.ArmBX, frame.ArmBY, frame.GapX, frame.GapY = armA.X, armA.Y, armB.X, armB.Y, gap.X, gap.Y
		if e.Kind() == record.Hinge {
			continue
		}
		axis := rotationA.Apply(j.axis)
		frame.AxisX, frame.AxisY = axis.X, axis.Y
		w.store.Env.JointMemories[index].Angle = w.jointAngle(index, rotationA, rotationB)
		w.setJointRows(index)
		if w.isDriving(index) && !w.isAtStop(index, axis, gap) {
			w.store.Env.Still[min(uint32(e.A), uint32(e.B))] = -w.store.Env.Dt // the row is in this chunk
		}
	}
}

// frameHinge is the short way for the commonest joint, whose rows are known.
func (w *World) frameHinge(frame *record.JointFrame, j *joint, a, b record.Row) {
	armA := w.store.Rotation(a).Apply(j.anchors[0].Sub(w.store.Bodies[j.bodies[0]].Center))
	armB := w.store.Rotation(b).Apply(j.anchors[1].Sub(w.store.Bodies[j.bodies[1]].Center))
	gap := w.store.Center(b).Sub(w.store.Center(a)).Add(armB.Sub(armA))
	if w.store.IsPeriodic() {
		gap = w.store.NearestImage(gap)
	}
	frame.ArmAX, frame.ArmAY, frame.ArmBX, frame.ArmBY, frame.GapX, frame.GapY = armA.X, armA.Y, armB.X, armB.Y, gap.X, gap.Y
}

func (w *World) setJointRows(index jointIndex) {
	s, typ, rows := &w.joints.settings[index], w.joints.list[index].typ, &w.store.Env.JointRows[index]
	role, linear := w.roleOf(index), s.linear
	if typ == mouseJoint && linear.spring.Hertz == 0 {
		linear.spring.Hertz, linear.spring.Damping = tuning.DefaultMouseHertz, cmp.Or(linear.spring.Damping, tuning.DefaultMouseDamping)
	}
	rows.Linear = linear.rows(role.locksPosition)
	rows.Angular = s.angular.rows(role.locksAngle)
	rows.VelocityX, rows.VelocityY = s.velocity.X, s.velocity.Y
	if s.bungee && linear.spring.Hertz > 0 {
		rows.Linear.Most = 0
	}
}

func (f *freedom) rows(locked bool) record.Freedom {
	rows := record.Freedom{
		Omega: 2 * math.Pi * f.spring.Hertz, Damping: f.spring.Damping, Target: f.target,
		Least: -record.Unbounded, Most: record.Unbounded, Speed: f.motor.Speed, MostMotor: f.motor.MaxForce,
		Lower: f.limit.Min.Or(-record.Unbounded), Upper: f.limit.Max.Or(record.Unbounded),
	}
	if locked {
		rows.Omega, rows.Damping, rows.Rigid = record.Unbounded, tuning.JointDamping, 1
	} else if f.spring.MaxForce > 0 {
		rows.Least, rows.Most = -f.spring.MaxForce, f.spring.MaxForce
	}
	return rows
}

func (m Motor) drives() bool { return m.Speed != 0 && m.MaxForce > 0 }

// isDriving reports whether a joint may be moving its bodies, however slowly.
func (w *World) isDriving(index jointIndex) bool {
	s := &w.joints.settings[index]
	return s.linear.motor.drives() || s.angular.motor.drives() || w.joints.list[index].typ == mouseJoint ||
		s.velocity != Vec{} && s.linear.motor.MaxForce > 0
}

// isAtStop reports whether a motor has run into its own joint's limit.
func (w *World) isAtStop(index jointIndex, axis, gap Vec) bool {
	const slack = 1e-6
	s := &w.joints.settings[index]
	f, position := &s.linear, axis.Dot(gap)
	if s.angular.motor.drives() {
		f, position = &s.angular, w.store.Env.JointMemories[index].Angle
	} else if w.joints.list[index].typ == distanceJoint {
		position = gap.Len()
	}
	if f.motor.Speed > 0 {
		return position+slack >= f.limit.Max.Or(record.Unbounded)
	}
	return position-slack <= f.limit.Min.Or(-record.Unbounded)
}

// finishJoints breaks the joints that bore too much.
func (w *World) finishJoints() {
	for _, index := range w.joints.plan.breakable {
		s, memory := &w.joints.settings[index], &w.store.Env.JointMemories[index]
		force := V(memory.ForceX, memory.ForceY)
		if s.breakForce > 0 && force.Len() > s.breakForce || s.breakTorque > 0 && math.Abs(memory.Torque) > s.breakTorque {
			spec := w.currentSpec(index)
			w.events.broken = append(w.events.broken, Break{w.jointHandle(index), spec.a, spec.b, force, memory.Torque, s.userData})
			w.removeJoint(index)
		}
	}
}
