package physics

import (
	"cmp"
	"fmt"

	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/joint"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/soa"
)

func (l Limit) inner() joint.Limit {
	return joint.Limit{Min: l.Min.value, Max: l.Max.value, HasMin: l.Min.set, HasMax: l.Max.set}
}

// freedom is a joint.Freedom in this package's types.
type freedom struct {
	spring Spring
	target float64
	limit  Limit
	motor  Motor
}

func (f freedom) inner() joint.Freedom {
	return joint.Freedom{Spring: joint.Spring(f.spring), Target: f.target, Limit: f.limit.inner(), Motor: joint.Motor(f.motor)}
}

func freedomOf(f *joint.Freedom) freedom {
	limit := Limit{Optional{f.Limit.Min, f.Limit.HasMin}, Optional{f.Limit.Max, f.Limit.HasMax}}
	return freedom{Spring(f.Spring), f.Target, limit, Motor(f.Motor)}
}

// newSpec returns the part of a spec that nearly every definition has.
func newSpec(typ joint.Type, a, b Body, collide bool, breakForce, breakTorque float64, userData uint64) joint.Spec {
	return joint.Spec{
		Type: typ, A: a.handle, B: b.handle, Collide: collide, Axis: V(1, 0),
		Settings: joint.Settings{BreakForce: breakForce, BreakTorque: breakTorque, UserData: userData},
	}
}

// specOf turns any definition into the joint.Spec that the engine knows.
func (w *World) specOf(def JointDef, k *check.Values) (s joint.Spec) {
	var linear, angular freedom
	switch d := def.(type) {
	case DistanceJoint:
		k.Vec("AnchorA", d.AnchorA)
		k.Vec("AnchorB", d.AnchorB)
		s = newSpec(joint.DistanceType, d.A, d.B, d.Collide, d.BreakForce, d.BreakTorque, d.UserData)
		s.Anchor, s.Offset, s.Bungee = d.AnchorA, w.Offset(d.AnchorA, d.AnchorB), d.Bungee
		linear = freedom{d.Spring, d.Length.Or(s.Offset.Len()), d.Limit, d.Motor}
	case RevoluteJoint:
		s = newSpec(joint.RevoluteType, d.A, d.B, d.Collide, d.BreakForce, d.BreakTorque, d.UserData)
		s.Anchor, s.Offset, s.Angle = d.Anchor, d.Offset, d.Angle
		angular = freedom{d.Spring, d.Target, d.Limit, d.Motor}
	case PrismaticJoint:
		s = newSpec(joint.PrismaticType, d.A, d.B, d.Collide, d.BreakForce, d.BreakTorque, d.UserData)
		s.Anchor, s.Offset, s.Axis, s.Angle = d.Anchor, d.Offset, d.Axis, d.Angle
		linear = freedom{d.Spring, d.Target, d.Limit, d.Motor}
	case WeldJoint:
		s = newSpec(joint.WeldType, d.A, d.B, d.Collide, d.BreakForce, d.BreakTorque, d.UserData)
		s.Anchor, s.Offset, s.Angle = d.Anchor, d.Offset, d.Angle
		linear.spring, angular.spring = d.Linear, d.Angular
	case WheelJoint:
		s = newSpec(joint.WheelType, d.A, d.B, d.Collide, d.BreakForce, d.BreakTorque, d.UserData)
		s.Anchor, s.Offset, s.Axis, s.Angle = d.Anchor, d.Offset, d.Axis, d.Angle
		linear, angular.motor = freedom{spring: d.Spring, target: d.Target, limit: d.Limit}, d.Motor
	case MotorJoint:
		s = newSpec(joint.MotorType, d.A, d.B, d.Collide, d.BreakForce, d.BreakTorque, d.UserData)
		s.Anchor, s.Offset, s.Angle, s.Velocity = d.Anchor, d.Offset, d.Angle, d.Velocity
		linear = freedom{spring: d.Linear, motor: Motor{MaxForce: d.MaxForce}}
		angular = freedom{spring: d.Angular, target: d.Target, motor: d.Motor}
	case MouseJoint:
		s = newSpec(joint.MouseType, Body{}, d.B, true, d.BreakForce, 0, d.UserData)
		s.Anchor, s.Offset, linear.spring = d.Anchor, d.Offset, d.Spring
	case GearJoint:
		k.Vec("AxleA", d.AxleA)
		k.Vec("AxleB", d.AxleB)
		s = newSpec(joint.GearType, d.A, d.B, d.Collide, d.BreakForce, d.BreakTorque, d.UserData)
		s.Anchor, s.Offset, s.Lead = d.AxleA, w.Offset(d.AxleA, d.AxleB), d.Lead
		s.Ratio, s.Span = d.Ratio, s.Offset.Len()
	case RackJoint:
		k.Vec("Axle", d.Axle)
		s = newSpec(joint.RackType, d.A, d.B, d.Collide, d.BreakForce, d.BreakTorque, d.UserData)
		s.Anchor, s.Axis, s.Ratio, s.Lead = d.Axle, d.Axis, d.Radius, d.Lead
	case PulleyJoint:
		k.Vec("AnchorA", d.AnchorA)
		k.Vec("AnchorB", d.AnchorB)
		s = newSpec(joint.PulleyType, d.A, d.B, d.Collide, d.BreakForce, 0, d.UserData)
		s.Anchor, s.Offset, s.Ratio, s.Grounds = d.AnchorA, w.Offset(d.AnchorA, d.AnchorB), cmp.Or(d.Ratio, 1), [2]Vec{d.GroundA, d.GroundB}
		linear.target = d.Length.Or(w.Offset(d.GroundA, d.AnchorA).Len() + float64(s.Ratio*w.Offset(d.GroundB, d.AnchorB).Len()))
	case FilterJoint:
		s = newSpec(joint.FilterType, d.A, d.B, false, 0, 0, d.UserData)
	default:
		k.Fail("the JointDef", "nil or of another type", "one of this package's, by value")
	}
	s.Linear, s.Angular = linear.inner(), angular.inner()
	return s
}

