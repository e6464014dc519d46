package fluid_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

func TestASlowDriftIsNotRest(t *testing.T) {
	const speed, seconds = 0.3 * spacing, 10
	f := newFluid(t, physics.Config{Workers: 1}, spacing)
	f.must(second(f.Fill(fluid.FillDef{Region: box(0, 0, 0.5, 0.5), Velocity: v(speed, 0)})))
	f.run(seconds)
	wantNear(t, "how far the drop has drifted", mean(f.Particles().X)-0.25, speed*seconds, 1e-6)
}

// It goes nowhere, like one that the water makes tremble.
func TestAFloaterThatTheProgramShakesStaysAwake(t *testing.T) {
	f := pool(t, earth(), 1, 0.5)
	float := f.add(physics.BodyDef{Position: v(0.5, 0.5)}, physics.Circle(0.15).WithDensity(0.5))
	f.wantSleepWithin(20)
	for step := range 600 {
		f.must(f.world.SetSpin(float, float64(1-step%2*2)))
		if f.run(dt); f.world.Asleep(float) {
			t.Fatalf("it fell asleep in step %d, while it was being shaken", step)
		}
	}
}

// A floater at rest has no velocity. It would if the water's impulses and its weight came at different times.
func TestAFloaterAtRestReportsNoFall(t *testing.T) {
	config := earth()
	config.DisableSleep = true
	f := pool(t, config, 1, 0.5)
	float := f.add(physics.BodyDef{Position: v(0.5, 0.5)}, physics.Box(0.5, 0.2).WithDensity(0.5))
	f.run(8)
	start, fall := f.state(float).Position.Y, 0.0
	for range 120 {
		f.run(dt)
		fall += f.state(float).Velocity.Y * dt
	}
	wantNear(t, "the sum of its velocity over time", fall, f.state(float).Position.Y-start, 0.01*spacing)
}

// Calm is judged from where the particles were when it began, so a snapshot must hold that.
func TestARestoredFluidFallsAsleepInTheSameStep(t *testing.T) {
	for seconds := 1.0; seconds < 6; seconds++ {
		f, restored := pool(t, earth(), 1, 0.5), newFluid(t, earth(), spacing)
		f.add(physics.BodyDef{Position: v(0.4, 0.55)}, physics.Box(0.3, 0.2).WithDensity(0.5))
		f.run(seconds)
		f.must(restored.Restore(f.AppendSnapshot(nil)))
		f.wantSleepWithin(20)
		restored.wantSleepWithin(20)
		if gap := math.Abs(f.world.Time() - restored.world.Time()); gap > 0 || !slices.Equal(f.AppendSnapshot(nil), restored.AppendSnapshot(nil)) {
			t.Errorf("restored after %v s, it sleeps %v s apart: %v", seconds, gap, fluid.Diff(f.Fluid, restored.Fluid, 3))
		}
	}
}

func TestASlowMotorInWaterRunsOn(t *testing.T) {
	const speed, seconds = 0.01, 15
	f := pool(t, earth(), 1, 0.5)
	paddle := f.add(physics.BodyDef{Position: v(0.5, 0.55)}, physics.Box(0.6, 0.08))
	f.must(second(f.world.AddJoint(physics.RevoluteJoint{B: paddle, Anchor: v(0.5, 0.55), Motor: physics.Motor{Speed: speed, MaxForce: 100}})))
	f.run(seconds)
	wantNear(t, "the paddle's angle", f.state(paddle).Angle(), speed*seconds, 1e-3)
}

// The oracle is the same scene with sleep turned off.
func TestLawSleepStopsNoSlowMotion(t *testing.T) {
	eachSeed(t, 12, func(t *testing.T, r *rand.Rand, between func(low, high float64) float64) {
		isWave, scale, viscosity, tilt := r.IntN(2) == 0, between(10, 30), between(0.3, 1), between(0.002, 0.006)
		var centers [2]geom.Vec
		for i, disabled := range []bool{false, true} {
			config := physics.Config{Gravity: v(0, -gravity), Workers: 1, DisableSleep: disabled}
			f, seconds := newFluid(t, config, spacing), 12.0
			if isWave { // which turns every 10 to 20 s
				f, seconds = newFluid(t, config, scale*spacing), 8*math.Sqrt(scale)
				f.add(physics.BodyDef{Kind: physics.Static}, physics.Chain(v(0, 99), v(0, 0), v(6*scale, 0), v(6*scale, 99))...)
				f.must(f.world.SetGravity(v(10*tilt*gravity, -gravity)))
				f.fill(box(0, 0, 6*scale, 0.3*scale))
				f.run(math.Sqrt(scale))
				f.must(f.world.SetGravity(config.Gravity))
			} else {
				f.add(physics.BodyDef{Kind: physics.Static}, physics.Chain(v(0, 9), v(0, 0), v(9, 0))...)
				honey, err := f.AddLiquid(fluid.LiquidDef{Viscosity: viscosity})
				f.must(err)
				f.must(second(f.Fill(fluid.FillDef{Liquid: honey, Region: box(0, 0, 0.5, 0.2)})))
			}
			f.run(seconds)
			centers[i] = v(mean(f.Particles().X), mean(f.Particles().Y)).Scale(1 / f.Spacing())
		}
		wantNear(t, "how far sleep has moved the centre of mass, in spacings", centers[0].Sub(centers[1]).Len(), 0, 0.1)
	})
}
