package broadphase

import (
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// scanDirectly tests a chunk's proxies against all above them.
func (c *chunk) scanDirectly(boxes []geom.AABB) {
	for a := c.first; a < c.end; a++ {
		c.tests += len(boxes) - a - 1
		pairs, count := slices.Grow(c.pairs, len(boxes)), len(c.pairs)
		pairs = pairs[:cap(pairs)]
		for b := a + 1; b < len(boxes); b++ {
			pairs[count] = record.MovingPair(record.Proxy(a), record.Proxy(b), record.Image{})
			count += overlapBit(&boxes[a], &boxes[b])
		}
		c.pairs = pairs[:count]
	}
}

// scanCarefully does for one proxy what a batch does, cell by cell and minding the cap. It
// starts with its own cell and skips to the items above it, so that in a heap it ends quickly.
func (f *finder) scanCarefully(c *chunk, a int) {
	t := &f.table
	l, box, probe := &t.levels[t.rank(a)], &t.boxes[a], t.keys[a].Probe()
	first, partners := len(c.pairs), 0
cells:
	for _, y := range [3]uint32{0, -l.Stride, l.Stride} {
		for _, x := range [3]uint32{0, l.Mask, 1} {
			bucket := l.First + (t.buckets[a]-l.First+x+y)&l.Mask
			for _, e := range above(t.entries[t.starts[bucket]:t.starts[bucket+1]], a) {
				c.tests++
				if (e+probe)&record.BoxSigns != 0 || !overlap(box, &t.boxes[e.Item()]) {
					continue
				}
				if !f.admit(c, &partners) {
					break cells
				}
				c.pairs = append(c.pairs, record.MovingPair(record.Proxy(a), record.Proxy(e.Item()), record.Image{}))
			}
		}
	}
	slices.Sort(c.pairs[first:])
}

// above returns the entries of a bucket whose items exceed the given one.
func above(bucket []record.GridEntry, item int) []record.GridEntry {
	low, high := 0, len(bucket)
	for low < high {
		if middle := (low + high) >> 1; bucket[middle].Item() <= item {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return bucket[low:]
}
