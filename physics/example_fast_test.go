package physics_test

import (
	"fmt"
	"log"

	"github.com/jostle/jostle/physics"
)

// Two bullets that each cover 1.7 m in a step still meet.
func ExampleBodyDef_bullet() {
	w, err := physics.NewWorld(physics.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer w.Close()

	ball := physics.Circle(0.1).WithRestitution(1)
	left, _ := w.Add(physics.BodyDef{Position: physics.V(-4, 0), Velocity: physics.V(100, 0), Bullet: true}, ball)
	_, _ = w.Add(physics.BodyDef{Position: physics.V(4, 0), Velocity: physics.V(-100, 0), Bullet: true}, ball)
	for range 5 {
		_ = w.Step(1.0 / 60)
	}
	state, _ := w.State(left)
	fmt.Printf("%.0f m/s\n", state.Velocity.X)
	// Output: -100 m/s
}

// A ball falls through a sensor, which reports it and leaves it alone.
func ExampleShapeDef_AsSensor() {
	w, err := physics.NewWorld(physics.Config{Gravity: physics.V(0, -10)})
	if err != nil {
		log.Fatal(err)
	}
	defer w.Close()

	_, _ = w.Add(physics.BodyDef{Kind: physics.Static}, physics.Box(4, 1).AsSensor())
	_, _ = w.Add(physics.BodyDef{Position: physics.V(0, 3), UserData: 7}, physics.Circle(0.5))
	for tick := 1; tick <= 60; tick++ {
		_ = w.Step(1.0 / 60)
		for _, touch := range w.Events().SensorBegan {
			fmt.Println("tick", tick, "in:", touch.B.UserData)
		}
		for _, touch := range w.Events().SensorEnded {
			fmt.Println("tick", tick, "out:", touch.B.UserData)
		}
	}
	// Output:
	// tick 38 in: 7
	// tick 54 out: 7
}

func ExampleWorld_SensorOverlaps() {
	w, err := physics.NewWorld(physics.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer w.Close()

	guard, _ := w.Add(physics.BodyDef{}, physics.Circle(0.5))
	earshot, _ := w.AddShape(guard, physics.Circle(5).AsSensor())
	for _, x := range []uint64{2, 4, 8} {
		_, _ = w.Add(physics.BodyDef{Position: physics.V(float64(x), 0)}, physics.Circle(0.5).WithUserData(x))
	}
	_ = w.Step(1.0 / 60)
	for shape := range w.SensorOverlaps(earshot) {
		info, _ := w.ShapeInfo(shape)
		fmt.Println("hears the one at", info.UserData)
	}
	// Output:
	// hears the one at 2
	// hears the one at 4
}
