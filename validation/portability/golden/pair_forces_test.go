package golden

import "github.com/jostle/jostle/physics"

// pairForces drops several chunks of discs, and a dumbbell, on fixed ones. Every law acts, across periodic sides too.
var pairForces = scene{
	name: "pairforces",
	config: physics.Config{Gravity: down, Bounds: physics.Bounds{
		Max: v(30, 30), MinX: physics.Periodic, MaxX: physics.Periodic, MinY: physics.Wall,
	}},
	build: func(r *run) {
		for _, def := range []physics.PairForceDef{
			physics.Cohesion{PairScope: physics.PairScope{Layers: 1}, Force: 8, Range: 0.1},
			physics.SoftRepulsion{PairScope: physics.PairScope{Layers: 2, With: 4}, Stiffness: 20, Range: 0.3},
			physics.LennardJones{PairScope: physics.PairScope{Layers: 2, With: 2}, Epsilon: 0.2, Sigma: 0.9},
			physics.ForceTable{PairScope: physics.PairScope{Layers: 4}, From: 0.8, To: 2, Forces: []float64{3, -2, -1, 0}},
		} {
			made[physics.PairForce](r)(r.AddPairForce(def))
		}
	},
	play: func(r *run) {
		for i := range 300 {
			def := physics.BodyDef{Position: lattice(i, 30, v(0.1, 0.5), 1), Velocity: scatter(i, 1)}
			if i < 30 && i%4 == 0 {
				def = physics.BodyDef{Kind: physics.Static, Position: def.Position}
			}
			r.add(def, physics.Circle(0.45).WithFilter(physics.Filter{Layers: 1 << (i % 7 % 3)}))
		}
		r.add(physics.BodyDef{Position: v(0.5, 11.5), Spin: 1}, physics.Circle(1.2), physics.Circle(0.5).At(v(1.5, 0), 0))
		for range 40 {
			r.step()
		}
		var loads physics.Loads
		r.ReadLoads(&loads)
		note(r, loads.Stresses)
		r.shows("energy in pair forces", note(r, r.PairEnergy()) != 0)
	},
}
