package main

import (
	"fmt"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

const isCrate = 1 // the user data of a crate

type game struct {
	world  *physics.World
	truck  truck
	start  []byte // a snapshot of the world before the first step
	crates int
	sunk   int
	lost   bool
}

func newGame() *game {
	g := &game{world: newWorld()}
	g.truck = addTruck(g.world)
	for _, x := range []float64{-7, 7} {
		for _, y := range []float64{0.5, 1.5} {
			crate := physics.BodyDef{Position: physics.V(x, y), Mass: 20, UserData: isCrate}
			must(g.world.Add(crate, physics.Box(1, 1)))
			g.crates++
		}
	}
	sea := geom.AABB{Min: physics.V(-40, -8), Max: physics.V(40, -4)}
	must(g.world.AddSink(physics.SinkDef{Region: sea}))
	g.start = g.world.AppendSnapshot(nil)
	return g
}

// step applies the keys, advances the world, and looks at what happened.
func (g *game) step(keys scene.Keys) {
	if keys&scene.KeyAction != 0 {
		check(g.world.Restore(g.start))
		g.sunk, g.lost = 0, false
	}
	if !g.lost {
		g.truck.drive(g.world, keys)
	}
	check(g.world.Step(dt))
	for _, removed := range g.world.Events().Removed {
		if removed.UserData == isCrate {
			g.sunk++
		} else {
			g.lost = true // It was a part of the truck.
		}
	}
}

func (g *game) status() string {
	switch {
	case g.lost:
		return "The truck is in the sea. Press space to try again."
	case g.sunk == g.crates:
		return "You cleared the pier! Press space to play again."
	}
	return fmt.Sprintf("%d of %d crates sunk", g.sunk, g.crates)
}
