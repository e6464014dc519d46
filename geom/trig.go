package geom

import "math"

// A quarter turn in three parts. The first two have 32 significant bits, so their products with a
// count of quarter turns are exact up to exactAngle (Cody and Waite's reduction).
const (
	quarterHigh = 0x1.921fb544p0
	quarterMid  = 0x1.0b4611a6p-34
	quarterLow  = math.Pi/2 - quarterHigh - quarterMid
	exactAngle  = 1 << 20
)

// Rotation returns the rotation by angle. It is accurate to 1e-15 for angles up to a million, and to
// the rounding of the angle itself beyond. An angle that is a multiple of π/2 to within its own
// rounding gives exact zeros and ones. An angle that is not finite gives NaNs.
func Rotation(angle float64) Rot {
	if !(math.Abs(angle) <= exactAngle) {
		angle = math.Mod(angle, 2*math.Pi)
		if math.IsNaN(angle) {
			return Rot{angle, angle}
		}
	}
	quarters := math.Floor(float64(angle*(2/math.Pi)) + 0.5)
	x := angle - float64(quarters*quarterHigh) - float64(quarters*quarterMid) - float64(quarters*quarterLow)
	if math.Abs(x) <= math.Abs(angle)*0x1p-52 {
		x = 0
	}

	// Taylor series: within an eighth of a turn the first term left out is under 1e-16.
	z := float64(x * x)
	sin := x + float64(x*z*polynomial(z,
		-1.0/1307674368000, 1.0/6227020800, -1.0/39916800, 1.0/362880, -1.0/5040, 1.0/120, -1.0/6))
	cos := 1 + float64(z*polynomial(z,
		1.0/20922789888000, -1.0/87178291200, 1.0/479001600, -1.0/3628800, 1.0/40320, -1.0/720, 1.0/24, -0.5))

	// Subtracting from zero, unlike negating, never gives a negative zero.
	switch int(quarters) & 3 {
	case 0:
		return Rot{cos, sin}
	case 1:
		return Rot{0 - sin, cos}
	case 2:
		return Rot{-cos, 0 - sin}
	default:
		return Rot{sin, -cos}
	}
}

// Angle returns the angle of r, from -π to π. As with atan2, r need not have unit length.
// A half turn gives π whatever the sign of its zero, and the zero value gives 0.
func (r Rot) Angle() float64 {
	x, y := math.Abs(r.Cos), math.Abs(r.Sin)
	var angle float64
	switch {
	case x == 0 && y == 0:
		return 0
	case x == y:
		angle = math.Pi / 4
	case y < x:
		angle = arctan(y / x)
	default:
		angle = math.Pi/2 - arctan(x/y)
	}
	if r.Cos < 0 {
		angle = math.Pi - angle
	}
	if r.Sin < 0 {
		return -angle
	}
	return angle
}

// arctan takes a slope from 0 to 1. It turns steep ones back by 30° so that the series is short.
func arctan(slope float64) float64 {
	const sqrt3 = 1.7320508075688772935274463415
	base := 0.0
	if slope > 2-sqrt3 {
		base, slope = math.Pi/6, (float64(slope*sqrt3)-1)/(slope+sqrt3)
	}
	return base + oddSeries(slope, -float64(slope*slope))
}

// oddSeries returns x(1 + z/3 + z²/5 + ...) for |z| up to 0.072. That is atan x when z is -x², and
// atanh x when z is x².
func oddSeries(x, z float64) float64 {
	return x + float64(x*z*polynomial(z,
		1.0/27, 1.0/25, 1.0/23, 1.0/21, 1.0/19, 1.0/17, 1.0/15, 1.0/13, 1.0/11, 1.0/9, 1.0/7, 1.0/5, 1.0/3))
}

// polynomial evaluates by Horner's rule, given the coefficient of the highest power first.
func polynomial(x, sum float64, rest ...float64) float64 {
	for _, coefficient := range rest {
		sum = float64(sum*x) + coefficient
	}
	return sum
}
