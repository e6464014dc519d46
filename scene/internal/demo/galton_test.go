package demo_test

import (
	"math"
	"testing"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
	"github.com/jostle/jostle/scene/internal/demo"
)

func TestGaltonFillsItsBinsAsABellCurve(t *testing.T) {
	const balls = 400
	sim, _ := startDemo(t, "galton", scene.Options{Bodies: balls, Seed: 1})
	advance(t, sim, 1700)
	var all physics.Batch
	sim.World.ReadAll(&all, physics.Positions)
	if len(all.Positions) != balls {
		t.Fatalf("%d balls, want %d", len(all.Positions), balls)
	}
	var mean, second, fourth float64 // moments, in bins from the middle one
	for _, at := range all.Positions {
		if !(at.Y < 0 && at.Y > sim.Setup.View.Min.Y) {
			t.Fatalf("a ball is in no bin, at %v", at)
		}
		bin := math.Round(at.X / demo.GaltonPitch)
		mean, second, fourth = mean+bin/balls, second+bin*bin/balls, fourth+bin*bin*bin*bin/balls
	}
	// A fair coin at each row gives this spread. Real balls also jostle each other, which widens it.
	coins, spread := math.Sqrt(demo.GaltonRows)/2, math.Sqrt(second)
	if !(math.Abs(mean) < 3*spread/math.Sqrt(balls) && spread > 0.9*coins && spread < 1.4*coins) {
		t.Errorf("mean %.2f and spread %.2f, want 0 and about %.2f", mean, spread, coins)
	}
	// The kurtosis of a bell curve is 3, with a standard error of sqrt(24/n). That of a flat one is 1.8.
	if kurtosis := fourth / (second * second); !(math.Abs(kurtosis-3) < 3*math.Sqrt(24.0/balls)) {
		t.Errorf("kurtosis %.2f, want 3", kurtosis)
	}
}
