package physics

import (
	"errors"
	"fmt"
	"math"

	"github.com/jostle/jostle/geom"
)

// The kinds of error, for errors.Is. Each returned error also names the field and the value.
var (
	ErrInvalid    = errors.New("invalid value")
	ErrStale      = errors.New("stale handle")
	ErrDegenerate = geom.ErrDegenerate
)

// checker keeps the first fault among several values.
type checker struct{ err error }

func (c *checker) fail(field, value, want string) {
	if c.err == nil {
		c.err = fmt.Errorf("physics: %w: %s is %s, want %s", ErrInvalid, field, value, want)
	}
}

func (c *checker) between(field string, value, low, high float64) {
	if !(value >= low && value <= high) {
		c.fail(field, fmt.Sprint(value), fmt.Sprintf("a number from %g to %g", low, high))
	}
}

func (c *checker) number(field string, value float64)      { c.between(field, value, -maxValue, maxValue) }
func (c *checker) notNegative(field string, value float64) { c.between(field, value, 0, maxValue) }

// zeroOrPositive also refuses values so small that their inverse would be out of range.
func (c *checker) zeroOrPositive(field string, value float64) {
	if value != 0 && !(value >= minValue && value <= maxValue) {
		c.fail(field, fmt.Sprint(value), fmt.Sprintf("0 or a number from %g to %g", minValue, maxValue))
	}
}

func (c *checker) vec(field string, v Vec) {
	if !(math.Abs(v.X) <= maxValue && math.Abs(v.Y) <= maxValue) {
		c.fail(field, fmt.Sprintf("(%v, %v)", v.X, v.Y), fmt.Sprintf("numbers from %g to %g", -maxValue, maxValue))
	}
}
