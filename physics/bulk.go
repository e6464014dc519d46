package physics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// Batch holds many bodies as slices, with one element for each. [World.AddBatch] makes bodies from
// one, and [World.Read] and [World.ReadAll] fill one. Keep it from call to call, and its memory is reused.
type Batch struct {
	Bodies     []Body
	Positions  []Vec // of their origins
	Rotations  []geom.Rot
	Velocities []Vec
	Radii      []float64 // of a disc; on reading any other body, the distance of its furthest point from its origin
	UserData   []uint64
}

// AddBatch makes a body like def, with the one shape, at each of the batch's Positions, and sets its
// Bodies to their handles. Its other slices, unless empty, replace what def and shape say; Radii need a
// [Circle]. The result is that of calling Add for each, but after an error no body has been added.
func (w *World) AddBatch(def BodyDef, shape ShapeDef, batch *Batch) error {
	if batch == nil {
		return fmt.Errorf("physics: %w: the Batch is nil", ErrInvalid)
	}
	if err := cmp.Or(def.check(), shape.check(), batch.check(&def, &shape), w.roomFor(len(batch.Positions))); err != nil {
		return err
	}
	mass, err := w.checkedBatchMass(&def, shape, batch.Radii)
	if err != nil {
		return err
	}
	w.store.Reserve(len(batch.Positions))
	batch.Bodies = buffer.Sized(batch.Bodies, len(batch.Positions))
	shapes := [...]ShapeDef{shape}
	for i, position := range batch.Positions {
		def.Position = position
		if len(batch.Rotations) > 0 {
			def.Angle = batch.Rotations[i].Angle()
		}
		if len(batch.Velocities) > 0 {
			def.Velocity = batch.Velocities[i]
		}
		if len(batch.UserData) > 0 {
			def.UserData = batch.UserData[i]
		}
		if len(batch.Radii) > 0 {
			shapes[0].convex.Radius = batch.Radii[i]
			mass, _ = w.weighSole(&def, shapes[0]) // checkedBatchMass has checked it
		}
		batch.Bodies[i] = w.add(&def, shapes[:], mass)
	}
	return nil
}

func (b *Batch) check(def *BodyDef, shape *ShapeDef) error {
	var k check.Values
	names := [...]string{"Batch.Rotations", "Batch.Velocities", "Batch.Radii", "Batch.UserData"}
	for i, length := range [...]int{len(b.Rotations), len(b.Velocities), len(b.Radii), len(b.UserData)} {
		if length != 0 {
			k.Length(names[i], length, len(b.Positions))
		}
	}
	k.Vecs("Batch.Positions", b.Positions)
	k.Vecs("Batch.Velocities", b.Velocities)
	if i := slices.IndexFunc(b.Rotations, func(r geom.Rot) bool { return !check.IsUnit(V(r.Cos, r.Sin)) }); i >= 0 {
		k.Fail(check.Element("Batch.Rotations", i), fmt.Sprint(b.Rotations[i]), "a cosine and a sine")
	}
	if i := slices.IndexFunc(b.Radii, func(r float64) bool { return !(r >= tuning.MinValue && r <= tuning.MaxValue) }); i >= 0 {
		k.Size(check.Element("Batch.Radii", i), b.Radii[i])
	}
	if len(b.Radii) > 0 && len(shape.convex.Points) > 1 {
		k.Fail("the shape of a Batch with Radii", "not a circle", "a Circle")
	}
	if def.Kind == Static || def.Asleep {
		if i := slices.IndexFunc(b.Velocities, func(v Vec) bool { return v != Vec{} }); i >= 0 {
			k.Fail(check.Element("Batch.Velocities", i), fmt.Sprint(b.Velocities[i]), "zero for a static or sleeping body")
		}
	}
	return k.Err
}

// roomFor checks that the world can hold more bodies of one shape each.
func (w *World) roomFor(count int) error {
	k := check.Values{Err: w.changeable()}
	k.Between("the number of bodies", float64(w.store.BodyHandles.Len()+count), 0, tuning.MaxBodies)
	k.Between("the number of shapes", float64(w.store.ShapeHandles.Len()+count), 0, tuning.MaxShapes)
	return k.Err
}

func (w *World) weighSole(def *BodyDef, shape ShapeDef) (geom.Mass, error) {
	return w.checkedMass(def.Kind, geom.Mass{Mass: def.Mass}, parts{defs: []ShapeDef{shape}})
}

// checkedBatchMass checks the masses of a batch. It tries only the extreme radii, since all that it checks grows with
// the radius.
func (w *World) checkedBatchMass(def *BodyDef, shape ShapeDef, radii []float64) (geom.Mass, error) {
	if len(radii) > 0 {
		shape.convex.Radius = slices.Min(radii)
		if _, err := w.weighSole(def, shape); err != nil {
			return geom.Mass{}, err
		}
		shape.convex.Radius = slices.Max(radii)
	}
	return w.weighSole(def, shape)
}

// findAll checks that every handle is alive.
func (w *World) findAll(bodies []Body) error {
	for i, b := range bodies {
		if !w.Alive(b) {
			return fmt.Errorf("physics: %w: %v, at %d in the list, is not in this world", ErrStale, b, i)
		}
		w.store.TouchBody(b.index())
	}
	return nil
}

// RemoveBodies removes the listed bodies, or none if a handle is stale. A body may be listed twice.
func (w *World) RemoveBodies(bodies []Body) error {
	if err := cmp.Or(w.findAll(bodies), w.changeable()); err != nil {
		return err
	}
	for _, b := range bodies {
		if w.Alive(b) {
			_ = w.Remove(b) // which fails only on a stale handle
		}
	}
	return nil
}

func (w *World) checkEach(bodies []Body, name string, values []Vec) error {
	var k check.Values
	k.Length(name, len(values), len(bodies))
	k.Vecs(name, values)
	return cmp.Or(k.Err, w.findAll(bodies), w.changeable())
}

// ApplyForces is ApplyForce for each body, with the force at the same index. After an error it has done nothing.
func (w *World) ApplyForces(bodies []Body, forces []Vec) error {
	if err := w.checkEach(bodies, "forces", forces); err != nil {
		return err
	}
	for i, b := range bodies {
		w.addForce(w.store.Row(b.index()), forces[i], 0)
	}
	return nil
}

// SetVelocities is SetVelocity for each body, with the velocity at the same index. After an error it has done nothing.
func (w *World) SetVelocities(bodies []Body, velocities []Vec) error {
	if err := w.checkEach(bodies, "velocities", velocities); err != nil {
		return err
	}
	for i, b := range bodies {
		if w.store.Bodies[b.index()].Kind == store.Static && velocities[i] != (Vec{}) {
			var k check.Values
			k.Fail(check.Element("velocities", i), fmt.Sprint(velocities[i]), "zero for a static body")
			return k.Err
		}
	}
	for i, b := range bodies {
		w.setMotion(b.index(), velocities[i], w.store.Env.Spin[w.store.Row(b.index())])
	}
	return nil
}
