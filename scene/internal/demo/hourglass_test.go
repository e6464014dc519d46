package demo_test

import (
	"math"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

func TestHourglassPassesAllItsSandAtASteadyRate(t *testing.T) {
	const grains = 400
	sim, _ := startDemo(t, "hourglass", scene.Options{Bodies: grains, Seed: 1})
	inside := sim.Setup.View.Grow(-1)
	var sand physics.Batch
	var passed []int // the step in which each grain did
	for len(passed) < grains {
		if advance(t, sim, 1); sim.Steps() > 900 {
			t.Fatalf("the flow stopped after %d grains", len(passed))
		}
		sim.World.ReadAll(&sand, physics.Positions)
		below := 0
		for _, at := range sand.Positions {
			if !inside.Contains(geom.AABB{Min: at, Max: at}) {
				t.Fatalf("step %d: a grain is out of the glass, at %v", sim.Steps(), at)
			}
			if at.Y < 0 {
				below++
			}
		}
		for len(passed) < below {
			passed = append(passed, sim.Steps())
		}
	}
	// Unlike water, sand runs at a rate that does not depend on its depth.
	early, late := passed[150]-passed[50], passed[350]-passed[250]
	if !(math.Abs(float64(late)/float64(early)-1) < 0.3) || len(sand.Positions) != grains {
		t.Errorf("of %d grains, 100 took %d steps early on and %d later", len(sand.Positions), early, late)
	}
}

func TestHourglassHoldsAnyAmountOfSand(t *testing.T) {
	for _, grains := range []int{1, 50_000} {
		sim, _ := startDemo(t, "hourglass", scene.Options{Bodies: grains})
		var sand physics.Batch
		sim.World.ReadAll(&sand, physics.Positions)
		if top, lid := sand.Positions[grains-1].Y, sim.Setup.View.Max.Y-1.2; !(top < lid) {
			t.Errorf("%d grains reach %g, and the lid is at %g", grains, top, lid)
		}
	}
}
