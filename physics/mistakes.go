package physics

import (
	"fmt"

	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/joint"
)

// A new joint or field must not have a part that is set up but lacks the one number that makes it act. A live one may
// have such a part, since that is how it is switched off, and its definition then marks the zero with check.Off.

// checkComplete finds the first motor, spring or rope of a new joint that could do nothing.
func checkComplete(s *joint.Spec, k *check.Values) {
	linear, angular := "Spring", "Spring"
	if s.Type == joint.WeldType || s.Type == joint.MotorType {
		linear, angular = "Linear", "Angular"
	}
	spring := func(name string, spring joint.Spring) {
		if s.Type != joint.MouseType && (spring.Damping != 0 || spring.MaxForce != 0) && check.IsMissing(spring.Hertz) {
			k.Needed(name+".Hertz", spring.Hertz, "a frequency, since with none the spring's Damping and MaxForce do nothing")
		}
	}
	spring(linear, s.Linear.Spring)
	spring(angular, s.Angular.Spring)
	if countsOnSpring(s, &s.Linear) {
		k.Needed(linear+".Hertz", s.Linear.Spring.Hertz, "a frequency, since only a spring heeds Target or Bungee")
	}
	if countsOnSpring(s, &s.Angular) {
		k.Needed(angular+".Hertz", s.Angular.Spring.Hertz, "a frequency, since only a spring heeds Target")
	}
	for _, motor := range [2]joint.Motor{s.Linear.Motor, s.Angular.Motor} {
		if motor.Speed != 0 && check.IsMissing(motor.MaxForce) {
			k.Needed("Motor.MaxForce", 0, fmt.Sprint("the force or torque with which the motor seeks its Speed of ", motor.Speed))
		}
	}
	if s.Velocity != (Vec{}) {
		k.Needed("MaxForce", s.Linear.Motor.MaxForce, "the force with which the joint seeks its Velocity")
	}
	if isUnanchoredPulley(s) {
		k.Needed("each of AnchorA and AnchorB", s.Anchor.X, "the points where the rope is tied to A and to B, with GroundA and GroundB for those that it runs over")
	}
}

// isUnanchoredPulley reports whether a joint is a pulley with both anchors at the origin. Both ground points may be
// there, as for a rope over one peg.
func isUnanchoredPulley(s *joint.Spec) bool {
	return s.Type == joint.PulleyType && s.Anchor == Vec{} && s.Offset == Vec{}
}

// countsOnSpring reports whether one of a joint's freedoms has a setting that acts only through its spring.
func countsOnSpring(s *joint.Spec, f *joint.Freedom) bool {
	if s.Type == joint.DistanceType || s.Type == joint.PulleyType { // their target is a length
		return s.Bungee && f == &s.Linear
	}
	return f.Target != 0
}

// markSwitchedOff marks the zeros that checkComplete would refuse, so that a live joint's definition makes a copy of it.
func markSwitchedOff(s *joint.Spec) {
	for _, f := range [2]*joint.Freedom{&s.Linear, &s.Angular} {
		f.Spring.Hertz = check.Off(f.Spring.Hertz, f.Spring != joint.Spring{} && s.Type != joint.MouseType || countsOnSpring(s, f))
		f.Motor.MaxForce = check.Off(f.Motor.MaxForce, f.Motor.Speed != 0 || f == &s.Linear && s.Velocity != Vec{})
	}
	s.Anchor.X = check.Off(s.Anchor.X, isUnanchoredPulley(s))
}

// checkCompleteField finds a new field that could do nothing.
func checkCompleteField(def FieldDef, k *check.Values) {
	if wind, ok := def.(WindField); ok && wind.Velocity != (Vec{}) {
		k.Needed("WindField.Drag", wind.Drag, "the rate at which bodies take on the wind's Velocity")
	}
}
