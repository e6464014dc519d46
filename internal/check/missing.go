package check

import "math"

// A field that was left out of a definition is +0. A zero that is meant is given as -0, which equals it in every
// comparison, so a definition can carry the difference with no field for it.

// Off returns x, marked as meant if it is zero and meant is true.
func Off(x float64, meant bool) float64 {
	if x == 0 && meant {
		return math.Copysign(0, -1)
	}
	return x
}

// Unmarked undoes Off.
func Unmarked(x float64) float64 {
	if x == 0 {
		return 0
	}
	return x
}

// IsMissing reports whether x is a zero that Off has not marked.
func IsMissing(x float64) bool { return math.Float64bits(x) == 0 }

// Needed checks that a field, without which others do nothing, has not been left out.
func (k *Values) Needed(field string, value float64, want string) {
	if IsMissing(value) {
		k.Fail(field, "missing", want)
	}
}
