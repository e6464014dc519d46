package bench

import (
	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// The column of water is 2 m high, and as wide as its particles make it.
const (
	columnSpacing = 0.02
	columnRows    = 100
)

// waterColumn stands a column of water at the left of an open tank that is so many times as wide.
func waterColumn(tankWidths float64) func(scene.Options) scene.Setup {
	return func(opts scene.Options) scene.Setup {
		columns := (opts.Bodies + columnRows - 1) / columnRows
		size := physics.V(float64(columns), columnRows).Scale(columnSpacing)
		tank := physics.Walled(physics.Vec{}, physics.V(size.X*tankWidths, size.Y))
		tank.MaxY = physics.Open
		return scene.Setup{
			Config: physics.Config{Gravity: physics.V(0, -9.81), Bounds: tank, DisableSleep: true},
			Populate: func(sim *scene.Simulation) {
				var err error
				if sim.Fluid, err = fluid.New(sim.World, fluid.Config{Spacing: columnSpacing}); err == nil {
					err = pour(sim.Fluid, geom.AABB{Max: size}, opts.Bodies)
				}
				sim.Fail(err)
			},
		}
	}
}

// pour fills a region from the bottom with so many particles of water.
func pour(f *fluid.Fluid, region geom.AABB, particles int) error {
	water, err := f.AddLiquid(fluid.LiquidDef{Name: "water", Density: 1000})
	if err == nil {
		_, err = f.Fill(fluid.FillDef{Liquid: water, Region: region, Inside: func(physics.Vec) bool { return f.Len() < particles }})
	}
	return err
}

// appendParticles adds those of a fluid, which may be nil, as dynamic bodies with no shapes.
func appendParticles(bodies []bodySnapshot, f *fluid.Fluid) []bodySnapshot {
	if f == nil {
		return bodies
	}
	p := f.Particles()
	for i := range p.X {
		def, _ := f.LiquidDef(p.Liquid[i])
		b := bodySnapshot{dynamic: true, mass: geom.Mass{Mass: def.Density * f.Spacing() * f.Spacing()}}
		b.Position, b.Velocity = physics.V(p.X[i], p.Y[i]), physics.V(p.VX[i], p.VY[i])
		bodies = append(bodies, b)
	}
	return bodies
}

// noteFluid adds the last step of an engine's fluid, if it has one, to the result of a run.
func (r *Result) noteFluid(e engine) {
	if j, ok := e.(jostleEngine); ok && j.sim.Fluid != nil {
		stats := j.sim.Fluid.Stats()
		r.Particles, r.MaxCompression = stats.Particles, max(r.MaxCompression, stats.Compression)
		r.MeanCompression += stats.Compression / float64(r.Steps)
	}
}
