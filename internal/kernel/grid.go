package kernel

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// Grid is the kernels of the broad phase. They branch and work on integers, so the portable ones are
// written out and not generated. The zero value uses those.
type Grid struct{ vector *vectorGrid }

// vectorGrid is a set's kernels for the usual cases. Grid leaves the rest to the portable ones. No count may be 0.
type vectorGrid struct {
	// survey does not spread a NaN, and only reports that it met one.
	survey func(boxes []geom.AABB) (result record.Survey, ordered bool)

	// fit takes an even count, and returns how many boxes fit before the first two that do not both.
	fit func(given, kept *geom.AABB, count int, slack float64) (fitting int)

	// locate takes a multiple of four boxes, whose units fit 32 bits.
	locate func(boxes *geom.AABB, keys *record.GridEntry, buckets *uint32, count, item int, level *record.GridLevel) (done int)

	scan func(s *record.Scan, first, end int) (next int)
	weed func(boxes *geom.AABB, pairs *record.Pair, count int) (kept int)
	meet func(boxes *geom.AABB, count int, minX, minY, maxX, maxY float64) (mask uint64)
}

// Grid returns the broad phase's kernels for the same processor as the set.
func (s *Set) Grid() Grid { return Grid{s.grid} }

// Survey measures some boxes.
func (g Grid) Survey(boxes []geom.AABB) record.Survey {
	if g.vector != nil && len(boxes) > 0 {
		if result, ordered := g.vector.survey(boxes); ordered {
			return result
		}
	}
	return survey(boxes)
}

// FirstMisfit returns the index of the first given box that is outside its kept one, or whose half perimeter
// times slack is less than that one's, or else their number.
func (g Grid) FirstMisfit(given, kept []geom.AABB, slack float64) int {
	fitting := 0
	if kept = kept[:len(given)]; g.vector != nil && len(given) >= 2 {
		fitting = g.vector.fit(&given[0], &kept[0], len(given)&^1, slack)
	}
	return fitting + firstMisfit(given[fitting:], kept[fitting:], slack)
}

// Locate finds the entries and buckets of boxes, which are the items from first on. For a box that
// is not within bounds they are unspecified.
func (g Grid) Locate(l *record.GridLevel, bounds *geom.AABB, first int, boxes []geom.AABB, keys []record.GridEntry, buckets []uint32) {
	keys, buckets = keys[:len(boxes)], buckets[:len(boxes)]
	done, furthest := 0, max(-bounds.Min.X, -bounds.Min.Y, bounds.Max.X, bounds.Max.Y)
	if g.vector != nil && len(boxes) >= 4 && l.Scale > 0 && furthest*l.Scale < 1<<31 {
		done = g.vector.locate(&boxes[0], &keys[0], &buckets[0], len(boxes)&^3, first, l)
	}
	locate(l, first+done, boxes[done:], keys[done:], buckets[done:])
}

// Scan searches for the items from first on, and returns the one at which it stopped: end, or any
// once Hits exceeds FullScan, or else one with a row that is long or wraps round its level.
func (g Grid) Scan(s *record.Scan, first, end int) (next int) {
	if g.vector != nil {
		return g.vector.scan(s, first, end)
	}
	return scan(s, first, end)
}

// Weed keeps the moving pairs whose boxes overlap.
func (g Grid) Weed(boxes []geom.AABB, pairs []record.Pair) []record.Pair {
	if g.vector != nil && len(pairs) > 0 {
		return pairs[:g.vector.weed(&boxes[0], &pairs[0], len(pairs))]
	}
	return pairs[:weed(boxes, pairs)]
}

// Meet returns a bit for each of up to 64 boxes, set if it overlaps another.
func (g Grid) Meet(boxes []geom.AABB, box *geom.AABB) uint64 {
	if g.vector != nil && len(boxes) > 0 {
		return g.vector.meet(&boxes[0], len(boxes), box.Min.X, box.Min.Y, box.Max.X, box.Max.Y)
	}
	return meet(boxes, box)
}
