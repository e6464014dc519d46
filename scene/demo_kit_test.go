package scene

import (
	"io"
	"slices"
	"testing"

	"github.com/jostle/jostle/physics"
)

// startDemo returns a demo at its start, and the number of steps that it is meant to run.
func startDemo(t *testing.T, name string, opts Options) (*Simulation, int) {
	t.Helper()
	i := slices.IndexFunc(Demos(), func(s Scene) bool { return s.Name == name })
	if i < 0 {
		t.Fatalf("there is no demo %s", name)
	}
	return start(t, Demos()[i], opts), Demos()[i].Steps
}

// follow returns a function that gives the state of the first body with the name.
func follow(t *testing.T, sim *Simulation, name string) func() physics.State {
	t.Helper()
	for body := range sim.World.Bodies() {
		if sim.Name(body) == name {
			return func() physics.State {
				state, _ := sim.World.State(body)
				return state
			}
		}
	}
	t.Fatalf("there is no body %s", name)
	return nil
}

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
