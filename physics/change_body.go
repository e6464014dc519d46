package physics

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// BodyDef returns a definition that would make a body like this one as it is now.
func (w *World) BodyDef(b Body) (BodyDef, bool) {
	state, ok := w.State(b)
	if !ok {
		return BodyDef{}, false
	}
	row := w.store.Row(b.index())
	body, c := w.store.BodyAt(row), &w.store.Env.Columns
	def := BodyDef{
		Kind: Kind(body.Kind), Position: check.CappedVec(state.Position), Angle: state.Angle(), Velocity: state.Velocity, Spin: state.Spin,
		Mass: w.store.GivenMass(b.index()).Mass, LinearDrag: c.LinearDrag[row], AngularDrag: c.AngularDrag[row],
		Lifetime: w.lifeLeft(b.index()), UserData: body.UserData,
	}
	def.MaxSpeed, def.MaxSpin = w.store.Caps.Of(b.index()).Speed, w.store.Caps.Of(b.index()).Spin
	if c.GravityScale[row] != 1 {
		def.GravityScale = Some(c.GravityScale[row])
	}
	for _, f := range def.flagFields() {
		*f.field = body.Flags&f.flag != 0
	}
	return def, true
}

// DriveTo sets a body's velocity and spin so that its origin reaches a position and an angle, by the
// shorter way round, after the given time. Call it before each step with that step's dt to make
// a kinematic body follow an animation and push what is in its way. The body does not stop by itself.
func (w *World) DriveTo(b Body, position Vec, angle, seconds float64) error {
	var k check.Values
	k.Vec("position", position)
	k.Number("angle", angle)
	k.Between("seconds", seconds, tuning.MinDt, tuning.MaxValue)
	if kind, _ := w.Kind(b); kind == Static {
		k.Fail("the kind of a driven body", kind.String(), "Kinematic or Dynamic")
	}
	row, err := w.checked(b, k)
	if err != nil {
		return err
	}
	target := geom.Pose{Position: position, Rotation: geom.Rotation(angle)}
	if w.store.BodyAt(row).Flags&store.FixedRotation != 0 {
		target.Rotation = w.store.Rotation(row)
	}
	velocity := w.store.NearestImage(target.Apply(w.store.BodyAt(row).Center).Sub(w.store.Center(row))).Scale(1 / seconds)
	if k.Vec("the velocity needed", velocity); k.Err == nil {
		w.setMotion(b.index(), velocity, w.store.Rotation(row).Relative(target.Rotation).Angle()/seconds)
	}
	return k.Err
}

// SetKind changes what moves a body. One that becomes static stops.
func (w *World) SetKind(b Body, kind Kind) error {
	var k check.Values
	checkKind(&k, "kind", kind)
	if _, err := w.checked(b, k); err != nil || w.store.Bodies[b.index()].Kind == store.Kind(kind) {
		return err
	}
	index := b.index()
	mass, err := w.checkedMass(kind, w.store.GivenMass(index), w.partsOf(index, store.NoShape))
	if err != nil {
		return err
	}
	w.withdraw(index)
	w.store.Bodies[index].Kind = store.Kind(kind)
	w.contacts.ForgetManifolds(index)
	w.moveCenter(w.store.Row(index), mass)
	if row := w.store.Row(index); kind == Static {
		w.store.Env.VX[row], w.store.Env.VY[row], w.store.Env.Spin[row] = 0, 0, 0
	}
	w.admit(index)
	return nil
}

// SetDisabled takes a body out of the simulation and of queries, with its joints, or puts it back.
// It keeps its handles and its velocity.
func (w *World) SetDisabled(b Body, disable bool) error {
	if _, err := w.findBody(b); err != nil || (w.store.Bodies[b.index()].Flags&store.Disabled != 0) == disable {
		return err
	}
	w.withdraw(b.index())
	w.store.Bodies[b.index()].Flags ^= store.Disabled
	w.admit(b.index())
	return nil
}

// SetFixedRotation stops a body's spin and keeps it at its angle, or frees it.
func (w *World) SetFixedRotation(b Body, fixed bool) error {
	if _, err := w.findBody(b); err != nil {
		return err
	}
	mass, err := w.massAfterChange(b.index(), store.NoShape)
	if err == nil && w.setFlag(b.index(), store.FixedRotation, fixed) {
		w.reshaped(b.index(), mass)
		if fixed {
			w.store.Env.Spin[w.store.Row(b.index())] = 0
		}
	}
	return err
}

// SetBullet changes [BodyDef.Bullet].
func (w *World) SetBullet(b Body, on bool) error { return w.changeFlag(b, store.Bullet, on) }

// SetNeverSleep changes [BodyDef.NeverSleep].
func (w *World) SetNeverSleep(b Body, on bool) error { return w.changeFlag(b, store.NeverSleep, on) }

// SetDropThrough changes [BodyDef.DropThrough]. A body that has begun to fall through a platform goes
// on through it, so two steps at 60 Hz are enough to drop one level.
func (w *World) SetDropThrough(b Body, on bool) error { return w.changeFlag(b, store.DropThrough, on) }

func (w *World) changeFlag(b Body, flag store.BodyFlags, on bool) error {
	_, err := w.findBody(b)
	if err == nil {
		w.setFlag(b.index(), flag, on)
	}
	return err
}

// setFlag reports whether the flag changed, and then wakes the body.
func (w *World) setFlag(index record.BodyIndex, flag store.BodyFlags, on bool) bool {
	if (w.store.Bodies[index].Flags&flag != 0) == on {
		return false
	}
	w.store.Bodies[index].Flags ^= flag
	w.sleepers.Wake(index)
	w.store.Relist(index)
	return true
}

// SetDrag changes [BodyDef.LinearDrag] and [BodyDef.AngularDrag].
func (w *World) SetDrag(b Body, linear, angular float64) error {
	var k check.Values
	k.NotNegative("linear drag", linear)
	k.NotNegative("angular drag", angular)
	row, err := w.checked(b, k)
	if err == nil {
		w.store.Env.LinearDrag[row], w.store.Env.AngularDrag[row] = linear, angular
		w.store.NoteDragOrGravityScale(row)
	}
	return err
}

// SetGravityScale changes [BodyDef.GravityScale].
func (w *World) SetGravityScale(b Body, scale float64) error {
	var k check.Values
	k.Number("gravity scale", scale)
	row, err := w.checked(b, k)
	if err == nil && w.store.Env.GravityScale[row] != scale {
		w.store.Env.GravityScale[row] = scale
		w.store.NoteDragOrGravityScale(row)
		w.sleepers.Wake(b.index())
	}
	return err
}

// SetUserData changes the number attached to a body.
func (w *World) SetUserData(b Body, data uint64) error {
	_, err := w.findBody(b)
	if err == nil {
		w.store.Bodies[b.index()].UserData = data
	}
	return err
}
