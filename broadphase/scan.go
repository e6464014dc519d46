package broadphase

import (
	"math/bits"
	"slices"

	"github.com/jostle/jostle/internal/record"
)

// This file is the hot loop: the search of a proxy's own level for the proxies above it. Each proxy
// looks at all nine cells about it. Half of them would do, but this way pairs come out grouped by
// owner and need next to no sorting. The work is split into short passes over a batch, each with
// few live values and no branch that depends on an overlap.

const (
	batchWindows = 128
	windowTests  = 3 * block

	// A proxy with a longer row than this, in entries, takes the careful path.
	longRow = 8 * block

	// So few proxies are quickest tested each against each.
	directProxies = 24
)

// window is a block of entries in each of a proxy's three rows. A block may run past the end of its
// row: what it finds there is a repeat, or an extra that a superset allows.
type window struct {
	probe entry // its low half is -(A + 1)
	at    [3]uint32
}

// batch is the scratch memory of a scan.
type batch struct {
	windows [batchWindows + longRow/block]window
	gaps    [batchHits]uint32 // B - A - 1 for each entry that passed the rounded test
	owners  [batchHits]uint32 // A at its first hit; lower or zero elsewhere
	sorted  [batchHits]record.Pair
}

// batchHits is a power of two above the number of tests in a batch.
const batchHits = 2048

// scanLevels lists the pairs within levels that a chunk owns.
func (f *Finder) scanLevels(c *chunk, b *batch) {
	t := &f.table
	if len(t.boxes) <= directProxies && len(t.levels) == 1 {
		c.scanDirectly(t.boxes)
		return
	}
	// Where cells seldom share buckets the rounded test passes only a few percent too many. That
	// costs less than weeding them out, if the list is for one step only.
	weed := !c.fleeting || !t.dense()
	for a := c.first; a < c.end && !f.abandoned(); {
		next, windows, stuck := t.frame(b, a, c.end)
		hits := b.sift(t.entries, windows)
		first := len(c.pairs)
		c.tests += windows * windowTests
		c.pairs = slices.Grow(c.pairs, hits)
		found := b.spell(c.pairs[first : first+hits])
		if weed {
			found = t.weed(found)
		}
		found = sortNearly(found)
		if windows > next-a && hasRun(found, f.partnerCap/2) {
			for ; a < next; a++ {
				f.scanCarefully(c, a)
			}
		} else {
			c.pairs, a = c.pairs[:first+len(found)], next
		}
		if stuck {
			f.scanCarefully(c, a)
			a++
		}
	}
}

// dense reports whether the table is one level with about a bucket for each cell within its bounds.
func (t *table) dense() bool {
	l, size := &t.levels[0], t.bounds.Size()
	return len(t.levels) == 1 && (size.X/l.largest)*(size.Y/l.largest) <= float64(l.mask)
}

// frame fills the batch with windows for the proxies from a on. It stops at end, when the batch is
// full, or stuck at a proxy whose rows are long or wrap round the table.
func (t *table) frame(b *batch, a, end int) (next, windows int, stuck bool) {
	keys, buckets, starts := t.keys[:end], t.buckets[:end], t.starts
	l, mixed := &t.levels[0], len(t.levels) > 1
	for ; uint(a) < uint(len(keys)) && uint(windows) < batchWindows; a++ {
		if mixed {
			l = &t.levels[t.ranks[a]]
		}
		left := buckets[a] - l.first - 1
		low, middle, high := (left-l.stride)&l.mask, left&l.mask, (left+l.stride)&l.mask
		if last := l.mask - 2; low > last || middle > last || high > last {
			return a, windows, true
		}
		w := &b.windows[windows]
		w.probe = keys[a].probe() - entry(a+1)
		lowCount := w.aim(0, starts, int(l.first+low))
		middleCount := w.aim(1, starts, int(l.first+middle))
		highCount := w.aim(2, starts, int(l.first+high))
		windows++
		if lowCount <= block && middleCount <= block && highCount <= block {
			continue
		}
		if max(lowCount, middleCount, highCount) > longRow {
			return a, windows - 1, true
		}
		padding := uint32(len(t.boxes))
		for skip := uint32(block); skip < max(lowCount, middleCount, highCount); skip += block {
			b.windows[windows] = window{w.probe, [3]uint32{
				min(w.at[0]+skip, padding), min(w.at[1]+skip, padding), min(w.at[2]+skip, padding),
			}}
			windows++
		}
	}
	return a, windows, false
}

