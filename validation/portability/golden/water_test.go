package golden

import "github.com/jostle/jostle/physics"

// water drops every kind of shape, light and heavy, into two pools that overlap.
var water = scene{
	name:   "water",
	config: physics.Config{Gravity: down, Bounds: physics.Walled(v(-5, -2), v(5, 20))},
	build: func(r *run) {
		made[physics.Water](r)(r.AddWater(physics.WaterDef{Region: region(-5, -2, 5, 0), Density: 1.5, Current: v(0.5, 0)}))
		made[physics.Water](r)(r.AddWater(physics.WaterDef{Region: region(-3, -2, 1, 0.2), Angle: 0.2, Density: 40, Drag: physics.Some(5)}))
	},
	play: func(r *run) {
		kinds := assortment()
		var bodies []physics.Body
		for i := range 16 {
			def := physics.BodyDef{Position: lattice(i, 8, v(-4, 1.5), 1), Angle: float64(i), Velocity: scatter(i, 2)}
			bodies = append(bodies, r.add(def, kinds[i%len(kinds)]...))
		}
		for range 60 {
			r.step()
		}
		for _, body := range bodies {
			wet, _ := r.Immersion(body)
			r.shows("a body partly under water", note(r, wet).Share > 0 && wet.Share < 1)
		}
	},
}
