// Package check tests the values that users give against the limits on input, and words the errors.
package check

import (
	"errors"
	"fmt"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/tuning"
)

// ErrInvalid is wrapped by every error about a value.
var ErrInvalid = errors.New("invalid value")

// Values keeps the first fault among several values.
type Values struct{ Err error }

// Fail records a fault, unless there is an earlier one.
func (k *Values) Fail(field, value, want string) {
	if k.Err == nil {
		k.Err = fmt.Errorf("physics: %w: %s is %s, want %s", ErrInvalid, field, value, want)
	}
}

// Between checks a closed range, in which NaN never lies.
func (k *Values) Between(field string, value, low, high float64) {
	if !(value >= low && value <= high) {
		k.Fail(field, fmt.Sprint(value), fmt.Sprintf("a number from %g to %g", low, high))
	}
}

// Number checks that a value is within the limit on input.
func (k *Values) Number(field string, value float64) {
	k.Between(field, value, -tuning.MaxValue, tuning.MaxValue)
}

// NotNegative is Number for a value that may not be below zero.
func (k *Values) NotNegative(field string, value float64) {
	k.Between(field, value, 0, tuning.MaxValue)
}

// ZeroOrPositive also refuses values so small that their inverse would be out of range.
func (k *Values) ZeroOrPositive(field string, value float64) {
	if value != 0 && !(value >= tuning.MinValue && value <= tuning.MaxValue) {
		k.Fail(field, fmt.Sprint(value), fmt.Sprintf("0 or a number from %g to %g", tuning.MinValue, tuning.MaxValue))
	}
}

// Vec is Number for both parts of a vector.
func (k *Values) Vec(field string, v geom.Vec) {
	if !(math.Abs(v.X) <= tuning.MaxValue && math.Abs(v.Y) <= tuning.MaxValue) {
		k.Fail(field, fmt.Sprintf("(%v, %v)", v.X, v.Y), fmt.Sprintf("numbers from %g to %g", -tuning.MaxValue, tuning.MaxValue))
	}
}

// Size checks a length of a shape.
func (k *Values) Size(field string, value float64) {
	if value >= 0 && value < tuning.MinValue && k.Err == nil {
		k.Err = fmt.Errorf("physics: %w: %s is %v", geom.ErrDegenerate, field, value)
	}
	k.Between(field, value, tuning.MinValue, tuning.MaxValue)
}

// Region checks that a box is in range and not inside out.
func (k *Values) Region(field string, box geom.AABB) {
	if !InRange(box.Min) || !InRange(box.Max) || box.Min.X > box.Max.X || box.Min.Y > box.Max.Y {
		k.Fail(field, fmt.Sprint(box), fmt.Sprintf("numbers from %g to %g, with Min at most Max", -tuning.MaxValue, tuning.MaxValue))
	}
}

// Length checks that a slice has one element for each body.
func (k *Values) Length(slice string, got, want int) {
	if got != want {
		k.Fail("the length of "+slice, fmt.Sprint(got), fmt.Sprint(want, ", one for each body"))
	}
}

// Vecs checks every vector of a slice.
func (k *Values) Vecs(slice string, all []geom.Vec) {
	for i, v := range all {
		if !InRange(v) {
			k.Vec(Element(slice, i), v)
			return
		}
	}
}

// Mass checks a mass that overrides what shapes give.
func (k *Values) Mass(mass geom.Mass) {
	k.ZeroOrPositive("mass", mass.Mass)
	k.Between("inertia", mass.Inertia, 0, tuning.MaxInertia)
	k.Vec("the centre of mass", mass.Center)
	if mass.Inertia != 0 && mass.Mass == 0 || mass.Center != (geom.Vec{}) && mass.Inertia == 0 {
		k.Fail("a geom.Mass", "partly set", "Mass with Inertia, and both with Center")
	}
}

// Element names an element of a slice, for a message.
func Element(slice string, i int) string { return fmt.Sprintf("%s[%d]", slice, i) }

// InRange reports whether a vector is within the limit on input.
func InRange(v geom.Vec) bool {
	return math.Abs(v.X) <= tuning.MaxValue && math.Abs(v.Y) <= tuning.MaxValue
}

// IsUnit reports whether a vector has length 1, to single precision.
func IsUnit(v geom.Vec) bool { return math.Abs(v.LenSq()-1) < 1e-6 }

// Capped keeps the result of a push within the limits on input.
func Capped(x float64) float64 { return math.Copysign(min(math.Abs(x), tuning.MaxValue), x) }

// CappedVec is Capped for both parts of a vector.
func CappedVec(v geom.Vec) geom.Vec { return geom.V(Capped(v.X), Capped(v.Y)) }
