package bench

import (
	"math"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// The two scenes here have the dimensions of Box2D's large_pyramid and many_pyramids benchmarks.

// pyramid is the smallest pyramid that holds the bodies.
func pyramid(opts scene.Options) scene.Setup {
	base := 1
	for base*(base+1)/2 < opts.Bodies {
		base++
	}
	return scene.Setup{
		Config: physics.Config{Gravity: physics.V(0, -gravity), DisableSleep: true},
		Populate: func(sim *scene.Simulation) {
			sim.Add("floor", physics.BodyDef{Kind: physics.Static, Position: physics.V(0, -1)}, physics.Box(float64(2*base), 2))
			stack(sim, physics.V(float64(-base), 0).Scale(0.5), base, opts.Bodies)
		},
	}
}

// pyramids fills a square rack of shelves with small pyramids.
func pyramids(opts scene.Options) scene.Setup {
	const base, boxes, pitch = 10, 55, 11
	count := (opts.Bodies + boxes - 1) / boxes
	rack := latticeOf(count, int(math.Ceil(math.Sqrt(float64(count)))))
	halfWidth := float64(float64(pitch*rack.columns) / 2)
	return scene.Setup{
		Config: physics.Config{Gravity: physics.V(0, -gravity), DisableSleep: true},
		Populate: func(sim *scene.Simulation) {
			shelves := make([]physics.ShapeDef, rack.rows)
			for j := range shelves {
				y := float64(pitch * j)
				shelves[j] = physics.Segment(physics.V(-halfWidth, y), physics.V(halfWidth, y))
			}
			sim.Add("shelves", physics.BodyDef{Kind: physics.Static}, shelves...)
			for k := range count {
				i, j := k%rack.columns, k/rack.columns
				corner := physics.V(float64(pitch*i)+0.5-halfWidth, float64(pitch*j))
				stack(sim, corner, base, opts.Bodies-boxes*k)
			}
		},
	}
}

// stack builds a pyramid of unit boxes from its lower left corner, and stops after limit boxes.
func stack(sim *scene.Simulation, corner physics.Vec, base, limit int) {
	box := physics.Box(1, 1)
	for j := range base {
		row := min(base-j, limit)
		limit -= row
		for i := range row {
			sim.Add("", physics.BodyDef{Position: corner.AddScaled(physics.V(float64(2*i+j+1), float64(2*j+1)), 0.5)}, box)
		}
	}
}
