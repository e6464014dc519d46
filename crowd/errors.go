package crowd

import (
	"errors"
	"fmt"
	"math"

	"github.com/jostle/jostle/physics"
)

// Kinds of error, for errors.Is. Others wrap [physics.ErrInvalid], [physics.ErrStale] or
// [physics.ErrDegenerate]. A call that fails changes nothing that can be seen.
var (
	ErrOutside     = errors.New("outside the walkable area")
	ErrUnreachable = errors.New("no route")
	ErrNoRoom      = errors.New("not enough room")
	ErrTooLarge    = errors.New("plan too large")
)

func failure(kind error, format string, args ...any) error {
	return fmt.Errorf("crowd: %w: %s", kind, fmt.Sprintf(format, args...))
}

// formatPoint prints a point to the millimetre, without the exponent that map coordinates would get.
func formatPoint(p Vec) string {
	return fmt.Sprintf("(%.12g, %.12g)", math.Round(p.X*1000)/1000, math.Round(p.Y*1000)/1000)
}

// checkRange returns an error that names a field unless its value is from low to high.
func checkRange(field string, value, low, high float64) error {
	if value >= low && value <= high {
		return nil
	}
	return failure(physics.ErrInvalid, "%s is %v, want a number from %g to %g", field, value, low, high)
}

func checkVec(field string, v Vec) error {
	if math.Abs(v.X) <= maxValue && math.Abs(v.Y) <= maxValue {
		return nil
	}
	return failure(physics.ErrInvalid, "%s is (%v, %v), want numbers from %g to %g", field, v.X, v.Y, -maxValue, maxValue)
}

// checkIndex returns an error unless an index names one of count things.
func checkIndex(what string, index, count int) error {
	if index >= 0 && index < count {
		return nil
	}
	return failure(physics.ErrStale, "there is no %s %d", what, index)
}
