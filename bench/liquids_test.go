package bench

import (
	"slices"
	"testing"

	"github.com/jostle/jostle/scene"
)

func TestTheColumnOfWaterWidensAtOneDepth(t *testing.T) {
	for _, c := range []struct {
		name         string
		bodies       int
		column, tank float64
	}{{"dam", 0, 1, 6}, {"dam", 10_000, 2, 12}, {"tank", 0, 1, 1}} {
		sim := started(t, startJostle, c.name, scene.Options{Bodies: c.bodies}).(jostleEngine).sim
		p := sim.Fluid.Particles()
		wantNear(t, "the column's width", slices.Max(p.X)+0.01, c.column, 1e-9)
		wantNear(t, "its height", slices.Max(p.Y)+0.01, 2, 1e-9)
		wantNear(t, "the tank's width", sim.Setup.Config.Bounds.Max.X, c.tank, 1e-9)
	}
}

func TestATankReportsItsCompressionAndKeepsItsHeight(t *testing.T) {
	r, err := Run(t.Context(), named(t, "tank"), Options{Options: scene.Options{Bodies: 800}, Steps: 40})
	if err != nil || r.Particles != 800 || !(r.MeanCompression > 0 && r.MeanCompression < r.MaxCompression) {
		t.Fatalf("%+v, with error %v", r, err)
	}
	wantAtMost(t, "mean compression", r.MeanCompression, 0.01)
	wantNear(t, "the surface", r.TopHeight, 2, 0.1)
}
