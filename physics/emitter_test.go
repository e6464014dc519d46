package physics_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/narrowphase"
	"github.com/jostle/jostle/physics"
)

func region(minX, minY, maxX, maxY float64) geom.AABB {
	return geom.AABB{Min: v(minX, minY), Max: v(maxX, maxY)}
}

func (f fixture) emitter(def physics.EmitterDef) physics.Emitter {
	f.t.Helper()
	e, err := f.AddEmitter(def)
	f.must(err)
	return e
}

func (f fixture) emitted(e physics.Emitter) float64 {
	info, _ := f.EmitterInfo(e)
	return float64(info.Count)
}

func TestEmitterKeepsItsRateSpreadsAndLimit(t *testing.T) {
	w := newWorld(t, physics.Config{})
	def := physics.EmitterDef{
		Region: region(0, 0, 100, 50), Rate: 400, Limit: 1000, Body: bodyDef{Velocity: v(5, 0), UserData: 7}, Shape: physics.Circle(0.1),
		VelocitySpread: v(1, 2), SizeSpread: 0.5,
	}
	fast, slow := w.emitter(def), w.emitter(physics.EmitterDef{Region: region(0, -9, 0, -9), Rate: 6, Body: bodyDef{Velocity: v(0, -5)}, Shape: def.Shape})
	var values [5][]float64
	for step := 1; step <= 180; step++ {
		w.steps(1)
		w.near("the fast count", w.emitted(fast), float64(min(step*400/60, 1000)), 0)
		w.near("the slow count", w.emitted(slow), float64(step/10), 0)
		for _, e := range w.Events().Emitted {
			if batch := (physics.Batch{Bodies: []physics.Body{e.Body}}); e.Emitter == fast && e.UserData == 7 {
				w.must(w.Read(&batch, allColumns))
				for i, x := range []float64{batch.Positions[0].X, batch.Positions[0].Y, batch.Velocities[0].X, batch.Velocities[0].Y, batch.Radii[0]} {
					values[i] = append(values[i], x)
				}
			}
		}
	}
	for i, ends := range [][2]float64{{0, 100}, {0, 50}, {4, 6}, {-2, 2}, {0.05, 0.15}} {
		slices.Sort(values[i])
		for _, rank := range []int{0, 250, 500, 750, 999} { // 0.052 is Kolmogorov's 1% bound for 1,000
			w.near("a quantile", (values[i][rank]-ends[0])/(ends[1]-ends[0]), float64(rank)/999, 0.052)
		}
		w.atMost("the excess over the range", max(ends[0]-values[i][0], values[i][999]-ends[1]), 0)
	}
	def.Limit = 1003
	w.must(w.SetEmitter(fast, def))
	w.must(w.RemoveEmitter(slow))
	w.steps(20)
	w.near("the bodies", float64(w.Stats().Bodies), 1003+18, 0)
	if !slices.Equal(slices.Collect(w.Emitters()), []physics.Emitter{fast}) || !errors.Is(w.RemoveEmitter(slow), physics.ErrStale) {
		t.Error("a removed emitter is still there")
	}
}

func TestEmittersPlaceOnlyIntoFreeSpace(t *testing.T) {
	const side = 12
	for _, kind := range specimens(0.8) {
		w := newWorld(t, physics.Config{Bounds: torus(vec{}, v(side, side))})
		w.add(bodyDef{Kind: physics.Static, Position: v(0.5, 6), Angle: 0.3}, physics.Box(3, 1), physics.Circle(9).AsSensor())
		w.add(bodyDef{Position: v(0.2, 0.2), Asleep: true}, physics.Circle(1))
		w.add(bodyDef{Kind: physics.Kinematic, Position: v(11, 9), Spin: 3}, physics.Box(3, 0.2))
		def := physics.EmitterDef{Region: region(10, 0, 13, side), Rate: 150, Body: bodyDef{Angle: 1}, Shape: kind.shape, VelocitySpread: v(3, 3), SizeSpread: 0.4}
		first := w.emitter(def)
		def.Shape = physics.Circle(0.3)
		w.emitter(def)
		for range 20 {
			w.steps(1)
			for _, e := range w.Events().Emitted {
				own, _ := w.Geometry(slices.Collect(w.Shapes(e.Body))[0])
				for b := range w.Bodies() {
					other, _ := w.Geometry(slices.Collect(w.Shapes(b))[0])
					pose, from := w.state(b).Pose(), w.state(e.Body).Pose()
					pose.Position = from.Position.Add(v(math.Remainder(pose.Position.X-from.Position.X, side), math.Remainder(pose.Position.Y-from.Position.Y, side)))
					if gap := narrowphase.Distance(&own, &other, from.Relative(pose)).Distance; b != e.Body && gap < 0 {
						t.Fatalf("a new %s overlaps %v by %v", kind.name, b, -gap)
					}
				}
			}
		}
		if w.emitted(first) < 20 {
			t.Errorf("only %v of %s", w.emitted(first), kind.name)
		}
	}
}

