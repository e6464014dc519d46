package physics_test

import (
	"math"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

func TestMassProperties(t *testing.T) {
	unit := physics.Box(1, 1)
	mass := func(m float64, center vec, inertia float64) geom.Mass {
		return geom.Mass{Mass: m, Center: center, Inertia: inertia}
	}
	type shapes = []physics.ShapeDef
	for name, c := range map[string]struct {
		def    bodyDef
		shapes shapes
		want   geom.Mass
	}{
		"disc":           {bodyDef{}, shapes{physics.Circle(2).WithDensity(3)}, mass(12*math.Pi, vec{}, 24*math.Pi)},
		"placed box":     {bodyDef{}, shapes{physics.Box(2, 3).At(v(4, 5), 1)}, mass(6, v(4, 5), 6.5)},
		"triangle":       {bodyDef{}, shapes{physics.Polygon(v(0, 0), v(0, 3), v(3, 0))}, mass(4.5, v(1, 1), 4.5)},
		"dumbbell":       {bodyDef{}, shapes{unit, unit.At(v(4, 0), 0).WithDensity(3)}, mass(4, v(3, 0), 4.0/6+12)},
		"given mass":     {bodyDef{Mass: 8}, shapes{unit, unit.At(v(4, 0), 0).WithDensity(3)}, mass(8, v(3, 0), 8.0/6+24)},
		"weightless arm": {bodyDef{}, shapes{unit.At(v(4, 0), 0).WithDensity(0), unit}, mass(1, vec{}, 1.0/6)},
		"no density":     {bodyDef{}, shapes{physics.Box(2, 2).WithDensity(0)}, mass(1, vec{}, 4.0/6)},
		"rod":            {bodyDef{Mass: 3}, shapes{physics.Segment(v(0, 0), v(2, 0))}, mass(3, v(1, 0), 1)},
		"no shape":       {bodyDef{}, nil, mass(1, vec{}, 0)},
		"fixed rotation": {bodyDef{FixedRotation: true}, shapes{unit}, mass(1, vec{}, 0)},
		"static":         {bodyDef{Kind: physics.Static}, shapes{unit}, geom.Mass{}},
		"kinematic":      {bodyDef{Kind: physics.Kinematic}, shapes{unit}, geom.Mass{}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newWorld(t, physics.Config{})
			got, _ := f.Mass(f.add(c.def, c.shapes...))
			f.near("mass", got.Mass, c.want.Mass, 1e-12)
			f.nearVec("the centre", got.Center, c.want.Center, 1e-12)
			f.near("inertia", got.Inertia, c.want.Inertia, 1e-12)
		})
	}
}

func TestBodyTurnsAboutItsCentreOfMass(t *testing.T) {
	f := newWorld(t, physics.Config{})
	b := f.add(bodyDef{Spin: math.Pi / 2}, physics.Circle(1).At(v(2, 0), 0))
	f.run(1)
	f.nearVec("the origin", f.state(b).Position, v(2, -2), 1e-9)
	f.near("the angle", f.state(b).Angle(), math.Pi/2, 1e-9)
}

func TestCompoundTableStandsOnItsLegs(t *testing.T) {
	f := newWorld(t, earth())
	f.floor()
	table := f.add(bodyDef{Position: v(0, 0.5), Angle: 0.1}, physics.Box(4, 0.2).At(v(0, 1), 0),
		physics.Capsule(v(-1.5, 0.1), v(-1.5, 1), 0.1), physics.Circle(0.5).At(v(1.5, 0.5), 0))
	f.run(3)
	f.near("the height", f.state(table).Position.Y, 0, 0.005)
	f.near("the angle", f.state(table).Angle(), 0, 0.002)
}

