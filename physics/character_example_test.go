package physics_test

import (
	"fmt"
	"log"

	"github.com/jostle/jostle/physics"
)

// A character runs up a step and stops at a wall.
func ExampleCharacter() {
	world, err := physics.NewWorld(physics.Config{
		Gravity: physics.V(0, -10),
		Bounds:  physics.Walled(physics.V(0, 0), physics.V(10, 10)),
	})
	if err != nil {
		log.Fatal(err)
	}
	defer world.Close()
	if _, err := world.Add(physics.BodyDef{Kind: physics.Static, Position: physics.V(8, 0)}, physics.Box(4, 0.5)); err != nil {
		log.Fatal(err)
	}

	hero := physics.Character{
		Shape:      physics.Capsule(physics.V(0, 0.3), physics.V(0, 1.5), 0.3),
		Position:   physics.V(1, 1),
		StepHeight: 0.3,
	}
	const dt = 1.0 / 60
	for range 180 {
		hero.Velocity.X = 4
		hero.Velocity.Y -= 10 * dt
		if err := world.MoveCharacter(&hero, dt); err != nil {
			log.Fatal(err)
		}
		if err := world.Step(dt); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Printf("at (%.2f, %.2f), grounded: %v\n", hero.Position.X, hero.Position.Y, hero.Grounded)
	fmt.Printf("against a wall that faces x = %.0f\n", hero.Surfaces()[0].Normal.X)
	// Output:
	// at (9.69, 0.26), grounded: true
	// against a wall that faces x = -1
}
