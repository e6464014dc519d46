package physics_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/physics"
)

// refusals checks that calls fail with a named cause and leave a world like its untouched twin.
type refusals struct {
	fixture
	twin        fixture
	box, ground physics.Body
}

func newRefusals(t *testing.T) *refusals {
	r := &refusals{}
	for _, f := range []*fixture{&r.twin, &r.fixture} {
		*f = newWorld(t, earth())
		r.ground, r.box = f.floor(), f.pyramid(0, 3, 1)[0]
		f.steps(2)
	}
	return r
}

func (r *refusals) check(err, kind error, field string) {
	r.t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), field) {
		r.t.Errorf("the error is %v, want %v naming %q", err, kind, field)
	}
	for range 2 { // the step would show a force left behind
		if r.Hash() != r.twin.Hash() || r.Stats() != r.twin.Stats() {
			r.t.Fatalf("a bad %s changed the world", field)
		}
		r.steps(1)
		r.twin.steps(1)
	}
}

func (r *refusals) adding(def bodyDef, shape physics.ShapeDef) error {
	b, err := r.Add(def, physics.Circle(1), shape)
	if r.Alive(b) {
		r.t.Errorf("a body came of %+v and %+v", def, shape)
	}
	return err
}

func notNumbers() []float64 { return []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e300} }

func TestBadNumbersAreRefused(t *testing.T) {
	r, box := newRefusals(t), physics.Box(1, 1)
	for _, x := range notNumbers() {
		for field, def := range map[string]bodyDef{
			"Position": {Position: v(x, 0)}, "Angle": {Angle: x}, "Velocity": {Velocity: v(0, x)},
			"Spin": {Spin: x}, "GravityScale": {GravityScale: physics.Some(x)},
		} {
			r.check(r.adding(def, box), physics.ErrInvalid, field)
		}
		for _, shape := range []physics.ShapeDef{
			physics.Polygon(v(0, 0), v(1, 0), v(x, 1)), physics.Segment(v(0, x), v(1, 0)), physics.Capsule(v(0, 0), v(x, 0), 1),
		} {
			r.check(r.adding(bodyDef{}, shape.Rounded(1).At(v(1, 1), 1)), physics.ErrInvalid, "point")
		}
		r.check(r.adding(bodyDef{}, box.At(v(x, 0), 0)), physics.ErrInvalid, "offset")
		r.check(r.adding(bodyDef{}, box.At(vec{}, x)), physics.ErrInvalid, "angle")
		r.check(r.SetGravity(v(x, 0)), physics.ErrInvalid, "gravity")
		r.check(r.SetVelocity(r.box, v(1, x)), physics.ErrInvalid, "velocity")
		r.check(r.SetSpin(r.box, x), physics.ErrInvalid, "spin")
		r.check(r.ApplyForce(r.box, v(x, 1)), physics.ErrInvalid, "force")
		r.check(r.ApplyForceAt(r.box, v(x, 1), vec{}), physics.ErrInvalid, "force")
		r.check(r.ApplyForceAt(r.box, v(1, 1), v(x, 0)), physics.ErrInvalid, "point")
		r.check(r.ApplyTorque(r.box, x), physics.ErrInvalid, "torque")
		r.check(r.ApplyImpulse(r.box, v(x, 1)), physics.ErrInvalid, "impulse")
		r.check(r.ApplyImpulseAt(r.box, v(x, 1), vec{}), physics.ErrInvalid, "impulse")
		r.check(r.ApplyImpulseAt(r.box, v(1, 1), v(0, x)), physics.ErrInvalid, "point")
		r.check(r.ApplyAngularImpulse(r.box, x), physics.ErrInvalid, "angular impulse")
	}
	for _, x := range append(notNumbers(), -1) {
		for field, def := range map[string]bodyDef{"Mass": {Mass: x}, "LinearDrag": {LinearDrag: x}, "AngularDrag": {AngularDrag: x}} {
			r.check(r.adding(def, box), physics.ErrInvalid, field)
		}
		for field, shape := range map[string]physics.ShapeDef{
			"circle's radius": physics.Circle(x), "width": physics.Box(x, 1), "height": physics.Box(1, x),
			"capsule's radius": physics.Capsule(vec{}, v(1, 0), x), "rounding": box.Rounded(x),
			"density": box.WithDensity(x), "friction": box.WithFriction(x), "restitution": box.WithRestitution(x),
		} {
			r.check(r.adding(bodyDef{}, shape), physics.ErrInvalid, field)
		}
		r.check(r.Step(x), physics.ErrInvalid, "dt")
	}
}

