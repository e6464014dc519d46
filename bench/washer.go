package bench

import (
	"math"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// washer has the dimensions of Box2D's benchmark of that name: small boxes in a round kinematic drum
// with four paddles. The drum grows if there are more than 90 x 90 boxes.
func washer(opts scene.Options) scene.Setup {
	const usualColumns, pitch, sectors, paddles = 90, 0.21, 36, 4
	columns := int(math.Ceil(math.Sqrt(float64(opts.Bodies))))
	scale := max(1, float64(columns)/usualColumns)
	// A sector's angles are counted in sectors.
	sector := func(inner, outer, from, to float64) physics.ShapeDef {
		corner := func(radius, angle float64) physics.Vec {
			return polar(float64(radius*scale), float64(angle*(2*math.Pi/sectors)))
		}
		return physics.Polygon(corner(inner, from), corner(outer, from), corner(outer, to), corner(inner, to))
	}
	return scene.Setup{
		Config: physics.Config{Gravity: physics.V(0, -gravity)},
		Populate: func(sim *scene.Simulation) {
			var drum []physics.ShapeDef
			for i := range sectors {
				drum = append(drum, sector(16, 18, float64(i)-0.1, float64(i)+1.1))
			}
			for i := 0; i < sectors; i += sectors / paddles {
				drum = append(drum, sector(14, 16, float64(i), float64(i+1)))
			}
			sim.Add("drum", physics.BodyDef{Kind: physics.Kinematic, Position: physics.V(0, 10).Scale(scale), Spin: 25 * math.Pi / 180}, drum...)
			box, corner := physics.Box(0.2, 0.2), physics.V(-9.9, 0.1).Scale(scale)
			for k := range opts.Bodies {
				cell := physics.V(float64(k%columns), float64(k/columns))
				sim.Add("", physics.BodyDef{Position: corner.AddScaled(cell, pitch)}, box)
			}
		},
	}
}
