package physics_test

import (
	"errors"
	"math"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

func TestTeleportKeepsVelocityAndSweepsNothing(t *testing.T) {
	f := newWorld(t, physics.Config{})
	f.add(bodyDef{Kind: physics.Static, Position: v(5, 0)}, physics.Box(1, 50))
	b := f.add(bodyDef{Velocity: v(0, 6)}, physics.Circle(0.5).At(v(1, 0), 0))
	f.steps(1)
	f.must(f.Teleport(b, v(10, 0), 1))
	f.steps(1)
	f.nearVec("the position", f.state(b).Position, v(10, 0.1), 1e-9)
	f.near("the angle", f.state(b).Angle(), 1, 1e-9)
}

func TestDriveToReachesItsPose(t *testing.T) {
	for _, kind := range []physics.Kind{physics.Kinematic, physics.Dynamic} {
		f := newWorld(t, physics.Config{})
		b := f.add(bodyDef{Kind: kind, Angle: 3, Asleep: true}, physics.Box(1, 1).At(v(2, 0), 0))
		f.must(f.DriveTo(b, v(3, 4), -3, 0.5))
		f.near("the spin, by the shorter way", f.state(b).Spin, (2*math.Pi-6)/0.5, 1e-9)
		f.run(0.5)
		f.nearVec("the position", f.state(b).Position, v(3, 4), 1e-5)
		f.near("the angle", f.state(b).Angle(), -3, 1e-5)
		f.must(f.DriveTo(b, v(3, 4.1), -2.5, dt))
		f.steps(1)
		f.near("the angle after a quick turn", f.state(b).Angle(), -2.5, 1e-3)
	}
}

func TestKindsAndDisabling(t *testing.T) {
	f := newWorld(t, earth())
	b := f.add(bodyDef{Velocity: v(1, 0)}, physics.Box(2, 1))
	for _, c := range []struct {
		change func() error
		want   vec
	}{
		{func() error { return f.SetKind(b, physics.Kinematic) }, v(1, 0)},
		{func() error { return f.SetKind(b, physics.Dynamic) }, v(1, -1)},
		{func() error { return f.SetDisabled(b, true) }, v(1, -1)},
		{func() error { return f.SetDisabled(b, false) }, v(1, -2)},
		{func() error { return f.SetGravityScale(b, -2) }, v(1, 0)},
		{func() error { return errors.Join(f.SetGravityScale(b, 0), f.SetDrag(b, 10*math.Ln2, 0)) }, v(0.5, 0)},
		{func() error { return f.SetKind(b, physics.Static) }, v(0, 0)},
	} {
		f.must(c.change())
		f.run(0.1)
		f.nearVec("the velocity", f.state(b).Velocity, c.want, 1e-3)
	}
}

func TestMassFollowsShapesAndSettings(t *testing.T) {
	f := newWorld(t, physics.Config{})
	b := f.add(bodyDef{Spin: 1}, physics.Box(1, 1))
	want := func(mass, x, inertia float64) {
		t.Helper()
		got, _ := f.Mass(b)
		f.near("the mass", got.Mass, mass, 1e-9)
		f.near("the inertia", got.Inertia, inertia, 1e-9)
		f.nearVec("the centre", got.Center, v(x, 0), 1e-9)
		f.nearVec("the origin", f.state(b).Position, vec{}, 1e-9)
		f.nearVec("the centre's velocity", f.state(b).Velocity, v(0, x), 1e-9)
	}
	second, err := f.AddShape(b, physics.Box(1, 1).At(v(2, 0), 0))
	f.must(err)
	want(2, 1, 2.0/6+2)
	f.must(f.SetMaterial(second, physics.Material{Density: 3}))
	want(4, 1.5, 4.0/6+3)
	f.must(f.SetMass(b, geom.Mass{Mass: 8}))
	want(8, 1.5, 8.0/6+6)
	f.must(f.SetMass(b, geom.Mass{Mass: 5, Center: v(-1, 0), Inertia: 7}))
	want(5, -1, 7)
	f.must(errors.Join(f.SetMass(b, geom.Mass{}), f.RemoveShape(second)))
	want(1, 0, 1.0/6)
	f.must(f.SetFixedRotation(b, true))
	want(1, 0, 0)
	f.near("the spin", f.state(b).Spin, 0, 0)
	f.must(f.SetFixedRotation(b, false))
	want(1, 0, 1.0/6)
}

func TestChangesActOnAContactThatExists(t *testing.T) {
	for _, wait := range []float64{0.2, 1} {
		f := newWorld(t, physics.Config{Gravity: v(2, -gravity)})
		floor := f.floor()
		b := f.at(0, 0.5, physics.Box(2, 1))
		f.run(wait)
		f.must(f.SetMass(b, geom.Mass{Mass: 2, Center: v(0, -0.01), Inertia: 1}))
		f.run(wait)
		f.nearVec("the place after a new centre", f.state(b).Position, v(0, 0.5), 0.001)
		f.must(f.SetMaterial(f.firstShape(floor), physics.Material{}))
		f.run(1)
		f.near("the speed on ice", f.state(b).Velocity.X, 2, 0.01)
	}
}

func TestDefFollowsTheSetters(t *testing.T) {
	f := newWorld(t, earth())
	b := f.at(1, 2, physics.Box(1, 1))
	f.must(errors.Join(
		f.SetBullet(b, true), f.SetNeverSleep(b, true), f.SetDropThrough(b, true), f.SetFixedRotation(b, true),
		f.SetDrag(b, 1, 2), f.SetGravityScale(b, 0), f.SetUserData(b, 9), f.SetMass(b, geom.Mass{Mass: 4}),
		f.SetDisabled(b, true), f.SetVelocity(b, v(3, 0)),
	))
	want := bodyDef{
		Position: v(1, 2), Velocity: v(3, 0), Bullet: true, NeverSleep: true, DropThrough: true, FixedRotation: true,
		LinearDrag: 1, AngularDrag: 2, GravityScale: physics.Some(0), UserData: 9, Mass: 4, Disabled: true,
	}
	if got, _ := f.BodyDef(b); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestABadChangeChangesNothing(t *testing.T) {
	f := newWorld(t, earth())
	floor, b, gone := f.floor(), f.at(0, 0.5, physics.Box(1, 1)), f.at(5, 5, physics.Circle(1))
	shape, lost, nan := f.firstShape(b), f.firstShape(gone), math.NaN()
	f.must(f.Remove(gone))
	f.run(1)
	before := string(f.AppendSnapshot(nil))
	addShape := func(b physics.Body, def physics.ShapeDef) error { _, err := f.AddShape(b, def); return err }
	for want, errs := range map[error][]error{
		physics.ErrInvalid: {
			f.Teleport(b, v(nan, 0), 0), f.Teleport(b, vec{}, math.Inf(1)), f.SetKind(b, 3), f.SetGravity(v(nan, 0)),
			f.DriveTo(b, v(nan, 0), 0, 1), f.DriveTo(b, vec{}, nan, 1), f.DriveTo(b, vec{}, 0, 0), f.DriveTo(floor, vec{}, 0, 1),
			f.DriveTo(b, v(1e15, 0), 0, 1e-9), f.SetDrag(b, -1, 0), f.SetDrag(b, 0, nan), f.SetGravityScale(b, nan),
			f.SetMass(b, geom.Mass{Mass: -1}), f.SetMass(b, geom.Mass{Inertia: 1}), f.SetMass(b, geom.Mass{Mass: 1, Center: v(1, 0)}),
			f.SetMass(b, geom.Mass{Mass: 1, Inertia: 1e-40}), f.SetVelocity(floor, v(1, 0)), f.SetSpin(floor, 1),
			f.SetMaterial(shape, physics.Material{Restitution: 2}), f.SetMaterial(shape, physics.Material{ConveyorSpeed: nan}),
			f.SetMaterial(shape, physics.Material{RollingResistance: -1}),
			addShape(b, physics.Circle(-1)), addShape(b, physics.Circle(1e9).WithDensity(1e15)),
		},
		physics.ErrDegenerate: {addShape(b, physics.ShapeDef{})},
		physics.ErrStale: {
			f.Teleport(gone, vec{}, 0), f.DriveTo(gone, vec{}, 0, 1), f.SetKind(gone, physics.Static), f.SetDisabled(gone, true),
			f.SetFixedRotation(gone, true), f.SetBullet(gone, true), f.SetNeverSleep(gone, true), f.SetDropThrough(gone, true),
			f.SetDrag(gone, 0, 0), f.SetGravityScale(gone, 1), f.SetUserData(gone, 1), f.SetMass(gone, geom.Mass{}), f.Wake(gone),
			addShape(gone, physics.Circle(1)), f.RemoveShape(lost), f.RemoveShape(physics.Shape{}),
			f.SetMaterial(lost, physics.Material{}), f.SetFilter(lost, physics.Filter{}),
		},
	} {
		for i, err := range errs {
			if !errors.Is(err, want) {
				t.Errorf("call %d: got %v, want %v", i, err, want)
			}
		}
	}
	if string(f.AppendSnapshot(nil)) != before {
		t.Error("the world changed")
	}
}

func TestALoopOverShapesMayRemoveThem(t *testing.T) {
	disc := physics.Circle(1)
	for count := 1; count <= 3; count++ {
		for _, wholeBody := range []bool{false, true} {
			f := newWorld(t, physics.Config{})
			b, seen := f.at(0, 0, []physics.ShapeDef{disc, disc, disc}[:count]...), 0
			for s := range f.Shapes(b) {
				if seen++; wholeBody {
					f.must(f.Remove(b))
				} else {
					f.must(f.RemoveShape(s))
				}
			}
			if left := f.Stats().Shapes; left != 0 {
				t.Errorf("the loop saw %d of %d shapes, and left %d", seen, count, left)
			}
		}
	}
}
