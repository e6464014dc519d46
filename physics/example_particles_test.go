package physics_test

import (
	"fmt"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

func ExampleWorld_AddBatch() {
	w, _ := physics.NewWorld(physics.Config{})
	defer w.Close()
	grains := physics.Batch{Positions: []physics.Vec{{X: 0}, {X: 2}, {X: 4}}, Radii: []float64{0.3, 0.4, 0.5}}
	if err := w.AddBatch(physics.BodyDef{Velocity: physics.V(0, 1)}, physics.Circle(1), &grains); err != nil {
		fmt.Println(err)
	}
	_ = w.RemoveBodies(grains.Bodies[:1])
	_ = w.Step(0.5)

	var frame physics.Batch
	w.ReadAll(&frame, physics.Positions|physics.Radii)
	fmt.Println(frame.Positions, frame.Radii)
	// Output: [{2 0.5} {4 0.5}] [0.4 0.5]
}

func ExampleWorld_AllNeighbors() {
	w, _ := physics.NewWorld(physics.Config{})
	defer w.Close()
	birds := physics.Batch{Positions: []physics.Vec{{X: 0}, {X: 1}, {X: 3}}}
	_ = w.AddBatch(physics.BodyDef{}, physics.Circle(0.1), &birds)

	// Each bird heads for the nearest other.
	var list physics.NeighborList
	_ = w.AllNeighbors(&list, physics.Filter{}, physics.Near{Count: 1})
	flock := physics.Batch{Bodies: list.Bodies}
	_ = w.Read(&flock, physics.Positions|physics.Velocities)
	for i := range flock.Bodies {
		for _, j := range list.Of(i) {
			flock.Velocities[i] = w.Offset(flock.Positions[i], flock.Positions[j])
		}
	}
	_ = w.SetVelocities(flock.Bodies, flock.Velocities)

	_ = w.Read(&birds, physics.Velocities)
	fmt.Println(birds.Velocities)
	// Output: [{1 0} {-1 0} {-2 0}]
}

func ExampleWorld_AddEmitter() {
	w, _ := physics.NewWorld(physics.Config{Gravity: physics.V(0, -10)})
	defer w.Close()
	_, _ = w.AddEmitter(physics.EmitterDef{
		Region: geom.AABB{Min: physics.V(-1, 5), Max: physics.V(1, 6)}, Rate: 30, Limit: 50,
		Body: physics.BodyDef{Mass: 0.5}, Shape: physics.Circle(0.05),
	})
	drain, _ := w.AddSink(physics.SinkDef{Region: geom.AABB{Min: physics.V(-20, -1), Max: physics.V(20, 0)}})
	for range 240 {
		_ = w.Step(1.0 / 60)
	}
	taken, _ := w.SinkInfo(drain)
	fmt.Println(taken.Count, "drops,", taken.Mass, "kg")
	// Output: 50 drops, 25 kg
}

func ExampleWorld_ContactForce() {
	w, _ := physics.NewWorld(physics.Config{Gravity: physics.V(0, -10)})
	defer w.Close()
	scales, _ := w.Add(physics.BodyDef{Kind: physics.Static}, physics.Box(10, 1))
	_, _ = w.Add(physics.BodyDef{Position: physics.V(2, 1), Mass: 3}, physics.Box(1, 1))
	for range 60 {
		_ = w.Step(1.0 / 60)
	}
	force, torque, _ := w.ContactForce(scales)
	fmt.Printf("%.0f N, %.0f N m\n", force.Y, torque)
	// Output: -30 N, -60 N m
}