func TestBlockedEmitterBanksOneBody(t *testing.T) {
	w := newWorld(t, physics.Config{})
	lid := w.add(bodyDef{Kind: physics.Static}, physics.Box(99, 99))
	e := w.emitter(physics.EmitterDef{Region: region(-40, -40, 40, 40), Rate: 120, Shape: physics.Circle(0.1)})
	w.run(3)
	w.near("the count while blocked", w.emitted(e), 0, 0)
	w.must(w.Remove(lid))
	w.steps(2)
	w.near("the count two steps later", w.emitted(e), 5, 0)
}

func TestEmittingFromOnePoint(t *testing.T) {
	for group, want := range map[int32]float64{0: 1, -1: 500} {
		w := newWorld(t, physics.Config{})
		e := w.emitter(physics.EmitterDef{Rate: 1e15, Limit: 500, Shape: physics.Circle(0.1).WithFilter(physics.Filter{Group: group})})
		w.steps(2)
		w.near("the count", w.emitted(e), want, 0)
	}
}

func TestBadEmittersAreRefused(t *testing.T) {
	w, disc := newWorld(t, physics.Config{Bounds: torus(vec{}, v(8, 8))}), physics.Circle(1.5)
	for text, def := range map[string]physics.EmitterDef{
		"ShapeDef":   {},
		"Region":     {Shape: disc, Region: region(1, 0, 0, 1)},
		"Rate":       {Shape: disc, Rate: math.NaN()},
		"Limit":      {Shape: disc, Limit: -1},
		"SizeSpread": {Shape: disc, SizeSpread: 1},
		"quarter":    {Shape: disc, SizeSpread: 0.5},
		"Spread.Y":   {Shape: disc, VelocitySpread: v(0, -1)},
		"Position":   {Shape: disc, Body: bodyDef{Position: v(1, 1)}},
		"Lifetime":   {Shape: disc, Body: bodyDef{Lifetime: -1}},
		"static":     {Shape: disc, Body: bodyDef{Kind: physics.Static}},
	} {
		if _, err := w.AddEmitter(def); err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("got %v, want an error with %q", err, text)
		}
	}
	if err := w.SetEmitter(physics.Emitter{}, physics.EmitterDef{Shape: disc}); !errors.Is(err, physics.ErrStale) {
		t.Errorf("a stale emitter gives %v", err)
	}
}

// stream carries discs from an emitter to a sink, but for the slow ones, which expire.
func stream(t reporter, workers int) fixture {
	w := newWorld(t, physics.Config{Workers: workers})
	w.emitter(physics.EmitterDef{
		Region: region(0, 0, 2, 80), Rate: 1500, Body: bodyDef{Velocity: v(20, 0), Lifetime: 0.5}, Shape: physics.Circle(0.1),
		VelocitySpread: v(5, 1), SizeSpread: 0.2,
	})
	w.sink(physics.SinkDef{Region: region(10, -9, 10, 99)})
	return w
}

func TestSteadyFlowIsRepeatableAndAllocatesNothing(t *testing.T) {
	w, twin := stream(t, 1), stream(t, 3)
	w.steps(100)
	twin.steps(100)
	if !slices.Equal(w.AppendSnapshot(nil), twin.AppendSnapshot(nil)) || !slices.Equal(w.Events().Removed, twin.Events().Removed) {
		t.Error("the flow depends on the workers")
	}
	w.steps(100)
	w.atMost("allocations", pooltest.AllocsPerRun(20, func() { _ = w.Step(dt) }), 0)
}

// Scaling rounds each point, and Restore refuses an outline that no longer fits its normals.
func TestWhatAnEmitterScalesCanBeRestored(t *testing.T) {
	for offset := 1.0; offset < 1e15; offset *= 10 {
		f := newWorld(t, physics.Config{})
		shape := physics.Box(0.01, 0.02).At(v(offset, offset/3), 1)
		if _, err := f.AddEmitter(physics.EmitterDef{Rate: 1 / dt, Shape: shape, SizeSpread: 0.5}); err != nil && offset > 1e6 {
			continue
		}
		f.steps(3)
		f.must(f.Restore(f.AppendSnapshot(nil)))
		if f.Stats().Bodies == 0 {
			t.Errorf("nothing was emitted at an offset of %v", offset)
		}
	}
}
