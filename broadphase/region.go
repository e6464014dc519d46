package broadphase

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// region visits each item of the levels from rank up that overlaps box, until visit returns false.
// It adds the tests that it makes to a counter, and reports whether it reached the end.
func (t *table) region(rank int, box *geom.AABB, tests *int, visit func(item int) bool) bool {
	for ; rank < len(t.levels); rank++ {
		if !t.levelRegion(&t.levels[rank], box, t.stopsWhenCrowded, tests, visit) {
			return false
		}
	}
	return true
}

// all returns the entries of a level.
func (t *table) all(l *level) []record.GridEntry {
	return t.entries[t.starts[l.First]:t.starts[l.First+l.Mask+1]]
}

// row returns the entries filed under count cells from (x, y) on, and under the cells that share
// their buckets. The second part is what wraps round the table. Count must not exceed the mask.
func (t *table) row(l *level, x, y, count int64) (head, tail []record.GridEntry) {
	starts := t.starts[l.First:]
	first := l.Bucket(x, y)
	end := first + uint32(count)
	if end <= l.Mask+1 {
		return t.entries[starts[first]:starts[end]], nil
	}
	return t.entries[starts[first]:starts[l.Mask+1]], t.entries[starts[0]:starts[end&l.Mask]]
}

// clipped returns in units the part of box within the level's bounds, which it must overlap.
func (l *level) clipped(box *geom.AABB) (minX, minY, maxX, maxY int64) {
	return l.Units(clamp(box.Min.X, l.bounds.Min.X, l.bounds.Max.X)),
		l.Units(clamp(box.Min.Y, l.bounds.Min.Y, l.bounds.Max.Y)),
		l.Units(clamp(box.Max.X, l.bounds.Min.X, l.bounds.Max.X)),
		l.Units(clamp(box.Max.Y, l.bounds.Min.Y, l.bounds.Max.Y))
}

// clamp takes NaN to low.
func clamp(x, low, high float64) float64 {
	if !(x >= low) {
		return low
	}
	if x > high {
		return high
	}
	return x
}

func (t *table) levelRegion(l *level, box *geom.AABB, stopsWhenCrowded bool, tests *int, visit func(item int) bool) bool {
	if !overlap(&l.bounds, box) {
		return true
	}
	if l.Scale == 0 {
		return t.testAll(l, box, tests, visit)
	}
	minX, minY, maxX, maxY := l.clipped(box)
	left, bottom := minX>>record.CellShift-1, minY>>record.CellShift-1
	columns, rows := maxX>>record.CellShift-left+1, maxY>>record.CellShift-bottom+1
	if count := int64(l.count); columns > count || rows > count || columns*rows > count {
		return t.testAll(l, box, tests, visit)
	}
	if columns <= 0 {
		return true
	}
	probe, signs := record.PackBox(minX, minY, maxX, maxY).Probe(), record.BoxSigns
	if max(maxX-minX, maxY-minY) > probeSpan {
		signs = 0
	}
	var found shortlist
	for y := bottom; y < bottom+rows; y++ {
		part, rest := t.row(l, left, y, columns)
		for ; len(part)+len(rest) > 0; part, rest = rest, nil {
			if stopsWhenCrowded && int64(len(part)) > record.LongRow*columns {
				return false
			}
			*tests += len(part)
			for _, e := range part {
				found.items[found.count%shortlistSize], found.rows[found.count%shortlistSize] = int32(e.Item()), int32(y)
				if found.count += uint(num.OneIf((e+probe)&signs == 0)); found.count == shortlistSize && !found.flush(t, l, box, visit) {
					return false
				}
			}
		}
	}
	return found.flush(t, l, box, visit)
}

// shortlist holds the entries that have passed the rounded test. Their boxes are then read together, with no branch between
// them, so that the waits for memory overlap.
type shortlist struct {
	items, rows [shortlistSize]int32
	count       uint
}

const shortlistSize = 32

// flush visits the listed items that overlap a box, and empties the list. Rows can share buckets, so an item counts only
// in its own.
func (s *shortlist) flush(t *table, l *level, box *geom.AABB, visit func(item int) bool) bool {
	kept := 0
	for i, item := range s.items[:s.count] {
		other := &t.boxes[item]
		s.items[kept] = item
		kept += overlapBit(other, box) & num.OneIf(int32(l.Units(other.Min.Y)>>record.CellShift) == s.rows[i])
	}
	s.count = 0
	for _, item := range s.items[:kept] {
		if !visit(int(item)) {
			return false
		}
	}
	return true
}

// testAll is levelRegion for a box that covers more cells than the level has items.
func (t *table) testAll(l *level, box *geom.AABB, tests *int, visit func(item int) bool) bool {
	for _, e := range t.all(l) {
		*tests++
		if overlap(&t.boxes[e.Item()], box) && !visit(e.Item()) {
			return false
		}
	}
	return true
}
