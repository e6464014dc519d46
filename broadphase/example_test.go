package broadphase_test

import (
	"fmt"

	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/geom"
)

func ExampleGrid() {
	var grid broadphase.Grid
	grid.Build([]geom.AABB{
		{Min: geom.V(0, 0), Max: geom.V(2, 2)},
		{Min: geom.V(5, 5), Max: geom.V(6, 6)},
		{Min: geom.V(1, 1), Max: geom.V(3, 3)},
	})
	for a, b := range grid.Pairs() {
		fmt.Println(a, "overlaps", b)
	}
	// Output: 0 overlaps 2
}

func ExampleTree_Along() {
	var walls broadphase.Tree
	walls.Set(7, geom.AABB{Min: geom.V(2, -1), Max: geom.V(3, 1)})
	walls.Set(4, geom.AABB{Min: geom.V(6, -1), Max: geom.V(7, 1)})

	// Returning the fraction at which the ray hits a wall skips the walls behind it.
	walls.Along(geom.V(0, 0), geom.V(10, 0), geom.Vec{}, func(item int) float64 {
		wall, _ := walls.Box(item)
		fmt.Println("wall", item, "at x =", wall.Min.X)
		return wall.Min.X / 10
	})
	// Output: wall 7 at x = 2
}
