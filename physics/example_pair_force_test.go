package physics_test

import (
	"fmt"
	"log"

	"github.com/jostle/jostle/physics"
)

// A wet grain hangs under a fixed one. Cohesion pulls with 15, its weight with 10, and their contact bears the rest.
func ExampleWorld_AddPairForce() {
	w, err := physics.NewWorld(physics.Config{Gravity: physics.V(0, -10)})
	if err != nil {
		log.Fatal(err)
	}
	defer w.Close()
	_, _ = w.Add(physics.BodyDef{Kind: physics.Static}, physics.Circle(0.5))
	_, _ = w.Add(physics.BodyDef{Position: physics.V(0, -1), Mass: 1}, physics.Circle(0.5))
	_, _ = w.AddPairForce(physics.Cohesion{Force: 15, Range: 0.05})
	for range 60 {
		_ = w.Step(1.0 / 60)
	}
	for _, c := range w.AppendPairForces(w.AppendContactForces(nil)) {
		fmt.Printf("%.1f\n", c.Force.Dot(c.Normal))
	}
	// Output:
	// 5.0
	// -15.0
}
