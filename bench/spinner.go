package bench

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// spinner has the dimensions of Box2D's benchmark of that name. The bar counts as a body, and all
// grows if there are more than 6,076 others.
func spinner(opts scene.Options) scene.Setup {
	const usual, edges, pitch = 6076, 360, 0.5
	scale := math.Sqrt(max(1, float64(opts.Bodies-1)/usual))
	at := func(x, y float64) physics.Vec { return physics.V(x, y).Scale(scale) }
	return scene.Setup{
		Config: physics.Config{Gravity: physics.V(0, -gravity)},
		Populate: func(sim *scene.Simulation) {
			rim := make([]physics.Vec, edges)
			for i := range rim {
				rim[i] = geom.Rotation(-2 * math.Pi * float64(i) / edges).Apply(at(40, 0)).Add(at(0, 32))
			}
			tank := sim.Add("tank", physics.BodyDef{Kind: physics.Static}, physics.Loop(rim...).WithFriction(0.1)...)
			bar := sim.Add("bar", physics.BodyDef{Position: at(0, 12)}, physics.Box(0.8, 40*scale).Rounded(0.2).WithFriction(0))
			sim.AddJoint(physics.RevoluteJoint{A: tank, B: bar, Anchor: at(0, 12), Motor: physics.Motor{Speed: 5, MaxForce: 1e15}})

			shapes := [...]physics.ShapeDef{
				physics.Capsule(physics.V(-0.25, 0), physics.V(0.25, 0), 0.25), physics.Circle(0.35), physics.Box(0.7, 0.7),
			}
			columns := int(92 * scale)
			for k := range opts.Bodies - 1 {
				cell := physics.V(float64(k%columns), float64(k/columns))
				shape := shapes[k%len(shapes)].WithDensity(0.25).WithFriction(0.1).WithRestitution(0.1)
				sim.Add("", physics.BodyDef{Position: at(-23, 2).AddScaled(cell, pitch)}, shape)
			}
		},
	}
}
