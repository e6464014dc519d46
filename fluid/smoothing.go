package fluid

import (
	"math"

	"github.com/jostle/jostle/geom"
)

// smoothing is the constants of the smoothing kernel for one spacing. They are sums over the square lattice on which
// particles are made, so that those begin exactly at rest.
type smoothing struct {
	reach         float64
	densityScale  float64
	gradientScale float64
	linksSquared  float64 // their sum, for a particle at rest
	viscosity     float64 // turns a dynamic viscosity into the factor of its kernel
	tension       float64 // likewise a surface tension
}

func newSmoothing(spacing float64) smoothing {
	s := smoothing{reach: float64(reach * spacing)}
	var density, squares, fourth float64
	for i := -3; i <= 3; i++ {
		for j := -3; j <= 3; j++ {
			rr := geom.V(float64(i), float64(j)).Scale(spacing).LenSq()
			q := math.Sqrt(rr) / s.reach
			near := max(0, 1-q)
			cube := float64(near * near * near)
			density += float64(cube * near * (1 + float64(4*q)))
			squares += float64(cube * cube * rr)
			fourth += float64(cube * rr * rr)
		}
	}
	s.densityScale = 1 / density
	s.gradientScale = -20 * s.densityScale / (s.reach * s.reach)
	s.linksSquared = squares * s.gradientScale * s.gradientScale
	// In a shear flow, Σ f (v_ij·r) r = Σ f r⁴ ∇²v / 16.
	s.viscosity = 16 / fourth
	// By Kirkwood and Buff, σ = n²/3 ∫ r³ F dr for an attraction F between particles, n to a unit of area. Here
	// F = s spacing² q² (1 - q)² r, and the integral of q⁶ (1 - q)² is 1/252.
	s.tension = 3 * 252 * spacing * spacing / (s.reach * s.reach * s.reach * s.reach * s.reach)
	return s
}

// wall returns what a flat wall at a gap adds to a particle's density, and how fast that falls with the gap. At half a spacing
// both are those of the particles' mirror image in the wall.
func wall(gap, spacing float64) (density, slope float64) {
	span := float64((wallReach - 0.5) * spacing)
	near := max(0, float64(wallReach*spacing)-max(gap, 0)) / span
	return float64(wallDensity * near * near * near), float64(3 * wallDensity * near * near / span)
}
