package bench

import (
	"math"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// smash has the dimensions of Box2D's benchmark of that name: a heavy box flies into a sleeping block,
// of 120 columns of 80 boxes by default.
func smash(opts scene.Options) scene.Setup {
	const side = 0.4
	boxes := opts.Bodies - 1
	block := latticeOf(boxes, max(1, int(math.Ceil(math.Sqrt(1.5*float64(boxes))))))
	return scene.Setup{
		Watch: "ram",
		Populate: func(sim *scene.Simulation) {
			sim.Add("ram", physics.BodyDef{Position: physics.V(-20, 0), Velocity: physics.V(40, 0)}, physics.Box(8, 8).WithDensity(8))
			box := physics.Box(side, side)
			for k := range boxes {
				cell := physics.V(float64(k%block.columns), float64(k/block.columns-block.rows/2))
				sim.Add("", physics.BodyDef{Position: physics.V(30, 0).AddScaled(cell, side), Asleep: true}, box)
			}
		},
	}
}
