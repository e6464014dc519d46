package broadphase

import (
	"slices"

	"github.com/jostle/jostle/internal/record"
)

// This file is the hot loop: the search of a proxy's own level for the proxies above it. Each proxy
// looks at all nine cells about it. Half of them would do, but this way pairs come out grouped by
// owner, which saves more than the extra tests cost.

const (
	hitRoom = 512 // a power of two

	// A proxy with a longer row than this, in entries, takes the careful path.
	longRow = 8 * block
)

// hits holds the entries that passed the rounded test for a run of proxies.
type hits struct {
	sums   [hitRoom]entry  // of entry and probe: the low half is B - A - 1
	owners [hitRoom]uint32 // A at its first hit; lower or zero elsewhere
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

// test records which of a block of entries pass, without a branch, and returns the new count.
func (h *hits) test(count int, entries *[block]entry, probe entry) int {
	for _, e := range entries {
		h.sums[count&(hitRoom-1)] = e + probe
		count += bit((e+probe)&allSigns == 0)
	}
	return count
}

// scanLevels lists the pairs within levels that a chunk owns.
func (f *Finder) scanLevels(c *chunk, h *hits) {
	for a := c.first; a < c.end && !f.abandoned(); {
		next, count, stuck := f.table.sift(a, c.end, f.partnerCap/2, h, &c.tests)
		c.pairs = f.table.confirm(c.pairs, h, count)
		a = next
		if stuck {
			f.scanCarefully(c, a)
			a++
		}
	}
}

// sift gathers hits for the proxies from a on. It stops at end, when h is nearly full, or stuck at
// a proxy whose rows are long or wrap round the table, or which has more hits than most. Blocks may
// run past the end of a row: what they find there is false or repeated, and confirm drops it.
func (t *table) sift(a, end, most int, h *hits, tests *int) (next, count int, stuck bool) {
	blocks := 0
	for ; a < end && count < hitRoom-3*longRow-1; a++ {
		l := &t.levels[t.rank(a)]
		left := t.buckets[a] - l.first - 1
		probe := t.keys[a].probe() - entry(a+1)
		before := count
		h.owners[count&(hitRoom-1)] = uint32(a)
		for _, row := range [3]uint32{left - l.stride, left, left + l.stride} {
			row &= l.mask
			if row+2 > l.mask {
				*tests += blocks * block
				return a, before, true
			}
			at, stop := t.starts[l.first+row], t.starts[l.first+row+3]
			if stop-at > longRow {
				*tests += blocks * block
				return a, before, true
			}
			for ; at < stop; at += block {
				count = h.test(count, (*[block]entry)(t.entries[at:]), probe)
				blocks++
			}
		}
		if count-before > most {
			*tests += blocks * block
			return a, before, true
		}
	}
	*tests += blocks * block
	return a, count, false
}

// confirm appends the hits whose boxes do overlap, in order and once each, and empties h.
func (t *table) confirm(pairs []record.Pair, h *hits, count int) []record.Pair {
	first := len(pairs)
	pairs = slices.Grow(pairs, count)[:first+count]
	out, boxes := pairs[first:], t.boxes
	kept, a := 0, uint32(0)
	for i, sum := range h.sums[:count] {
		a = max(a, h.owners[i])
		b := a + 1 + uint32(sum)
		p, q := &boxes[a], &boxes[b]
		out[kept] = record.MovingPair(record.Proxy(a), record.Proxy(b), record.Image{})
		kept += bit(p.Min.X <= q.Max.X) & bit(q.Min.X <= p.Max.X) & bit(p.Min.Y <= q.Max.Y) & bit(q.Min.Y <= p.Max.Y)
	}
	clear(h.owners[:count+1])
	return pairs[:first+len(sortNearly(out[:kept]))]
}

// sortNearly sorts pairs that are each near their place, and drops repeats.
func sortNearly(pairs []record.Pair) []record.Pair {
	for i := 1; i < len(pairs); i++ {
		p, at := pairs[i], i
		for ; at > 0 && pairs[at-1] > p; at-- {
			pairs[at] = pairs[at-1]
		}
		pairs[at] = p
	}
	return slices.Compact(pairs)
}

// scanCarefully does for one proxy what sift and confirm do, cell by cell and minding the cap. It
// starts with its own cell and skips to the items above it, so that in a heap it ends quickly.
func (f *Finder) scanCarefully(c *chunk, a int) {
	t := &f.table
	l, box, probe := &t.levels[t.rank(a)], &t.boxes[a], t.keys[a].probe()
	first, partners := len(c.pairs), 0
cells:
	for _, y := range [3]uint32{0, -l.stride, l.stride} {
		for _, x := range [3]uint32{0, l.mask, 1} {
			bucket := l.first + (t.buckets[a]-l.first+x+y)&l.mask
			for _, e := range above(t.entries[t.starts[bucket]:t.starts[bucket+1]], a) {
				c.tests++
				if (e+probe)&boxSigns != 0 || !overlap(box, &t.boxes[e.item()]) {
					continue
				}
				if !f.admit(c, &partners) {
					break cells
				}
				c.pairs = append(c.pairs, record.MovingPair(record.Proxy(a), record.Proxy(e.item()), record.Image{}))
			}
		}
	}
	slices.Sort(c.pairs[first:])
}

// above returns the entries of a bucket whose items exceed the given one.
func above(bucket []entry, item int) []entry {
	low, high := 0, len(bucket)
	for low < high {
		if middle := (low + high) >> 1; bucket[middle].item() <= item {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return bucket[low:]
}
