package physics_test

import (
	"fmt"

	"github.com/jostle/jostle/physics"
)

// A pane stops a thrown ball, and lets a shot through.
func ExampleWorld_SetContactHook() {
	w, _ := physics.NewWorld(physics.Config{})
	defer w.Close()
	_, _ = w.Add(physics.BodyDef{Kind: physics.Static, Position: physics.V(5, 0)}, physics.Box(0.2, 10).WithContactHook())
	ball, _ := w.Add(physics.BodyDef{Velocity: physics.V(10, 0)}, physics.Circle(0.1))
	shot, _ := w.Add(physics.BodyDef{Position: physics.V(0, 2), Velocity: physics.V(300, 0)}, physics.Circle(0.1))

	w.SetContactHook(func(c *physics.PendingContact) { c.Veto = c.Velocity.Len() > 100 })
	for range 60 {
		_ = w.Step(1.0 / 60)
	}
	for _, b := range []physics.Body{ball, shot} {
		state, _ := w.State(b)
		fmt.Printf("%.1f\n", state.Position.X)
	}
	// Output:
	// 4.8
	// 300.0
}

// A parachute opens after two seconds of free fall.
func ExampleWorld_SetSpeedCap() {
	w, _ := physics.NewWorld(physics.Config{Gravity: physics.V(0, -10)})
	defer w.Close()
	diver, _ := w.Add(physics.BodyDef{}, physics.Circle(0.5))
	for _, limit := range []float64{0, 5} {
		_ = w.SetSpeedCap(diver, limit, 0)
		for range 120 {
			_ = w.Step(1.0 / 60)
		}
		state, _ := w.State(diver)
		fmt.Printf("%.0f m/s\n", state.Velocity.Len())
	}
	// Output:
	// 20 m/s
	// 5 m/s
}

func ExampleWorld_SetGeometry() {
	w, _ := physics.NewWorld(physics.Config{})
	defer w.Close()
	body, _ := w.Add(physics.BodyDef{})
	shape, _ := w.AddShape(body, physics.Circle(1).WithDensity(2))

	_ = w.SetGeometry(shape, physics.Box(4, 2))
	bounds, _ := w.ShapeBounds(shape)
	mass, _ := w.Mass(body)
	fmt.Printf("%.0f by %.0f, mass %.0f\n", bounds.Size().X, bounds.Size().Y, mass.Mass)
	// Output: 4 by 2, mass 16
}

func ExampleWorld_Sleep() {
	w, _ := physics.NewWorld(physics.Config{Gravity: physics.V(0, -10)})
	defer w.Close()
	lower, _ := w.Add(physics.BodyDef{}, physics.Box(1, 1))
	upper, _ := w.Add(physics.BodyDef{Position: physics.V(0, 1)}, physics.Box(1, 1))

	_ = w.Sleep(lower)
	_ = w.Step(1.0 / 60)
	fmt.Println(w.Asleep(lower), w.Asleep(upper))
	// Output: true true
}

// A shot leaves out its shooter, and hits a wall that the muzzle has poked into.
func ExampleFilter_query() {
	w, _ := physics.NewWorld(physics.Config{})
	defer w.Close()
	shooter, _ := w.Add(physics.BodyDef{}, physics.Circle(1))
	wall, _ := w.Add(physics.BodyDef{Kind: physics.Static, Position: physics.V(1.8, 0)}, physics.Box(2, 10))

	hit, _ := w.CastRay(physics.V(0.9, 0), physics.V(50, 0), physics.Filter{Except: shooter, StartInside: true})
	fmt.Println(hit.Body == wall, hit.Fraction)
	// Output: true 0
}
