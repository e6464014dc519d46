package physics_test

import (
	"testing"

	"github.com/jostle/jostle/physics"
)

func TestAConveyorAcceleratesByFrictionUpToItsSpeed(t *testing.T) {
	for _, kind := range []physics.Kind{physics.Static, physics.Kinematic} {
		for _, c := range []struct{ belt, tread, want float64 }{{3, 0, 3}, {-3, 0, -3}, {0, 3, 3}, {2, 1, 3}} {
			f := newWorld(t, earth())
			f.add(bodyDef{Kind: kind, Position: v(0, -1)}, physics.Box(100, 2).WithConveyorSpeed(c.belt))
			b := f.at(0, 0.25, physics.Box(1, 0.5).WithConveyorSpeed(c.tread))
			f.run(0.25)
			f.near("the speed while it slips", f.state(b).Velocity.X, 0.6*gravity*0.25*c.want/3, 0.03)
			f.run(2)
			f.near("the final speed", f.state(b).Velocity.X, c.want, 1e-4)
		}
	}
}

func TestOnlyABlockedLoadSleepsOnAConveyor(t *testing.T) {
	const speed = 0.02 // below the sleep speed
	f := newWorld(t, earth())
	f.add(bodyDef{Kind: physics.Static, Position: v(0, -1)}, physics.Box(100, 2).WithConveyorSpeed(speed))
	gate := f.add(bodyDef{Kind: physics.Static, Position: v(1.06, 1)}, physics.Box(1, 2))
	b := f.at(0, 0.25, physics.Box(1, 0.5))
	f.run(2)
	f.near("the distance carried", f.state(b).Position.X, 2*speed, 0.001)
	if f.run(3); !f.Asleep(b) {
		t.Error("the blocked box is awake")
	}
	f.must(f.Remove(gate))
	f.run(2)
	f.near("the distance once freed", f.state(b).Position.X, 0.06+2*speed, 0.001)
}

// A disc on a slope of grade k slows at two thirds of k g.
func TestRollingResistanceActsAsASlope(t *testing.T) {
	const grade = 0.06
	for _, radius := range []float64{0.2, 1} {
		f := newWorld(t, earth())
		f.add(static, physics.Capsule(v(-50, -2), v(50, -2), 2))
		b := f.add(bodyDef{Position: v(0, radius), Velocity: v(2, 0), Spin: -2 / radius}, physics.Circle(radius).WithRollingResistance(grade))
		f.run(2)
		f.near("the speed", f.state(b).Velocity.X, 2-2*grade*gravity*2/3, 0.01)
		f.run(4)
		f.near("the stopping distance", f.state(b).Position.X, 2*2/(2*grade*gravity*2/3), 0.05)
		if !f.Asleep(b) {
			t.Error("the disc is awake")
		}
	}
}
