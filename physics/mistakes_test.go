package physics_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/jostle/jostle/physics"
)

func (f fixture) wantMissing(err error, field string) {
	f.t.Helper()
	if !errors.Is(err, physics.ErrInvalid) || !strings.Contains(err.Error(), " "+field+" is missing") {
		f.t.Errorf("the error is %v, want one that says that %s is missing", err, field)
	}
}

func TestANewJointSaysWhatIsMissingAndALiveOneCanBeSwitchedOff(t *testing.T) {
	f := newWorld(t, earth())
	b, idle, slack, axis := f.weight(0, 0, 1), physics.Motor{Speed: 2}, physics.Spring{Damping: 0.5}, v(1, 0)
	for _, c := range []struct {
		whole, partial physics.JointDef
		missing        string
	}{
		{physics.RevoluteJoint{B: b}, physics.RevoluteJoint{B: b, Motor: idle}, "Motor.MaxForce"},
		{physics.DistanceJoint{B: b}, physics.DistanceJoint{B: b, Motor: idle}, "Motor.MaxForce"},
		{physics.PrismaticJoint{B: b, Axis: axis}, physics.PrismaticJoint{B: b, Axis: axis, Spring: physics.Spring{MaxForce: 1}}, "Spring.Hertz"},
		{physics.WheelJoint{B: b, Axis: axis}, physics.WheelJoint{B: b, Axis: axis, Spring: slack}, "Spring.Hertz"},
		{physics.RevoluteJoint{B: b}, physics.RevoluteJoint{B: b, Target: 1}, "Spring.Hertz"},
		{physics.PrismaticJoint{B: b, Axis: axis}, physics.PrismaticJoint{B: b, Axis: axis, Target: 1}, "Spring.Hertz"},
		{physics.DistanceJoint{B: b}, physics.DistanceJoint{B: b, Bungee: true}, "Spring.Hertz"},
		{physics.MotorJoint{B: b}, physics.MotorJoint{B: b, Target: 1}, "Angular.Hertz"},
		{physics.WeldJoint{B: b}, physics.WeldJoint{B: b, Angular: slack}, "Angular.Hertz"},
		{physics.MotorJoint{B: b}, physics.MotorJoint{B: b, Linear: slack}, "Linear.Hertz"},
		{physics.MotorJoint{B: b}, physics.MotorJoint{B: b, Velocity: axis}, "MaxForce"},
		{physics.MotorJoint{B: b}, physics.MotorJoint{B: b, Motor: idle, MaxForce: 1}, "Motor.MaxForce"},
	} {
		_, err := f.AddJoint(c.partial)
		f.wantMissing(err, c.missing)

		j := f.join(c.whole)
		f.must(f.SetJoint(j, c.partial))
		saved := f.AppendSnapshot(nil)
		f.must(f.Restore(saved))
		def, _ := f.JointDef(j)
		if f.must(f.SetJoint(j, def)); !bytes.Equal(f.AppendSnapshot(nil), saved) {
			t.Errorf("setting %+v to its own definition changed it", c.partial)
		}
		if copied, _ := f.JointDef(f.join(def)); copied != def {
			t.Errorf("%+v was copied as %+v", def, copied)
		}
	}
	f.must(f.SetMotor(f.join(physics.RevoluteJoint{B: b}), idle))
	f.join(physics.MouseJoint{B: b, Spring: slack})
}

func TestANewWindSaysThatItsDragIsMissing(t *testing.T) {
	f, calm := newWorld(t, earth()), physics.WindField{Velocity: v(1, 0)}
	_, err := f.AddField(calm)
	f.wantMissing(err, "WindField.Drag")
	wind, err := f.AddField(physics.WindField{Drag: 1})
	f.must(errors.Join(err, f.SetField(wind, calm)))
	def, _ := f.FieldDef(wind)
	_, err = f.AddField(def)
	f.must(err)
}
