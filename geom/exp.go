package geom

import "math"

// The logarithm of 2 in two parts. The first times any float64's exponent is exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

// Exp returns e to the power x, to 1e-15 of its value. Special cases are those of [math.Exp].
func Exp(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return x
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	}
	doublings := math.Floor(float64(x*math.Log2E) + 0.5)
	x = x - float64(doublings*ln2High) - float64(doublings*ln2Low)
	return math.Ldexp(polynomial(x,
		1.0/6227020800, 1.0/479001600, 1.0/39916800, 1.0/3628800, 1.0/362880, 1.0/40320,
		1.0/5040, 1.0/720, 1.0/120, 1.0/24, 1.0/6, 0.5, 1, 1), int(doublings))
}

// Log returns the natural logarithm of x, to 1e-15 of its value. Special cases are those of [math.Log].
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case !(x > 0):
		return math.NaN()
	case math.IsInf(x, 1):
		return x
	}
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = float64(2*fraction), exponent-1
	}
	s := (fraction - 1) / (fraction + 1)
	rest := float64(2*oddSeries(s, float64(s*s))) + float64(float64(exponent)*ln2Low)
	return float64(float64(exponent)*ln2High) + rest
}
