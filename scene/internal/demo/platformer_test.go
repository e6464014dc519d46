package demo_test

import (
	"math"
	"testing"

	"github.com/jostle/jostle/scene"
	"github.com/jostle/jostle/scene/internal/demo"
)

func TestPlatformerTourTakesEveryCoin(t *testing.T) {
	sim, _ := startDemo(t, "platformer", scene.Options{})
	hero, crate := follow(t, sim, "hero"), follow(t, sim, "crate1")
	for range 1800 {
		if advance(t, sim, 1); hero().Position.Y < 0.5 {
			t.Fatalf("step %d: the hero missed the ferry, at %v", sim.Steps(), hero().Position)
		}
	}
	if status := sim.Status(); status != "coins 19 of 19" {
		t.Errorf("the tour ends with %q", status)
	}
	if at := hero().Position; !(at.X < 5 && at.Y < 2.1) {
		t.Errorf("the hero ends at %v, want it to have dropped through the last ledge", at)
	}
	if at := crate().Position; !(at.X > 15) {
		t.Errorf("the first crate ends at %v, want it pushed off the bank", at)
	}
}

func TestPlatformerJumpsOnceForAPress(t *testing.T) {
	sim, _ := startDemo(t, "platformer", scene.Options{})
	hero := follow(t, sim, "hero")
	sim.Keys = scene.KeyLeft
	advance(t, sim, 30)
	sim.Keys = scene.KeyAction
	floor, top := hero().Position.Y, 0.0
	for range 70 {
		advance(t, sim, 1)
		top = max(top, hero().Position.Y-floor)
	}
	// Steps of 1/60 s add half a step's travel.
	const want = demo.HeroJump*demo.HeroJump/(2.0*demo.HeroGravity) + demo.HeroJump/120.0
	if at := hero().Position; !(math.Abs(top-want) < 0.02 && math.Abs(at.Y-floor) < 0.01 && at.X < 0.4) {
		t.Errorf("it jumped %.3f m, want %.3f, and ends at %v, want on the floor by the wall", top, want, at)
	}
}
