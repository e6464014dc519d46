package bench

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// junkyard has the dimensions of Box2D's benchmark of that name: rows of 200 pentagons fall into a yard
// of tiles, and a kinematic block ploughs through them.
func junkyard(opts scene.Options) scene.Setup {
	const columns, halfWidth, wallHeight = 200, 80, 50
	return scene.Setup{
		Config: physics.Config{Gravity: physics.V(0, -gravity)},
		Watch:  "pusher",
		Populate: func(sim *scene.Simulation) {
			sim.Add("yard", physics.BodyDef{Kind: physics.Static}, yardTiles(halfWidth, wallHeight)...)

			var corners [5]physics.Vec
			for k := range corners {
				corners[k] = geom.Rotation(float64(float64(k) * math.Pi * (math.Sqrt(5) - 1))).Apply(physics.V(0.25, 0))
			}
			pentagon := physics.Polygon(corners[:]...)
			for k := range opts.Bodies {
				i, j := k%columns, k/columns
				x := float64(0.75*float64(i)) - 75 + [...]float64{-0.1, 0.1}[j%2]
				sim.Add("", physics.BodyDef{Position: physics.V(x, float64(15+j))}, pentagon)
			}

			pusher := sim.Add("pusher", physics.BodyDef{Kind: physics.Kinematic}, physics.Box(4, 8).At(physics.V(0, 4), 0))
			sim.Memory = scene.Memory{}
			sim.BeforeStep = func(taken int) error {
				phase := float64(0.2 * sim.Setup.Dt * float64(taken+1))
				return sim.World.DriveTo(pusher, physics.V(float64(60*geom.Rotation(phase).Sin), 0), 0, sim.Setup.Dt)
			}
		},
	}
}
