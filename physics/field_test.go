package physics_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/physics"
)

func (f fixture) field(def physics.FieldDef) physics.Field {
	f.t.Helper()
	field, err := f.AddField(def)
	f.must(err)
	return field
}

func integrators() []physics.Integrator {
	return []physics.Integrator{physics.SemiImplicitEuler, physics.ExplicitEuler, physics.Verlet, physics.RK4}
}

// newton is RadialField{Strength: -1, Falloff: 2} written by a user.
func newton(s physics.FieldSample) {
	for i := range s.X {
		cube := math.Pow(math.Hypot(s.X[i], s.Y[i]), 3)
		s.AX[i], s.AY[i] = s.AX[i]-s.X[i]/cube, s.AY[i]-s.Y[i]/cube
	}
}

func TestOrbitErrorFallsAtTheIntegratorsOrder(t *testing.T) {
	for i, method := range integrators() {
		for _, custom := range []bool{false, true} {
			worst := func(steps int) (largest float64) {
				f := newWorld(t, physics.Config{Integrator: method, DisableSleep: true})
				if custom {
					f.SetCustomField(newton)
				} else {
					f.field(physics.RadialField{Strength: -1, Falloff: 2})
				}
				moon := f.add(bodyDef{Position: v(1, 0), Velocity: v(0, 1)}, physics.Circle(0.1))
				for range steps {
					f.must(f.Step(2 * math.Pi / float64(steps)))
					largest = max(largest, f.state(moon).Position.Sub(v(math.Cos(f.Time()), math.Sin(f.Time()))).Len())
				}
				return largest
			}
			order, want := math.Log2(worst(400)/worst(800)), []float64{1, 1, 2, 4}[i]
			if math.Abs(order-want) > 0.1 {
				t.Errorf("%v, custom %v: order %.3f, want %v", method, custom, order, want)
			}
		}
	}
}

func TestCustomFieldIsGivenTheTimeOfEachStage(t *testing.T) {
	// Under a = t, x = t^3/6, which RK4 integrates exactly.
	f := newWorld(t, physics.Config{Integrator: physics.RK4, DisableSleep: true})
	b := f.at(0, 0, physics.Circle(1))
	f.SetCustomField(func(s physics.FieldSample) {
		if !slices.Equal(s.Bodies, []physics.Body{b}) {
			t.Fatalf("the sample has %v", s.Bodies)
		}
		s.AX[0] += s.Time
	})
	f.run(2)
	f.near("x", f.state(b).Position.X, 8.0/6, 1e-12)

	f.SetCustomField(func(s physics.FieldSample) { s.AY[0] = math.NaN() })
	f.steps(1)
	f.nearVec("the velocity under a wild field", f.state(b).Velocity, v(2, 0), 1e-12)
}

func TestDragAndWindDecayAlikeForEveryIntegrator(t *testing.T) {
	for _, method := range integrators() {
		for _, step := range []float64{1.0 / 30, 1.0 / 240} {
			f := newWorld(t, physics.Config{Integrator: method})
			f.field(physics.WindField{Scope: physics.Scope{Region: geom.AABB{Min: v(-99, -5), Max: v(99, 5)}}, Velocity: v(3, 0), Drag: 2})
			blown := f.add(bodyDef{Velocity: v(1, 0)}, physics.Circle(0.5))
			dragged := f.add(bodyDef{Position: v(0, 10), Velocity: v(5, 0), LinearDrag: 2}, physics.Circle(0.5))
			for range int(math.Round(1 / step)) {
				f.must(f.Step(step))
			}
			f.near(fmt.Sprint(method, " in wind"), f.state(blown).Velocity.X, 3-2*math.Exp(-2), 1e-4)
			f.near(fmt.Sprint(method, " with drag"), f.state(dragged).Velocity.X, 5*math.Exp(-2), 1e-9)
		}
	}
}

func TestNoWindIsTooStrong(t *testing.T) {
	for _, method := range integrators() {
		f := newWorld(t, physics.Config{Integrator: method})
		f.field(physics.WindField{Velocity: v(3, 0), Drag: 1e9})
		free, touching := f.at(0, 0, physics.Circle(0.5)), f.at(0, 5, physics.Box(1, 1))
		f.at(0, 6, physics.Box(1, 1))
		f.steps(20)
		f.near("a free body's speed", f.state(free).Velocity.X, 3, 1e-6)
		f.near("a touching body's speed", f.state(touching).Velocity.X, 3, 1e-6)
	}
}

