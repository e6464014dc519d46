package main

import (
	"log"

	"github.com/jostle/jostle/physics"
)

const dt = 1.0 / 60 // seconds a step

// newWorld makes a pier that is 24 m long, with its deck at y = 0.
func newWorld() *physics.World {
	world := must(physics.NewWorld(physics.Config{Gravity: physics.V(0, -10)}))
	pier := physics.BodyDef{Kind: physics.Static, Position: physics.V(0, -0.5)}
	must(world.Add(pier, physics.Box(24, 1)))
	return world
}

// must and check end the program if a call has failed.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
