package bench

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/scene"
)

// smallSize is enough bodies for one island to be cut into several tiles.
const smallSize = 3000

// testSize is smallSize for the scenes that are there to test tiles and chunks, and less for the rest.
func testSize(s scene.Scene) int {
	switch s.Name {
	case "compounds", "washer", "heap20k", "arena2k", "calm20k", "rays", "areas":
		return 400
	case "dam", "tank":
		return 600 // Two chunks.
	case "rain":
		return 3 * rainColumn // One of them is replaced while allocations are counted.
	case "heap30", "heap300", "arena200":
		return s.Bodies
	}
	return smallSize
}

func TestScenesHaveTheBodiesAskedFor(t *testing.T) {
	shots := map[string]int{"arena200": 4, "arena2k": 10, "arena20k": 50} // in a step at full size
	for _, s := range Scenes() {
		for _, bodies := range []int{1, 2, 56, 777} {
			opts := Options{Options: scene.Options{Bodies: bodies}, Steps: 1}
			if s.Name == "rain" {
				opts.Steps = rainCycle
			}
			want := bodies + (shots[s.Name]*bodies+s.Bodies-1)/s.Bodies
			if result, err := Run(t.Context(), s, opts); err != nil || result.Bodies != want {
				t.Errorf("%s: %d bodies and error %v, want %d", s.Name, result.Bodies, err, want)
			}
		}
	}
}

func TestHashIsTheSameForAnyWorkersAndKernels(t *testing.T) {
	variants := []scene.Options{
		{Workers: 1}, {Workers: 2}, {Workers: 3}, {Workers: 8},
		{Workers: 1, GenericKernels: true}, {Workers: 3, GenericKernels: true},
	}
	oneIsland := []string{"pile", "deep", "pyramid"}
	const steps = 50 // By now most of a bin has landed and is one island.
	if testing.Short() {
		variants = variants[1:3] // The race detector is slow, and has nothing to see in one worker.
	}
	for _, s := range Scenes() {
		t.Run(s.Name, func(t *testing.T) {
			var want string
			for i, opts := range variants {
				opts.Bodies, opts.Seed = testSize(s), 1
				e := started(t, startJostle, s.Name, opts)
				var before, after Result
				e.describe(&before)
				advance(t, e, steps)
				e.describe(&after)
				if i == 0 {
					want = after.Hash
				}
				if after.Hash != want || after.Hash == before.Hash {
					t.Errorf("%+v: the hash went from %s to %s, want %s", opts, before.Hash, after.Hash, want)
				}
				if after.Workers != opts.Workers || opts.GenericKernels && after.Kernels != "generic" {
					t.Errorf("%+v: ran on %d workers with %s kernels", opts, after.Workers, after.Kernels)
				}
				if stats := e.(jostleEngine).sim.World.Stats(); slices.Contains(oneIsland, s.Name) && stats.Tiles < 2 {
					t.Errorf("%d tiles: the scene is too small to test their schedule", stats.Tiles)
				}
			}
		})
	}
}

func TestSteadyStepAllocatesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("takes hundreds of steps")
	}
	restless := []string{"arena200", "arena2k", "calm20k", "arena20k", "rays", "areas", "spinner", "junkyard", "dam"}
	for _, s := range Scenes() {
		t.Run(s.Name, func(t *testing.T) {
			e := started(t, startJostle, s.Name, scene.Options{Bodies: testSize(s), Seed: 1, Workers: 2})
			advance(t, e, max(200, s.Steps/2)) // until what falls has landed, and the buffers have peaked
			if s.Name == "spinner" {
				advance(t, e, 100) // Its bar flings much into the air, and pairs go on growing as that lands.
			}
			if s.Name == "compounds" {
				advance(t, e, 600) // Its darts have yet to come to rest.
			}
			if s.Name == "rain" {
				advance(t, e, 2*rainCycle) // Each drop lands a little differently.
			}
			if s.Name == "junkyard" {
				advance(t, e, 400) // Its plough has yet to crush the pile against the wall.
			}
			// One run of many steps, because AllocsPerRun rounds its mean down.
			count := func() float64 { return pooltest.AllocsPerRun(1, func() { advance(t, e, 30) }) }
			allocs := count()
			// Chance brings a scene that never settles a new peak now and then, for which a buffer grows.
			for retries := 5; allocs != 0 && retries > 0 && slices.Contains(restless, s.Name); retries-- {
				allocs = count()
			}
			if allocs != 0 {
				t.Errorf("%g allocations in 30 steps", allocs)
			}
		})
	}
}

