package broadphase

import (
	"slices"

	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// This file is the hot loop: the search of a proxy's own level for the proxies above it. Each proxy
// looks at all nine cells about it. Half of them would do, but this way pairs come out grouped by
// owner and need next to no sorting. The work is split into short passes over a batch, each with
// few live values and no branch that depends on an overlap.

const (
	batchProxies = 128

	// So few proxies are quickest tested each against each.
	directProxies = 24
)

// batch is the scratch memory of a scan.
type batch struct {
	record.Scan
	sorted [record.ScanHits]record.Pair
}

// scanLevels lists the pairs within levels that a chunk owns.
func (f *Finder) scanLevels(c *chunk, b *batch) {
	t := &f.table
	if len(t.boxes) <= directProxies && len(t.levels) == 1 {
		c.scanDirectly(t.boxes)
		f.dropCongested(c, 0)
		return
	}
	// Where cells seldom share buckets the rounded test passes only a few percent too many. That
	// costs less than weeding them out, if the list is for one step only.
	weed := c.mode != transient || !t.dense()
	b.Keys, b.Buckets, b.Ranks = t.keys, t.buckets, t.ranks[:len(t.ranks)*num.OneIf(len(t.levels) > 1)]
	b.Levels, b.Starts, b.Entries = t.layouts, t.starts, t.entries
	for a := c.first; a < c.end; {
		end := min(a+batchProxies, c.end)
		next := t.kernels.Scan(&b.Scan, a, end)
		stuck, first := next < end && b.Hits <= record.FullScan, len(c.pairs)
		c.tests += b.Tests
		c.pairs = slices.Grow(c.pairs, b.Hits)
		found := b.writePairs(c.pairs[first : first+b.Hits])
		if weed {
			found = t.kernels.Weed(t.boxes, found)
		}
		c.pairs, a = c.pairs[:first+len(sortNearly(found))], next
		if stuck {
			f.scanCarefully(c, a)
			a++
		}
		f.dropCongested(c, first)
	}
}

// dense reports whether the table is one level with about a bucket for each cell within its bounds.
func (t *table) dense() bool {
	l, size := &t.levels[0], t.bounds.Size()
	return len(t.levels) == 1 && (size.X/l.largest)*(size.Y/l.largest) <= float64(l.Mask)
}

// writePairs writes out the hits as pairs, and leaves Owners clear. It holds back the three highest so
// far, which sorts runs of up to four without a branch.
func (b *batch) writePairs(pairs []record.Pair) []record.Pair {
	partners, owners := b.Partners[:len(pairs)], b.Owners[:len(pairs)]
	var a uint32
	var low, middle, high record.Pair
	for i := range pairs {
		a = max(a, owners[i])
		p := record.MovingPair(record.Proxy(a), record.Proxy(partners[i]), record.Image{})
		least := min(p, low)
		low, middle, high = min(max(p, low), middle), min(max(p, middle), high), max(p, high)
		b.sorted[i] = least
	}
	b.sorted[len(pairs)], b.sorted[len(pairs)+1], b.sorted[len(pairs)+2] = low, middle, high
	copy(pairs, b.sorted[3:])
	clear(b.Owners[:len(pairs)+1])
	return pairs
}

// sortNearly sorts pairs that are each near their place, and drops repeats.
func sortNearly(pairs []record.Pair) []record.Pair {
	var highest record.Pair
	repeats := false
	for i, p := range pairs {
		if p > highest {
			highest = p
			continue
		}
		for ; i > 0 && pairs[i-1] > p; i-- {
			pairs[i] = pairs[i-1]
		}
		pairs[i] = p
		repeats = repeats || i > 0 && pairs[i-1] == p
	}
	if repeats {
		return slices.Compact(pairs)
	}
	return pairs
}
