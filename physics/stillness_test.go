package physics_test

import (
	"math"
	"testing"

	"github.com/jostle/jostle/physics"
)

func TestABoxFallsUnderFaintGravity(t *testing.T) {
	f := newWorld(t, physics.Config{Gravity: v(0, -0.09)})
	box := f.at(0, 0, physics.Box(1, 1))
	f.run(10)
	f.near("the fall", -f.state(box).Position.Y, 4.5, 0.01)
}

// rolled returns how far up a slope a disc has got, and where theory puts it: it slows at 2/3 g sin θ.
func rolled(t *testing.T, radius, degrees, speed, step, seconds float64) (got, want float64) {
	f, slope := newWorld(t, earth()), view{mirror: 1, scale: 1, angle: degrees * math.Pi / 180}
	f.add(slope.body(bodyDef{Kind: physics.Static, Position: v(0, -1)}), physics.Box(400, 2))
	disc := f.add(slope.body(bodyDef{Position: v(0, radius), Velocity: v(speed, 0), Spin: -speed / radius}), physics.Circle(radius))
	f.runAt(step, seconds)
	return slope.back(f.state(disc).Position).X, speed*seconds - gravity*math.Sin(slope.angle)*seconds*seconds/3
}

func TestADiscRollsDownAFaintSlope(t *testing.T) {
	f := fixture{t: t}
	got, _ := rolled(t, 0.5, 0.8, 0, dt, 10)
	f.near("the way from rest", got, -4.65, 0.05)
	got, want := rolled(t, 0.5, 1.5, 1, dt, 15)
	f.near("the way after rolling up first", got, want, 0.05)
}

func TestLawWhatAcceleratesDoesNotSleep(t *testing.T) {
	eachSeed(t, 21, func(t *testing.T, seed uint64) {
		d, step := drawFor(seed), anyStep[seed%7]
		got, want := rolled(t, d.spread(0.02, 5), d.spread(0.02, 3), d.between(0, 0.3)*float64(seed%2), step, 8)
		f := newWorld(t, physics.Config{Gravity: d.direction().Scale(d.spread(0.001, 1))})
		f.near("the way rolled", got, want, 0.02*math.Abs(want)+0.002)

		shape, _ := d.lump(d.spread(0.02, 20))
		thrown := f.Config().Gravity.Scale(-d.between(0, 3))
		body := f.add(bodyDef{Velocity: thrown}, shape)
		f.runAt(step, 8)
		f.nearVec("the velocity in flight", f.state(body).Velocity, thrown.AddScaled(f.Config().Gravity, 8), 1e-9)
	})
}

func TestAPendulumSleepsOnlyAtTheBottom(t *testing.T) {
	for _, swing := range []float64{0.005, 0.01, 0.02} {
		f := newWorld(t, earth())
		bob := f.at(swing, -1, physics.Circle(0.1))
		f.join(physics.RevoluteJoint{B: bob})
		if f.run(10); f.Stats().Awake == 0 {
			f.near("its place", f.state(bob).Position.X, 0, 0.003)
		}
	}
}

func TestAPoleDoesNotSleepNearlyUpright(t *testing.T) {
	f := newWorld(t, earth())
	pole := f.add(bodyDef{Angle: 0.001}, physics.Box(0.1, 4).At(v(0, 2), 0))
	f.join(physics.RevoluteJoint{B: pole})
	f.run(30)
	f.wantCount("awake bodies", f.Stats().Awake, 1)
}
