package physics

import (
	"fmt"

	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/tuning"
)

// jointType says which JointDef made a joint.
type jointType uint8

const (
	distanceJoint jointType = iota
	revoluteJoint
	prismaticJoint
	weldJoint
	wheelJoint
	motorJoint
	mouseJoint
	filterJoint
)

func (t jointType) String() string {
	return [...]string{
		"DistanceJoint", "RevoluteJoint", "PrismaticJoint", "WeldJoint", "WheelJoint", "MotorJoint", "MouseJoint", "FilterJoint",
	}[t]
}

func (t jointType) slides() bool { return t == prismaticJoint || t == wheelJoint }

// freedom is what acts on a joint's position, or on its angle.
type freedom struct {
	spring Spring
	target float64
	limit  Limit
	motor  Motor
}

// isFree reports whether nothing does.
func (f *freedom) isFree() bool {
	return f.spring.Hertz == 0 && f.motor.MaxForce == 0 && f.limit == Limit{}
}

// jointSettings are all that a JointDef says apart from bodies and geometry.
type jointSettings struct {
	linear, angular         freedom
	velocity                Vec // of a motor joint
	breakForce, breakTorque float64
	userData                uint64
	bungee                  bool
}

// jointSpec is any JointDef.
type jointSpec struct {
	jointSettings
	typ                  jointType
	collide              bool
	a, b                 Body
	anchor, offset, axis Vec
	angle                float64
}

func (s *jointSpec) set(typ jointType, a, b Body, collide bool, breakForce, breakTorque float64, userData uint64) {
	s.typ, s.a, s.b, s.collide = typ, a, b, collide
	s.breakForce, s.breakTorque, s.userData = breakForce, breakTorque, userData
}

func (w *World) specOf(def JointDef, k *check.Values) (s jointSpec) {
	s.axis = V(1, 0)
	switch d := def.(type) {
	case DistanceJoint:
		k.Vec("AnchorA", d.AnchorA)
		k.Vec("AnchorB", d.AnchorB)
		s.set(distanceJoint, d.A, d.B, d.Collide, d.BreakForce, d.BreakTorque, d.UserData)
		s.anchor, s.offset, s.bungee = d.AnchorA, w.store.NearestImage(d.AnchorB.Sub(d.AnchorA)), d.Bungee
		s.linear = freedom{d.Spring, d.Length.Or(s.offset.Len()), d.Limit, d.Motor}
	case RevoluteJoint:
		s.set(revoluteJoint, d.A, d.B, d.Collide, d.BreakForce, d.BreakTorque, d.UserData)
		s.anchor, s.offset, s.angle = d.Anchor, d.Offset, d.Angle
		s.angular = freedom{d.Spring, d.Target, d.Limit, d.Motor}
	case PrismaticJoint:
		s.set(prismaticJoint, d.A, d.B, d.Collide, d.BreakForce, d.BreakTorque, d.UserData)
		s.anchor, s.offset, s.axis, s.angle = d.Anchor, d.Offset, d.Axis, d.Angle
		s.linear = freedom{d.Spring, d.Target, d.Limit, d.Motor}
	case WeldJoint:
		s.set(weldJoint, d.A, d.B, d.Collide, d.BreakForce, d.BreakTorque, d.UserData)
		s.anchor, s.offset, s.angle = d.Anchor, d.Offset, d.Angle
		s.linear.spring, s.angular.spring = d.Linear, d.Angular
	case WheelJoint:
		s.set(wheelJoint, d.A, d.B, d.Collide, d.BreakForce, d.BreakTorque, d.UserData)
		s.anchor, s.offset, s.axis, s.angle = d.Anchor, d.Offset, d.Axis, d.Angle
		s.linear, s.angular.motor = freedom{spring: d.Spring, target: d.Target, limit: d.Limit}, d.Motor
	case MotorJoint:
		s.set(motorJoint, d.A, d.B, d.Collide, d.BreakForce, d.BreakTorque, d.UserData)
		s.anchor, s.offset, s.angle, s.velocity = d.Anchor, d.Offset, d.Angle, d.Velocity
		s.linear = freedom{spring: d.Linear, motor: Motor{MaxForce: d.MaxForce}}
		s.angular = freedom{spring: d.Angular, target: d.Target, motor: d.Motor}
	case MouseJoint:
		s.set(mouseJoint, Body{}, d.B, true, d.BreakForce, 0, d.UserData)
		s.anchor, s.offset, s.linear.spring = d.Anchor, d.Offset, d.Spring
	case FilterJoint:
		s.set(filterJoint, d.A, d.B, false, 0, 0, d.UserData)
	default:
		k.Fail("the JointDef", "nil or of another type", "one of this package's, by value")
	}
	return s
}

