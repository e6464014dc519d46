package physics_test

import (
	"fmt"
	"log"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// A plank of density 0.6 falls into a pond, and sleeps with that share of it under water.
func ExampleWorld_AddWater() {
	world, err := physics.NewWorld(physics.Config{Gravity: physics.V(0, -10)})
	if err != nil {
		log.Fatal(err)
	}
	defer world.Close()
	pond := geom.AABB{Min: physics.V(-10, -5), Max: physics.V(10, 0)}
	if _, err := world.AddWater(physics.WaterDef{Region: pond, Density: 1}); err != nil {
		log.Fatal(err)
	}
	plank, err := world.Add(physics.BodyDef{Position: physics.V(0, 2), Angle: 0.5}, physics.Box(2, 0.4).WithDensity(0.6))
	if err != nil {
		log.Fatal(err)
	}

	for !world.Asleep(plank) {
		if err := world.Step(1.0 / 60); err != nil {
			log.Fatal(err)
		}
	}
	wet, _ := world.Immersion(plank)
	fmt.Printf("%.0f%% under water\n", 100*wet.Share)
	// Output: 60% under water
}

// A character rises from the bed of a river, and drifts with its head out.
func ExampleWorld_ShapeImmersion() {
	world, err := physics.NewWorld(physics.Config{
		Gravity: physics.V(0, -10),
		Bounds:  physics.Walled(physics.V(0, -4), physics.V(100, 10)),
	})
	if err != nil {
		log.Fatal(err)
	}
	defer world.Close()
	river := physics.WaterDef{Region: geom.AABB{Min: physics.V(0, -4), Max: physics.V(100, 0)}, Density: 1, Current: physics.V(1.5, 0)}
	if _, err := world.AddWater(river); err != nil {
		log.Fatal(err)
	}

	hero := physics.Character{Shape: physics.Capsule(physics.V(0, 0.3), physics.V(0, 1.5), 0.3), Position: physics.V(5, -4)}
	var stroke physics.Vec // the velocity at which the player swims
	const dt, afloat, drag = 1.0 / 60, 0.8, 4
	for range 600 {
		wet := world.ShapeImmersion(hero.Shape, hero.Position, 0)
		hero.Velocity.Y -= 10 * (1 - wet.Share/afloat) * dt
		slip := wet.Current.Add(stroke).Sub(hero.Velocity)
		hero.Velocity = hero.Velocity.AddScaled(slip, drag*wet.Share*dt)
		if err := world.MoveCharacter(&hero, dt); err != nil {
			log.Fatal(err)
		}
		if err := world.Step(dt); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Printf("%.0f%% under water, at %.1f m/s\n", 100*world.ShapeImmersion(hero.Shape, hero.Position, 0).Share, hero.Velocity.X)
	// Output: 80% under water, at 1.5 m/s
}
