package bench

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/jostle/jostle/scene"
)

// maxSteps bounds the memory that holds one duration a step.
const maxSteps = 10_000_000

// Options say what to time.
type Options struct {
	scene.Options

	Warmup int // Steps before the timed ones.
	Steps  int // Timed steps, at least 1.

	// Around, if set, must call timedSteps once. The world is alive until it returns, which makes
	// it the place to take profiles.
	Around func(timedSteps func() error) error
}

// Result is what ran, how long it took and how well it went.
type Result struct {
	Scene   string `json:"scene"`
	Engine  string `json:"engine"`  // "jostle" or "naive".
	Kernels string `json:"kernels"` // The set that really ran: "avx2", "neon" or "generic".
	Workers int    `json:"workers"`
	Bodies  int    `json:"bodies"` // Dynamic ones, and a fluid's particles.
	Warmup  int    `json:"warmup"`
	Steps   int    `json:"steps"`

	MsPerStep     float64            `json:"ms_per_step"` // Mean wall time.
	P99Ms         float64            `json:"p99_ms"`
	PhasesMs      map[string]float64 `json:"phases_ms"`       // Mean time of each stage.
	Phases        []string           `json:"-"`               // The keys of PhasesMs, in the order of a step.
	AllocsPerStep float64            `json:"allocs_per_step"` // By the whole process.
	HeapMB        float64            `json:"heap_mb"`         // Live at the end, in millions of bytes.

	Hash        string  `json:"hash"`         // Of every body's final pose and velocity.
	EnergyRatio float64 `json:"energy_ratio"` // Final kinetic energy over the first; 0 if there was none.
	RMSSpeed    float64 `json:"rms_speed"`
	MeanOverlap float64 `json:"mean_overlap"` // Over the pairs that overlap, walls included.
	MaxOverlap  float64 `json:"max_overlap"`
	TopHeight   float64 `json:"top_height"` // The greatest y of any dynamic body.

	// The distance between the anchors of a hinge, in a scene that has any.
	MeanGap float64 `json:"mean_gap,omitempty"`
	MaxGap  float64 `json:"max_gap,omitempty"`

	// MeanProgress is the mean distance that a crowd's agents have come toward their goals.
	MeanProgress float64 `json:"mean_progress,omitempty"`

	// A fluid's particles, and the mean share by which they were denser than at rest: over the timed steps, and in the worst.
	Particles       int     `json:"particles,omitempty"`
	MeanCompression float64 `json:"mean_compression,omitempty"`
	MaxCompression  float64 `json:"max_compression,omitempty"`
}

// Run times Jostle on a scene.
func Run(ctx context.Context, s scene.Scene, opts Options) (Result, error) {
	return run(ctx, s, opts, startJostle)
}

// RunNaive times the naive loop on a scene, or returns [ErrUnsuited]. The loop tests every pair,
// so that one step of 100,000 bodies takes seconds: see [NaiveSteps].
func RunNaive(ctx context.Context, s scene.Scene, opts Options) (Result, error) {
	return run(ctx, s, opts, startNaive)
}

// engine is what run needs of the thing that it times.
type engine interface {
	step() error
	// timings yields the stages of the last step.
	timings(yield func(string, time.Duration) bool)
	// describe fills in the result's Engine, Kernels, Workers and Hash.
	describe(*Result)
	snapshot() snapshot
	close()
}

func run(ctx context.Context, s scene.Scene, opts Options, start func(scene.Scene, scene.Options) (engine, error)) (Result, error) {
	if opts.Steps < 1 || opts.Steps > maxSteps {
		return Result{}, fmt.Errorf("steps is %d, want 1 to %d", opts.Steps, maxSteps)
	}
	if opts.Warmup < 0 {
		return Result{}, fmt.Errorf("warmup is %d, want 0 or more", opts.Warmup)
	}
	e, err := start(s, opts.Options)
	if err != nil {
		return Result{}, err
	}
	defer e.close()

	firstEnergy := e.snapshot().kineticEnergy()
	runtime.GC() // The garbage of setting up is not the timed steps' to collect.
	for range opts.Warmup {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		if err := e.step(); err != nil {
			return Result{}, err
		}
	}

	result := Result{Scene: s.Name, Warmup: opts.Warmup, Steps: opts.Steps}
	timedSteps := func() error { return timeSteps(ctx, e, &result) }
	if opts.Around != nil {
		err = opts.Around(timedSteps)
	} else {
		err = timedSteps()
	}
	if err != nil {
		return Result{}, err
	}

	runtime.GC()
	result.HeapMB = float64(memStats().HeapAlloc) / 1e6
	e.describe(&result)
	if err := e.snapshot().measure(firstEnergy, &result); err != nil {
		return Result{}, err
	}
	return result, nil
}

// timeSteps takes result.Steps steps and records what they cost. Its loop allocates nothing itself.
func timeSteps(ctx context.Context, e engine, result *Result) error {
	const expectedPhases = 32
	names, sums := make([]string, 0, expectedPhases), make([]time.Duration, 0, expectedPhases)
	addPhase := func(name string, took time.Duration) bool {
		i := slices.Index(names, name)
		if i < 0 {
			i, names, sums = len(names), append(names, name), append(sums, 0)
		}
		sums[i] += took
		return true
	}
	steps := make([]time.Duration, result.Steps)
	var total time.Duration

	mallocs := memStats().Mallocs
	for i := range steps {
		if err := ctx.Err(); err != nil {
			return err
		}
		start := time.Now()
		if err := e.step(); err != nil {
			return err
		}
		steps[i] = time.Since(start)
		total += steps[i]
		e.timings(addPhase)
		result.noteFluid(e)
	}
	count := float64(len(steps))
	result.AllocsPerStep = float64(memStats().Mallocs-mallocs) / count

	result.MsPerStep, result.P99Ms = milliseconds(total)/count, milliseconds(percentile99(steps))
	result.Phases, result.PhasesMs = names, make(map[string]float64, len(names))
	for i, name := range names {
		result.PhasesMs[name] = milliseconds(sums[i]) / count
	}
	return nil
}

// percentile99 sorts the durations and returns the least that 99% of them do not exceed.
func percentile99(durations []time.Duration) time.Duration {
	slices.Sort(durations)
	return durations[(99*len(durations)+99)/100-1]
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func memStats() runtime.MemStats {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats
}
