package fluid_test

import (
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/fluid"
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
