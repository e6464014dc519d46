package bench

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/scene"
)

func TestRunTimesOnlyTheTimedSteps(t *testing.T) {
	var taken, before, after int
	counted := scene.Scene{Name: "counted", Setup: func(scene.Options) scene.Setup {
		return scene.Setup{Populate: func(sim *scene.Simulation) {
			sim.BeforeStep = func(int) error { taken++; return nil }
		}}
	}}
	_, err := Run(t.Context(), counted, Options{Warmup: 3, Steps: 4, Around: func(timedSteps func() error) error {
		before = taken
		defer func() { after = taken }()
		return timedSteps()
	}})
	if err != nil || before != 3 || after != 7 || taken != 7 {
		t.Errorf("timed steps %d to %d of %d with error %v, want 3 to 7 of 7", before, after, taken, err)
	}
}

func TestTimingAllocatesNothingPerStep(t *testing.T) {
	e := started(t, startJostle, "gas", scene.Options{Bodies: 1, Workers: 1})
	advance(t, e, 1)
	ignore := func(string, time.Duration) bool { return true }
	if allocs := pooltest.AllocsPerRun(10, func() { e.timings(ignore) }); allocs != 0 {
		t.Errorf("reading the timings makes %g allocations, which would be charged to the step", allocs)
	}
}

func TestRunRejectsBadCounts(t *testing.T) {
	for _, opts := range []Options{{Steps: 0}, {Steps: maxSteps + 1}, {Steps: 1, Warmup: -1}} {
		if _, err := Run(t.Context(), named(t, "gas"), opts); err == nil {
			t.Errorf("%+v: no error", opts)
		}
	}
}

func TestRunStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Run(ctx, named(t, "gas"), Options{Options: scene.Options{Bodies: 10}, Steps: 5})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want context.Canceled", err)
	}
}

func TestPercentile99(t *testing.T) {
	for _, c := range []struct{ count, want time.Duration }{{1, 1}, {60, 60}, {100, 99}, {499, 495}} {
		var durations []time.Duration
		for i := range c.count {
			durations = append(durations, c.count-i)
		}
		if got := percentile99(durations); got != c.want {
			t.Errorf("of 1 to %d: got %d, want %d", c.count, got, c.want)
		}
	}
}
