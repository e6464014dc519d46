package physics_test

import (
	"errors"
	"fmt"
	"log"
	"math"

	"github.com/jostle/jostle/physics"
)

// crateAt returns a world with gravity and one unit box of mass 1.
func crateAt(x, y float64) (*physics.World, physics.Body) {
	world, err := physics.NewWorld(physics.Config{Gravity: physics.V(0, -10), Workers: 1})
	if err != nil {
		log.Fatal(err)
	}
	crate, err := world.Add(physics.BodyDef{Position: physics.V(x, y)}, physics.Box(1, 1))
	if err != nil {
		log.Fatal(err)
	}
	return world, crate
}

// jointAfter advances a world and returns a joint's state.
func jointAfter(seconds int, world *physics.World, joint physics.Joint) physics.JointState {
	for range 60 * seconds {
		if err := world.Step(1.0 / 60); err != nil {
			log.Fatal(err)
		}
	}
	state, _ := world.JointState(joint)
	return state
}

// A crate falls until its rope is taut.
func ExampleDistanceJoint() {
	world, crate := crateAt(0, 9)
	rope, err := world.AddJoint(physics.DistanceJoint{
		B: crate, AnchorA: physics.V(0, 10), AnchorB: physics.V(0, 9),
		Limit: physics.Limit{Max: physics.Some(4)},
	})
	if err != nil {
		log.Fatal(err)
	}
	state := jointAfter(2, world, rope)
	fmt.Printf("length %.1f, tension %.1f\n", state.Position, state.Force.Len())
	// Output: length 4.0, tension 10.0
}

