package fluid

import (
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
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
	slopes, weights := record.SmoothingSlope(), record.SmoothingWeight()
	var density, squares, fourth float64
	for i := -3; i <= 3; i++ {
		for j := -3; j <= 3; j++ {
			rr := geom.V(float64(i), float64(j)).Scale(spacing).LenSq()
			q := math.Sqrt(rr) / radius
			near := max(0, 1-q)
			slope := float64(near * near * polynomial(slopes[:], near))
			density += float64(near * near * near * polynomial(weights[:], near))
			squares += float64(slope * slope * rr)
			fourth += float64(slope * rr * rr)
		}
	}
	// The kernels' sums come in powers of the reach in their own unit. A lattice is made a hair too light, so that their
	// rounding gives it no pressure.
	const cubed, hair = record.LinkReach * record.LinkReach * record.LinkReach, 1e-6
	gradient := -1 / (density * radius * radius)
	s := smoothing{lengthScale: record.LinkReach / radius, linksSquared: squares * gradient * gradient}
	s.densityScale, s.gradientScale = (1-hair)/(density*cubed), gradient/(cubed*s.lengthScale)
	// In a shear flow, Σ f (v_ij·r) r = Σ f r⁴ ∇²v / 16.
	s.viscosity = 16 / (fourth * cubed * s.lengthScale * s.lengthScale)
	return s
}

// polynomial takes its coefficients lowest power first.
func polynomial(coefficients []float64, x float64) (sum float64) {
	for _, c := range slices.Backward(coefficients) {
		sum = float64(sum*x) + c
	}
	return sum
}

// wall returns what a flat wall at a gap adds to a particle's density, and how fast that falls with the gap. At half a spacing
// both are close to those of the particles' mirror image in the wall.
func wall(gap, spacing float64) (density, slope float64) {
	span := float64((wallRange - 0.5) * spacing)
	near := max(0, float64(wallRange*spacing)-max(gap, 0)) / span
	return float64(wallDensity * near * near * near), float64(3 * wallDensity * near * near / span)
}

// wallShear returns the rate of shear at a wall, over the spacing, that a particle at a gap has for each unit of its speed.
// It fades out before the second layer of particles.
func wallShear(gap, spacing float64) float64 {
	const fade = 0.3 // spacings
	return min(1, (wallReach-gap/spacing)/fade) / (max(gap, spacing/2) * spacing)
}
