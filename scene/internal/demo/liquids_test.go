package demo_test

import (
	"slices"
	"testing"

	"github.com/jostle/jostle/scene"
)

func TestTheDamBreakCarriesOffTheCratesAndLosesNoWater(t *testing.T) {
	sim, _ := startDemo(t, "dambreak", scene.Options{Workers: 1})
	crate := follow(t, sim, "crate")
	from, particles := crate().Position, sim.Fluid.Len()
	advance(t, sim, 70)
	if moved := crate().Position.Sub(from); moved.X < 0.5 {
		t.Errorf("the nearest crate moved by %v", moved)
	}
	p := sim.Fluid.Particles()
	if left, right, low := slices.Min(p.X), slices.Max(p.X), slices.Min(p.Y); len(p.X) != particles || left < 0 || right > 5 || low < 0 {
		t.Errorf("%d particles lie from x = %g to %g and above y = %g, want %d within the walls", len(p.X), left, right, low, particles)
	}
}

func TestWaterTurnsTheWheelAndDrainsAway(t *testing.T) {
	sim, _ := startDemo(t, "waterwheel", scene.Options{Workers: 1})
	wheel := follow(t, sim, "wheel")
	advance(t, sim, 30)
	dry := wheel().Spin
	advance(t, sim, 300)
	if spin, drained := wheel().Spin, sim.Fluid.Drained(1); dry < -0.01 || spin > -0.3 || drained == 0 {
		t.Errorf("the spin was %g while dry and is %g, and %d particles have drained", dry, spin, drained)
	}
}
