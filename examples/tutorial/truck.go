package main

import (
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

type truck struct {
	body  physics.Body
	axles []physics.Joint
}

func addTruck(world *physics.World) truck {
	hull := physics.Box(3, 0.6)
	cab := physics.Box(1.2, 0.6).At(physics.V(0, 0.6), 0)
	t := truck{body: must(world.Add(physics.BodyDef{Position: physics.V(0, 0.8), Mass: 400}, hull, cab))}
	for _, x := range []float64{-1, 1} {
		hub := physics.V(x, 0.4)
		wheel := must(world.Add(physics.BodyDef{Position: hub, Mass: 30}, physics.Circle(0.4).WithFriction(1)))
		t.axles = append(t.axles, must(world.AddJoint(physics.WheelJoint{
			A: t.body, B: wheel, Anchor: hub,
			Axis: physics.V(0, 1), Spring: physics.Spring{Hertz: 5, Damping: 0.7},
		})))
	}
	return t
}

// drive turns the wheels while an arrow is held. Otherwise the motors act as brakes.
func (t truck) drive(world *physics.World, keys scene.Keys) {
	motor := physics.Motor{MaxForce: 600}
	if keys&scene.KeyLeft != 0 {
		motor.Speed += 8 // radians a second, anticlockwise
	}
	if keys&scene.KeyRight != 0 {
		motor.Speed -= 8
	}
	for _, axle := range t.axles {
		check(world.SetMotor(axle, motor))
	}
}
