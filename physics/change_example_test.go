package physics_test

import (
	"fmt"
	"log"

	"github.com/jostle/jostle/physics"
)

// A world in pixels, with y down. Its floor is at y = 600.
func ExampleConfig_pixels() {
	world, err := physics.NewWorld(physics.Config{
		UnitsPerMeter: 100, Gravity: physics.V(0, 1000), Bounds: physics.Walled(physics.V(0, 0), physics.V(800, 600)),
	})
	if err != nil {
		log.Fatal(err)
	}
	defer world.Close()

	crate := mustAdd(world, physics.BodyDef{Position: physics.V(400, 100)}, physics.Box(40, 40))
	advance(world, 120)
	state, _ := world.State(crate)
	fmt.Printf("%.0f\n", state.Position.Y)
	// Output: 580
}

// A rock leaves on the right and comes back on the left.
func ExampleBounds_periodic() {
	world, err := physics.NewWorld(physics.Config{
		Bounds: physics.Bounds{Max: physics.V(10, 0), MinX: physics.Periodic, MaxX: physics.Periodic},
	})
	if err != nil {
		log.Fatal(err)
	}
	defer world.Close()

	rock := mustAdd(world, physics.BodyDef{Position: physics.V(9, 0), Velocity: physics.V(3, 0)}, physics.Circle(0.5))
	advance(world, 60)
	state, _ := world.State(rock)
	fmt.Printf("%.1f\n", state.Position.X)
	// Output: 2.0
}

// A blow off the centre both moves and turns a body.
func ExampleWorld_ApplyImpulseAt() {
	world := worldWithGravity()
	defer world.Close()

	crate := mustAdd(world, physics.BodyDef{Mass: 2}, physics.Box(1, 1))
	mustDo(world.ApplyImpulseAt(crate, physics.V(4, 0), physics.V(0, 0.5)))
	state, _ := world.State(crate)
	fmt.Printf("speed %.0f, spin %.0f\n", state.Velocity.X, state.Spin)
	// Output: speed 2, spin -6
}

// A pool of shots: one is put away, and later fired again from somewhere else.
func ExampleWorld_Teleport() {
	world := worldWithGravity()
	defer world.Close()

	shot := mustAdd(world, physics.BodyDef{}, physics.Circle(0.1))
	mustDo(world.SetDisabled(shot, true))
	advance(world, 60)

	mustDo(world.Teleport(shot, physics.V(5, 20), 0))
	mustDo(world.SetVelocity(shot, physics.V(30, 0)))
	mustDo(world.SetDisabled(shot, false))
	advance(world, 60)
	state, _ := world.State(shot)
	fmt.Printf("%.0f, %.0f\n", state.Position.X, state.Position.Y)
	// Output: 35, 15
}

// A handle gets a head, which is then changed for a lighter material and taken off again.
func ExampleWorld_AddShape() {
	world := worldWithGravity()
	defer world.Close()

	hammer := mustAdd(world, physics.BodyDef{}, physics.Box(4, 0.25))
	weigh := func() {
		mass, _ := world.Mass(hammer)
		fmt.Printf("mass %.0f at x = %.1f\n", mass.Mass, mass.Center.X)
	}
	head, err := world.AddShape(hammer, physics.Box(1, 1).At(physics.V(2, 0), 0).WithDensity(9))
	mustDo(err)
	weigh()
	mustDo(world.SetMaterial(head, physics.Material{Density: 1, Friction: 0.6}))
	weigh()
	mustDo(world.RemoveShape(head))
	weigh()
	// Output:
	// mass 10 at x = 1.8
	// mass 2 at x = 1.0
	// mass 1 at x = 0.0
}
