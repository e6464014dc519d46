package bench

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// In "rain", a column is a row of dolls above each floor.
const (
	rainFloors      = 5
	rainFloorHeight = 45
	rainRow         = 5 // dolls
	rainColumn      = rainFloors * rainRow * len(bones)
	rainColumnWidth = 6.25
	rainCycle       = 320 // steps from one drop of a column to its next
)

// rain has the dimensions of Box2D's benchmark of that name: columns of rag dolls, 40 by default, are
// dropped in turn onto floors of tiles, each in place of the last. It has all its bodies after one cycle.
func rain(opts scene.Options) scene.Setup {
	const tile = 0.5
	columns := (opts.Bodies + rainColumn - 1) / rainColumn
	width := float64(rainColumnWidth * float64(columns))
	left := float64(-width / 2)
	return scene.Setup{
		Config: physics.Config{Gravity: physics.V(0, -gravity)},
		View:   geom.AABB{Min: physics.V(left-5, -5), Max: physics.V(5-left, rainFloors*rainFloorHeight)},
		Populate: func(sim *scene.Simulation) {
			var tiles []physics.ShapeDef
			for j := range rainFloors {
				for x := 0.0; x <= width; x += tile {
					tiles = append(tiles, physics.Box(tile, tile).At(physics.V(left+x, float64(rainFloorHeight*j)), 0))
				}
			}
			sim.Add("floors", physics.BodyDef{Kind: physics.Static}, tiles...)

			figure, parts, dropped := newDoll(), make([]physics.Body, opts.Bodies), 0
			sim.Memory = scene.Memory{"parts": &parts, "dropped": &dropped}
			sim.BeforeStep = func(taken int) (err error) {
				for ; int64(dropped)*rainCycle <= int64(taken)*int64(columns) && err == nil; dropped++ {
					c := dropped % columns
					x := left + float64(rainColumnWidth*(float64(c)+0.5))
					err = dropColumn(sim.World, figure, parts[c*rainColumn:min((c+1)*rainColumn, len(parts))], x)
				}
				return err
			}
		},
	}
}

// dropColumn replaces the bodies in parts with those of new dolls, whose rows start at x.
func dropColumn(world *physics.World, figure *doll, parts []physics.Body, x float64) (err error) {
	const pitch, fall = 0.5, 40
	for i := 0; i < len(parts) && err == nil; i++ {
		if parts[i] != (physics.Body{}) {
			err = world.Remove(parts[i])
		}
	}
	for k := 0; len(parts) > 0 && err == nil; k++ {
		i, j, count := k%rainRow, k/rainRow, min(len(bones), len(parts))
		at := physics.V(x+float64(pitch*float64(i)), float64(fall+rainFloorHeight*j))
		err, parts = figure.add(world, parts[:count], at, int32(-1-i)), parts[count:]
	}
	return err
}
