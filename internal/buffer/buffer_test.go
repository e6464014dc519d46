package buffer

import (
	"math"
	"slices"
	"testing"
)

func TestSizedReusesItsArrayAsTheCountWanders(t *testing.T) {
	for _, mean := range []int{1, 10, 1000, 100_000} {
		s := Sized([]int(nil), mean)
		first := &s[0]
		// A count of independent events has a standard deviation of the root of its mean.
		wander := min(mean, 6*int(math.Sqrt(float64(mean)))) + 10
		for _, n := range []int{mean + wander, 1, mean} {
			if s = Sized(s, n); len(s) != n || &s[0] != first {
				t.Errorf("from %d to %d: length %d, moved %v", mean, n, len(s), &s[0] != first)
			}
		}
	}
}

func TestGrowthIsGeometric(t *testing.T) {
	var s []byte
	moves := 0
	for n := range 1_000_000 {
		before := cap(s)
		if s = Sized(s, n); cap(s) != before {
			moves++
		}
	}
	if most := 118; moves > most { // log(1e6) / log(9/8)
		t.Errorf("%d allocations, want at most %d", moves, most)
	}
}

func TestExtendedKeepsHiddenElementsAndZeroesNewOnes(t *testing.T) {
	s := Extended([]int{1, 2, 3}, 1)
	if got := Extended(s, 2); !slices.Equal(got, []int{1, 2}) || &got[0] != &s[0] {
		t.Errorf("within capacity: %v", got)
	}
	if got := Extended(s, 5); !slices.Equal(got, []int{1, 2, 3, 0, 0}) {
		t.Errorf("beyond capacity: %v", got)
	}
}
