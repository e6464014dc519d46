package physics_test

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/narrowphase"
	"github.com/jostle/jostle/physics"
)

// sensed follows the events, and fails unless each begin is new and each end has had its begin.
type sensed map[physics.Touch]bool

func (s sensed) step(f fixture) (began, ended int) {
	f.t.Helper()
	f.steps(1)
	events := f.Events()
	for _, touch := range events.SensorBegan {
		if s[touch] {
			f.t.Fatalf("%+v began twice", touch)
		}
		s[touch] = true
	}
	for _, touch := range events.SensorEnded {
		if !s[touch] {
			f.t.Fatalf("%+v ended without a begin", touch)
		}
		delete(s, touch)
	}
	return len(events.SensorBegan), len(events.SensorEnded)
}

// overlapsByBruteForce knows only the filters that ignore everything or nothing.
func overlapsByBruteForce(f fixture, shifts []vec) sensed {
	type placed struct {
		physics.Party
		static bool
		convex geom.Convex
		pose   geom.Pose
		bounds geom.AABB
	}
	var sensors, solids []placed
	for b := range f.Bodies() {
		def, _ := f.BodyDef(b)
		for s := range f.Shapes(b) {
			info, _ := f.ShapeInfo(s)
			if def.Disabled || info.Filter.Ignore != 0 {
				continue
			}
			convex, _ := f.Geometry(s)
			party, pose := physics.Party{Body: b, Shape: s, UserData: def.UserData, ShapeUserData: info.UserData}, f.state(b).Pose()
			if p := (placed{party, def.Kind == physics.Static, convex, pose, convex.Bounds(pose).Grow(0.01)}); info.Sensor {
				sensors = append(sensors, p)
			} else {
				solids = append(solids, p)
			}
		}
	}
	all := sensed{}
	for _, a := range sensors {
		for i := range solids {
			b := &solids[i]
			for _, shift := range shifts {
				if a.Body == b.Body || a.static && b.static || !a.bounds.Overlaps(b.bounds.Shift(shift)) {
					continue
				}
				pose := b.pose
				pose.Position = pose.Position.Add(shift)
				if narrowphase.Distance(&a.convex, &b.convex, a.pose.Relative(pose)).Distance <= 0 {
					all[physics.Touch{A: a.Party, B: b.Party}] = true
				}
			}
		}
	}
	return all
}

func TestSensorsAgreeWithBruteForceThroughEveryChange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := shotsFrom(rapid.Uint64().Draw(t, "seed"))
		config, shifts := physics.Config{}, []vec{{}}
		if s.IntN(2) == 0 {
			config.Bounds, shifts = torus(v(-4, -4), v(4, 4)), nil
			for i := range 9 {
				shifts = append(shifts, v(float64(i%3-1), float64(i/3-1)).Scale(8))
			}
		}
		f, seen := newWorld(t, config), sensed{}
		place := func() vec { return v(s.between(-4, 4), s.between(-4, 4)) }
		shape := func() physics.ShapeDef {
			def := specimens(s.between(0.5, 2))[s.IntN(6)].shape.At(place().Scale(0.05), 0).WithUserData(s.Uint64())
			if s.IntN(2) == 0 {
				return def.AsSensor()
			}
			return def
		}
		for range unlessShort(80, 20) {
			bodies := slices.Collect(f.Bodies())
			if len(bodies) < 14 {
				f.add(bodyDef{Kind: physics.Kind(s.IntN(3)), Position: place(), Asleep: s.IntN(2) == 0, UserData: s.Uint64()}, shape(), shape())
				if len(bodies) < 4 {
					continue
				}
			}
			b := bodies[s.IntN(len(bodies))]
			def, _ := f.BodyDef(b)
			shapes := slices.Collect(f.Shapes(b))
			switch action := s.IntN(10); {
			case action == 0:
				f.must(f.Remove(b))
			case action == 1:
				f.must(f.Teleport(b, place(), s.between(0, 7)))
			case action == 2:
				f.must(f.SetDisabled(b, !def.Disabled))
			case action == 3:
				f.must(f.SetKind(b, physics.Kind(s.IntN(3))))
			case action == 4:
				_, err := f.AddShape(b, shape())
				f.must(err)
			case action == 5 && len(shapes) > 0:
				f.must(f.RemoveShape(shapes[0]))
			case action == 6 && len(shapes) > 0:
				f.must(f.SetFilter(shapes[0], physics.Filter{Ignore: s.Uint64N(2)}))
			case action == 7 && def.Kind != physics.Static:
				f.must(f.SetVelocity(b, place().Scale(s.between(0, 20))))
			}
			if s.IntN(4) == 0 {
				continue // changes pile up
			}
			seen.step(f)
			if want := overlapsByBruteForce(f, shifts); !maps.Equal(seen, want) {
				t.Fatalf("the events leave %v, want %v", seen, want)
			}
			listed := 0
			for b := range f.Bodies() {
				for sensor := range f.Shapes(b) {
					listed += len(slices.Collect(f.SensorOverlaps(sensor)))
				}
			}
			f.near("the number of overlaps listed", float64(listed), float64(len(seen)), 0)
		}
	})
}

