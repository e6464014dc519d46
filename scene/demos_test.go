package scene

import (
	"io"
	"testing"

	"github.com/jostle/jostle/physics"
)

func TestDemosHaveAViewAndTheBodiesThatTheyClaim(t *testing.T) {
	for _, demo := range Demos() {
		if demo.Name == "galton" {
			continue // Its balls come one by one, and its own test counts them.
		}
		sim := start(t, demo, Options{Seed: 1})
		dynamic := 0
		for body := range sim.World.Bodies() {
			if kind, _ := sim.World.Kind(body); kind == physics.Dynamic {
				dynamic++
			}
		}
		if size := sim.Setup.View.Size(); dynamic != demo.Bodies || !(size.X > 0 && size.Y > 0) {
			t.Errorf("%s has %d dynamic bodies, want %d, and the view %v", demo.Name, dynamic, demo.Bodies, sim.Setup.View)
		}
	}
}

func TestDemosThatAreNotGamesCanBeSaved(t *testing.T) {
	for _, demo := range Demos() {
		if sim := start(t, demo, Options{Seed: 1}); sim.Setup.Help == "" {
			if err := Save(io.Discard, sim); err != nil { // It checks that the file gives the same world.
				t.Error(err)
			}
		}
	}
}