func TestContradictionsAreRefused(t *testing.T) {
	r, box := newRefusals(t), physics.Box(1, 1)
	r.check(r.adding(bodyDef{Kind: 9}, box), physics.ErrInvalid, "Kind")
	r.check(r.adding(bodyDef{Kind: physics.Static, Velocity: v(1, 0)}, box), physics.ErrInvalid, "static")
	r.check(r.adding(bodyDef{FixedRotation: true, Spin: 1}, box), physics.ErrInvalid, "FixedRotation")
	r.check(r.adding(bodyDef{}, box.WithRestitution(1.1)), physics.ErrInvalid, "restitution")
	r.check(r.adding(bodyDef{}, physics.Circle(1e14)), physics.ErrInvalid, "mass")
	r.check(r.SetVelocity(r.ground, v(1, 0)), physics.ErrInvalid, "static")
	r.check(r.SetSpin(r.ground, 1), physics.ErrInvalid, "static")
	_, err := newWorld(t, physics.Config{Bounds: torus(vec{}, v(10, 10))}).Add(bodyDef{}, physics.Circle(3))
	r.check(err, physics.ErrInvalid, "period")
}

func TestDegenerateShapesAreRefused(t *testing.T) {
	r := newRefusals(t)
	for _, c := range []struct {
		shape physics.ShapeDef
		cause string
	}{
		{physics.ShapeDef{}, "ShapeDef"}, {physics.ShapeDef{}.Rounded(1).At(v(1, 0), 0), "ShapeDef"},
		{physics.Circle(0), "radius"}, {physics.Box(0, 1), "width"}, {physics.Box(1, 1e-30), "height"},
		{physics.Capsule(vec{}, v(1, 0), 0), "radius"}, {physics.Segment(v(1, 1), v(1, 1)), "point"},
		{physics.Polygon(), "points"}, {physics.Polygon(vec{}, v(1, 0)), "points"},
		{physics.Polygon(vec{}, v(1, 1), v(2, 2)), "point"}, {physics.Polygon(vec{}, vec{}, vec{}), "point"},
	} {
		r.check(r.adding(bodyDef{}, c.shape), physics.ErrDegenerate, c.cause)
	}
}

func TestStaleHandlesAreRefused(t *testing.T) {
	r := newRefusals(t)
	var removed physics.Body
	var shape physics.Shape
	for _, f := range []fixture{r.twin, r.fixture} {
		removed = f.at(9, 9, physics.Circle(1))
		shape = slices.Collect(f.Shapes(removed))[0]
		f.must(f.Remove(removed))
		f.steps(3)
		if heir := f.at(9, 9, physics.Circle(1)); heir.Index() != removed.Index() {
			t.Fatalf("%v does not reuse the index of %v", heir, removed)
		}
	}
	for _, b := range []physics.Body{{}, removed} {
		for _, err := range []error{
			r.Remove(b), r.SetVelocity(b, v(1, 0)), r.SetSpin(b, 1), r.ApplyForce(b, v(1, 0)),
			r.ApplyForceAt(b, v(1, 0), vec{}), r.ApplyTorque(b, 1), r.ApplyImpulse(b, v(1, 0)),
			r.ApplyImpulseAt(b, v(1, 0), vec{}), r.ApplyAngularImpulse(b, 1),
		} {
			r.check(err, physics.ErrStale, b.String())
		}
		_, state := r.State(b)
		_, mass := r.Mass(b)
		_, kind := r.Kind(b)
		_, data := r.UserData(b)
		if r.Alive(b) || state || mass || kind || data || slices.Collect(r.Shapes(b)) != nil {
			t.Errorf("%v can still be read", b)
		}
	}
	for _, s := range []physics.Shape{{}, shape} {
		if _, ok := r.Geometry(s); ok {
			t.Errorf("%v can still be read", s)
		}
	}
}

func TestBadConfigIsRefused(t *testing.T) {
	check := func(configs map[string]physics.Config) {
		for field, config := range configs {
			if w, err := physics.NewWorld(config); w != nil || !errors.Is(err, physics.ErrInvalid) || !strings.Contains(err.Error(), field) {
				t.Errorf("the error is %v, want one that names %q", err, field)
			}
		}
	}
	for _, x := range notNumbers() {
		check(map[string]physics.Config{
			"Gravity": {Gravity: v(x, 0)}, "Bounds.Min": {Bounds: physics.Bounds{Min: v(x, 0)}}, "Bounds.Max": {Bounds: physics.Bounds{Max: v(0, x)}},
		})
	}
	for _, x := range append(notNumbers(), -1) {
		check(map[string]physics.Config{
			"UnitsPerMeter": {UnitsPerMeter: x}, "ContactHertz": {ContactHertz: x}, "CellSize": {CellSize: x},
			"RestitutionThreshold": {RestitutionThreshold: physics.Some(x)},
			"Bounds.Friction":      {Bounds: physics.Bounds{Friction: physics.Some(x)}},
			"Bounds.Restitution":   {Bounds: physics.Bounds{Restitution: x}},
		})
	}
	check(map[string]physics.Config{
		"Substeps": {Substeps: -1}, "Workers": {Workers: -1}, "side": {Bounds: physics.Bounds{MinX: 7}},
		"Periodic": {Bounds: physics.Bounds{MinY: physics.Periodic}}, "Bounds.Max.X": {Bounds: physics.Walled(v(1, 0), v(1, 1))},
	})
}
