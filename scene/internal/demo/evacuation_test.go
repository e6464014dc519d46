package demo_test

import (
	"strings"
	"testing"

	"github.com/jostle/jostle/scene"
)

func TestEvacuationEmptiesTheFloorByBothExits(t *testing.T) {
	sim, steps := startDemo(t, "evacuation", scene.Options{Bodies: 100, Seed: 1})
	for sim.Crowd.Len() > 0 && sim.Steps() < steps {
		advance(t, sim, 1)
	}
	east, west := sim.Crowd.Evacuated(0).Count, sim.Crowd.Evacuated(1).Count
	if east+west != 100 || min(east, west) < 25 || !strings.HasPrefix(sim.Status(), "0 walking, 100 out") {
		t.Errorf("%d left to the east and %d to the west: %q", east, west, sim.Status())
	}
}
