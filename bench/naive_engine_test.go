package bench

import (
	"errors"
	"slices"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

func TestNaiveGasCollidesAndKeepsItsEnergy(t *testing.T) {
	opts := Options{Options: scene.Options{Bodies: 300, Seed: 1}, Steps: 200}
	result, err := RunNaive(t.Context(), named(t, "gas"), opts)
	if err != nil {
		t.Fatal(err)
	}
	wantNear(t, "energy ratio", result.EnergyRatio, 1, 1e-9)
	// Discs that passed through one another would overlap by a third of a diameter on average.
	wantAtMost(t, "mean overlap", result.MeanOverlap, 0.1)
}

func TestNaiveStepAllocatesNothing(t *testing.T) {
	e := started(t, startNaive, "gas", scene.Options{Bodies: 300})
	if allocs := pooltest.AllocsPerRun(10, func() { advance(t, e, 1) }); allocs != 0 {
		t.Errorf("%g allocations a step", allocs)
	}
}

func TestNaiveStartsFromTheSameBodies(t *testing.T) {
	for _, name := range []string{"gas", "pile", "deep", "pyramid"} {
		opts := scene.Options{Bodies: 100, Seed: 1}
		naive, jostle := started(t, startNaive, name, opts).snapshot(), started(t, startJostle, name, opts).snapshot()
		if !slices.EqualFunc(naive.bodies, jostle.bodies, func(a, b bodySnapshot) bool {
			return a.State == b.State && a.dynamic == b.dynamic && (!a.dynamic || a.mass.Mass == b.mass.Mass) &&
				a.shapes[0].Bounds(a.Pose()) == b.shapes[0].Bounds(b.Pose())
		}) {
			t.Errorf("%s: the naive loop starts from other bodies", name)
		}
	}
}

func TestNaiveRefusesWhatItCannotImitate(t *testing.T) {
	// These take the name of a scene that suits it, so that only their bodies are against them.
	adding := func(def physics.BodyDef, shape physics.ShapeDef) scene.Scene {
		return scene.Scene{Name: "gas", Setup: func(scene.Options) scene.Setup {
			return scene.Setup{Populate: func(sim *scene.Simulation) {
				sim.Add("", physics.BodyDef{Position: geom.V(5, 5)}, physics.Box(1, 1))
				sim.Add("", def, shape)
			}}
		}}
	}
	for what, s := range map[string]scene.Scene{
		"pyramids":         named(t, "pyramids"),
		"a tilted box":     adding(physics.BodyDef{Position: geom.V(1, 2), Angle: 0.3}, physics.Box(1, 1)),
		"two drags":        adding(physics.BodyDef{LinearDrag: 1}, physics.Box(1, 1)),
		"two restitutions": adding(physics.BodyDef{}, physics.Box(1, 1).WithRestitution(1)),
	} {
		if _, err := RunNaive(t.Context(), s, Options{Options: scene.Options{Bodies: 1}, Steps: 1}); !errors.Is(err, ErrUnsuited) {
			t.Errorf("%s: got %v, want ErrUnsuited", what, err)
		}
	}
}

func TestNaiveSteps(t *testing.T) {
	for _, c := range []struct{ bodies, warmup, steps int }{
		{5, 60, 60}, {9000, 60, 60}, {10_000, 0, 60}, {20_000, 0, 25}, {100_000, 0, 1}, {1_000_000, 0, 1},
	} {
		if warmup, steps := NaiveSteps(c.bodies, 60, 60); warmup != c.warmup || steps != c.steps {
			t.Errorf("%d bodies: %d + %d steps, want %d + %d", c.bodies, warmup, steps, c.warmup, c.steps)
		}
	}
}

func BenchmarkNaive(b *testing.B) {
	for _, c := range []struct {
		name   string
		bodies int
	}{{"gas-1000", 1000}, {"gas-10000", 10_000}, {"gas-100000", 100_000}} {
		b.Run(c.name, func(b *testing.B) {
			benchmarkSteps(b, started(b, startNaive, "gas", scene.Options{Bodies: c.bodies, Seed: 1}))
		})
	}
}
