package scene

import (
	"errors"
	"strings"
	"testing"

	"github.com/jostle/jostle/physics"
)

func sceneOf(populate func(*Simulation)) Scene {
	return Scene{Name: "test", Setup: func(Options) Setup { return Setup{Populate: populate} }}
}

func start(t *testing.T, s Scene, opts Options) *Simulation {
	t.Helper()
	sim, err := s.Start(opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(sim.Close)
	return sim
}

func advance(t *testing.T, sim *Simulation, steps int) {
	t.Helper()
	for range steps {
		if err := sim.Step(); err != nil {
			t.Fatal(err)
		}
	}
}

func TestStartReportsWhatIsWrong(t *testing.T) {
	badShape := sceneOf(func(sim *Simulation) {
		sim.Add("", physics.BodyDef{}, physics.Circle(-1))
		sim.Add("", physics.BodyDef{}, physics.Circle(1))
	})
	for _, c := range []struct {
		scene  Scene
		bodies int
		want   string
	}{
		{Scene{}, 0, "no setup"},
		{sceneOf(nil), -1, "bodies is -1"},
		{sceneOf(nil), maxBodies + 1, "bodies is"},
		{Demos()[0], 6, "always has 5"},
		{badShape, 0, "radius"},
	} {
		if _, err := c.scene.Start(Options{Bodies: c.bodies}); err == nil || !strings.Contains(strings.ToLower(err.Error()), c.want) {
			t.Errorf("got %v, want an error about %q", err, c.want)
		}
	}
}

func TestBeforeStepCanStopAStep(t *testing.T) {
	errEnough := errors.New("enough")
	sim := start(t, sceneOf(func(sim *Simulation) {
		sim.BeforeStep = func(taken int) error {
			if taken == 2 {
				return errEnough
			}
			return nil
		}
	}), Options{})
	advance(t, sim, 2)
	if err := sim.Step(); !errors.Is(err, errEnough) || sim.Steps() != 2 {
		t.Errorf("got %v after %d steps, want the hook's error after 2", err, sim.Steps())
	}
}
