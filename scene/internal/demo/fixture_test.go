package demo_test

import (
	"slices"
	"testing"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// startDemo returns a demo at its start, and the number of steps that it is meant to run.
func startDemo(t *testing.T, name string, opts scene.Options) (*scene.Simulation, int) {
	t.Helper()
	i := slices.IndexFunc(scene.Demos(), func(s scene.Scene) bool { return s.Name == name })
	if i < 0 {
		t.Fatalf("there is no demo %s", name)
	}
	return start(t, scene.Demos()[i], opts), scene.Demos()[i].Steps
}

// follow returns a function that gives the state of the first body with the name.
func follow(t *testing.T, sim *scene.Simulation, name string) func() physics.State {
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

func start(t *testing.T, s scene.Scene, opts scene.Options) *scene.Simulation {
	t.Helper()
	sim, err := s.Start(opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(sim.Close)
	return sim
}

func advance(t *testing.T, sim *scene.Simulation, steps int) {
	t.Helper()
	for range steps {
		if err := sim.Step(); err != nil {
			t.Fatal(err)
		}
	}
}