func TestFieldsAccelerateAsDefined(t *testing.T) {
	here := physics.Scope{Region: geom.AABB{Min: v(0, 0), Max: v(5, 5)}}
	for _, c := range []struct {
		def  physics.FieldDef
		want vec // at (3, 4)
	}{
		{physics.UniformField{Scope: here, Acceleration: v(1, 2)}, v(1, 2)},
		{physics.UniformField{Scope: physics.Scope{Region: here.Region.Shift(v(4, 0))}, Acceleration: v(1, 2)}, vec{}},
		{physics.UniformField{Scope: physics.Scope{Ignore: 1}, Acceleration: v(1, 2)}, vec{}},
		{physics.RadialField{Strength: 10}, v(6, 8)},
		{physics.RadialField{Strength: -2, Falloff: -1}, v(-6, -8)},
		{physics.RadialField{Strength: 250, Falloff: 2}, v(6, 8)},
		{physics.RadialField{Strength: 10, Core: 10}, v(3, 4)},
		{physics.RadialField{Strength: 10, Radius: 4.9}, vec{}},
		{physics.RadialField{Center: v(3, 4), Strength: 10, Falloff: 3}, vec{}},
		{physics.VortexField{Strength: 50, Falloff: 1}, v(-8, 6)},
	} {
		f := newWorld(t, physics.Config{})
		f.field(physics.UniformField{})
		id := f.field(c.def)
		b := f.add(bodyDef{Position: v(3, 4), Mass: 7}, physics.Circle(0.5))
		f.must(f.Step(1e-6))
		f.nearVec(fmt.Sprintf("the acceleration in %+v", c.def), f.state(b).Velocity.Scale(1e6), c.want, 1e-6)
		for field := range f.Fields() {
			def, _ := f.FieldDef(field)
			if field == id && def != c.def {
				t.Errorf("Fields gives %+v, want %+v", def, c.def)
			}
		}
	}
}

func TestAFieldHoldsUpWhatGravityWould(t *testing.T) {
	f := newWorld(t, physics.Config{Integrator: physics.Verlet})
	f.floor()
	down := f.field(physics.UniformField{Acceleration: v(0, -gravity)})
	box := f.at(0, 2, physics.Box(1, 1))
	f.run(3)
	for c := range f.Contacts(box) {
		f.near("the weight", c.NormalImpulse/dt, gravity, 1e-3)
	}
	if !f.Asleep(box) {
		t.Fatal("the box never slept")
	}
	f.must(f.SetField(down, physics.UniformField{Acceleration: v(0, gravity)}))
	f.run(1)
	f.near("the height after the field turns", f.state(box).Position.Y, 5.5, 0.05)
	f.must(f.RemoveField(down))
	f.run(1)
	f.near("the speed after it goes", f.state(box).Velocity.Y, gravity, 0.05)
}

func TestFieldsGiveTheSameBits(t *testing.T) {
	var hashes []uint64
	for _, config := range []physics.Config{{Workers: 1}, {Workers: 3, GenericKernels: true}} {
		config.Integrator, config.Bounds = physics.RK4, torus(v(0, 0), v(60, 60))
		f := newWorld(t, config)
		f.field(physics.VortexField{Center: v(1, 1), Strength: 9, Radius: 20})
		f.field(physics.WindField{Drag: 0.5})
		for i := range 1500 {
			f.at(1.5*float64(i%40), 1.5*float64(i/40), physics.Circle(0.5))
		}
		f.steps(60)
		f.SetCustomField(func(s physics.FieldSample) { s.AX[len(s.AX)-1]++ })
		f.steps(30)
		hashes = append(hashes, f.Hash())
	}
	if hashes[0] != hashes[1] {
		t.Errorf("the hashes differ: %x", hashes)
	}
}

func TestFieldsAndChurnAllocateNothing(t *testing.T) {
	f := newWorld(t, physics.Config{Integrator: physics.RK4, DisableSleep: true})
	f.field(physics.WindField{Velocity: v(1, 0), Drag: 0.5})
	f.SetCustomField(func(s physics.FieldSample) { clear(s.AY) })
	for i := range 600 {
		f.at(float64(i%30+i%30/2), 2*float64(i/30), physics.Circle(0.5))
	}
	box := physics.Box(1, 1)
	churn := func() {
		b, _ := f.Add(bodyDef{Position: v(0, -9)}, box)
		_, _ = f.Step(dt), f.Remove(b)
	}
	for range 200 {
		churn()
	}
	if allocs := pooltest.AllocsPerRun(20, churn); allocs != 0 {
		t.Errorf("%v allocations a step", allocs)
	}
}

