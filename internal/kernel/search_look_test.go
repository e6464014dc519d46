package kernel

import (
	"math"
	"testing"
)

func TestDecayIsNearTheExponential(t *testing.T) {
	for x := 0.0; x < 40; x += 0.1 {
		if got := decay(x); math.Abs(got-math.Exp(-x)) > 0.02 {
			t.Errorf("decay(%v) is %v, want about %v", x, got, math.Exp(-x))
		}
	}
}
