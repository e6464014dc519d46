package physics_test

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/physics"
)

const allColumns = physics.Positions | physics.Rotations | physics.Velocities | physics.Radii | physics.UserData

func TestBulkCallsEqualSingleOnes(t *testing.T) {
	dressings := []func(physics.ShapeDef) physics.ShapeDef{
		func(s physics.ShapeDef) physics.ShapeDef { return s.WithDensity(3) },
		func(s physics.ShapeDef) physics.ShapeDef { return s.WithDensity(0) },
		func(s physics.ShapeDef) physics.ShapeDef { return s.At(v(0.1, 0.2), 0) },
		physics.ShapeDef.AsSensor,
	}
	for _, def := range []bodyDef{{}, {Mass: 7, LinearDrag: 1}, {Kind: physics.Kinematic}, {FixedRotation: true}} {
		for _, dress := range dressings {
			bulk, single := newWorld(t, earth()), newWorld(t, earth())
			var batch physics.Batch
			for i := range 20 {
				x, one, rotation := float64(i), def, geom.Rotation(float64(i))
				one.Position, one.Velocity, one.Angle, one.UserData = v(x, x/3), v(1, -x), rotation.Angle(), uint64(i)
				single.add(one, dress(physics.Circle(0.3+x/50)))
				batch.Positions, batch.Velocities = append(batch.Positions, one.Position), append(batch.Velocities, one.Velocity)
				batch.Rotations, batch.Radii = append(batch.Rotations, rotation), append(batch.Radii, 0.3+x/50)
				batch.UserData = append(batch.UserData, one.UserData)
			}
			bulk.must(bulk.AddBatch(def, dress(physics.Circle(1)), &batch))
			bulk.must(bulk.ApplyForces(batch.Bodies, batch.Velocities))
			bulk.must(bulk.SetVelocities(batch.Bodies[5:], batch.Positions[5:]))
			bulk.must(bulk.RemoveBodies([]physics.Body{batch.Bodies[3], batch.Bodies[3]}))
			for i, b := range batch.Bodies {
				if single.must(single.ApplyForce(b, batch.Velocities[i])); i >= 5 {
					single.must(single.SetVelocity(b, batch.Positions[i]))
				}
			}
			single.must(single.Remove(batch.Bodies[3]))
			if !bytes.Equal(bulk.AppendSnapshot(nil), single.AppendSnapshot(nil)) {
				t.Fatalf("with %+v, bulk calls leave another world than single ones", def)
			}
		}
	}
}

func TestReadingBatches(t *testing.T) {
	w := newWorld(t, earth())
	floor := w.floor()
	w.add(bodyDef{Disabled: true}, physics.Circle(1))
	want := []physics.Body{
		w.add(bodyDef{Position: v(0, 0.5), Asleep: true, UserData: 1}, physics.Circle(0.5)),
		w.add(bodyDef{Position: v(9, 9), Spin: 1, UserData: 2}, physics.Box(6, 8), physics.Circle(1).At(v(1, 0), 0)),
		w.add(bodyDef{Kind: physics.Kinematic, Position: v(-9, 9), Velocity: v(1, 0), UserData: 3}),
	}
	w.steps(3)
	var batch physics.Batch
	w.ReadAll(&batch, allColumns)
	if !slices.Equal(batch.Bodies, want) || !slices.Equal(batch.Radii, []float64{0.5, 5, 0}) || !slices.Equal(batch.UserData, []uint64{1, 2, 3}) {
		t.Fatalf("read %+v", batch)
	}
	for i, b := range want {
		if s := w.state(b); s.Position != batch.Positions[i] || s.Rotation != batch.Rotations[i] || s.Velocity != batch.Velocities[i] {
			t.Errorf("%v is %+v, and the batch %+v", b, s, batch)
		}
	}
	w.atMost("allocations", pooltest.AllocsPerRun(3, func() {
		w.ReadAll(&batch, allColumns)
		w.must(w.ApplyForces(batch.Bodies, batch.Velocities))
		w.must(w.SetVelocities(batch.Bodies, batch.Velocities))
	}), 0)
	batch.Bodies = []physics.Body{floor}
	if w.must(w.Read(&batch, physics.Positions)); !slices.Equal(batch.Positions, []vec{v(0, -1)}) || len(batch.Radii) > 0 {
		t.Errorf("read %+v for the floor", batch)
	}
}

func TestBulkCallsAreAllOrNothing(t *testing.T) {
	w := newWorld(t, physics.Config{Bounds: torus(vec{}, v(40, 40))})
	floor, ball := w.floor(), w.at(0, 5, physics.Circle(1))
	before, two, disc := w.AppendSnapshot(nil), []vec{{}, {X: 3}}, physics.Circle(1)
	add := func(shape physics.ShapeDef, batch physics.Batch) error { return w.AddBatch(bodyDef{}, shape, &batch) }
	for text, err := range map[string]error{
		"Positions[1]":         add(disc, physics.Batch{Positions: []vec{{}, {X: math.NaN()}}}),
		"Batch.UserData is 1":  add(disc, physics.Batch{Positions: two, UserData: []uint64{1}}),
		"Radii[1]":             add(disc, physics.Batch{Positions: two, Radii: []float64{1, -1}}),
		"Rotations[0]":         add(disc, physics.Batch{Positions: two, Rotations: make([]geom.Rot, 2)}),
		"quarter":              add(disc, physics.Batch{Positions: two, Radii: []float64{1, 11}}),
		"mass":                 add(disc, physics.Batch{Positions: two, Radii: []float64{1, 1e-12}}),
		"not a circle":         add(physics.Box(1, 1), physics.Batch{Positions: two, Radii: []float64{1, 1}}),
		"Batch.Velocities[1]":  w.AddBatch(bodyDef{Kind: physics.Static}, disc, &physics.Batch{Positions: two, Velocities: two}),
		"nil":                  w.AddBatch(bodyDef{}, disc, nil),
		"at 1 in the list":     w.RemoveBodies([]physics.Body{ball, {}}),
		"at 0 in the list":     w.Read(&physics.Batch{Bodies: []physics.Body{{}}}, allColumns),
		"length of forces":     w.ApplyForces([]physics.Body{ball}, two),
		"velocities[1] is {3 ": w.SetVelocities([]physics.Body{ball, floor}, []vec{{X: 1}, {X: 3}}),
	} {
		if !errors.Is(err, physics.ErrInvalid) && !errors.Is(err, physics.ErrStale) || !strings.Contains(err.Error(), text) {
			t.Errorf("got %v, want an error with %q", err, text)
		}
	}
	if !bytes.Equal(before, w.AppendSnapshot(nil)) {
		t.Error("a refused call changed the world")
	}
}

func TestAddBatchDoesNotAllocateByTheBody(t *testing.T) {
	batch := physics.Batch{Positions: make([]vec, 50_000), Radii: slices.Repeat([]float64{1}, 50_000)}
	if allocations := pooltest.AllocsPerRun(1, func() {
		w := newWorld(t, physics.Config{})
		w.must(w.AddBatch(bodyDef{}, physics.Circle(1), &batch))
	}); allocations > 200 {
		t.Errorf("%v allocations for a world of 50,000", allocations)
	}
}
