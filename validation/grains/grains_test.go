package grains_test

import (
	"flag"
	"math"
	"testing"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/validation/grains"
)

var full = flag.Bool("full", false, "run every experiment at the size that docs/validation.md reports")

// sized picks a size. The tolerances are the same at all of them.
func sized[T any](whole, usual, short T) T {
	switch {
	case *full:
		return whole
	case testing.Short():
		return short
	}
	return usual
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func between(t *testing.T, what string, got, low, high float64) {
	t.Helper()
	t.Logf("%s is %.4g", what, got)
	if !(got >= low && got <= high) {
		t.Errorf("%s is %.4g, want %.4g to %.4g", what, got, low, high)
	}
}

func TestPressureFollowsHenderson(t *testing.T) {
	s, err := grains.Pressure(sized(64, 32, 32)) // fewer discs are too noisy for 3%
	must(t, err)
	for i := range s.X {
		between(t, "the pressure over Henderson's", s.Measured[i]/s.Expected[i], 0.97, 1.03)
	}
}

func TestSpeedsBecomeMaxwellian(t *testing.T) {
	speeds, err := grains.Thermalize(sized(64, 64, 40))
	must(t, err)
	between(t, "mean(v^4)/mean(v^2)^2", speeds.Ratio, 1.95, 2.05)
}

func TestCoolingFollowsHaff(t *testing.T) {
	cooling, err := grains.Cool(sized(32, 20, 10))
	must(t, err)
	between(t, "the slope", cooling.Fit.Slope, 0.95, 1.05)
	between(t, "R squared", cooling.Fit.RSquared, 0.99, 1)
	between(t, "the last sqrt(T0/T)", cooling.Measured[len(cooling.X)-1], math.Sqrt(10), math.Inf(1))
}

func TestSiloFollowsBeverloo(t *testing.T) {
	if testing.Short() && !*full {
		t.Skip("the law holds only for a silo of thousands of discs")
	}
	flow, err := sized(grains.FullSilo(), grains.Silo{Width: 70, Depth: 85, Openings: []float64{12, 18, 24}}, grains.Silo{}).Drain()
	must(t, err)
	t.Logf("%+v", flow)
	between(t, "C", flow.C, 1.1, 1.7)
	between(t, "k", flow.K, 0, 3)
	between(t, "R squared", flow.RSquared, 0.99, 1)
	for _, drift := range flow.Drift {
		between(t, "the drift", drift, 0, 0.1)
	}
}

func TestOrbitsConvergeAtTheirOrder(t *testing.T) {
	for method := range physics.RK4 + 1 {
		orbit, err := grains.Orbit(method)
		must(t, err)
		between(t, "the order of "+method.String(), orbit.Order, orbit.Nominal-0.1, orbit.Nominal+0.1)
	}
}

func TestEmitterAtAPeriodicEdgeOverlapsNothing(t *testing.T) {
	placed, err := grains.EmitAtEdge()
	must(t, err)
	between(t, "the number of discs", float64(placed.Emitted), 200, 1200)
	between(t, "the least gap", placed.LeastGap, 0, 0.05)
	between(t, "the least gap across an edge", placed.LeastAcrossEdges, 0, 0.05) // the upper bound shows that it was tried
}