// A motor raises a barrier to its limit.
func ExampleRevoluteJoint() {
	world, barrier := crateAt(2, 0)
	hinge, err := world.AddJoint(physics.RevoluteJoint{
		B: barrier, Anchor: physics.V(0, 0),
		Limit: physics.Between(0, math.Pi/2),
		Motor: physics.Motor{Speed: 1, MaxForce: 100},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.0f degrees\n", jointAfter(3, world, hinge).Angle*180/math.Pi)
	// Output: 90 degrees
}

// A lift goes up, and is sent down again.
func ExamplePrismaticJoint() {
	world, lift := crateAt(0, 0)
	rail, err := world.AddJoint(physics.PrismaticJoint{
		B: lift, Axis: physics.V(0, 1),
		Motor: physics.Motor{Speed: 2, MaxForce: 1000},
	})
	if err != nil {
		log.Fatal(err)
	}
	top := jointAfter(3, world, rail).Position
	if err := world.SetMotor(rail, physics.Motor{Speed: -1, MaxForce: 1000}); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f, then %.1f\n", top, jointAfter(2, world, rail).Position)
	// Output: 6.0, then 4.0
}

// A sign sticks out from a wall.
func ExampleWeldJoint() {
	world, sign := crateAt(2, 0)
	weld, err := world.AddJoint(physics.WeldJoint{B: sign, Anchor: physics.V(0, 0)})
	if err != nil {
		log.Fatal(err)
	}
	state := jointAfter(1, world, weld)
	fmt.Printf("force %.0f, torque %.0f\n", state.Force.Y, state.Torque)
	// Output: force 10, torque 20
}

// A driven wheel hangs on its suspension.
func ExampleWheelJoint() {
	world, wheel := crateAt(0, 0)
	axle, err := world.AddJoint(physics.WheelJoint{
		B: wheel, Axis: physics.V(0, 1),
		Spring: physics.Spring{Hertz: 2, Damping: 0.7},
		Motor:  physics.Motor{Speed: -10, MaxForce: 20},
	})
	if err != nil {
		log.Fatal(err)
	}
	state := jointAfter(2, world, axle)
	fmt.Printf("travel %.2f, spin %.0f\n", state.Position, state.Spin)
	// Output: travel -0.06, spin -10
}

// A drone flies at a set velocity, and would stop at a wall.
func ExampleMotorJoint() {
	world, drone := crateAt(0, 0)
	pilot, err := world.AddJoint(physics.MotorJoint{B: drone, Velocity: physics.V(3, 4), MaxForce: 1000})
	if err != nil {
		log.Fatal(err)
	}
	at := jointAfter(2, world, pilot).AnchorB
	fmt.Printf("(%.0f, %.0f)\n", at.X, at.Y)
	// Output: (6, 8)
}

// A crate is dragged to the pointer.
func ExampleMouseJoint() {
	world, crate := crateAt(0, 0)
	grip, err := world.AddJoint(physics.MouseJoint{B: crate, Anchor: physics.V(0, 0)})
	if err != nil {
		log.Fatal(err)
	}
	if err := world.SetTargetPoint(grip, physics.V(5, 2)); err != nil {
		log.Fatal(err)
	}
	at := jointAfter(1, world, grip).AnchorB
	fmt.Printf("(%.1f, %.1f)\n", at.X, at.Y)
	// Output: (5.0, 2.0)
}

// One crate falls through a trapdoor that would hold any other.
func ExampleFilterJoint() {
	world, crate := crateAt(0, 1)
	trapdoor, err := world.Add(physics.BodyDef{Kind: physics.Static}, physics.Box(4, 1))
	if err != nil {
		log.Fatal(err)
	}
	filter, err := world.AddJoint(physics.FilterJoint{A: trapdoor, B: crate})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("y = %.0f\n", jointAfter(1, world, filter).AnchorB.Y)
	// Output: y = -4
}

// A hook is too weak for its load.
func ExampleBreak() {
	world, crate := crateAt(0, -1)
	_, err := world.AddJoint(physics.RevoluteJoint{B: crate, BreakForce: 8, UserData: 42})
	if err != nil {
		log.Fatal(err)
	}
	if err := world.Step(1.0 / 60); err != nil {
		log.Fatal(err)
	}
	for _, broken := range world.Events().Broken {
		fmt.Printf("joint %d broke under %.0f\n", broken.UserData, broken.Force.Len())
	}
	// Output: joint 42 broke under 10
}

// A motor turns one wheel, and that turns another twice as fast the other way.
func ExampleGearJoint() {
	world, large := crateAt(0, 0)
	small, _ := world.Add(physics.BodyDef{Position: physics.V(1.5, 0)}, physics.Circle(0.5))
	_, errDrive := world.AddJoint(physics.RevoluteJoint{B: large, Motor: physics.Motor{Speed: 1, MaxForce: 100}})
	hinge, errHinge := world.AddJoint(physics.RevoluteJoint{B: small, Anchor: physics.V(1.5, 0)})
	_, errGear := world.AddJoint(physics.GearJoint{A: large, B: small, Ratio: -2})
	if err := errors.Join(errDrive, errHinge, errGear); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("spin %.1f\n", jointAfter(1, world, hinge).Spin)
	// Output: spin -2.0
}

// A motor turns a pinion, which lifts a rack on its right.
func ExampleRackJoint() {
	world, rack := crateAt(1, 0)
	pinion, _ := world.Add(physics.BodyDef{}, physics.Circle(0.5))
	up := physics.V(0, 1)
	_, errDrive := world.AddJoint(physics.RevoluteJoint{B: pinion, Motor: physics.Motor{Speed: 3, MaxForce: 100}})
	rail, errRail := world.AddJoint(physics.PrismaticJoint{B: rack, Anchor: physics.V(1, 0), Axis: up})
	_, errRack := world.AddJoint(physics.RackJoint{A: rack, B: pinion, Axis: up, Radius: 0.5})
	if err := errors.Join(errDrive, errRail, errRack); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("speed %.1f\n", jointAfter(1, world, rail).Speed)
	// Output: speed 1.5
}

// With a block and tackle, a crate balances one of twice its mass.
func ExamplePulleyJoint() {
	world, light := crateAt(0, 0)
	heavy, _ := world.Add(physics.BodyDef{Position: physics.V(3, 0), Mass: 2}, physics.Box(1, 1))
	rope, err := world.AddJoint(physics.PulleyJoint{
		A: light, B: heavy, AnchorA: physics.V(0, 0), AnchorB: physics.V(3, 0),
		GroundA: physics.V(0, 5), GroundB: physics.V(3, 5), Ratio: 2,
	})
	if err != nil {
		log.Fatal(err)
	}
	state := jointAfter(2, world, rope)
	fmt.Printf("%.1f below its pulley, which pulls with %.1f\n", 5-state.AnchorB.Y, state.Force.Y)
	// Output: 5.0 below its pulley, which pulls with 20.0
}