// TestQuality holds each scene to the figures without which its timing does not count.
func TestQuality(t *testing.T) {
	if testing.Short() {
		t.Skip("takes thousands of steps")
	}
	play := func(t *testing.T, name string, bodies, steps int) Result {
		opts := Options{Options: scene.Options{Bodies: bodies, Seed: 1}, Steps: steps}
		result, err := Run(t.Context(), named(t, name), opts)
		if err != nil {
			t.Fatal(err)
		}
		t.Logf("%+v", result)
		return result
	}
	t.Run("gas", func(t *testing.T) {
		r := play(t, "gas", 10_000, 600)
		wantNear(t, "energy ratio", r.EnergyRatio, 1, 0.01)
		wantAtMost(t, "mean overlap", r.MeanOverlap, 0.016)
	})
	t.Run("pile", func(t *testing.T) {
		r := play(t, "pile", 5000, 300)
		wantAtMost(t, "mean overlap", r.MeanOverlap, 0.010)
		wantAtMost(t, "largest overlap", r.MaxOverlap, 0.06)
		wantAtMost(t, "RMS speed", r.RMSSpeed, 0.01)
	})
	t.Run("deep", func(t *testing.T) {
		r := play(t, "deep", 6000, 540)
		wantAtMost(t, "mean overlap", r.MeanOverlap, 0.010)
		wantAtMost(t, "largest overlap", r.MaxOverlap, 0.1)
	})
	t.Run("pyramid", func(t *testing.T) {
		r := play(t, "pyramid", 5050, 500)
		wantNear(t, "the top box's height", r.TopHeight, 99.5, 0.8)
		wantAtMost(t, "RMS speed", r.RMSSpeed, 0.01)
	})
	t.Run("pyramids", func(t *testing.T) {
		e := started(t, startJostle, "pyramids", scene.Options{Bodies: 36 * 55})
		before := e.snapshot().bodies
		advance(t, e, 200)
		var furthest float64
		for i, b := range e.snapshot().bodies {
			furthest = max(furthest, b.Position.Sub(before[i].Position).Len())
		}
		wantAtMost(t, "the furthest that a box moved", furthest, 0.1)
	})
}

// BenchmarkScene times steps of each scene at full size, after its warm-up. The number of
// workers follows -cpu.
func BenchmarkScene(b *testing.B) {
	for _, s := range Scenes() {
		b.Run(s.Name, func(b *testing.B) {
			e := started(b, startJostle, s.Name, scene.Options{Seed: 1, Workers: runtime.GOMAXPROCS(0)})
			advance(b, e, s.Warmup)
			benchmarkSteps(b, e)
		})
	}
}

// BenchmarkAddAMillion builds the gas of a million discs, and reports that in steps of the same world.
func BenchmarkAddAMillion(b *testing.B) {
	const warmup, timed = 5, 10
	gas := Scenes()[slices.IndexFunc(Scenes(), func(s scene.Scene) bool { return s.Name == "gas" })]
	var adding, stepping time.Duration
	for b.Loop() {
		began := time.Now()
		sim, err := gas.Start(scene.Options{Bodies: 1_000_000, Seed: 1})
		if err != nil {
			b.Fatal(err)
		}
		adding += time.Since(began)
		for step := range warmup + timed {
			if step == warmup {
				began = time.Now()
			}
			if err := sim.Step(); err != nil {
				b.Fatal(err)
			}
		}
		stepping += time.Since(began)
		sim.Close()
	}
	b.ReportMetric(adding.Seconds()*1e3/float64(b.N), "ms/add")
	b.ReportMetric(timed*adding.Seconds()/stepping.Seconds(), "steps/add")
}
