//go:build !purego

package kernel

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

var assemblyGrid = vectorGrid{
	survey: func(boxes []geom.AABB) (result record.Survey, ordered bool) {
		ordered = surveyAssembly(&boxes[0], len(boxes), &result) == 0
		return result, ordered
	},
	fit: fitAssembly, locate: locateAssembly, scan: scanAssembly, weed: weedAssembly,
	meet: func(boxes *geom.AABB, count int, box geom.AABB) uint64 { return meetAssembly(boxes, count, &box) },
}

// surveyAssembly's result is not 0 if it met a NaN, which it does not spread.
//
//go:noescape
func surveyAssembly(boxes *geom.AABB, count int, result *record.Survey) (unordered int)

//go:noescape
func fitAssembly(given, kept *geom.AABB, count int, slack float64) (fitting int)

//go:noescape
func locateAssembly(boxes *geom.AABB, keys *record.GridEntry, buckets *uint32, count, item int, level *record.GridLevel) (done int)

//go:noescape
func scanAssembly(s *record.Scan, first, end int) (next int)

//go:noescape
func weedAssembly(boxes *geom.AABB, pairs *record.Pair, count int) (kept int)

//go:noescape
func meetAssembly(boxes *geom.AABB, count int, box *geom.AABB) (mask uint64)