func TestCrossingAThinSensorGivesOneBeginAndOneEnd(t *testing.T) {
	s := newShots()
	for range unlessShort(1000, 100) {
		f, seen := newWorld(t, physics.Config{}), sensed{}
		kind, gate := specimens(s.between(0.05, 1))[s.IntN(6)], s.wall(v(0, -5), v(0, 5))
		def := bodyDef{Kind: physics.Kinematic * physics.Kind(s.IntN(2)), Position: v(-s.between(2, 9), 0), Velocity: v(s.between(100, 400), 0), Angle: s.between(0, 7), Spin: s.spin() / 4}
		if s.IntN(2) == 0 {
			gate = gate.AsSensor()
		} else {
			kind.shape = kind.shape.AsSensor()
		}
		f.add(static, gate)
		f.add(def, kind.shape)
		total := 0
		for range 10 {
			began, _ := seen.step(f)
			total += began
		}
		if total != 1 || len(seen) != 0 {
			t.Fatalf("%s, %+v: %d begins, of which %d did not end", kind.name, def, total, len(seen))
		}
	}
}

func TestASensorBehindAWallIsNotCrossed(t *testing.T) {
	f, seen := newWorld(t, physics.Config{}), sensed{}
	f.add(static, physics.Segment(v(0, -5), v(0, 5)), physics.Circle(0.5).At(v(1, 0), 0).AsSensor())
	f.add(bodyDef{Position: v(-2, 0), Velocity: v(400, 0)}, physics.Circle(0.1))
	for range 5 {
		began, _ := seen.step(f)
		f.near("begins", float64(began), 0, 0)
	}
}

func TestSleepEndsNoOverlap(t *testing.T) {
	f, seen := newWorld(t, earth()), sensed{}
	f.floor()
	f.add(static, physics.Box(4, 4).AsSensor())
	box := f.at(0, 0.5, physics.Box(1, 1), physics.Circle(1).AsSensor()) // whose sensor feels the floor
	for step := range 120 {
		if step == 100 {
			if !f.Asleep(box) {
				t.Fatal("the box is awake")
			}
			f.must(f.Wake(box))
		}
		if _, ended := seen.step(f); ended != 0 || len(seen) != 2 {
			t.Fatalf("step %d: %d ends and %d overlaps", step, ended, len(seen))
		}
	}
}

func TestSensorsAndSweepsAllocateNothing(t *testing.T) {
	f := newWorld(t, physics.Config{Bounds: physics.Walled(v(0, 0), v(20, 20))})
	for i := range 19 {
		f.add(bodyDef{Kind: physics.Static, Position: v(float64(i+1), 10)}, physics.Box(0.2, 20).AsSensor())
		f.add(bodyDef{Position: v(3, float64(i+1)), Velocity: v(100, 0), Bullet: i%2 == 0}, physics.Circle(0.1).WithRestitution(1), physics.Circle(0.2).AsSensor())
	}
	f.steps(100)
	f.near("allocations", pooltest.AllocsPerRun(1, func() { f.steps(50) }), 0, 0)
}

// Together these sensors meet too many shapes for one step, so a restored world must not search again.
func TestRestoreKeepsTheOverlapsOfManyWideSensors(t *testing.T) {
	const side, layers = 200, 110
	w, restored := newWorld(t, physics.Config{}), newWorld(t, physics.Config{})
	var tiles, sleepers physics.Batch
	for i := range side * side {
		batch := &tiles
		if i%1000 == 0 {
			batch = &sleepers
		}
		batch.Positions = append(batch.Positions, v(float64(i%side), float64(i/side)))
	}
	w.must(w.AddBatch(bodyDef{Kind: physics.Static}, physics.Circle(0.2), &tiles))
	w.must(w.AddBatch(bodyDef{Asleep: true}, physics.Circle(0.2), &sleepers))
	for range layers {
		w.add(bodyDef{Kind: physics.Static}, physics.Box(3*side, 3*side).AsSensor())
		w.steps(1)
	}
	w.must(w.Teleport(sleepers.Bodies[0], v(-2*side, 0), 0))
	restored.must(restored.Restore(w.AppendSnapshot(nil)))
	for _, f := range []fixture{w, restored} {
		f.steps(1)
		if ended, cut := len(f.Events().SensorEnded), f.Stats().CutSearches; ended != layers || cut != 0 {
			t.Errorf("%d overlaps ended and %d searches were cut, want %d and 0", ended, cut, layers)
		}
	}
}