func TestBadFieldsAreRefused(t *testing.T) {
	f := newWorld(t, physics.Config{})
	for cause, def := range map[string]physics.FieldDef{
		"nil":          nil,
		"Acceleration": physics.UniformField{Acceleration: v(math.NaN(), 0)},
		"Falloff":      physics.RadialField{Falloff: 4},
		"Radius":       physics.VortexField{Radius: -1},
		"Drag":         physics.WindField{Drag: -1},
		"Region":       physics.WindField{Scope: physics.Scope{Region: geom.AABB{Min: v(1, 1)}}},
	} {
		if _, err := f.AddField(def); !errors.Is(err, physics.ErrInvalid) || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an invalid %s", err, cause)
		}
	}
	if err := errors.Join(f.RemoveField(physics.Field{}), f.SetField(physics.Field{}, physics.WindField{})); !errors.Is(err, physics.ErrStale) {
		t.Errorf("got %v for the zero Field", err)
	}
	if err := f.Explode(physics.Explosion{Impulse: 1}); !errors.Is(err, physics.ErrInvalid) {
		t.Errorf("got %v for an explosion with no radius", err)
	}
}

func TestExplosionPushesByWidthAndDistance(t *testing.T) {
	f := newWorld(t, physics.Config{Bounds: torus(v(-20, -20), v(20, 20))})
	at := func(x, y float64, shape physics.ShapeDef) physics.Body {
		return f.add(bodyDef{Position: v(x, y), Mass: 2, Asleep: true}, shape)
	}
	disc, plank, far := at(15.5, 0, physics.Circle(0.5)), at(18, 4.5, physics.Box(4, 1)), at(18, -9, physics.Circle(0.5))
	across, spared := at(-17.5, 0, physics.Circle(0.5)), at(18, -2, physics.Circle(0.5).WithFilter(physics.Filter{Layers: 2}))
	f.must(f.Explode(physics.Explosion{Center: v(18, 0), Radius: 8, Impulse: 10, Filter: physics.Filter{Ignore: 2}}))
	f.nearVec("the disc", f.state(disc).Velocity, v(-10*1*0.75/2, 0), 1e-12)
	f.nearVec("the plank", f.state(plank).Velocity, v(0, 10*4*0.5/2), 1e-12)
	f.nearVec("the disc across the edge", f.state(across).Velocity, v(10*1*0.5/2, 0), 1e-12)
	if !f.Asleep(far) || !f.Asleep(spared) {
		t.Error("a body out of reach, or filtered out, woke")
	}
}

func ExampleWorld_AddField() {
	w, _ := physics.NewWorld(physics.Config{Integrator: physics.Verlet})
	defer w.Close()
	_, _ = w.AddField(physics.RadialField{Strength: -100, Falloff: 2}) // a sun at the origin
	planet, _ := w.Add(physics.BodyDef{Position: physics.V(4, 0), Velocity: physics.V(0, 5)}, physics.Circle(0.1))
	for range 6000 {
		_ = w.Step(1.0 / 60)
	}
	state, _ := w.State(planet)
	fmt.Printf("radius after 20 orbits: %.3f\n", state.Position.Len())
	// Output: radius after 20 orbits: 4.000
}

func ExampleWorld_SetCustomField() {
	w, _ := physics.NewWorld(physics.Config{Gravity: physics.V(0, -10)})
	defer w.Close()
	cork, _ := w.Add(physics.BodyDef{Position: physics.V(0, -3), LinearDrag: 3}, physics.Circle(0.1))
	w.SetCustomField(func(s physics.FieldSample) { // water below y = 0, with buoyancy that grows with depth
		for i, y := range s.Y {
			s.AY[i] += 20 * max(-y, 0)
		}
	})
	for range 600 {
		_ = w.Step(1.0 / 60)
	}
	state, _ := w.State(cork)
	fmt.Printf("floats at %.1f\n", state.Position.Y)
	// Output: floats at -0.5
}

func ExampleWorld_Explode() {
	w, _ := physics.NewWorld(physics.Config{})
	defer w.Close()
	crate, _ := w.Add(physics.BodyDef{Position: physics.V(2.5, 0)}, physics.Box(1, 1))
	_ = w.Explode(physics.Explosion{Radius: 4, Impulse: 10})
	state, _ := w.State(crate)
	fmt.Println(state.Velocity.X)
	// Output: 5
}
