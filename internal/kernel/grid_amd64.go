//go:build !purego

package kernel

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// No count may be 0.

// surveyAssembly's result is not 0 if it met a NaN, which it does not spread.
//
//go:noescape
func surveyAssembly(boxes *geom.AABB, count int, result *record.Survey) (unordered int)

// fitAssembly takes an even count, and returns how many boxes fit before the first two that do not both.
//
//go:noescape
func fitAssembly(given, kept *geom.AABB, count int, slack float64) (fitting int)

// locateAssembly takes a multiple of four boxes, whose units fit 32 bits.
//
//go:noescape
func locateAssembly(boxes *geom.AABB, keys *record.GridEntry, buckets *uint32, count, item int, level *record.GridLevel) (done int)

//go:noescape
func scanAssembly(s *record.Scan, first, end int) (next int)

//go:noescape
func weedAssembly(boxes *geom.AABB, pairs *record.Pair, count int) (kept int)

//go:noescape
func meetAssembly(boxes *geom.AABB, count int, box *geom.AABB) (mask uint64)
