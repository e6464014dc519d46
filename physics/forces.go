package physics

import (
	"fmt"

	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// checked returns a body's row, if the handle and the call's other values are sound.
func (w *World) checked(b Body, k check.Values) (record.Row, error) {
	if k.Err != nil {
		return 0, k.Err
	}
	return w.findBody(b)
}

// SetVelocity sets the velocity of a dynamic or kinematic body's centre of mass.
func (w *World) SetVelocity(b Body, velocity Vec) error {
	var k check.Values
	k.Vec("velocity", velocity)
	if kind, _ := w.Kind(b); kind == Static && velocity != (Vec{}) {
		k.Fail("a static body's velocity", fmt.Sprint(velocity), "zero, or a Kinematic body")
	}
	row, err := w.checked(b, k)
	if err == nil {
		w.setMotion(b.index(), velocity, w.store.Env.Spin[row])
	}
	return err
}

// SetSpin sets a dynamic or kinematic body's angular velocity, in radians a second.
func (w *World) SetSpin(b Body, spin float64) error {
	var k check.Values
	k.Number("spin", spin)
	if w.Alive(b) && spin != 0 {
		if body := &w.store.Bodies[b.index()]; body.Kind == store.Static || body.Flags&store.FixedRotation != 0 {
			k.Fail("spin", fmt.Sprint(spin), "0 for a static body or one with FixedRotation")
		}
	}
	row, err := w.checked(b, k)
	if err == nil {
		w.setMotion(b.index(), w.store.Velocity(row), spin)
	}
	return err
}

// ApplyForce pushes a body's centre of mass throughout the next step. Forces add up.
// Like every push, it has no effect on a body that is not dynamic.
func (w *World) ApplyForce(b Body, force Vec) error {
	var k check.Values
	k.Vec("force", force)
	row, err := w.checked(b, k)
	if err == nil {
		w.addForce(row, force, 0)
	}
	return err
}

// ApplyForceAt is like ApplyForce, at a point in world coordinates.
func (w *World) ApplyForceAt(b Body, force, point Vec) error {
	var k check.Values
	k.Vec("force", force)
	k.Vec("point", point)
	row, err := w.checked(b, k)
	if err == nil {
		w.addForce(row, force, w.Offset(w.store.Center(row), point).Cross(force))
	}
	return err
}

// ApplyTorque twists a body throughout the next step.
func (w *World) ApplyTorque(b Body, torque float64) error {
	var k check.Values
	k.Number("torque", torque)
	row, err := w.checked(b, k)
	if err == nil {
		w.addForce(row, Vec{}, torque)
	}
	return err
}

// ApplyImpulse changes a body's momentum at once.
func (w *World) ApplyImpulse(b Body, impulse Vec) error {
	var k check.Values
	k.Vec("impulse", impulse)
	row, err := w.checked(b, k)
	if err == nil {
		w.addImpulse(row, impulse, 0)
	}
	return err
}

// ApplyImpulseAt is like ApplyImpulse, at a point in world coordinates.
func (w *World) ApplyImpulseAt(b Body, impulse, point Vec) error {
	var k check.Values
	k.Vec("impulse", impulse)
	k.Vec("point", point)
	row, err := w.checked(b, k)
	if err == nil {
		w.addImpulse(row, impulse, w.Offset(w.store.Center(row), point).Cross(impulse))
	}
	return err
}

// ApplyAngularImpulse changes a body's angular momentum at once.
func (w *World) ApplyAngularImpulse(b Body, impulse float64) error {
	var k check.Values
	k.Number("angular impulse", impulse)
	row, err := w.checked(b, k)
	if err == nil {
		w.addImpulse(row, Vec{}, impulse)
	}
	return err
}

func (w *World) setMotion(index record.BodyIndex, velocity Vec, spin float64) {
	if velocity = w.store.Bodies[index].Locks().Free(velocity); velocity != (Vec{}) || spin != 0 {
		w.sleepers.Wake(index)
		w.sleepers.WakeJointed(index)
	}
	row := w.store.Row(index)
	w.store.Env.VX[row], w.store.Env.VY[row], w.store.Env.Spin[row] = velocity.X, velocity.Y, spin
}

// pushed wakes a body for a push, and returns its row then. It returns false if the push does nothing.
func (w *World) pushed(row record.Row, linear Vec, angular float64) (record.Row, bool) {
	index := w.store.Env.Body[row]
	if b := &w.store.Bodies[index]; b.Kind != store.Dynamic || b.Flags&store.Disabled != 0 || linear == (Vec{}) && angular == 0 {
		return row, false
	}
	w.sleepers.Wake(index)
	return w.store.Row(index), true
}

func (w *World) addForce(row record.Row, force Vec, torque float64) {
	force = w.store.LocksAt(row).Free(force)
	if row, ok := w.pushed(row, force, torque); ok {
		w.store.Env.HasForces = 1
		w.store.Env.ForceX[row] += force.X
		w.store.Env.ForceY[row] += force.Y
		w.store.Env.Torque[row] += torque
	}
}

func (w *World) addImpulse(row record.Row, linear Vec, angular float64) {
	linear = w.store.LocksAt(row).Free(linear)
	if row, ok := w.pushed(row, linear, angular); ok {
		w.changeMomentum(row, linear, angular)
	}
}

func (w *World) changeMomentum(row record.Row, linear Vec, angular float64) {
	c := &w.store.Env.Columns
	v := w.store.Velocity(row).AddScaled(linear, c.InvMass[row])
	c.VX[row], c.VY[row] = check.Capped(v.X), check.Capped(v.Y)
	c.Spin[row] = check.Capped(c.Spin[row] + float64(angular*c.InvInertia[row]))
}
