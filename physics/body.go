package physics

import (
	"fmt"
	"iter"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/soa"
)

// Body is a handle to a body. It is comparable, and stale once the body is removed.
// The zero Body is never alive.
// It means something only in its own world and that world's copies, also after it has been encoded.
type Body struct{ handle soa.Handle }

// Index returns a small number that no other live body of the world has, for indexing your own slices.
func (b Body) Index() int { return int(b.handle.Index) }

func (b Body) String() string { return fmt.Sprintf("body %d/%d", b.handle.Index, b.handle.Generation) }

func (b Body) index() record.BodyIndex { return record.BodyIndex(b.handle.Index) }

// Kind says what moves a body.
type Kind uint8

// The kinds of body.
const (
	Dynamic   Kind = iota // moved by forces and contacts
	Static                // never moves, and costs nothing in a step
	Kinematic             // moves at the velocity that you set, and pushes dynamic bodies
)

func (k Kind) String() string {
	if k > Kinematic {
		return fmt.Sprintf("Kind(%d)", uint8(k))
	}
	return [...]string{"dynamic", "static", "kinematic"}[k]
}

// BodyDef describes a body. The zero value is a dynamic body at rest at the origin.
type BodyDef struct {
	Kind     Kind
	Position Vec // of the body's origin, to which its shapes are relative
	Angle    float64
	Velocity Vec     // of the centre of mass
	Spin     float64 // radians a second

	// FixedRotation keeps the body at its angle, whatever hits it.
	FixedRotation bool

	// FixedX and FixedY keep its centre of mass from moving along that axis of the world, whatever acts on it.
	// The part of any velocity or push along such an axis is dropped. Only a teleport moves it there.
	FixedX, FixedY bool

	// Mass, unless zero, replaces the mass that the shapes' densities give. They still say how it is
	// spread. A dynamic body with no mass from either has mass 1.
	Mass float64

	// LinearDrag and AngularDrag slow the body by the factor exp(-drag) each second.
	LinearDrag, AngularDrag float64

	// MaxSpeed and MaxSpin, unless zero, cap a dynamic body's speed and spin as each step begins and ends.
	MaxSpeed, MaxSpin float64

	// GravityScale multiplies the world's gravity. The default is 1.
	GravityScale Optional

	// Bullet is only a label that the body keeps: every fast body stops at all that it meets.
	Bullet bool

	// DropThrough lets the body fall through one-way platforms.
	DropThrough bool

	// Asleep starts the body asleep, so at rest, unless the world or the body never sleeps.
	Asleep bool

	// NeverSleep keeps the body, and so its island, awake.
	NeverSleep bool

	// Disabled keeps the body out of the simulation and of queries until [World.SetDisabled].
	Disabled bool

	// Lifetime, unless zero, is the simulated seconds after which the body is removed, awake or not.
	Lifetime float64

	UserData uint64
}

type flagField struct {
	flag  store.BodyFlags
	field *bool
}

func (d *BodyDef) flagFields() [8]flagField {
	return [...]flagField{
		{store.FixedRotation, &d.FixedRotation}, {store.Bullet, &d.Bullet}, {store.DropThrough, &d.DropThrough},
		{store.Asleep, &d.Asleep}, {store.NeverSleep, &d.NeverSleep}, {store.Disabled, &d.Disabled},
		{store.FixedX, &d.FixedX}, {store.FixedY, &d.FixedY},
	}
}

func checkKind(c *check.Values, field string, kind Kind) {
	if kind > Kinematic {
		c.Fail(field, kind.String(), "Dynamic, Static or Kinematic")
	}
}

func (d *BodyDef) check() error {
	var k check.Values
	checkKind(&k, "BodyDef.Kind", d.Kind)
	k.Vec("BodyDef.Position", d.Position)
	k.Number("BodyDef.Angle", d.Angle)
	k.Vec("BodyDef.Velocity", d.Velocity)
	k.Number("BodyDef.Spin", d.Spin)
	k.ZeroOrPositive("BodyDef.Mass", d.Mass)
	k.NotNegative("BodyDef.LinearDrag", d.LinearDrag)
	k.NotNegative("BodyDef.AngularDrag", d.AngularDrag)
	k.ZeroOrPositive("BodyDef.MaxSpeed", d.MaxSpeed)
	k.ZeroOrPositive("BodyDef.MaxSpin", d.MaxSpin)
	k.ZeroOrPositive("BodyDef.Lifetime", d.Lifetime)
	k.Number("BodyDef.GravityScale", d.GravityScale.Or(1))
	if d.Kind == Static && (d.Velocity != Vec{} || d.Spin != 0) {
		k.Fail("a static body's velocity", fmt.Sprint(d.Velocity, " with spin ", d.Spin), "zero, or a Kinematic body")
	}
	if d.Asleep && (d.Velocity != Vec{} || d.Spin != 0) {
		k.Fail("a sleeping body's velocity", fmt.Sprint(d.Velocity, " with spin ", d.Spin), "zero")
	}
	if d.FixedRotation && d.Spin != 0 {
		k.Fail("BodyDef.Spin", fmt.Sprint(d.Spin), "0 with FixedRotation")
	}
	return k.Err
}

