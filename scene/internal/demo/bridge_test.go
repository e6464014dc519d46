package demo_test

import (
	"math"
	"testing"

	"github.com/jostle/jostle/scene"
	"github.com/jostle/jostle/scene/internal/demo"
)

func TestBridgeBendsUnderTheCarAndTheCarArrives(t *testing.T) {
	sim, steps := startDemo(t, "bridge", scene.Options{})
	car, middle := follow(t, sim, "car"), follow(t, sim, "plank10")
	lowest := 0.0
	for range steps {
		advance(t, sim, 1)
		lowest = min(lowest, middle().Position.Y)
	}
	if end := car(); !(end.Position.X > demo.BridgeHalf+2 && end.Position.Y > 0 && math.Abs(end.Angle()) < 0.3) {
		t.Errorf("the car ends as %+v", end)
	}
	// A chain of this length sags 1.15 times as far when a load pulls it into a V, and more if it stretches.
	if sag := -0.12 - lowest; !(sag > 1.03*demo.BridgeSag && sag < 1.3*demo.BridgeSag) {
		t.Errorf("the bridge sagged %.3f m under the car, and %g m without", sag, demo.BridgeSag)
	}
}
