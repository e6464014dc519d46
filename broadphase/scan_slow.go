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

// scanCarefully does cell by cell what a batch could not do for one proxy, or finds it congested.
func (f *Finder) scanCarefully(c *chunk, a int) {
	t := &f.table
	l, box, probe := &t.levels[t.rank(a)], &t.boxes[a], t.keys[a].Probe()
	first := len(c.pairs)
	for _, y := range [3]uint32{0, -l.Stride, l.Stride} {
		for _, x := range [3]uint32{0, l.Mask, 1} {
			bucket := l.First + (t.buckets[a]-l.First+x+y)&l.Mask
			entries := t.entries[t.starts[bucket]:t.starts[bucket+1]]
			if len(entries) > record.LongRow {
				c.pairs = c.pairs[:first]
				f.congest(c, a)
				return
			}
			c.tests += len(entries)
			for _, e := range entries {
				if e.Item() > a && (e+probe)&record.BoxSigns == 0 && overlap(box, &t.boxes[e.Item()]) {
					c.pairs = append(c.pairs, record.MovingPair(record.Proxy(a), record.Proxy(e.Item()), record.Image{}))
				}
			}
		}
	}
	slices.Sort(c.pairs[first:])
}
