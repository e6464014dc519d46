package physics

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/soa"
)

// leastJointSize is the size of a joint with no settings.
const leastJointSize = 8 + 8 + 3 + 12*8

// numbers lists a joint's settings in the order of the format.
func (s *jointSettings) numbers() [20]*float64 {
	l, a := &s.linear, &s.angular
	return [...]*float64{
		&l.spring.Hertz, &l.spring.Damping, &l.spring.MaxForce, &l.target, &l.limit.Min.value, &l.limit.Max.value, &l.motor.Speed, &l.motor.MaxForce,
		&a.spring.Hertz, &a.spring.Damping, &a.spring.MaxForce, &a.target, &a.limit.Min.value, &a.limit.Max.value, &a.motor.Speed, &a.motor.MaxForce,
		&s.velocity.X, &s.velocity.Y, &s.breakForce, &s.breakTorque,
	}
}

func (s *jointSettings) switches() [5]*bool {
	return [...]*bool{&s.linear.limit.Min.set, &s.linear.limit.Max.set, &s.angular.limit.Min.set, &s.angular.limit.Max.set, &s.bungee}
}

const settingsFollow = 0x80

// settingsOf returns a bit for each of the numbers, and of the switches, that a type of joint can set.
func settingsOf(typ jointType) (numbers uint32, switches uint8) {
	const (
		spring, target, limit, motor = 7, 1 << 3, 3 << 4, 3 << 6
		all, motorForce              = spring | target | limit | motor, 1 << 7
		angular                      = 8 // the shift from the position's settings to the angle's
		velocity, breaks, breakForce = 3 << 16, 3 << 18, 1 << 18

		linearLimits, angularLimits, bungee = 3, 3 << 2, 1 << 4
	)
	switch typ {
	case distanceJoint:
		return all | breaks, linearLimits | bungee
	case revoluteJoint:
		return all<<angular | breaks, angularLimits
	case prismaticJoint:
		return all | breaks, linearLimits
	case weldJoint:
		return spring | spring<<angular | breaks, 0
	case wheelJoint:
		return spring | target | limit | motor<<angular | breaks, linearLimits
	case motorJoint:
		return spring | motorForce | (spring|target|motor)<<angular | velocity | breaks, 0
	case mouseJoint:
		return spring | breakForce, 0
	default:
		return 0, 0
	}
}

// readLoad reads what a joint bears or remembers. The bound is far above what valid calls can lead to.
func readLoad(in *wire.Reader) float64 { return in.Between(-1e150, 1e150) }

func (w *World) saveJoints(out *wire.Writer) {
	js := &w.joints
	handles := js.handles.Table()
	out.Section("JOIN")
	out.Handles(handles)
	for index := range soa.Live[jointIndex](&js.handles) {
		j, s, m := &js.list[index], &js.settings[index], &w.store.Env.JointMemories[index]
		out.U64(s.userData)
		out.U32(uint32(j.bodies[0]))
		out.U32(uint32(j.bodies[1]))
		out.U8(uint8(j.typ))
		out.Bool(j.collide)
		out.F64(j.anchors[0].X, j.anchors[0].Y, j.anchors[1].X, j.anchors[1].Y, j.axis.X, j.axis.Y, j.zero.Cos, j.zero.Sin)
		out.F64(m.ForceX, m.ForceY, m.Torque, m.Angle)
		switches, numbers := 0, s.numbers()
		for i, on := range s.switches() {
			switches |= num.OneIf(*on) << i
		}
		for _, x := range numbers {
			switches |= settingsFollow * num.OneIf(math.Float64bits(*x) != 0)
		}
		out.U8(uint8(switches))
		for i := 0; i < len(numbers) && switches&settingsFollow != 0; i++ {
			out.F64(*numbers[i])
		}
	}
	// The order of each body's joints, oldest first.
	for index := 0; index < len(w.store.Bodies) && handles.Alive > 0; index++ {
		for end := range w.endsOn(record.BodyIndex(index)) {
			out.U32(uint32(end))
		}
	}
}

func (s *staging) loadJoints(in wire.Reader) error {
	js := &s.joints
	handles := js.handles.Table()
	if in.Handles(handles, tuning.MaxJoints); !in.Holds(handles.Alive, leastJointSize) {
		return in.Close()
	}
	count, ends := len(handles.Generations), 0
	js.list, js.settings = buffer.Sized(js.list, count), buffer.Sized(js.settings, count)
	s.store.Env.JointMemories, s.store.Env.JointImpulses = buffer.Sized(s.store.Env.JointMemories, count), buffer.Sized(s.store.Env.JointImpulses, count)
	js.marks = buffer.Sized(js.marks, 2*count) // the ends that are still to be linked
	clear(js.marks)
	for index := range soa.Live[jointIndex](&js.handles) {
		if !s.loadJoint(&in, index) {
			return in.Close()
		}
		for end := range s.endsOf(index) {
			js.marks[end] = true
			ends++
		}
	}
	for range ends {
		end := jointEnd(in.Index(len(js.marks)))
		if !in.Require(js.marks[end], "a body's joints are listed wrongly") {
			break
		}
		js.marks[end] = false
		s.linkJoint(end, js.list[end.joint()].bodies[end.side()])
	}
	return in.Close()
}