// def undoes specOf.
func (s *jointSpec) def() JointDef {
	l, r := &s.linear, &s.angular
	switch s.typ {
	case distanceJoint:
		return DistanceJoint{
			s.a, s.b, s.anchor, s.anchor.Add(s.offset), Some(l.target), l.spring, s.bungee, l.limit, l.motor,
			s.collide, s.breakForce, s.breakTorque, s.userData,
		}
	case revoluteJoint:
		return RevoluteJoint{
			s.a, s.b, s.anchor, s.offset, s.angle, r.spring, r.target, r.limit, r.motor,
			s.collide, s.breakForce, s.breakTorque, s.userData,
		}
	case prismaticJoint:
		return PrismaticJoint{
			s.a, s.b, s.anchor, s.offset, s.axis, s.angle, l.spring, l.target, l.limit, l.motor,
			s.collide, s.breakForce, s.breakTorque, s.userData,
		}
	case weldJoint:
		return WeldJoint{s.a, s.b, s.anchor, s.offset, s.angle, l.spring, r.spring, s.collide, s.breakForce, s.breakTorque, s.userData}
	case wheelJoint:
		return WheelJoint{
			s.a, s.b, s.anchor, s.offset, s.axis, s.angle, l.spring, l.target, l.limit, r.motor,
			s.collide, s.breakForce, s.breakTorque, s.userData,
		}
	case motorJoint:
		return MotorJoint{
			s.a, s.b, s.anchor, s.offset, s.angle, s.velocity, l.motor.MaxForce, r.motor, l.spring, r.spring, r.target,
			s.collide, s.breakForce, s.breakTorque, s.userData,
		}
	case mouseJoint:
		return MouseJoint{s.b, s.anchor, s.offset, l.spring, s.breakForce, s.userData}
	default:
		return FilterJoint{s.a, s.b, s.userData}
	}
}

// checkedSpec returns the spec of a definition that is fit for this world.
func (w *World) checkedSpec(def JointDef) (jointSpec, error) {
	var k check.Values
	s := w.specOf(def, &k)
	k.Vec("Anchor", s.anchor)
	k.Vec("Offset", s.offset)
	k.Number("Angle", s.angle)
	if k.Vec("Axis", s.axis); s.axis.Len() < tuning.MinValue {
		k.Fail("Axis", fmt.Sprint(s.axis), "a direction")
	}
	s.check(s.typ, &k)
	if s.a == s.b && w.Alive(s.b) {
		k.Fail("a joint's A", s.a.String(), "another body than B")
	}
	if _, err := w.checked(s.b, k); err != nil || s.a == (Body{}) {
		return s, err
	}
	_, err := w.findBody(s.a)
	return s, err
}

func (s *jointSettings) check(typ jointType, k *check.Values) {
	if typ == distanceJoint {
		k.NotNegative("Length", s.linear.target)
		k.NotNegative("Limit.Max", s.linear.limit.Max.Or(0))
	}
	s.linear.check(k)
	s.angular.check(k)
	k.Vec("Velocity", s.velocity)
	k.NotNegative("BreakForce", s.breakForce)
	k.NotNegative("BreakTorque", s.breakTorque)
}

func (f *freedom) check(k *check.Values) {
	k.ZeroOrPositive("Spring.Hertz", f.spring.Hertz)
	k.NotNegative("Spring.Damping", f.spring.Damping)
	k.NotNegative("Spring.MaxForce", f.spring.MaxForce)
	k.Number("Target", f.target)
	k.Number("Motor.Speed", f.motor.Speed)
	k.NotNegative("a motor's MaxForce", f.motor.MaxForce)
	k.Number("Limit.Min", f.limit.Min.Or(0))
	k.Between("Limit.Max", f.limit.Max.Or(tuning.MaxValue), f.limit.Min.Or(-tuning.MaxValue), tuning.MaxValue)
}
