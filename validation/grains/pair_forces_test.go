package grains_test

import (
	"testing"

	"github.com/jostle/jostle/validation/grains"
)

func TestLennardJonesKeepsItsEnergy(t *testing.T) {
	liquid, err := grains.LennardJones(sized(20_000, 4000, 1000))
	must(t, err)
	between(t, "the largest error in energy", liquid.Worst, 0, 0.01)
	between(t, "the change in the mean velocity", liquid.Momentum, 0, 1e-12)
}

func TestCohesiveGrainsPartAtTheirForce(t *testing.T) {
	s, err := grains.PullApart()
	must(t, err)
	between(t, "the largest error in the pull", s.WorstError(), 0, 0.05)
}

func TestACohesiveHeapStandsSteeper(t *testing.T) {
	s, err := grains.Heaps(0, 5) // with twice that cohesion the column would not fall at all
	must(t, err)
	between(t, "the slope of the wet heap", s.Measured[1], 0, 60)
	between(t, "the gain in slope, in degrees", s.Measured[1]-s.Measured[0], 5, 90)
}

func TestStressInABedIsTheWeightAbove(t *testing.T) {
	s, err := grains.BedStress(sized(48, 24, 20))
	must(t, err)
	between(t, "the largest error in the stress", s.WorstError(), 0, 0.03)
}
