package physics_test

import (
	"testing"

	"github.com/jostle/jostle/physics"
)

// A free bead on a rod that spins at w moves out as cosh(w t), and would overflow within a minute.
func TestARunawayIsHaltedAndHarmsNothingElse(t *testing.T) {
	f := newWorld(t, wakeful())
	f.floor()
	box := f.at(0, 0.5, physics.Box(1, 1))
	rod := f.add(bodyDef{Kind: physics.Kinematic, Position: v(0, 100), Spin: 15})
	bead := f.at(1, 100, physics.Circle(0.1).WithFilter(physics.Filter{Ignore: 1}))
	f.join(physics.PrismaticJoint{A: rod, B: bead, Anchor: v(1, 100), Axis: v(1, 0)})
	halted := 0
	for range 3600 {
		f.steps(1)
		halted += f.Stats().Halted
		f.atMost("the bead's speed", f.state(bead).Velocity.Len(), 1e18)
	}
	if halted == 0 {
		t.Error("no halt was counted")
	}
	f.nearVec("the box's place", f.state(box).Position, v(0, 0.5), 0.001)
	f.must(f.Restore(f.AppendSnapshot(nil)))
}

func TestAnImpulseCannotPassTheLimitsOnInput(t *testing.T) {
	f := newWorld(t, physics.Config{})
	b := f.at(0, 0, physics.Circle(1e-6))
	f.must(f.ApplyImpulseAt(b, v(0, -1e15), v(1e15, 0)))
	f.nearVec("the velocity", f.state(b).Velocity, v(0, -1e15), 0)
	f.near("the spin", f.state(b).Spin, -1e15, 0)
	f.must(f.Restore(f.AppendSnapshot(nil)))
}

func TestNoSpinLosesARotation(t *testing.T) {
	for _, seconds := range []float64{dt, 1, 1e6} {
		f := newWorld(t, physics.Config{})
		b := f.add(bodyDef{Spin: 1e15}, physics.Box(1, 1))
		f.must(f.Step(seconds))
		turn := f.state(b).Rotation
		f.near("the rotation's length", v(turn.Cos, turn.Sin).Len(), 1, 1e-6)
	}
}

func TestACharacterThatLeavesTheLimitsIsNotHalfRefused(t *testing.T) {
	f := newWorld(t, physics.Config{})
	c := physics.Character{Shape: physics.Circle(0.5), Position: v(1e15, 0), Velocity: v(600, 0)}
	c.Body = f.add(bodyDef{Kind: physics.Kinematic}, c.Shape)
	f.must(f.MoveCharacter(&c, dt))
	f.nearVec("its body's place", f.state(c.Body).Position, v(1e15, 0), 0)
}