// aim points a row of the window at three cells from a bucket on, and returns how many entries they hold.
func (w *window) aim(row int, starts []uint32, bucket int) uint32 {
	end := starts[bucket+3]
	w.at[row] = starts[bucket]
	return end - w.at[row]
}

// sift makes the rounded test on every entry in the windows, and returns the number of hits.
func (b *batch) sift(entries []entry, windows int) int {
	hits := uint(0)
	for i := range b.windows[:windows] {
		w := &b.windows[i]
		probe := w.probe
		b.owners[hits%batchHits] = ^uint32(probe)
		row := blockAt(entries, w.at[0])
		hits = b.test(hits, row[0]+probe)
		hits = b.test(hits, row[1]+probe)
		hits = b.test(hits, row[2]+probe)
		hits = b.test(hits, row[3]+probe)
		row = blockAt(entries, w.at[1])
		hits = b.test(hits, row[0]+probe)
		hits = b.test(hits, row[1]+probe)
		hits = b.test(hits, row[2]+probe)
		hits = b.test(hits, row[3]+probe)
		row = blockAt(entries, w.at[2])
		hits = b.test(hits, row[0]+probe)
		hits = b.test(hits, row[1]+probe)
		hits = b.test(hits, row[2]+probe)
		hits = b.test(hits, row[3]+probe)
	}
	return int(hits)
}

func blockAt(entries []entry, at uint32) *[block]entry {
	return (*[block]entry)(entries[int(at) : int(at)+block : int(at)+block])
}

// test stores every sum but moves on only after a hit.
func (b *batch) test(hits uint, sum entry) uint {
	b.gaps[hits%batchHits] = uint32(sum)
	_, hit := bits.Sub(uint(sum&allSigns), 1, 0)
	hits, _ = bits.Add(hits, 0, hit)
	return hits
}

// spell writes out the hits as pairs, and leaves owners clear. It holds back the three highest so
// far, which sorts runs of up to four without a branch.
func (b *batch) spell(pairs []record.Pair) []record.Pair {
	gaps, owners := b.gaps[:len(pairs)], b.owners[:len(pairs)]
	var a uint32
	var low, middle, high record.Pair
	for i := range pairs {
		a = max(a, owners[i])
		p := record.MovingPair(record.Proxy(a), record.Proxy(a+1+gaps[i]), record.Image{})
		least := min(p, low)
		low, middle, high = min(max(p, low), middle), min(max(p, middle), high), max(p, high)
		b.sorted[i] = least
	}
	b.sorted[len(pairs)], b.sorted[len(pairs)+1], b.sorted[len(pairs)+2] = low, middle, high
	copy(pairs, b.sorted[3:])
	clear(b.owners[:len(pairs)+1])
	return pairs
}

// weed keeps the pairs whose boxes do overlap.
func (t *table) weed(pairs []record.Pair) []record.Pair {
	boxes, kept := t.boxes, 0
	for _, pair := range pairs {
		pairs[kept] = pair
		kept += overlapBit(&boxes[pair.A()], &boxes[pair.B()])
	}
	return pairs[:kept]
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

// hasRun reports whether any proxy owns more than so many of the pairs, which are in order.
func hasRun(pairs []record.Pair, most int) bool {
	// Such a run would cover two neighbouring multiples of half that.
	for i, half := most/2, most/2; i < len(pairs); i += half {
		if a := pairs[i].A(); a == pairs[i-half].A() {
			first, _ := slices.BinarySearch(pairs, record.MovingPair(a, 0, record.Image{}))
			if first+most < len(pairs) && pairs[first+most].A() == a {
				return true
			}
		}
	}
	return false
}
