package record

// The smoothing kernel W is a polynomial in t = 1 - r/reach, which is given by its gradient:
//
//	∇W = -t² P(t) r    W = t³ Q(t) = ∫ t² P(t) (1 - t) dt
//
// Particles under pressure repel each other with W as their potential, so its ripple over a lattice is a yield stress, which
// would hold a slightly heavy ball as a gel does. P was fitted by linear programming, for a reach of 2.3 spacings, to make the
// greatest shear stress least among the lattices between the square and the hexagonal. It is 0.1% of the pressure, where
// Wendland's kernel has 0.5%. The fit kept the Fourier transform positive, without which particles pair up (Dehnen and Aly, 2012).

// SmoothingSlope returns P, lowest power first. Its size makes the greatest link fit.
func SmoothingSlope() [4]float64 { return [...]float64{0.1136, -0.4659, 3.8851, -2.8529} }

// SmoothingWeight returns Q.
func SmoothingWeight() (q [5]float64) {
	for k, p := range SmoothingSlope() {
		q[k], q[k+1] = q[k]+p/float64(k+3), -p/float64(k+4)
	}
	return q
}
