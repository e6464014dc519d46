package geom_test

import (
	"fmt"

	"github.com/jostle/jostle/geom"
)

func ExampleNewConvex() {
	plank, err := geom.NewConvex([]geom.Vec{{X: 4, Y: 1}, {}, {X: 4}, {Y: 1}, {X: 2, Y: 0.5}}, 0)
	if err != nil {
		fmt.Println(err)
		return
	}
	mass := plank.Mass(3)
	fmt.Println(plank.Points)
	fmt.Printf("mass %.1f, centre %.1f, inertia %.1f\n", mass.Mass, mass.Center, mass.Inertia)
	// Output:
	// [{0 0} {4 0} {4 1} {0 1}]
	// mass 12.0, centre {2.0 0.5}, inertia 17.0
}

func ExampleDecompose() {
	level := []string{"##", "#."} // the lowest row first
	outlines := geom.TileOutlines(2, 2, func(column, row int) bool { return level[row][column] == '#' })
	fmt.Println(outlines)
	fmt.Println(geom.Decompose(outlines[0]))
	// Output:
	// [[{2 0} {2 1} {1 1} {1 2} {0 2} {0 0}]]
	// [[{2 0} {2 1} {1 1} {0 0}] [{1 1} {1 2} {0 2} {0 0}]] <nil>
}
