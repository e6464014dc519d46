package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/jostle/jostle/physics"
)

func TestImpactAcrossAPeriodicEdge(t *testing.T) {
	for _, direction := range []vec{v(1, 0), v(-1, 0), v(0, 1), v(0, -1), v(0.6, 0.8), v(-0.8, 0.6)} {
		for _, first := range specimens(1)[:5] {
			for _, second := range specimens(1)[:5] {
				t.Run(fmt.Sprint(first.name, " on ", second.name, " along ", direction), func(t *testing.T) {
					f := newWorld(t, physics.Config{Bounds: torus(v(-3, 2), v(9, 12))})
					meeting := v(9, 12) // the corner
					if direction.Y == 0 {
						meeting.Y = 7
					} else if direction.X == 0 {
						meeting.X = 3
					}
					def := bodyDef{Mass: 1, Angle: math.Atan2(direction.Y, direction.X) + math.Pi/2}
					def.Position = meeting.AddScaled(direction, second.half)
					b := f.add(def, second.shape)
					def.Position, def.Velocity = meeting.AddScaled(direction, -2), direction.Scale(4)
					a := f.add(def, first.shape.WithRestitution(1))
					f.run(1)
					f.nearVec("the first velocity", f.state(a).Velocity, vec{}, 0.02)
					f.nearVec("the second velocity", f.state(b).Velocity, direction.Scale(4), 0.02)
					f.contains([]physics.Body{a, b})
				})
			}
		}
	}
}

func TestFlightWrapsRoundAPeriodicWorld(t *testing.T) {
	for _, velocity := range []vec{v(13, -27), v(-6003, 12003)} {
		f := newWorld(t, physics.Config{Bounds: torus(v(0, 0), v(10, 10))})
		b := f.add(bodyDef{Position: v(5, 5), Velocity: velocity}, physics.Box(1, 1))
		f.run(1)
		f.nearVec("the position", f.state(b).Position, v(math.Mod(1e5+5+velocity.X, 10), 8), 1e-9)
	}
}

func TestSlideRoundAPeriodicFloor(t *testing.T) {
	for _, floor := range []string{"wall", "one period", "overhanging"} {
		for _, speed := range []float64{5, -5} {
			t.Run(fmt.Sprint(floor, " at ", speed), func(t *testing.T) {
				config := earth()
				config.Bounds = physics.Bounds{Min: v(0, 0), Max: v(10, 10), MinX: physics.Periodic, MaxX: physics.Periodic}
				if floor == "wall" {
					config.Bounds.MinY = physics.Wall
				}
				f := newWorld(t, config)
				if width, ok := map[string]float64{"one period": 10, "overhanging": 14}[floor]; ok {
					f.add(bodyDef{Kind: physics.Static, Position: v(5, -1)}, physics.Box(width, 2))
				}
				b := f.add(bodyDef{Position: v(5, 0.5), Velocity: v(speed, 0)}, physics.Box(1, 1).WithFriction(0))
				hop := 0.0
				for range 600 {
					f.steps(1)
					hop = max(hop, math.Abs(f.state(b).Position.Y-0.5))
				}
				f.atMost("the highest hop", hop, 0.005)
				f.near("velocity", f.state(b).Velocity.X, speed, 0.05)
			})
		}
	}
}

func TestStackCrossesAPeriodicEdge(t *testing.T) {
	config := earth()
	config.Bounds = physics.Bounds{Max: v(10, 10), MinX: physics.Periodic, MaxX: physics.Periodic, MinY: physics.Wall, Friction: physics.Some(0)}
	f := newWorld(t, config)
	var boxes []physics.Body
	for i := range 4 {
		boxes = append(boxes, f.add(bodyDef{Position: v(5+0.2*float64(i%2), 0.5+float64(i)), Velocity: v(5, 0)}, physics.Box(1, 1)))
	}
	start := f.positions(boxes)
	f.run(10) // five laps
	f.atMost("the furthest move", f.furthestFrom(start, boxes), 0.03)
}

func TestAPushAcrossAPeriodicEdgeHasTheShortArm(t *testing.T) {
	f := newWorld(t, physics.Config{Bounds: torus(v(0, 0), v(10, 10))})
	b := f.at(9.9, 5, physics.Box(1, 1)) // of inertia 1/6, and reaching x = 0.4
	f.must(f.ApplyImpulseAt(b, v(0, 1), v(0.3, 5)))
	f.near("the spin from the impulse", f.state(b).Spin, 0.4*6, 1e-9)
	f.must(f.ApplyForceAt(b, v(0, 1/dt), v(0.3, 5)))
	f.steps(1)
	f.near("the spin from both", f.state(b).Spin, 2*0.4*6, 1e-9)
}

// In a long step each disc looks far to every side, and here reaches two images of the other.
// The one that it meets is not the nearest.
func TestDiscsThatReachTwoImagesMeetOnlyOnce(t *testing.T) {
	f := newWorld(t, physics.Config{Gravity: v(0, -gravity), Bounds: torus(v(0, 0), v(1.2, 1.2))})
	a := f.add(bodyDef{Position: v(0.1, 0.5), Velocity: v(-0.4, 0), GravityScale: physics.Some(0)}, physics.Circle(0.2))
	f.add(bodyDef{Position: v(0.6, 0.5), Velocity: v(0.4, 0), GravityScale: physics.Some(0)}, physics.Circle(0.2))
	f.must(f.Step(0.5))
	f.near("the speed after they have met round the back", f.state(a).Velocity.X, 0, 0.004)
}

// These go 25 diameters in a step. So a sweep leaves them touching, and the next step's contact stops them.
func TestFastDiscsMeetRoundTheBack(t *testing.T) {
	f := newWorld(t, physics.Config{Gravity: v(0, -gravity), Bounds: torus(v(0, 0), v(1.2, 1.2))})
	a := f.add(bodyDef{Position: v(0.1, 0.5), Velocity: v(-1, 0), GravityScale: physics.Some(0)}, physics.Circle(0.01))
	b := f.add(bodyDef{Position: v(0.5, 0.5), Velocity: v(1, 0), GravityScale: physics.Some(0)}, physics.Circle(0.01))
	for range 2 {
		f.must(f.Step(0.5))
		f.near("the first's place", f.state(a).Position.X, 0.91, 1e-4)
		f.near("the second's place", f.state(b).Position.X, 0.89, 1e-4)
	}
	f.near("the speed after they have met", f.state(a).Velocity.X, 0, 0.01)
}
