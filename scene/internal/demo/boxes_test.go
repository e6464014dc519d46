package demo_test

import (
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

func states(sim *scene.Simulation) []physics.State {
	var all []physics.State
	walls, _ := sim.World.Walls()
	for body := range sim.World.Bodies() {
		if body == walls {
			continue
		}
		state, _ := sim.World.State(body)
		all = append(all, state)
	}
	return all
}

func TestBoxesStartInARowAndFollowTheSeed(t *testing.T) {
	first := states(start(t, scene.Demos()[0], scene.Options{Seed: 1}))
	if len(first) != 5 {
		t.Fatalf("%d bodies, want 5", len(first))
	}
	for i, s := range first {
		if s.Position != physics.V(float64(200+80*i), float64(50+30*i)) || math.Abs(s.Velocity.X) > 100 || s.Velocity.Y != 0 {
			t.Errorf("box %d starts as %+v", i, s)
		}
	}
	if !slices.Equal(first, states(start(t, scene.Demos()[0], scene.Options{Seed: 1}))) {
		t.Error("one seed gave two worlds")
	}
	if slices.Equal(first, states(start(t, scene.Demos()[0], scene.Options{Seed: 2}))) {
		t.Error("two seeds gave one world")
	}
}

func TestBoxesKeep98PercentOfTheirVelocityEachStep(t *testing.T) {
	sim := start(t, scene.Demos()[0], scene.Options{Seed: 1})
	before := states(sim)
	advance(t, sim, 1)
	for i, s := range states(sim) {
		if kept := s.Velocity.X / before[i].Velocity.X; !(math.Abs(kept-0.98) < 1e-9) {
			t.Errorf("box %d kept %g", i, kept)
		}
	}
}

func TestBoxesBounceAndComeToRestUpright(t *testing.T) {
	sim := start(t, scene.Demos()[0], scene.Options{Seed: 1})
	var fastestFall, fastestRise float64
	for range scene.Demos()[0].Steps {
		advance(t, sim, 1)
		down := states(sim)[1].Velocity.Y
		fastestFall, fastestRise = max(fastestFall, down), max(fastestRise, -down)
	}
	// Speeds are sampled up to a step away from the impact, which takes up to 4% off the rise.
	if ratio := fastestRise / fastestFall; !(math.Abs(ratio-0.7) < 0.05) {
		t.Errorf("the second box rebounded at %g of its speed, want 0.7", ratio)
	}
	for i, s := range states(sim) {
		// On the floor, or on another box.
		offLevel := math.Remainder(580-s.Position.Y, 40)
		if !(math.Abs(offLevel) < 1 && s.Position.Y < 581 && math.Abs(s.Position.X-400) < 381 && s.Velocity.Len() < 1 && s.Angle() == 0) {
			t.Errorf("box %d ends as %+v", i, s)
		}
	}
}
