package bench

import (
	"math"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

const gravity = 10 // m/s², unless a scene says otherwise.

// lattice is filled row by row; its last row may be short.
type lattice struct{ columns, rows int }

func latticeOf(bodies, columns int) lattice {
	return lattice{columns, (bodies + columns - 1) / columns}
}

// wideLattice is 1.6 times as wide as it is high: 400 x 250 for 100,000 bodies.
func wideLattice(bodies int) lattice {
	return latticeOf(bodies, int(math.Ceil(math.Sqrt(float64(8*bodies)/5))))
}

func gas(opts scene.Options) scene.Setup {
	const pitch, radius, speed = 1.4, 0.5, 3
	grid := wideLattice(opts.Bodies)
	box := physics.Walled(physics.Vec{}, physics.V(float64(grid.columns), float64(grid.rows)).Scale(pitch))
	box.Friction, box.Restitution = physics.Some(0), 1
	return scene.Setup{
		Config: physics.Config{Bounds: box, RestitutionThreshold: physics.Some(0), DisableSleep: true},
		Populate: func(sim *scene.Simulation) {
			random := splitMix(opts.Seed)
			discs := physics.Batch{Positions: make([]physics.Vec, opts.Bodies), Velocities: make([]physics.Vec, opts.Bodies)}
			for k := range opts.Bodies {
				i, j := k%grid.columns, k/grid.columns
				discs.Positions[k] = physics.V(float64(i)+0.5, float64(j)+0.5).Scale(pitch)
				discs.Velocities[k] = physics.V(random.uniform(-speed, speed), random.uniform(-speed, speed))
			}
			sim.AddBatch(physics.BodyDef{}, physics.Circle(radius).WithFriction(0).WithRestitution(1), &discs)
		},
	}
}

func pile(opts scene.Options) scene.Setup {
	const rows = 50
	return bin(opts, latticeOf(opts.Bodies, (opts.Bodies+rows-1)/rows), gravity)
}

// deep weakens gravity as it grows, so that its bottom row bears the same load as that of pile.
func deep(opts scene.Options) scene.Setup {
	grid := wideLattice(opts.Bodies)
	return bin(opts, grid, 500/float64(grid.rows))
}

// bin packs discs of mixed sizes on a hexagonal lattice, between two walls and a floor.
func bin(opts scene.Options, grid lattice, gravity float64) scene.Setup {
	const friction, rowHeight = 0.3, 0.87
	return scene.Setup{
		Config: physics.Config{
			Gravity: physics.V(0, -gravity),
			Bounds: physics.Bounds{
				Max:  physics.V(float64(grid.columns)+0.5, float64(grid.rows)),
				MinX: physics.Wall, MaxX: physics.Wall, MinY: physics.Wall,
				Friction: physics.Some(friction),
			},
			DisableSleep: true,
		},
		Populate: func(sim *scene.Simulation) {
			random := splitMix(opts.Seed)
			discs := physics.Batch{Positions: make([]physics.Vec, opts.Bodies), Radii: make([]float64, opts.Bodies)}
			for k := range opts.Bodies {
				i, j := k%grid.columns, k/grid.columns
				discs.Positions[k] = physics.V(float64(2*i+1+j%2)/2, 0.5+float64(rowHeight*float64(j)))
				discs.Radii[k] = random.uniform(0.4, 0.5)
			}
			sim.AddBatch(physics.BodyDef{}, physics.Circle(0.5).WithFriction(friction), &discs)
		},
	}
}
