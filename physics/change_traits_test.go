package physics_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/physics"
)

func TestEachSetterChangesOneProperty(t *testing.T) {
	f := newWorld(t, physics.Config{})
	b := f.at(0, 0, physics.Box(2, 1))
	s := f.firstShape(b)
	want, _ := f.ShapeInfo(s)
	for i, change := range []func() error{
		func() error { want.Material.Density = 3; return f.SetDensity(s, 3) },
		func() error { want.Material.Friction = 0.1; return f.SetFriction(s, 0.1) },
		func() error { want.Material.Restitution = 0.2; return f.SetRestitution(s, 0.2) },
		func() error { want.Material.RollingResistance = 0.3; return f.SetRollingResistance(s, 0.3) },
		func() error { want.Material.ConveyorSpeed = -4; return f.SetConveyorSpeed(s, -4) },
		func() error { want.OneWay = v(0, 1); return f.SetOneWay(s, v(0, 5)) },
		func() error { want.Sensor = true; return f.SetSensor(s, true) },
		func() error { want.HitEvents = true; return f.SetHitEvents(s, true) },
		func() error { want.Hooked = true; return f.SetHooked(s, true) },
		func() error { want.UserData = 7; return f.SetShapeUserData(s, 7) },
		func() error { return f.SetGeometry(s, physics.Circle(2).WithDensity(9)) },
		func() error { want.Sensor = false; return f.SetSensor(s, false) },
		func() error { want.OneWay = vec{}; return f.SetOneWay(s, vec{}) },
	} {
		f.must(change())
		if got, _ := f.ShapeInfo(s); got != want {
			t.Fatalf("after change %d the shape is %+v, want %+v", i, got, want)
		}
	}
	mass, _ := f.Mass(b)
	f.near("the mass", mass.Mass, 3*4*math.Pi, 1e-12)
}

func TestAFloorThatChangesLetsGoOfItsSleepers(t *testing.T) {
	for name, change := range map[string]func(fixture, physics.Shape) error{
		"sensor":  func(f fixture, s physics.Shape) error { return f.SetSensor(s, true) },
		"one way": func(f fixture, s physics.Shape) error { return f.SetOneWay(s, v(0, -1)) },
		"smaller": func(f fixture, s physics.Shape) error { return f.SetGeometry(s, physics.Circle(0.5).At(v(9, 0), 0)) },
	} {
		f := newWorld(t, earth())
		floor, box := f.firstShape(f.floor()), f.at(0, 0.5, physics.Box(1, 1))
		f.run(1)
		f.must(change(f, floor))
		f.must(f.Restore(f.AppendSnapshot(nil)))
		if f.steps(1); len(f.Events().Ended) != 1 {
			t.Errorf("%s: the events are %+v, want one end", name, f.Events())
		}
		f.steps(59)
		f.near(name+": the speed", f.state(box).Velocity.Y, -gravity, 1e-6)
	}
}

func TestASensorMadeSolidEndsItsOverlaps(t *testing.T) {
	f := newWorld(t, physics.Config{})
	zone := f.firstShape(f.add(bodyDef{Kind: physics.Static}, physics.Box(2, 2).AsSensor()))
	f.add(bodyDef{Kind: physics.Kinematic, Asleep: true}, physics.Circle(1))
	f.steps(1)
	f.must(f.SetSensor(zone, false))
	f.must(f.Restore(f.AppendSnapshot(nil)))
	if f.steps(1); len(f.Events().SensorEnded) != 1 {
		t.Errorf("the events are %+v, want one end", f.Events())
	}
}

func TestNewGeometryKeepsATouchAndHitsCanBeTurnedOn(t *testing.T) {
	f := newWorld(t, earth())
	floor, b := f.firstShape(f.floor()), f.at(0, 0.5, physics.Box(1, 1))
	f.run(1)
	f.must(f.SetGeometry(f.firstShape(b), physics.Circle(0.5)))
	if f.steps(1); len(f.Events().Began)+len(f.Events().Ended) > 0 {
		t.Errorf("the events are %+v, want no begin or end", f.Events())
	}
	f.run(1)
	if f.must(f.SetHitEvents(floor, true)); !f.Asleep(b) {
		t.Error("the body woke")
	}
	f.add(bodyDef{Position: v(5, 0.55), Velocity: v(0, -9)}, physics.Circle(0.5))
	if f.steps(1); len(f.Events().Hits) != 1 {
		t.Errorf("the hits are %+v, want one", f.Events().Hits)
	}
}

func TestTheVelocityOfAPointAndTheBoundsOfAShape(t *testing.T) {
	f := newWorld(t, physics.Config{})
	b := f.add(bodyDef{Position: v(10, 0), Angle: math.Pi / 2, Velocity: v(1, 2), Spin: 3}, physics.Box(4, 2).At(v(1, 0), 0))
	velocity, _ := f.VelocityAt(b, v(12, 1)) // the centre of mass is at (10, 1)
	f.nearVec("the velocity", velocity, v(1, 8), 1e-12)
	box, _ := f.ShapeBounds(f.firstShape(b))
	f.nearVec("the least corner", box.Min, v(9, -1), 1e-12)
	f.nearVec("the greatest corner", box.Max, v(11, 3), 1e-12)
}

func TestSleepTakesAnIslandAndKeepsItsContacts(t *testing.T) {
	for _, steps := range []int{0, 10} {
		f := newWorld(t, earth())
		f.floor()
		pile, other := f.pyramid(0, 4, 1), f.add(bodyDef{Position: v(9, 90), NeverSleep: true}, physics.Circle(1))
		balloon := f.at(0, 9, physics.Circle(0.5))
		f.must(errorOf(f.AddJoint(physics.DistanceJoint{A: pile[9], B: balloon, AnchorA: v(0, 3.5), AnchorB: v(0, 9)})))
		f.steps(steps)
		contacts, places := slices.Collect(f.Contacts(pile[1])), f.positions(pile)
		f.must(f.Sleep(pile[0]))
		if got := len(slices.Collect(f.Contacts(pile[1]))); got != len(contacts) || f.Stats().Asleep != 11 {
			t.Errorf("there are %d contacts of %d and %d sleepers", got, len(contacts), f.Stats().Asleep)
		}
		f.steps(5)
		f.atMost("the drift", f.furthestFrom(places, pile), 0)
		f.must(f.Wake(balloon))
		if f.steps(1); len(f.Events().Woke) != 11 || steps > 0 && len(f.Events().Began)+len(f.Events().Ended) > 0 {
			t.Errorf("on waking the events are %+v", f.Events())
		}
		f.must(f.SetNeverSleep(balloon, true))
		for _, b := range []physics.Body{other, pile[0]} {
			if err := f.Sleep(b); !errors.Is(err, physics.ErrInvalid) || f.Stats().Asleep > 0 {
				t.Errorf("putting %v to sleep gives %v, want ErrInvalid", b, err)
			}
		}
	}
}
