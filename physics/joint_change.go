package physics

import (
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/joint"
)

// SetJoint changes anything about a joint but its type and its bodies, and wakes them. To change one
// field, start from [World.JointDef].
func (w *World) SetJoint(j Joint, def JointDef) error {
	if err := w.findJoint(j); err != nil {
		return err
	}
	spec, err := w.checkedSpec(def)
	k, old := check.Values{Err: err}, w.joints.Spec(j.index())
	if spec.Type != old.Type {
		k.Fail("the JointDef", "a "+spec.Type.String(), "a "+old.Type.String())
	}
	if spec.A != old.A || spec.B != old.B {
		k.Fail("the JointDef", "for "+Body{spec.A}.String()+" and "+Body{spec.B}.String(), Body{old.A}.String()+" and "+Body{old.B}.String())
	}
	if k.Err == nil {
		w.joints.Replace(j.index(), &spec)
		w.sleepers.WakeJoint(j.index())
	}
	return k.Err
}

// SetMotor changes the Motor of a distance, revolute, prismatic, wheel or motor joint.
// Like the other setters it wakes the bodies, unless nothing changes.
func (w *World) SetMotor(j Joint, motor Motor) error {
	return w.changeFreedom(j, "Motor", joint.MotorPart, func(f joint.Freedom) joint.Freedom {
		f.Motor = joint.Motor(motor)
		return f
	})
}

// SetLimit changes the Limit of a distance, revolute, prismatic or wheel joint.
func (w *World) SetLimit(j Joint, limit Limit) error {
	return w.changeFreedom(j, "Limit", joint.LimitPart, func(f joint.Freedom) joint.Freedom {
		f.Limit = limit.inner()
		return f
	})
}

// SetSpring changes the Spring of a distance, revolute, prismatic, wheel or mouse joint.
func (w *World) SetSpring(j Joint, spring Spring) error {
	return w.changeFreedom(j, "Spring", joint.SpringPart, func(f joint.Freedom) joint.Freedom {
		f.Spring = joint.Spring(spring)
		return f
	})
}

// SetTarget changes the Target of a revolute, prismatic, wheel or motor joint, or the Length of a distance joint
// or a pulley.
func (w *World) SetTarget(j Joint, target float64) error {
	return w.changeFreedom(j, "Target", joint.TargetPart, func(f joint.Freedom) joint.Freedom {
		f.Target = target
		return f
	})
}

// SetTargetPoint moves the point to which a mouse or motor joint draws B's anchor.
func (w *World) SetTargetPoint(j Joint, target Vec) error {
	if err := w.findJoint(j); err != nil {
		return err
	}
	var k check.Values
	k.Vec("target", target)
	if typ := w.joints.List[j.index()].Type; !typ.HasTargetPoint() {
		k.Fail(j.String(), "a "+typ.String(), "one with a target to move")
	}
	if k.Err == nil && w.joints.MoveTargetPoint(j.index(), target) {
		w.sleepers.WakeJoint(j.index())
	}
	return k.Err
}

// changeFreedom changes a part that a joint has on either its position or its angle.
func (w *World) changeFreedom(j Joint, field string, part joint.Part, change func(joint.Freedom) joint.Freedom) error {
	if err := w.findJoint(j); err != nil {
		return err
	}
	var k check.Values
	index := j.index()
	settings, typ := w.joints.Settings[index], w.joints.List[index].Type
	freedom := typ.FreedomWith(part, &settings)
	if freedom == nil {
		k.Fail(j.String(), "a "+typ.String(), "one with a "+field)
		return k.Err
	}
	*freedom = change(*freedom)
	if settings.Check(typ, &k); k.Err == nil && settings != w.joints.Settings[index] {
		w.joints.SetSettings(index, &settings)
		w.sleepers.WakeJoint(index)
	}
	return k.Err
}
