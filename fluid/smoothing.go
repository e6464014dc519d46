package fluid

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// smoothing is the constants of the smoothing kernel for one spacing. They are sums over the square lattice on which
// particles are made, so that those begin exactly at rest.
type smoothing struct {
	lengthScale, densityScale, gradientScale float64 // see record.FluidParams

	linksSquared float64 // their sum, for a particle at rest
	viscosity    float64 // turns a dynamic viscosity into the factor of its kernel
}

func newSmoothing(spacing float64) smoothing {
	radius := float64(reach * spacing)
	var density, squares, fourth float64
	for i := -3; i <= 3; i++ {
		for j := -3; j <= 3; j++ {
			rr := geom.V(float64(i), float64(j)).Scale(spacing).LenSq()
			weight, slope := record.Smoothing(max(0, 1-math.Sqrt(rr)/radius))
			density += weight
			squares += float64(slope * slope * rr)
			fourth += float64(slope * rr * rr)
		}
	}
	// The kernels' sums come in powers of the reach in their own unit. A lattice is made a hair too light, so that their
	// rounding gives it no pressure.
	const unit, hair = record.LinkReach, 1e-6
	const fifth = unit * unit * unit * unit * unit
	gradient := -1 / (density * radius * radius)
	s := smoothing{lengthScale: record.LinkReach / radius, linksSquared: squares * gradient * gradient}
	s.densityScale, s.gradientScale = (1-hair)/(7*density*fifth*unit*unit), gradient/(fifth*s.lengthScale)
	// In a shear flow, Σ f (v_ij·r) r = Σ f r⁴ ∇²v / 16.
	s.viscosity = 16 / (fourth * fifth * s.lengthScale * s.lengthScale)
	return s
}

// wall returns what a flat wall at a gap adds to a particle's density, and how fast that falls with the gap. At half a spacing
// both are close to those of the particles' mirror image in the wall.
func wall(gap, spacing float64) (density, slope float64) {
	perSpan := 1 / ((wallRange - 0.5) * spacing)
	near := float64(num.Larger(0, float64(wallRange*spacing)-num.Larger(gap, 0)) * perSpan)
	return float64(wallDensity * near * near * near), float64(3 * wallDensity * near * near * perSpan)
}

// wallShear returns the rate of shear at a wall, over the spacing, that a particle at a gap has for each unit of its speed.
// It fades out before the second layer of particles.
func wallShear(gap, spacing float64) float64 {
	const fade = 0.3 // spacings
	return min(1, (wallReach-gap/spacing)/fade) / (max(gap, spacing/2) * spacing)
}
