package bench

import (
	"math"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// tumbler has the dimensions of Box2D's benchmark of that name. The drum counts as a body, and grows
// if there are more than 45 x 45 boxes.
func tumbler(opts scene.Options) scene.Setup {
	const pitch, density = 0.4, 50
	boxes := opts.Bodies - 1
	columns := int(math.Ceil(math.Sqrt(float64(boxes))))
	half := max(10, float64(columns)/5+1)
	return scene.Setup{
		Config: physics.Config{Gravity: physics.V(0, -gravity)},
		Populate: func(sim *scene.Simulation) {
			upright, level := physics.Box(1, 2*half).WithDensity(density), physics.Box(2*half, 1).WithDensity(density)
			center := physics.V(0, half)
			drum := sim.Add("drum", physics.BodyDef{Position: center},
				upright.At(physics.V(half, 0), 0), upright.At(physics.V(-half, 0), 0),
				level.At(physics.V(0, half), 0), level.At(physics.V(0, -half), 0))
			sim.AddJoint(physics.RevoluteJoint{B: drum, Anchor: center, Motor: physics.Motor{Speed: 25 * math.Pi / 180, MaxForce: 1e8}})
			box := physics.Box(0.25, 0.25)
			for k := range boxes {
				cell := physics.V(float64(k%columns), float64(k/columns))
				sim.Add("", physics.BodyDef{Position: physics.V(1-half, 1).AddScaled(cell, pitch)}, box)
			}
		},
	}
}
