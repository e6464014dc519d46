package bench

import (
	"math"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// heap drops discs, capsules and regular polygons in a closed room, where they stay awake.
func heap(opts scene.Options) scene.Setup {
	const pitch, headroom = 1.2, 9
	columns := int(2 * math.Sqrt(float64(opts.Bodies)))
	return scene.Setup{
		Config: physics.Config{Gravity: physics.V(0, -gravity), DisableSleep: true},
		Populate: func(sim *scene.Simulation) {
			addRoom(sim, float64(pitch*float64(columns)), 2*pitch*float64(opts.Bodies)/float64(columns)+headroom)
			random := splitMix(opts.Seed)
			for k := range opts.Bodies {
				shape := regularShape(1+random.below(6), random.uniform(0.3, 0.55))
				at := physics.V(float64(k%columns)+0.5, float64(k/columns)+0.5).Scale(pitch)
				sim.Add("", physics.BodyDef{Position: at, Angle: random.angle()}, shape)
			}
		},
	}
}

// regularShape reaches radius from its centre. One corner makes a disc, and two make a capsule.
func regularShape(corners int, radius float64) physics.ShapeDef {
	switch corners {
	case 1:
		return physics.Circle(radius)
	case 2:
		return physics.Capsule(physics.V(-radius/2, 0), physics.V(radius/2, 0), radius/2)
	}
	points := make([]physics.Vec, corners)
	for k := range points {
		points[k] = polar(radius, 2*math.Pi*float64(k)/float64(corners))
	}
	return physics.Polygon(points...)
}
