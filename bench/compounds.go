package bench

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// compounds has the dimensions of Box2D's benchmark of that name: 20 columns of darts, each of two
// triangles, fall into a barrel of tiles. A wide floor below it catches any that spill.
func compounds(opts scene.Options) scene.Setup {
	const columns, halfWidth, wallHeight, friction = 20, 40, 100, 0.5
	rows := latticeOf(opts.Bodies, columns).rows
	return scene.Setup{
		Config: physics.Config{Gravity: physics.V(0, -gravity)},
		View:   geom.AABB{Min: physics.V(-halfWidth-5, -5), Max: physics.V(halfWidth+5, wallHeight+5)},
		Populate: func(sim *scene.Simulation) {
			floor := physics.Segment(physics.V(-800, -80), physics.V(800, -80))
			sim.Add("barrel", physics.BodyDef{Kind: physics.Static}, append(yardTiles(halfWidth, wallHeight), floor)...)
			left := physics.Polygon(physics.V(-1, 0), physics.V(0.5, 1), physics.V(0, 2)).WithFriction(friction)
			right := physics.Polygon(physics.V(1, 0), physics.V(-0.5, 1), physics.V(0, 2)).WithFriction(friction)
			for k := range opts.Bodies {
				i, j := k/rows, k%rows
				at := physics.V(float64(2*i-19)+[...]float64{0.25, -0.25}[j%2], float64(2.25*float64(j))+5.575)
				sim.Add("", physics.BodyDef{Position: at}, left, right)
			}
		},
	}
}
