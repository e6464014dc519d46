package bench

import (
	"testing"

	"github.com/jostle/jostle/scene"
)

func TestCrowdsAdvanceWithoutOverlap(t *testing.T) {
	if testing.Short() {
		t.Skip("takes hundreds of steps")
	}
	// Free walkers would come 6.7 m. Units are 2.5 s old on average, and would come 7.5 m.
	for name, free := range map[string]float64{"crowd": 6.7, "horde": 7.5} {
		s := named(t, name)
		result, err := Run(t.Context(), s, Options{Options: scene.Options{Bodies: 2000, Seed: 1}, Warmup: s.Warmup, Steps: s.Steps})
		if err != nil {
			t.Fatal(err)
		}
		wantAtMost(t, name+"'s largest overlap", result.MaxOverlap, 0.03)
		if result.MeanProgress < free/4 || result.MeanProgress > free {
			t.Errorf("%s: the mean progress is %v, want a good part of %v", name, result.MeanProgress, free)
		}
	}
}
