package bench

import (
	"math"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

func TestFiguresOfAKnownArrangement(t *testing.T) {
	bounds := physics.Walled(geom.Vec{}, geom.V(20, 20))
	bounds.MaxY = physics.Open
	e := naiveEngine{world: naiveWorld{bounds: bounds, bodies: []naiveBody{
		naiveDisc(geom.V(5, 5), geom.V(3, 4), 2),
		naiveDisc(geom.V(5.54, 5.72), geom.Vec{}, 1), // 0.1 into the first.
		naiveDisc(geom.V(4.2, 4.2), geom.Vec{}, 1),   // Only its bounding box meets the first.
		naiveDisc(geom.V(19.8, 30), geom.Vec{}, 1),   // 0.3 into a wall, above the open side.
		naiveBox(geom.V(10, 1), geom.Vec{}, 1),       // 0.2 into the next.
		naiveBox(geom.V(10, 0.2), geom.Vec{}, 0),     // Static, so its wall does not count,
		naiveBox(geom.V(10.5, -0.4), geom.Vec{}, 0),  // nor does this one.
	}}}
	s := e.snapshot()
	s.bodies[1].Spin, s.bodies[1].mass.Inertia = 2, 2.5

	var r Result
	if err := s.measure(60, &r); err != nil {
		t.Fatal(err)
	}
	wantNear(t, "bodies", float64(r.Bodies), 5, 0)
	wantNear(t, "energy ratio", r.EnergyRatio, (25+5)/60.0, 1e-12)
	wantNear(t, "RMS speed", r.RMSSpeed, math.Sqrt(25.0/5), 1e-12)
	wantNear(t, "mean overlap", r.MeanOverlap, 0.2, 1e-12)
	wantNear(t, "largest overlap", r.MaxOverlap, 0.3, 1e-12)
	wantNear(t, "top height", r.TopHeight, 30, 0)

	s.bodies[0].Velocity.X = math.NaN()
	if err := s.measure(60, &Result{}); err == nil {
		t.Error("a NaN velocity passed for a result")
	}
}

func TestOverlapsMatchAllPairs(t *testing.T) {
	random := splitMix(7)
	var e naiveEngine
	var want overlaps
	for range 400 {
		disc := naiveDisc(geom.V(random.uniform(0, 20), random.uniform(0, 20)), geom.Vec{}, 1)
		disc.half = disc.half.Scale(random.uniform(0.2, 3))
		for _, other := range e.world.bodies {
			want.add(disc.half.X + other.half.X - disc.position.Sub(other.position).Len())
		}
		e.world.bodies = append(e.world.bodies, disc)
	}
	got := e.snapshot().overlaps()
	wantNear(t, "pairs", float64(got.count), float64(want.count), 0)
	wantNear(t, "sum of depths", got.sum, want.sum, 1e-9)
}

func TestSensorsAndLimbsOfOneDollAreNoOverlap(t *testing.T) {
	for _, name := range []string{"calm20k", "rain"} {
		r, err := Run(t.Context(), named(t, name), Options{Options: scene.Options{Bodies: 200, Seed: 1}, Steps: 1})
		if err != nil || r.MaxOverlap != 0 {
			t.Errorf("%s: the largest overlap is %g, with error %v", name, r.MaxOverlap, err)
		}
	}
}