// defOf undoes specOf.
func defOf(s *joint.Spec) JointDef {
	a, b, linear, angular := Body{s.A}, Body{s.B}, freedomOf(&s.Linear), freedomOf(&s.Angular)
	switch s.Type {
	case joint.DistanceType:
		return DistanceJoint{
			a, b, s.Anchor, s.Anchor.Add(s.Offset), Some(linear.target), linear.spring, s.Bungee, linear.limit, linear.motor,
			s.Collide, s.BreakForce, s.BreakTorque, s.UserData,
		}
	case joint.RevoluteType:
		return RevoluteJoint{
			a, b, s.Anchor, s.Offset, s.Angle, angular.spring, angular.target, angular.limit, angular.motor,
			s.Collide, s.BreakForce, s.BreakTorque, s.UserData,
		}
	case joint.PrismaticType:
		return PrismaticJoint{
			a, b, s.Anchor, s.Offset, s.Axis, s.Angle, linear.spring, linear.target, linear.limit, linear.motor,
			s.Collide, s.BreakForce, s.BreakTorque, s.UserData,
		}
	case joint.WeldType:
		return WeldJoint{a, b, s.Anchor, s.Offset, s.Angle, linear.spring, angular.spring, s.Collide, s.BreakForce, s.BreakTorque, s.UserData}
	case joint.WheelType:
		return WheelJoint{
			a, b, s.Anchor, s.Offset, s.Axis, s.Angle, linear.spring, linear.target, linear.limit, angular.motor,
			s.Collide, s.BreakForce, s.BreakTorque, s.UserData,
		}
	case joint.MotorType:
		return MotorJoint{
			a, b, s.Anchor, s.Offset, s.Angle, s.Velocity, linear.motor.MaxForce, angular.motor, linear.spring, angular.spring, angular.target,
			s.Collide, s.BreakForce, s.BreakTorque, s.UserData,
		}
	case joint.MouseType:
		return MouseJoint{b, s.Anchor, s.Offset, linear.spring, s.BreakForce, s.UserData}
	case joint.GearType:
		d := GearJoint{a, b, s.Ratio, Vec{}, Vec{}, s.Lead, s.Collide, s.BreakForce, s.BreakTorque, s.UserData}
		if s.Span != 0 {
			d.AxleA, d.AxleB = s.Anchor, s.Anchor.Add(s.Offset)
		}
		return d
	case joint.RackType:
		return RackJoint{a, b, s.Anchor.Add(s.Offset), s.Axis, s.Ratio, s.Lead, s.Collide, s.BreakForce, s.BreakTorque, s.UserData}
	case joint.PulleyType:
		return PulleyJoint{
			a, b, s.Anchor, s.Anchor.Add(s.Offset), s.Grounds[0], s.Grounds[1], s.Ratio, Some(linear.target), s.Collide, s.BreakForce, s.UserData,
		}
	case joint.FilterType:
		return FilterJoint{a, b, s.UserData}
	}
	return nil
}

// checkedSpec returns the spec of a definition that is fit for this world.
func (w *World) checkedSpec(def JointDef) (joint.Spec, error) {
	var k check.Values
	s := w.specOf(def, &k)
	k.Vec("Anchor", s.Anchor)
	k.Vec("Offset", s.Offset)
	k.Number("Angle", s.Angle)
	if k.Vec("Axis", s.Axis); s.Axis.Len() < tuning.MinValue {
		k.Fail("Axis", fmt.Sprint(s.Axis), "a direction")
	}
	if s.Check(&k); s.A == (soa.Handle{}) && s.NeedsA(s.Type) {
		k.Fail("the A of a "+s.Type.String(), "missing", "a body")
	}
	if s.A == s.B && w.Alive(Body{s.B}) {
		k.Fail("a joint's A", Body{s.A}.String(), "another body than B")
	}
	if _, err := w.checked(Body{s.B}, k); err != nil || s.A == (soa.Handle{}) {
		return s, err
	}
	_, err := w.findBody(Body{s.A})
	return s, err
}
