//go:build !purego

package kernel

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// Survey measures some boxes.
func (g Grid) Survey(boxes []geom.AABB) (result record.Survey) {
	if !g.vector || len(boxes) == 0 || surveyAssembly(&boxes[0], len(boxes), &result) != 0 {
		return survey(boxes)
	}
	return result
}

// FirstMisfit returns the index of the first given box that is outside its kept one, or whose girth
// times slack is less than that one's, or else their number.
func (g Grid) FirstMisfit(given, kept []geom.AABB, slack float64) int {
	fitting := 0
	if kept = kept[:len(given)]; g.vector && len(given) >= 2 {
		fitting = fitAssembly(&given[0], &kept[0], len(given)&^1, slack)
	}
	return fitting + firstMisfit(given[fitting:], kept[fitting:], slack)
}

// Scan searches for the items from first on, and returns the one at which it stopped: end, or any
// once Hits exceeds FullScan, or else one with a row that is long or wraps round its level.
func (g Grid) Scan(s *record.Scan, first, end int) (next int) {
	if g.vector {
		return scanAssembly(s, first, end)
	}
	return scan(s, first, end)
}

// surveyAssembly needs at least one box. Its result is not 0 if it met a NaN, which it does not spread.
//
//go:noescape
func surveyAssembly(boxes *geom.AABB, count int, result *record.Survey) (unordered int)

// fitAssembly takes an even count, and returns how many boxes fit before the first two that do not both.
//
//go:noescape
func fitAssembly(given, kept *geom.AABB, count int, slack float64) (fitting int)

//go:noescape
func scanAssembly(s *record.Scan, first, end int) (next int)
