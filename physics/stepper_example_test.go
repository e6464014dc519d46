package physics_test

import (
	"fmt"
	"log"

	"github.com/jostle/jostle/physics"
)

// Frames of any length make whole steps, and a pose between them.
func ExampleStepper() {
	world, err := physics.NewWorld(physics.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer world.Close()
	ship, err := world.Add(physics.BodyDef{}, physics.Circle(0.5))
	if err != nil {
		log.Fatal(err)
	}

	loop := physics.Stepper{
		World:  world,
		Dt:     0.1,
		Before: func(float64) error { return world.SetVelocity(ship, physics.V(1, 0)) },
	}
	for _, seconds := range []float64{0.13, 0.04, 0.25, 2} {
		frame, err := loop.Advance(seconds)
		if err != nil {
			log.Fatal(err)
		}
		pose, _ := loop.Pose(ship)
		fmt.Printf("steps: %d, dropped: %.1f s, drawn at x = %.2f\n", frame.Steps, frame.Dropped, pose.Position.X)
	}
	// Output:
	// steps: 1, dropped: 0.0 s, drawn at x = 0.03
	// steps: 0, dropped: 0.0 s, drawn at x = 0.07
	// steps: 3, dropped: 0.0 s, drawn at x = 0.32
	// steps: 5, dropped: 1.5 s, drawn at x = 0.82
}
