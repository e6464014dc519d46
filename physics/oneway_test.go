package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/jostle/jostle/physics"
)

// eachPlatform runs a test for every kind of platform, 4 wide with its top at y = 0, and of jumper,
// whose feet are 0.5 below its origin.
func eachPlatform(t *testing.T, test func(f fixture, jumper physics.ShapeDef)) {
	up, slab := v(0, 1), physics.Box(4, 0.4).At(v(0, -0.2), 0)
	for name, platform := range map[string]struct {
		def   bodyDef
		shape physics.ShapeDef
	}{
		"box":       {static, slab.OneWay(up)},
		"segment":   {static, physics.Segment(v(-2, 0), v(2, 0)).OneWay(up)},
		"turned":    {bodyDef{Kind: physics.Static, Angle: 1}, physics.Box(0.4, 4).OneWay(v(3, 0)).At(v(0, -0.2), math.Pi/2).At(vec{}, -1)},
		"kinematic": {bodyDef{Kind: physics.Kinematic, NeverSleep: true}, slab.OneWay(up)},
		"dynamic":   {bodyDef{Mass: 1e9, GravityScale: physics.Some(0)}, slab.OneWay(up)},
	} {
		for kind, jumper := range map[string]physics.ShapeDef{
			"box": physics.Box(1, 1), "circle": physics.Circle(0.5), "capsule": physics.Capsule(v(0, -0.2), v(0, 0.2), 0.3),
			"plank": physics.Box(6, 1),
		} {
			t.Run(name+"/"+kind, func(t *testing.T) {
				f := newWorld(t, earth())
				f.add(platform.def, platform.shape)
				test(f, jumper)
			})
		}
	}
}

// fliesFreely checks a body against a twin in an empty world, and removes it.
func (f fixture) fliesFreely(def bodyDef, shape physics.ShapeDef, steps int) {
	f.t.Helper()
	empty := newWorld(f.t, f.Config())
	b, twin := f.add(def, shape), empty.add(def, shape)
	for range steps {
		f.steps(1)
		empty.steps(1)
		if len(f.Events().Began) > 0 || f.state(b).Position.Sub(empty.state(twin).Position).Len() > 1e-9 {
			f.t.Fatalf("from %v at %v, it was touched at %v", def.Position, def.Velocity, f.state(b).Position)
		}
	}
	f.must(f.Remove(b))
}

// jump starts with the feet at y = -2, and takes them to a peak.
func jump(peak float64) bodyDef {
	return bodyDef{Position: v(0, -1.5), Velocity: v(0, math.Sqrt(2*gravity*(2+peak))), FixedRotation: true}
}

// shortfall is how much lower a jump of 2 m peaks in substeps than in theory: half a substep's travel.
var shortfall = math.Sqrt(2*gravity*2) * dt / 8

func TestAJumpThatFallsShortIsUntouched(t *testing.T) {
	eachPlatform(t, func(f fixture, jumper physics.ShapeDef) {
		for _, peak := range []float64{-1.1, -0.6, -0.3, -0.05, shortfall - 0.005} {
			f.fliesFreely(jump(peak), jumper, 90)
		}
	})
}

func TestAJumpThatClearsLandsOnTop(t *testing.T) {
	eachPlatform(t, func(f fixture, jumper physics.ShapeDef) {
		for _, peak := range []float64{shortfall + 0.005, 0.1, 0.73, 3} {
			b, began := f.add(jump(peak), jumper), 0
			for range 150 {
				f.steps(1)
				if began += len(f.Events().Began); began > 0 && f.state(b).Velocity.Y > 0.1 {
					f.t.Fatalf("it touched on the way up to %v", peak)
				}
			}
			f.nearVec(fmt.Sprint("after a peak of ", peak, " the jumper"), f.state(b).Position, v(0, 0.5), 0.002)
			f.near("the number of begins", float64(began), 1, 0)
			f.must(f.Remove(b))
		}
	})
}

func TestPassingFromTheSideIsFree(t *testing.T) {
	eachPlatform(t, func(f fixture, jumper physics.ShapeDef) {
		for _, feet := range []float64{-0.9, -0.5, -0.2, -0.02} {
			f.fliesFreely(bodyDef{Position: v(-6, feet+0.5), Velocity: v(8, 0), GravityScale: physics.Some(0)}, jumper, 90)
		}
	})
}

func TestADropGoesOnOnceBegun(t *testing.T) {
	eachPlatform(t, func(f fixture, jumper physics.ShapeDef) {
		f.add(static, physics.Segment(v(-2, -3), v(2, -3)).OneWay(v(0, 1)))
		b := f.add(bodyDef{Position: v(0, 0.5), FixedRotation: true}, jumper)
		f.run(1)
		f.must(f.SetDropThrough(b, true))
		f.steps(1)
		f.near("the number of ends", float64(len(f.Events().Ended)), 1, 0)
		f.steps(1)
		f.must(f.SetDropThrough(b, false))
		f.run(2)
		f.nearVec("the body, one level down,", f.state(b).Position, v(0, -2.5), 0.002)
	})
}

func TestAOneWayLiftPicksUpAndCarries(t *testing.T) {
	f := newWorld(t, earth())
	f.floor()
	b := f.at(0, 0.5, physics.Box(1, 1))
	lift := f.add(bodyDef{Kind: physics.Kinematic, Position: v(0, 2), Velocity: v(0, -1)}, physics.Segment(v(-2, 0), v(2, 0)).OneWay(v(0, 1)))
	f.run(3)
	f.nearVec("the box that the lift sank through", f.state(b).Position, v(0, 0.5), 0.002)
	f.must(f.SetVelocity(lift, v(0, 2)))
	f.run(2)
	f.nearVec("the box on the lift", f.state(b).Position, v(0, 3.5), 0.005)
}

func TestOneWayHoldsAtSpeed(t *testing.T) {
	eachPlatform(t, func(f fixture, jumper physics.ShapeDef) {
		f.fliesFreely(bodyDef{Position: v(0, -7.3), Velocity: v(0, 200)}, jumper, 10)
		b := f.add(bodyDef{Position: v(0, 7.3), Velocity: v(0, -200), FixedRotation: true, Bullet: true}, jumper)
		f.run(1)
		f.nearVec("a body that fell fast", f.state(b).Position, v(0, 0.5), 0.002)
	})
}
