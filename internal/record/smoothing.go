package record

// The smoothing kernel W is a polynomial in t = 1 - r/reach. It is given in factors, which a processor works out side by side:
//
//	∇W = -t² (SlopeRoot - t) ((t - SlopeCenter)² + SlopeLift) r / reach²
//	W = t³ ((t - WeightCenter1)² + WeightLift1) ((t - WeightCenter2)² + WeightLift2) / 7
//
// Particles under pressure repel each other with W as their potential, so its ripple over a lattice is a yield stress, which
// would hold a slightly heavy ball as a gel does. The gradient was fitted by linear programming, for a reach of 2.3 spacings, to make the
// greatest shear stress least among the lattices between the square and the hexagonal. It is 0.1% of the pressure, where
// Wendland's kernel has 0.5%. The fit kept the Fourier transform positive, without which particles pair up (Dehnen and Aly, 2012).
const (
	SlopeRoot   = 1.2571
	SlopeCenter = 0.0524
	SlopeLift   = 0.0289

	WeightCenter1 = 1.3161875
	WeightLift1   = 0.0260235
	WeightCenter2 = 0.0615875
	WeightLift2   = 0.0489969
)

// Smoothing returns W, and ∇W over -r/reach².
func Smoothing(t float64) (weight, slope float64) {
	parabola := func(center, lift float64) float64 { return float64((t-center)*(t-center)) + lift }
	weight = t * t * t * parabola(WeightCenter1, WeightLift1) * parabola(WeightCenter2, WeightLift2) / 7
	return weight, float64(t * t * (SlopeRoot - t) * parabola(SlopeCenter, SlopeLift))
}
