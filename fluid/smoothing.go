package fluid

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// smoothing is the constants of the smoothing kernel for one spacing. They are sums over the square lattice on which
// particles are made, so that those begin exactly at rest.
type smoothing struct {
	lengthScale, densityScale, gradientScale float64 // see record.FluidParams

	linksSquared float64 // their sum, for a particle at rest
	viscosity    float64 // turns a dynamic viscosity into the factor of its kernel
	tension      float64 // likewise a surface tension
}

func newSmoothing(spacing float64) smoothing {
	radius := float64(reach * spacing)
	var density, squares, fourth float64
	for i := -3; i <= 3; i++ {
		for j := -3; j <= 3; j++ {
			rr := geom.V(float64(i), float64(j)).Scale(spacing).LenSq()
			q := math.Sqrt(rr) / radius
			near := max(0, 1-q)
			cube := float64(near * near * near)
			density += float64(cube * near * (1 + float64(4*q)))
			squares += float64(cube * cube * rr)
			fourth += float64(cube * rr * rr)
		}
	}
	// The kernels' sums come in powers of the reach in their own unit. A lattice is made a hair too light, so that their
	// rounding gives it no pressure.
	const cubed, hair = record.LinkReach * record.LinkReach * record.LinkReach, 1e-6
	gradient := -20 / (density * radius * radius)
	s := smoothing{lengthScale: record.LinkReach / radius, linksSquared: squares * gradient * gradient}
	s.densityScale, s.gradientScale = 4*(1-hair)/(density*cubed*record.LinkReach*record.LinkReach), gradient/(cubed*s.lengthScale)
	// In a shear flow, Σ f (v_ij·r) r = Σ f r⁴ ∇²v / 16.
	s.viscosity = 16 / (fourth * cubed * s.lengthScale * s.lengthScale)
	// By Kirkwood and Buff, σ = n²/3 ∫ r³ F dr for an attraction F between particles, n to a unit of area. Here
	// F = s spacing² q² (1 - q)² r, and the integral of q⁶ (1 - q)² is 1/252.
	s.tension = 3 * 252 * spacing * spacing / (radius * radius * radius * radius * radius * cubed * record.LinkReach * s.lengthScale)
	return s
}

// wall returns what a flat wall at a gap adds to a particle's density, and how fast that falls with the gap. At half a spacing
// both are close to those of the particles' mirror image in the wall.
func wall(gap, spacing float64) (density, slope float64) {
	span := float64((wallReach - 0.5) * spacing)
	near := max(0, float64(wallReach*spacing)-max(gap, 0)) / span
	return float64(wallDensity * near * near * near), float64(3 * wallDensity * near * near / span)
}

// wallShear returns the rate of shear at a wall, over the spacing, that a particle at a gap has for each unit of its speed.
// It fades out before the second layer of particles.
func wallShear(gap, spacing float64) float64 {
	const fade = 0.3 // spacings
	return min(1, (wallReach-gap/spacing)/fade) / (max(gap, spacing/2) * spacing)
}
