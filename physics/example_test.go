package physics_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/jostle/jostle/physics"
)

// A ball falls to the floor of a room.
func Example() {
	world, err := physics.NewWorld(physics.Config{
		Gravity: physics.V(0, -10),
		Bounds:  physics.Walled(physics.V(0, 0), physics.V(10, 10)),
	})
	if err != nil {
		log.Fatal(err)
	}
	defer world.Close()

	ball, err := world.Add(physics.BodyDef{Position: physics.V(5, 8)}, physics.Circle(0.5).WithRestitution(0.4))
	if err != nil {
		log.Fatal(err)
	}
	for range 300 {
		if err := world.Step(1.0 / 60); err != nil {
			log.Fatal(err)
		}
	}
	state, _ := world.State(ball)
	fmt.Printf("at rest at (%.2f, %.2f)\n", state.Position.X, state.Position.Y)
	// Output: at rest at (5.00, 0.50)
}

// A body may have several shapes, each with its own material.
func ExampleWorld_Add() {
	world, err := physics.NewWorld(physics.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer world.Close()

	handle := physics.Box(4, 0.5)
	head := physics.Box(1, 2).At(physics.V(2.5, 0), 0).WithDensity(4)
	hammer, err := world.Add(physics.BodyDef{}, handle, head)
	if err != nil {
		log.Fatal(err)
	}
	mass, _ := world.Mass(hammer)
	fmt.Printf("mass %.0f, balanced at x = %.0f\n", mass.Mass, mass.Center.X)
	// Output: mass 10, balanced at x = 2
}

// A handle to a removed body is safe to use: it gets an error.
func ExampleWorld_Remove() {
	world, err := physics.NewWorld(physics.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer world.Close()

	ball, err := world.Add(physics.BodyDef{}, physics.Circle(1))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(world.Remove(ball))
	fmt.Println(errors.Is(world.ApplyImpulse(ball, physics.V(1, 0)), physics.ErrStale))
	// Output:
	// <nil>
	// true
}
