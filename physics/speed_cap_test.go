package physics_test

import (
	"bytes"
	"testing"

	"github.com/jostle/jostle/physics"
)

func TestACappedBodyFallsAndTurnsAtItsCap(t *testing.T) {
	for _, limit := range []float64{0.001, 3} { // the first is slow enough to sleep
		f := newWorld(t, earth())
		b := f.add(bodyDef{Velocity: v(0, -50), Spin: 40, MaxSpeed: limit, MaxSpin: limit / 2}, physics.Box(1, 1))
		for range 60 {
			f.must(f.ApplyTorque(b, 100))
			f.steps(1)
		}
		f.near("the angle", f.state(b).Angle(), limit/2, 1e-9)
		f.near("the spin", f.state(b).Spin, limit/2, 0)
		f.run(2)
		f.nearVec("the place", f.state(b).Position, v(0, -3*limit), 1e-9)
		f.nearVec("the velocity", f.state(b).Velocity, v(0, -limit), 1e-12)
		f.must(f.SetSpeedCap(b, 0, 0))
		f.run(1)
		f.near("the free speed", f.state(b).Velocity.Y, -limit-gravity, 1e-9)
	}
}

func TestACapHoldsAgainstForcesAndYieldsToWhatPushes(t *testing.T) {
	f := newWorld(t, earth())
	f.floor()
	runner := f.add(bodyDef{Position: v(0, 0.5), MaxSpeed: 4, FixedRotation: true}, physics.Box(1, 1))
	pushed := f.add(bodyDef{Position: v(-50, 0.5), MaxSpeed: 1, FixedRotation: true}, physics.Box(1, 1))
	plough := f.add(bodyDef{Kind: physics.Kinematic, Position: v(-51, 1), Velocity: v(3, 0), MaxSpeed: 1}, physics.Box(1, 2))
	for range 60 {
		f.must(f.ApplyForce(runner, v(2000, 0)))
		f.steps(1)
	}
	f.nearVec("the runner", f.state(runner).Position, v(4, 0.5), 0.01)
	f.nearVec("the plough", f.state(plough).Position, v(-48, 1), 1e-9)
	f.nearVec("the pushed box", f.state(pushed).Position, v(-47, 0.5), 0.05)
}

func TestCapsAndHooksSurviveSnapshotsAndNotRemoval(t *testing.T) {
	f, restored := newWorld(t, earth()), newWorld(t, earth())
	plain := f.AppendSnapshot(nil)
	first := f.add(bodyDef{MaxSpeed: 1}, physics.Circle(0.1))
	f.emitter(physics.EmitterDef{Region: region(5, 0, 9, 1), Rate: 30, Body: bodyDef{MaxSpeed: 2}, Shape: physics.Circle(0.1).WithContactHook()})
	restored.must(restored.Restore(f.AppendSnapshot(nil)))
	restored.run(1)
	f.near("the first body's speed", restored.state(first).Velocity.Len(), 1, 1e-12)
	f.near("the top speed", restored.topSpeed(), 2, 1e-12)
	for b := range restored.Bodies() {
		if info, _ := restored.ShapeInfo(restored.firstShape(b)); info.Hooked != (b != first) {
			t.Errorf("%v is hooked: %v", b, info.Hooked)
		}
	}
	f.must(restored.Restore(plain))
	if def, _ := restored.BodyDef(restored.at(0, 0)); def.MaxSpeed != 0 {
		t.Errorf("a new body has the cap %g", def.MaxSpeed)
	}
}

func TestARewindUndoesCapsHooksAndSleep(t *testing.T) {
	f := newWorld(t, earth())
	floor, sleeper := f.floor(), f.add(bodyDef{Position: v(0, 0.5), MaxSpin: 1}, physics.Box(1, 1))
	f.run(1)
	faller := f.add(bodyDef{Position: v(9, 9), MaxSpeed: 1}, physics.Circle(1).WithContactHook())
	history, err := f.KeepHistory(2)
	f.must(err)
	want := f.AppendSnapshot(nil)
	grid := physics.TileGrid{Body: floor, Size: v(1, 1)}
	for i, change := range []func() error{
		func() error { return f.SetSpeedCap(sleeper, 3, 0) },
		func() error { return f.SetHooked(f.firstShape(floor), true) },
		func() error { return f.SetGeometry(f.firstShape(floor), physics.Circle(1)) },
		func() error { return errorOf(f.DigTile(grid, 20, -1)) }, // which hands the sleeper's contact to a new shape
		func() error { return f.Sleep(faller) },
		func() error { return f.Remove(faller) },
	} {
		f.must(history.Save(int64(i)))
		f.must(change())
		f.steps(2)
		if f.must(history.Rewind(int64(i))); !bytes.Equal(f.AppendSnapshot(nil), want) {
			t.Fatalf("change %d was not undone", i)
		}
	}
}
