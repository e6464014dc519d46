package physics_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/jostle/jostle/physics"
)

// estate is a square of side 40 in which most shapes are static or asleep.
type estate struct {
	fixture
	draw
}

func (e estate) place() vec { return v(e.between(-20, 20), e.between(-20, 20)) }

func (e estate) build(at vec) {
	def, shapes := bodyDef{Position: at, Angle: e.between(0, 6), UserData: e.Uint64()}, []physics.ShapeDef{specimens(e.between(0.3, 0.9))[e.IntN(5)].shape}
	sensor := specimens(e.spread(0.5, 8))[e.IntN(6)].shape.AsSensor()
	switch pick := e.IntN(20); {
	case pick < 7:
		def.Kind = physics.Static
	case pick < 10:
		def.Kind, shapes[0] = physics.Static, sensor
	case pick < 15:
		def.Asleep = true
	case pick < 16:
		def.Asleep, shapes = true, append(shapes, sensor)
	case pick < 17:
		def.Kind, def.Velocity, def.Spin, shapes[0] = physics.Kinematic, e.direction().Scale(e.spread(0.5, 20)), 1, sensor
	case pick < 18:
		def.Velocity, def.LinearDrag, def.AngularDrag, shapes = e.direction().Scale(2), 12, 12, append(shapes, sensor)
	default:
		def.Velocity = e.direction().Scale(e.spread(0.5, 60))
	}
	e.add(def, shapes...)
}

// alter changes the fixed shapes, half the time beside a moving body, whose list of those near it is then out of date.
func (e estate) alter() {
	bodies := slices.Collect(e.Bodies())
	b, at := bodies[e.IntN(len(bodies))], e.place()
	if other := bodies[e.IntN(len(bodies))]; e.chance(0.5) {
		for tries := 0; tries < 20 && e.state(other).Velocity == (vec{}); tries++ {
			other = bodies[e.IntN(len(bodies))]
		}
		at = e.state(other).Position.Add(e.direction())
	}
	switch e.IntN(8) {
	case 0:
		e.must(e.Remove(b))
	case 1:
		e.must(e.Wake(b))
	case 2:
		e.must(e.Teleport(b, at, 1))
	case 3:
		e.must(e.SetKind(b, physics.Kind(e.IntN(3))))
	case 4:
		e.must(e.SetDisabled(b, e.chance(0.5)))
	default:
		e.build(at)
	}
}

func TestLawSensorsAmongFixedShapesAgreeWithBruteForce(t *testing.T) {
	eachSeed(t, 3, func(t *testing.T, seed uint64) {
		f, twin, seen := newWorld(t, physics.Config{}), newWorld(t, physics.Config{Workers: 3}), sensed{}
		for e, i := (estate{f, drawFor(seed)}), 0; i < 400; i++ {
			e.build(e.place())
		}
		var slept, woke, ended int
		for step := range 80 {
			// The twin is restored before or after the changes, or goes on from an earlier restore.
			when := (step + int(seed)) % 3
			if when == 0 || step == 0 {
				twin.must(twin.Restore(f.AppendSnapshot(nil)))
			}
			for _, w := range []fixture{f, twin} {
				for e, i := (estate{w, drawFor(1000*seed + uint64(step))}), 0; i < step%5; i++ {
					e.alter()
				}
			}
			if when == 1 {
				twin.must(twin.Restore(f.AppendSnapshot(nil)))
			}
			_, left := seen.step(f)
			twin.steps(1)
			if want := overlapsByBruteForce(f, []vec{{}}); !maps.Equal(seen, want) {
				t.Fatalf("step %d: the events leave %d overlaps, which differ from the %d that there are", step, len(seen), len(want))
			}
			if f.Hash() != twin.Hash() || !sameEvents(f, twin) || !slices.Equal(f.Events().SensorEnded, twin.Events().SensorEnded) {
				t.Fatalf("step %d: a restored world differs", step)
			}
			f.listsOverlaps(seen)
			twin.listsOverlaps(seen)
			slept, woke, ended = slept+len(f.Events().Slept), woke+len(f.Events().Woke), ended+left
		}
		if min(slept, woke, ended) < 10 {
			t.Errorf("%d bodies slept, %d woke and %d overlaps ended, want at least 10 of each", slept, woke, ended)
		}
	})
}

// listsOverlaps checks that SensorOverlaps gives exactly some overlaps.
func (f fixture) listsOverlaps(want sensed) {
	pairs := map[[2]physics.Shape]bool{}
	for touch := range want {
		pairs[[2]physics.Shape{touch.A.Shape, touch.B.Shape}] = true
	}
	for b := range f.Bodies() {
		for sensor := range f.Shapes(b) {
			for visitor := range f.SensorOverlaps(sensor) {
				if !pairs[[2]physics.Shape{sensor, visitor}] {
					f.t.Fatalf("%v lists %v wrongly or twice", sensor, visitor)
				}
				delete(pairs, [2]physics.Shape{sensor, visitor})
			}
		}
	}
	if len(pairs) > 0 {
		f.t.Fatalf("the overlaps %v are not listed", pairs)
	}
}
