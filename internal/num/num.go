// Package num has the small arithmetic of hot loops that the standard library lacks.
package num

import "github.com/jostle/jostle/geom"

// OneIf turns a condition into a number, for where a branch on it would often be mispredicted.
func OneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// Smaller is min without its care for NaN and signed zeros, which costs more than a branch that seldom flips.
func Smaller(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}

// Larger is to max what Smaller is to min.
func Larger(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

// InverseOrZero returns 1/x, or 0 for 0, which is how an infinite mass or period is kept.
func InverseOrZero(x float64) float64 {
	if x == 0 {
		return 0
	}
	return 1 / x
}

// Wide returns a vector that was kept in single precision.
func Wide(x, y float32) geom.Vec { return geom.V(float64(x), float64(y)) }
