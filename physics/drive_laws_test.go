package physics_test

import (
	"math"
	"testing"

	"github.com/jostle/jostle/physics"
)

func TestLawABrakeHoldsItsForceAndNoMore(t *testing.T) {
	eachSeed(t, 21, func(t *testing.T, seed uint64) {
		d, f := drawFor(seed), newWorld(t, earth())
		mass, share := d.spread(0.01, 1e4), d.between(0.05, 1.3)
		lift, brake := f.add(bodyDef{Mass: mass}, physics.Box(1, 1)), physics.Motor{MaxForce: share * mass * gravity}
		f.join([]physics.JointDef{
			physics.PrismaticJoint{B: lift, Axis: v(0, 1), Motor: brake},
			physics.DistanceJoint{B: lift, AnchorA: v(0, 2), Motor: brake},
		}[seed%2])
		f.runAt(anyStep[seed%7], 2)
		f.near("its speed", -f.state(lift).Velocity.Y, max(1-share, 0)*gravity*f.Time(), 0.01)
	})
}

func TestLawARamStallsOnACrate(t *testing.T) {
	eachSeed(t, 14, func(t *testing.T, seed uint64) {
		d, f := drawFor(seed), newWorld(t, physics.Config{Gravity: v(0, -gravity*float64(seed%2))})
		f.floor()
		f.add(bodyDef{Position: v(0, 0.5), Mass: 10}, physics.Box(1, 1))
		ram := f.add(bodyDef{Position: v(0, 1.7), Mass: d.spread(1, 100)}, physics.Box(2, 1))
		f.join(physics.PrismaticJoint{B: ram, Anchor: v(0, 1.7), Axis: v(0, -1), Motor: physics.Motor{Speed: 0.5, MaxForce: d.spread(1e3, 1e5)}})
		f.runAt(anyStep[seed%7], 4)
		f.near("the ram's place", f.state(ram).Position.Y, 1.5, 0.05)
	})
}

func TestLawAWhirlingPairKeepsItsEnergy(t *testing.T) {
	eachSeed(t, 21, func(t *testing.T, seed uint64) {
		d, f := drawFor(seed), newWorld(t, physics.Config{})
		spin, half := d.spread(5, 100), d.between(0.25, 1)
		var pair [2]physics.Body
		for i, x := range []float64{-half, half} {
			pair[i] = f.add(bodyDef{Position: v(x, 0), Velocity: v(0, spin*x), Spin: spin}, physics.Box(2*half, 0.5))
		}
		f.join([]physics.JointDef{physics.WeldJoint{A: pair[0], B: pair[1]}, physics.RevoluteJoint{A: pair[0], B: pair[1]}}[seed%2])
		energy := f.energy()
		f.runAt(anyStep[seed%7], 3)
		f.near("its energy", f.energy()/energy, 1, 0.01)
	})
}

func TestASpringWithNoDampingRingsOn(t *testing.T) {
	f := newWorld(t, physics.Config{})
	b := f.add(bodyDef{Velocity: v(4*math.Pi, 0)}, physics.Box(1, 1))
	f.join(physics.PrismaticJoint{B: b, Axis: v(1, 0), Spring: physics.Spring{Hertz: 2}})
	f.run(5)
	furthest := 0.0
	for range 30 {
		f.steps(1)
		furthest = max(furthest, f.state(b).Position.X)
	}
	f.near("its amplitude", furthest, 1, 0.02)
}
