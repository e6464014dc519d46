//go:build !amd64 || purego

package kernel

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// Survey measures some boxes.
func (Grid) Survey(boxes []geom.AABB) record.Survey { return survey(boxes) }

// FirstMisfit returns the index of the first given box that is outside its kept one, or whose girth
// times slack is less than that one's, or else their number.
func (Grid) FirstMisfit(given, kept []geom.AABB, slack float64) int {
	return firstMisfit(given, kept, slack)
}

// Scan searches for the items from first on, and returns the one at which it stopped: end, or any
// once Hits exceeds FullScan, or else one with a row that is long or wraps round its level.
func (Grid) Scan(s *record.Scan, first, end int) (next int) { return scan(s, first, end) }