func (s *staging) loadJoint(in *wire.Reader, index jointIndex) bool {
	j, settings := &s.joints.list[index], &s.joints.settings[index]
	*settings = jointSettings{userData: in.U64()}
	*j = joint{bodies: [2]record.BodyIndex{record.BodyIndex(in.U32()), record.BodyIndex(in.U32())}, typ: jointType(in.U8()), collide: in.Bool()}
	j.anchors, j.axis, j.zero = [2]Vec{in.Vec(), in.Vec()}, in.Vec(), geom.Rot{Cos: in.F64(), Sin: in.F64()}
	s.store.Env.JointMemories[index] = record.JointMemory{ForceX: readLoad(in), ForceY: readLoad(in), Torque: readLoad(in), Angle: readLoad(in)}
	s.store.Env.JointImpulses[index] = record.JointImpulses{}
	switches := in.U8()
	for i, on := range settings.switches() {
		*on = switches>>i&1 != 0
	}
	ownNumbers, ownSwitches := settingsOf(j.typ)
	foreign := switches&^(ownSwitches|settingsFollow) != 0 || j.typ == mouseJoint && j.bodies[0] != theWorld
	if switches&settingsFollow != 0 {
		for i, x := range settings.numbers() {
			*x = in.F64()
			foreign = foreign || *x != 0 && ownNumbers>>i&1 == 0
		}
	}
	in.Require(!foreign, "a joint has a setting of another type")
	_, aliveA := s.store.BodyHandles.At(uint32(j.bodies[0]))
	_, aliveB := s.store.BodyHandles.At(uint32(j.bodies[1]))
	var k check.Values
	settings.check(j.typ, &k)
	return in.Require(k.Err == nil && j.typ <= filterJoint && (aliveA || j.bodies[0] == theWorld) && aliveB && j.bodies[0] != j.bodies[1] &&
		check.IsUnit(j.axis) && check.IsUnit(V(j.zero.Cos, j.zero.Sin)) && j.anchors[0].Len()+j.anchors[1].Len() <= tuning.MaxStateSize, "a joint is impossible")
}

// warmStart lists the impulses that a joint carries from step to step. They belong to this engine's
// rows, so they are saved with the layout.
func (w *World) warmStart(index jointIndex) [13]*float64 {
	m, i := &w.store.Env.JointMemories[index], &w.store.Env.JointImpulses[index]
	return [...]*float64{
		&m.HoldX, &m.HoldY, &i.Linear.Spring, &i.Linear.Motor, &i.Linear.Lower, &i.Linear.Upper,
		&i.Angular.Spring, &i.Angular.Motor, &i.Angular.Lower, &i.Angular.Upper, &i.PushX, &i.PushY,
		&m.Lead,
	}
}

// saveJointImpulses writes for each joint a mask of the impulses that are not zero, and then those.
func (w *World) saveJointImpulses(out *wire.Writer) {
	for index := range soa.Live[jointIndex](&w.joints.handles) {
		place, mask := out.BeginCount(), 0
		for i, x := range w.warmStart(index) {
			if math.Float64bits(*x) != 0 {
				out.F64(*x)
				mask |= 1 << i
			}
		}
		out.EndCount(place, mask)
	}
}

func (s *staging) loadJointImpulses(in *wire.Reader) {
	for index := range soa.Live[jointIndex](&s.joints.handles) {
		impulses := s.warmStart(index)
		mask := in.Index(1 << len(impulses))
		for i, x := range impulses {
			if mask>>i&1 != 0 {
				*x = readLoad(in)
			}
		}
	}
}

func (w *World) adoptJoints(s *World) {
	buffer.Swap(&w.joints.handles, &s.joints.handles)
	buffer.Swap(&w.joints.list, &s.joints.list)
	buffer.Swap(&w.joints.settings, &s.joints.settings)
	buffer.Swap(&w.joints.rings, &s.joints.rings)
	buffer.Swap(&w.store.Env.JointMemories, &s.store.Env.JointMemories)
	buffer.Swap(&w.store.Env.JointImpulses, &s.store.Env.JointImpulses)
}
