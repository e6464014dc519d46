package physics

import (
	"errors"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
)

// The kinds of error, for errors.Is. Each returned error also names the field and the value.
var (
	ErrInvalid    = check.ErrInvalid
	ErrStale      = errors.New("stale handle")
	ErrDegenerate = geom.ErrDegenerate
)
