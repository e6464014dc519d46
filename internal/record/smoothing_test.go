package record

import (
	"math"
	"testing"
)

// Otherwise pressure would do work that the density knows nothing of.
func TestTheSmoothingKernelIsTheIntegralOfItsGradient(t *testing.T) {
	const steps = 1000
	integral := 0.0
	for k := range steps {
		middle := (float64(k) + 0.5) / steps
		_, slope := Smoothing(middle)
		integral += slope * (1 - middle) / steps
		if weight, _ := Smoothing(float64(k+1) / steps); math.Abs(weight-integral) > 1e-7 {
			t.Fatalf("at %v it is %v, and the integral is %v", middle, weight, integral)
		}
		if link := slope * (1 - middle) * math.Pow(LinkReach, 6); link > math.MaxInt16 {
			t.Fatalf("at %v a link of %v does not fit", middle, link)
		}
	}
}
