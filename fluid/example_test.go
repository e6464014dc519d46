package fluid_test

import (
	"fmt"

	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// A tank bears the weight of its water. Errors are ignored for brevity.
func Example() {
	v := physics.V
	world, _ := physics.NewWorld(physics.Config{Gravity: v(0, -10)})
	defer world.Close()
	tank, _ := world.Add(physics.BodyDef{Kind: physics.Static}, physics.Chain(v(0, 2), v(0, 0), v(1, 0), v(1, 2))...)

	liquids, _ := fluid.New(world, fluid.Config{Spacing: 0.05})
	water, _ := liquids.AddLiquid(fluid.LiquidDef{Density: 1000})
	made, _ := liquids.Fill(fluid.FillDef{Liquid: water, Region: geom.AABB{Max: v(1, 0.5)}})
	for !liquids.Stats().Asleep {
		_ = liquids.Step(1.0 / 60)
	}
	load, _ := liquids.ForceOn(tank)
	fmt.Printf("%d particles weigh %.1f kN\n", made, -load.Y/1000)
	// Output: 200 particles weigh 5.0 kN
}