func TestPushes(t *testing.T) {
	// The body has mass 6 and inertia 6.5, and its centre of mass is at (11, 20).
	for name, c := range map[string]struct {
		push     func(fixture, physics.Body) error
		velocity vec
		spin     float64
	}{
		"force":           {func(f fixture, b physics.Body) error { return f.ApplyForce(b, v(6, -12)) }, v(dt, -2*dt), 0},
		"force at":        {func(f fixture, b physics.Body) error { return f.ApplyForceAt(b, v(0, 6.5), v(13, 20)) }, v(0, 6.5/6*dt), 2 * dt},
		"torque":          {func(f fixture, b physics.Body) error { return f.ApplyTorque(b, -13) }, vec{}, -2 * dt},
		"impulse":         {func(f fixture, b physics.Body) error { return f.ApplyImpulse(b, v(6, -12)) }, v(1, -2), 0},
		"impulse at":      {func(f fixture, b physics.Body) error { return f.ApplyImpulseAt(b, v(6.5, 0), v(11, 21)) }, v(6.5/6, 0), -1},
		"angular impulse": {func(f fixture, b physics.Body) error { return f.ApplyAngularImpulse(b, 13) }, vec{}, 2},
	} {
		for _, kind := range []physics.Kind{physics.Dynamic, physics.Static, physics.Kinematic} {
			t.Run(name+" "+kind.String(), func(t *testing.T) {
				f := newWorld(t, physics.Config{})
				b := f.add(bodyDef{Kind: kind, Position: v(10, 20)}, physics.Box(2, 3).At(v(1, 0), 0))
				f.must(c.push(f, b))
				f.must(c.push(f, b))
				f.steps(3) // a force lasts for only the first
				times := 0.0
				if kind == physics.Dynamic {
					times = 2
				}
				f.nearVec("velocity", f.state(b).Velocity, c.velocity.Scale(times), 1e-12)
				f.near("spin", f.state(b).Spin, c.spin*times, 1e-12)
			})
		}
	}
}

func TestForceAgainstFriction(t *testing.T) {
	for _, force := range []float64{3, 9, -20} {
		f := newWorld(t, earth())
		f.floor()
		b := f.at(0, 0.25, physics.Box(2, 0.5))
		f.run(0.5)
		for range 60 {
			f.must(f.ApplyForce(b, v(force, 0)))
			f.steps(1)
		}
		f.near("velocity", f.state(b).Velocity.X, math.Copysign(max(0, math.Abs(force)-0.6*gravity), force), 0.03)
	}
}

func TestSlidingDiscEndsRollingAtTwoThirds(t *testing.T) {
	f := newWorld(t, earth())
	f.floor()
	b := f.add(bodyDef{Position: v(0, 0.5), Velocity: v(6, 0)}, physics.Circle(0.5))
	f.run(2)
	f.near("speed", f.state(b).Velocity.X, 4, 0.02)
	f.near("spin", f.state(b).Spin, -8, 0.04)
}

func TestGravityScale(t *testing.T) {
	for _, scale := range []float64{0, 1, -0.5, 3} {
		f := newWorld(t, earth())
		b := f.add(bodyDef{GravityScale: physics.Some(scale)}, physics.Circle(1))
		f.run(1)
		f.near("velocity", f.state(b).Velocity.Y, -gravity*scale, 1e-9)
		f.near("height", f.state(b).Position.Y, -gravity*scale/2, math.Abs(scale)*gravity*dt/2)
		f.must(f.SetGravity(v(0, gravity)))
		f.run(1)
		f.near("velocity after gravity turns", f.state(b).Velocity.Y, 0, 1e-9)
	}
}

func TestKinematicBodyCarriesAndIsNotPushed(t *testing.T) {
	for _, velocity := range []vec{v(1, 0), v(0, 2), v(-1, -1)} {
		f := newWorld(t, earth())
		lift := f.add(bodyDef{Kind: physics.Kinematic, Position: v(0, -0.5), LinearDrag: 1}, physics.Box(10, 1))
		rider := f.add(bodyDef{Position: v(0, 0.5), Mass: 1000}, physics.Box(1, 1))
		f.add(bodyDef{Kind: physics.Static, Position: v(-4, -0.5)}, physics.Circle(0.2))
		f.must(f.SetVelocity(lift, velocity))
		f.run(3)
		f.nearVec("the lift's place", f.state(lift).Position, v(0, -0.5).AddScaled(velocity, 3), 1e-9)
		f.nearVec("the rider's velocity", f.state(rider).Velocity, velocity, 1e-3)
		f.near("the rider's height on it", f.state(rider).Position.Y-f.state(lift).Position.Y, 1, 0.005)
	}
}

func TestKinematicBatReflectsABall(t *testing.T) {
	for _, bat := range specimens(1) {
		f := newWorld(t, physics.Config{})
		f.add(bodyDef{Kind: physics.Kinematic, Velocity: v(0, 3)}, bat.shape)
		ball := f.at(0, 2, physics.Circle(0.3).WithRestitution(1))
		f.run(1)
		f.nearVec("the velocity off a "+bat.name, f.state(ball).Velocity, v(0, 6), 0.03)
	}
}