func (w *World) bodyHandle(b record.BodyIndex) Body { return Body{w.store.BodyHandle(b)} }

// findBody returns the row of a body that is about to be changed. A call that only reads must not use it.
func (w *World) findBody(b Body) (record.Row, error) {
	if !w.Alive(b) {
		return 0, fmt.Errorf("physics: %w: %v is not in this world", ErrStale, b)
	}
	w.store.TouchBody(b.index())
	return w.store.Row(b.index()), w.changeable()
}

// Add makes a body with the given shapes.
func (w *World) Add(def BodyDef, shapes ...ShapeDef) (Body, error) {
	if err := def.check(); err != nil {
		return Body{}, err
	}
	k := check.Values{Err: w.changeable()}
	k.Between("the number of bodies", float64(w.store.BodyHandles.Len()+1), 0, tuning.MaxBodies)
	k.Between("the number of shapes", float64(w.store.ShapeHandles.Len()+len(shapes)), 0, tuning.MaxShapes)
	for i := 0; i < len(shapes) && k.Err == nil; i++ {
		k.Err = shapes[i].check()
	}
	if k.Err != nil {
		return Body{}, k.Err
	}
	mass, err := w.checkedMass(def.Kind, geom.Mass{Mass: def.Mass}, parts{defs: shapes})
	if err != nil {
		return Body{}, err
	}
	return w.add(&def, shapes, mass), nil
}

func (w *World) add(def *BodyDef, shapes []ShapeDef, mass geom.Mass) Body {
	var flags store.BodyFlags
	for _, f := range def.flagFields() {
		if *f.field {
			flags |= f.flag
		}
	}
	added := Body{w.store.AddBody(store.Kind(def.Kind), flags&^store.Asleep, def.UserData)}
	index := added.index()
	w.startLife(index, def)
	w.store.Caps.Set(index, store.SpeedCap{Speed: def.MaxSpeed, Spin: def.MaxSpin})
	w.store.GiveMass(index, geom.Mass{Mass: def.Mass})
	for i := range shapes {
		w.attach(index, &shapes[i])
	}

	c, row := &w.store.Env.Columns, w.store.Row(index)
	w.store.SetMass(row, mass)
	w.store.Place(row, geom.Pose{Position: def.Position, Rotation: geom.Rotation(def.Angle)})
	c.VX[row], c.VY[row], c.Spin[row] = def.Velocity.X, def.Velocity.Y, def.Spin
	w.store.StopOnLockedAxes(row)
	c.LinearDrag[row], c.AngularDrag[row] = def.LinearDrag, def.AngularDrag
	c.GravityScale[row] = def.GravityScale.Or(1)
	w.store.NoteDragOrGravityScale(row)
	if def.Asleep && def.Kind != Static && !def.Disabled && !def.NeverSleep && !w.config.DisableSleep {
		w.sleepers.StartAsleep(index)
	} else {
		w.admit(index)
	}
	return added
}

// Remove takes a body out of the world, with its shapes and joints.
func (w *World) Remove(b Body) error {
	if _, err := w.findBody(b); err != nil {
		return err
	}
	w.sleepers.WakeAround(b.index())
	w.removeJointsOf(b.index())
	for doomed := &w.store.Bodies[b.index()]; doomed.FirstShape != store.NoShape; {
		w.detach(doomed.FirstShape)
	}
	w.store.RemoveBody(b.handle)
	return nil
}

// Alive reports whether a handle names a body of this world.
func (w *World) Alive(b Body) bool { return w.store.BodyHandles.Alive(b.handle) }

// Bodies returns every body, in the order of Index. Bodies may be removed while it runs.
func (w *World) Bodies() iter.Seq[Body] {
	return func(yield func(Body) bool) {
		for index := range w.store.BodyHandles.Indices() {
			if handle, alive := w.store.BodyHandles.At(uint32(index)); alive && !yield(Body{handle}) {
				return
			}
		}
	}
}

// Kind returns what moves a body.
func (w *World) Kind(b Body) (Kind, bool) {
	if !w.Alive(b) {
		return 0, false
	}
	return Kind(w.store.Bodies[b.index()].Kind), true
}

// UserData returns the number that a body was given.
func (w *World) UserData(b Body) (uint64, bool) {
	if !w.Alive(b) {
		return 0, false
	}
	return w.store.Bodies[b.index()].UserData, true
}
