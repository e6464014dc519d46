package fluids

import (
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/physics"
)

// Tank fills a tank 1 m wide to 2 m, and measures it after 10 s. The height is twice that of the centre of mass.
func Tank() (Result, error) {
	return run(gravity, func(t *trial) Result {
		floor, load := t.tank(1), 0.0
		t.fill(fluid.FillDef{Region: box(0, 0, 1, 2)})
		t.pass(9, nil)
		t.pass(1, func() {
			force, _ := t.ForceOn(floor)
			load -= float64(force.Y * dt)
		})
		const bands = 20
		p, sums, counts := t.Particles(), [bands]float64{}, [bands]float64{}
		for i, y := range p.Y {
			band := min(max(int(y*bands/2), 0), bands-1)
			sums[band], counts[band] = sums[band]+p.Pressure[i], counts[band]+1
		}
		curve := Curve{Name: "tank", Title: "Pressure in a tank at rest", XLabel: "height (m)", YLabel: "pressure (kPa)"}
		for band := range bands {
			y := float64((float64(band) + 0.5) * 2 / bands)
			curve.add(y, sums[band]/counts[band]/1000, density*gravity*(2-y)/1000)
		}
		return Result{[]Row{
			near("Tank: height (m)", 2*mean(p.Y), 2, 0.02),
			{"Tank: RMS speed after 10 s (m/s)", t.rmsSpeed(), 0, 0.02},
			near("Tank: force on the floor over the weight", load/(2*density*gravity), 1, 0.02),
		}, curve}
	})
}

// Floats puts boxes of 1 by 0.4 m on water 0.6 m deep, one at a time, and measures the share of each that is below the surface.
func Floats() (Result, error) {
	const width, depth = 2.0, 0.6
	result := Result{Curve: Curve{Name: "floats", Title: "Floating boxes", XLabel: "density (kg/m²)", YLabel: "share under water"}}
	for _, own := range []float64{250, 500, 750, 2000} {
		part, err := run(gravity, func(t *trial) Result {
			t.tank(width)
			t.fill(fluid.FillDef{Region: box(0, 0, width, depth)})
			boat := t.add(physics.BodyDef{Position: v(width/2, depth+0.2)}, physics.Box(1, 0.4).WithDensity(own))
			var bottoms, surfaces []float64
			t.pass(5, nil)
			t.pass(3, func() {
				state, _ := t.world.State(boat)
				bottoms, surfaces = append(bottoms, state.Position.Y-0.2), append(surfaces, t.levelBeside(state.Position.X, 0.6, width))
			})
			if own > density {
				return Result{Rows: []Row{{"A box of density 2,000: its height over the floor (m)", mean(bottoms), -0.01, 2 * spacing}}}
			}
			share := (mean(surfaces) - mean(bottoms)) / 0.4
			result.Curve.add(own, share, own/density)
			return Result{Rows: []Row{near(fmt.Sprintf("A box of density %g: share under water", own), share, own/density, 0.04)}}
		})
		if result.Rows = append(result.Rows, part.Rows...); err != nil {
			return result, err
		}
	}
	return result, nil
}

// levelBeside returns the height of the surface, as twice the mean height of the particles that are further than a distance from x.
func (t *trial) levelBeside(x, distance, width float64) float64 {
	p := t.Particles()
	var heights []float64
	for i := range p.X {
		if math.Abs(p.X[i]-x) > distance && p.X[i] < width {
			heights = append(heights, p.Y[i])
		}
	}
	return 2 * mean(heights)
}

// Layers puts water on top of an oil of density 700, and finds the share of the oil that is in the upper half after 15 s.
func Layers() (Result, error) {
	return run(gravity, func(t *trial) Result {
		t.tank(0.6)
		oil, risen, all := t.liquid(fluid.LiquidDef{Density: 700}), 0.0, 0.0
		t.fill(fluid.FillDef{Liquid: oil, Region: box(0, 0, 0.6, 0.6), Inside: func(p physics.Vec) bool { return p.Y < 0.27+float64(0.1*p.X) }})
		t.fill(fluid.FillDef{Region: box(0, 0, 0.6, 0.6)})
		t.pass(15, nil)
		p := t.Particles()
		for i, liquid := range p.Liquid {
			if liquid == oil {
				if all++; p.Y[i] > 0.3 {
					risen++
				}
			}
		}
		return Result{Rows: []Row{{"Oil under water: the share of it that has risen", risen / all, 0.85, 1}}}
	})
}

// Puddle lets a liquid with surface tension spread on a floor that it does not wet. Its height is 2 sqrt(σ/ρg).
func Puddle() (Result, error) {
	result := Result{Curve: Curve{Name: "puddle", Title: "Puddles", XLabel: "surface tension (N)", YLabel: "height (m)"}}
	for _, height := range []float64{0.1, 0.2} {
		tension := height * height / 4 * density * gravity
		part, err := run(gravity, func(t *trial) Result {
			t.tank(8)
			t.fill(fluid.FillDef{Liquid: t.liquid(fluid.LiquidDef{Density: density, SurfaceTension: tension, Viscosity: 0.005}), Region: box(3.5, 0, 4.5, 1.6*height)})
			t.pass(6, nil)
			p := t.Particles()
			xs := slices.Sorted(slices.Values(p.X))
			measured := float64(len(xs)/2) * spacing * spacing / (xs[3*len(xs)/4] - xs[len(xs)/4]) // over its middle half
			result.Curve.add(tension, measured, height)
			return Result{Rows: []Row{near(fmt.Sprintf("A puddle with a surface tension of %.3g: height (m)", tension), measured, height, 0.15*height)}}
		})
		if result.Rows = append(result.Rows, part.Rows...); err != nil {
			return result, err
		}
	}
	return result, nil
}
