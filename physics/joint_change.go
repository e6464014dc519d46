package physics

import (
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/record"
)

// SetJoint changes anything about a joint but its type and its bodies, and wakes them. To change one
// field, start from [World.JointDef].
func (w *World) SetJoint(j Joint, def JointDef) error {
	if err := w.findJoint(j); err != nil {
		return err
	}
	spec, err := w.checkedSpec(def)
	k, old := check.Values{Err: err}, w.currentSpec(j.index())
	if spec.typ != old.typ {
		k.Fail("the JointDef", "a "+spec.typ.String(), "a "+old.typ.String())
	}
	if spec.a != old.a || spec.b != old.b {
		k.Fail("the JointDef", "for "+spec.a.String()+" and "+spec.b.String(), old.a.String()+" and "+old.b.String())
	}
	if k.Err == nil {
		before := w.roleOf(j.index())
		w.placeJoint(j.index(), &spec)
		w.jointChanged(j.index(), before)
		w.store.Renumbered = w.store.Renumbered || spec.collide != old.collide
	}
	return k.Err
}

// SetMotor changes the Motor of a distance, revolute, prismatic, wheel or motor joint.
// Like the other setters it wakes the bodies, unless nothing changes.
func (w *World) SetMotor(j Joint, motor Motor) error {
	const have = 1<<distanceJoint | 1<<revoluteJoint | 1<<prismaticJoint | 1<<wheelJoint | 1<<motorJoint
	return w.changeFreedom(j, "Motor", have, 1<<revoluteJoint|1<<wheelJoint|1<<motorJoint, func(f freedom) freedom {
		f.motor = motor
		return f
	})
}

// SetLimit changes the Limit of a distance, revolute, prismatic or wheel joint.
func (w *World) SetLimit(j Joint, limit Limit) error {
	const have = 1<<distanceJoint | 1<<revoluteJoint | 1<<prismaticJoint | 1<<wheelJoint
	return w.changeFreedom(j, "Limit", have, 1<<revoluteJoint, func(f freedom) freedom {
		f.limit = limit
		return f
	})
}

// SetSpring changes the Spring of a distance, revolute, prismatic, wheel or mouse joint.
func (w *World) SetSpring(j Joint, spring Spring) error {
	const have = 1<<distanceJoint | 1<<revoluteJoint | 1<<prismaticJoint | 1<<wheelJoint | 1<<mouseJoint
	return w.changeFreedom(j, "Spring", have, 1<<revoluteJoint, func(f freedom) freedom {
		f.spring = spring
		return f
	})
}

// SetTarget changes the Target of a revolute, prismatic, wheel or motor joint, or the Length of a distance joint.
func (w *World) SetTarget(j Joint, target float64) error {
	const have = 1<<distanceJoint | 1<<revoluteJoint | 1<<prismaticJoint | 1<<wheelJoint | 1<<motorJoint
	return w.changeFreedom(j, "Target", have, 1<<revoluteJoint|1<<motorJoint, func(f freedom) freedom {
		f.target = target
		return f
	})
}

// SetTargetPoint moves the point to which a mouse or motor joint draws B's anchor.
func (w *World) SetTargetPoint(j Joint, target Vec) error {
	var k check.Values
	k.Vec("target", target)
	if err := w.checkedJoint(j, k, "target to move", 1<<mouseJoint|1<<motorJoint); err != nil {
		return err
	}
	it := &w.joints.list[j.index()]
	if anchor := w.localAnchor(it.bodies[0], target); anchor != it.anchors[0] {
		it.anchors[0] = anchor
		w.wakeJoint(j.index())
	}
	return nil
}

// jointTypes has a bit for each jointType.
type jointTypes uint16

func (w *World) checkedJoint(j Joint, k check.Values, field string, have jointTypes) error {
	if err := w.findJoint(j); err != nil {
		return err
	}
	if typ := w.joints.list[j.index()].typ; have>>typ&1 == 0 {
		k.Fail(j.String(), "a "+typ.String(), "one with a "+field)
	}
	return k.Err
}

// changeFreedom changes a field that some types have, and that some of those have on their angle.
func (w *World) changeFreedom(j Joint, field string, have, angular jointTypes, change func(freedom) freedom) error {
	if err := w.checkedJoint(j, check.Values{}, field, have); err != nil {
		return err
	}
	index := j.index()
	settings, typ := w.joints.settings[index], w.joints.list[index].typ
	if angular>>typ&1 != 0 {
		settings.angular = change(settings.angular)
	} else {
		settings.linear = change(settings.linear)
	}
	var k check.Values
	if settings.check(typ, &k); k.Err == nil && settings != w.joints.settings[index] {
		before := w.roleOf(index)
		w.joints.settings[index] = settings
		w.jointChanged(index, before)
	}
	return k.Err
}

func (w *World) jointChanged(index jointIndex, before jointRole) {
	w.wakeJoint(index)
	if w.roleOf(index) != before {
		w.store.Env.JointImpulses[index] = record.JointImpulses{}
		w.store.Renumbered = true
	}
}
