package demo_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/jostle/jostle/scene"
	"github.com/jostle/jostle/scene/internal/demo"
)

func TestPinballKeysMoveTheirOwnFlippers(t *testing.T) {
	sim, _ := startDemo(t, "pinball", scene.Options{Seed: 1})
	left, right := follow(t, sim, "left flipper"), follow(t, sim, "right flipper")
	for _, c := range []struct {
		keys        scene.Keys
		left, right float64
	}{
		{scene.KeyLeft, demo.FlipperSwing - 0.5, 0.5},
		{scene.KeyRight, -0.5, 0.5 - demo.FlipperSwing},
		{0, -0.5, 0.5},
	} {
		sim.Keys = c.keys
		advance(t, sim, 20)
		if l, r := left().Angle(), right().Angle(); !(math.Abs(l-c.left) < 0.02 && math.Abs(r-c.right) < 0.02) {
			t.Errorf("keys %b: the flippers are at %g and %g, want %g and %g", c.keys, l, r, c.left, c.right)
		}
	}
}

func TestPinballPlaysOnWithTheBallOnTheTable(t *testing.T) {
	sim, _ := startDemo(t, "pinball", scene.Options{Seed: 1})
	ball := follow(t, sim, "ball")
	var shots, still int
	for range 120 * 120 {
		before := ball()
		advance(t, sim, 1)
		now := ball()
		if at := now.Position; !(at.X > -3 && at.X < 3.5 && at.Y < 11.35) && at.Y > 0 {
			t.Fatalf("step %d: the ball is off the table, at %v", sim.Steps(), at)
		}
		if math.Abs(now.Position.X) < 1.2 && now.Position.Y < 2 && before.Velocity.Y < 6 && now.Velocity.Y >= 6 {
			shots++
		}
		if still++; now.Velocity.Len() > 0.1 {
			still = 0
		} else if still > 240 {
			t.Fatalf("step %d: the ball is stuck at %v", sim.Steps(), now.Position)
		}
	}
	var score int
	if _, err := fmt.Sscanf(sim.Status(), "score %d", &score); err != nil || score < 1000 || shots < 5 {
		t.Errorf("after two minutes: %q and %d shots off the flippers", sim.Status(), shots)
	}
}

func TestPinballServesADrainedBall(t *testing.T) {
	sim, _ := startDemo(t, "pinball", scene.Options{Seed: 1})
	sim.Keys = scene.KeyDown
	advance(t, sim, 120)
	sim.Keys = 0
	advance(t, sim, 30*120)
	at := follow(t, sim, "ball")().Position
	if !strings.HasSuffix(sim.Status(), "ball 2") || !(at.X > 3 && math.Abs(at.Y-demo.PlungerTop-demo.PinballRadius) < 0.02) {
		t.Errorf("%q with the ball at %v, want the second ball on the plunger", sim.Status(), at)
	}
}
