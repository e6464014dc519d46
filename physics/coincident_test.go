package physics_test

import (
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/physics"
)

// coincident is a kind of body of which many are made at one point.
type coincident struct {
	name   string
	shapes []physics.ShapeDef
}

func coincidentKinds() []coincident {
	box, disc := physics.Box(1, 1), physics.Circle(0.5)
	return []coincident{
		{"boxes", []physics.ShapeDef{box}},
		{"discs", []physics.ShapeDef{disc}},
		{"compounds", []physics.ShapeDef{box.At(v(-1, 0), 0), physics.Box(1, 0.4), disc.At(v(1, 0), 0)}},
	}
}

func (c coincident) build(t reporter, config physics.Config, count int) fixture {
	f := newWorld(t, config)
	for range count {
		f.at(0, 0, c.shapes...)
	}
	return f
}

// parting holds the extremes of the steps in which a heap comes apart.
type parting struct {
	heapedSteps, pairs, boxTests int
	speed, pace, memory          float64 // overlap moves bodies at a pace, and gives them no speed
}

// part steps until the heap has gone unreported for a second. Its pairs are most numerous about when it ceases to be one.
func (f fixture) part() (most parting) {
	var memory runtime.MemStats
	bodies := slices.Collect(f.Bodies())
	for calm := 0; calm < 60 && most.heapedSteps < 1200; calm++ {
		places := f.positions(bodies)
		f.steps(1)
		stats := f.Stats()
		if stats.CutSearches > 0 {
			most.heapedSteps, calm = most.heapedSteps+1, 0
		}
		runtime.ReadMemStats(&memory)
		most.pairs, most.boxTests = max(most.pairs, stats.Pairs), max(most.boxTests, stats.BoxTests)
		most.speed, most.pace = max(most.speed, f.topSpeed()), max(most.pace, f.furthestFrom(places, bodies)/dt)
		most.memory = max(most.memory, float64(memory.Sys-memory.HeapReleased))
	}
	return most
}

func TestAHeapPartsCalmlyOnLinearWork(t *testing.T) {
	count := unlessShort(200, 100)
	for _, kind := range coincidentKinds() {
		t.Run(kind.name, func(t *testing.T) {
			f := kind.build(t, physics.Config{}, count)
			most, shapes := f.part(), float64(count*len(kind.shapes))
			if most.heapedSteps == 0 || f.Stats().CutSearches > 0 {
				t.Errorf("the heap was reported in %d steps, and the last has %+v", most.heapedSteps, f.Stats())
			}
			f.atMost("pairs for each shape", float64(most.pairs)/shapes, record.HeapDepth+2*record.HeapPartners)
			f.atMost("box tests for each shape", float64(most.boxTests)/shapes, 1000)
			f.atMost("the top speed", most.speed, 0.01)
			// Each layer pushes the next at a bounded speed, and a round heap has about this many for each shape of a body.
			f.atMost("the top pace", most.pace, tuning.PushSizes*math.Sqrt(float64(count))*float64(len(kind.shapes)))
		})
	}
}

// The peak is all that the process holds, garbage included, so run one case at a time.
func BenchmarkCoincident(b *testing.B) {
	for _, kind := range coincidentKinds() {
		b.Run(kind.name, func(b *testing.B) {
			var most parting
			for range b.N {
				most = kind.build(b, physics.Config{}, 3000).part()
			}
			b.ReportMetric(most.memory/1e6, "peak-MB")
			b.ReportMetric(float64(most.pairs), "pairs")
			b.ReportMetric(float64(most.boxTests), "box-tests")
			b.ReportMetric(float64(most.heapedSteps), "heaped-steps")
			b.ReportMetric(most.speed, "top-m/s")
		})
	}
}
