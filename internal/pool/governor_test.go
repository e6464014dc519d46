package pool

import (
	"testing"
	"time"
)

// machine models steps of 8 ms of work on some free cores. Workers beyond those stall the rest.
func machine(g *governor, cores, steps int) (mean time.Duration) {
	const work = 8 * time.Millisecond
	for range steps {
		stalled := time.Duration(max(g.active-cores, 0)) * 6 * time.Millisecond
		span := work/time.Duration(min(g.active, cores)) + stalled
		g.observe(span, stalled)
		mean += span / time.Duration(steps)
	}
	return mean
}

func TestGovernorFollowsTheFreeCores(t *testing.T) {
	g := newGovernor(32)
	for _, cores := range []int{2, 32, 1, 8, 4, 16} {
		machine(&g, cores, 30_000)
		if mean, best := machine(&g, cores, 30_000), 8*time.Millisecond/time.Duration(cores); mean > best*13/10 {
			t.Errorf("on %d cores a step takes %v, and could take %v", cores, mean, best)
		}
	}
}

func TestGovernorTriesNothingOnAQuietMachine(t *testing.T) {
	g := newGovernor(8)
	for range 1000 {
		if machine(&g, 8, 1); g.active != 8 {
			t.Fatalf("it went down to %d workers", g.active)
		}
	}
}
