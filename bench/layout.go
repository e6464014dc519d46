package bench

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

func polar(radius, angle float64) physics.Vec {
	turn := geom.Rotation(angle)
	return physics.V(turn.Cos, turn.Sin).Scale(radius)
}

// addRoom encloses the rectangle from the origin to (width, height) with four static boxes.
func addRoom(sim *scene.Simulation, width, height float64) {
	middle := physics.V(width, height).Scale(0.5)
	level, upright := physics.Box(width+4, 2), physics.Box(2, height)
	sim.Add("room", physics.BodyDef{Kind: physics.Static},
		level.At(physics.V(middle.X, -1), 0), level.At(physics.V(middle.X, height+1), 0),
		upright.At(physics.V(-1, middle.Y), 0), upright.At(physics.V(width+1, middle.Y), 0))
}

// yardTiles make a floor at y = 0 between two walls, out of overlapping boxes a metre apart.
func yardTiles(halfWidth, wallHeight int) []physics.ShapeDef {
	var tiles []physics.ShapeDef
	for x := -halfWidth; x <= halfWidth; x++ {
		tiles = append(tiles, physics.Box(1.1, 1).At(physics.V(float64(x), 0), 0))
	}
	for _, x := range [...]int{-halfWidth, halfWidth} {
		for y := 1; y <= wallHeight; y++ {
			tiles = append(tiles, physics.Box(1, 1.1).At(physics.V(float64(x), float64(y)), 0))
		}
	}
	return tiles
}
