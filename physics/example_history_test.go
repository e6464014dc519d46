package physics_test

import (
	"fmt"

	"github.com/jostle/jostle/physics"
)

func ExampleHistory() {
	w, _ := physics.NewWorld(physics.Config{})
	runner, _ := w.Add(physics.BodyDef{Velocity: physics.V(6, 0)}, physics.Circle(0.5))
	history, _ := w.KeepHistory(32)
	for tick := range int64(30) {
		_ = history.Save(tick)
		_ = w.Step(1.0 / 60)
	}

	// A shot across x = 1 misses now, but the runner was there at tick 10.
	_, hitsNow := w.CastRay(physics.V(1, 5), physics.V(1, -5), physics.Filter{})
	past, _ := history.At(10)
	hit, _ := past.CastRay(physics.V(1, 5), physics.V(1, -5), physics.Filter{})
	fmt.Println(hitsNow, hit.Body == runner)

	_ = history.Rewind(20)
	state, _ := w.State(runner)
	fmt.Printf("back at x = %.1f\n", state.Position.X)
	// Output:
	// false true
	// back at x = 2.0
}
