package bench

import (
	"math"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// net has the dimensions of Box2D's joint_grid benchmark: a square of discs, each hinged to its
// neighbours, that hangs from the middle of its top row. Those few are static, and are not counted.
func net(opts scene.Options) scene.Setup {
	pins := 1 + 2*min(3, int(math.Sqrt(float64(opts.Bodies)))/8)
	discs := opts.Bodies + pins
	columns := int(math.Ceil(math.Sqrt(float64(discs))))
	return scene.Setup{
		Config: physics.Config{Gravity: physics.V(0, -gravity), DisableSleep: true},
		Populate: func(sim *scene.Simulation) {
			disc := physics.Circle(0.4).WithFilter(physics.Filter{Group: -1})
			above := make([]physics.Body, columns)
			for k := range discs {
				i, j := k%columns, k/columns
				def := physics.BodyDef{Position: physics.V(float64(i), float64(-j))}
				if j == 0 && max(i-columns/2, columns/2-i) <= pins/2 {
					def.Kind = physics.Static
				}
				body := sim.Add("", def, disc)
				if j > 0 {
					sim.AddJoint(physics.RevoluteJoint{A: above[i], B: body, Anchor: def.Position.Add(physics.V(0, 0.5))})
				}
				if i > 0 {
					sim.AddJoint(physics.RevoluteJoint{A: above[i-1], B: body, Anchor: def.Position.Add(physics.V(-0.5, 0))})
				}
				above[i] = body
			}
		},
	}
}
