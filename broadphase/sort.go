package broadphase

import (
	"math/bits"

	"github.com/jostle/jostle/internal/pool"
)

const maxBands = 64

// bandSorter makes the counting sort parallel, with no serial pass and no atomics. Each slice of
// items is dealt into bands of buckets, and then each band sorts what the slices dealt to it.
type bandSorter struct {
	owner  *table // to which the jobs are bound; a copy of a table must bind its own
	shift  int    // from bucket to band
	dealt  []uint32
	starts [][maxBands + 1]uint32 // by slice and band, counted from the slice's first item
}

// sort fills starts and entries by a stable counting sort.
func (t *table) sort(workers *pool.Pool) {
	buckets := len(t.starts) - 1
	t.starts[buckets] = uint32(len(t.boxes))
	if t.slices > 1 {
		t.bands.shift = bits.Len(uint((buckets - 1) / t.slices))
		workers.Run(t.slices, t.jobs.deal)
		workers.Run((buckets-1)>>t.bands.shift+1, t.jobs.sortBand)
		return
	}
	t.locate(0, len(t.boxes))
	starts, entries, keys := t.starts[:buckets], t.entries, t.keys[:len(t.buckets)]
	clear(starts)
	for _, bucket := range t.buckets {
		starts[bucket]++
	}
	accumulate(starts, 0)
	for i := len(keys) - 1; i >= 0; i-- {
		at := &starts[t.buckets[i]]
		*at--
		entries[*at] = keys[i]
	}
}

// accumulate turns counts into the ends of their ranges. Their number is a multiple of 4.
func accumulate(counts []uint32, sum uint32) {
	for i := 0; i+4 <= len(counts); i += 4 {
		c := (*[4]uint32)(counts[i : i+4])
		first := sum + c[0]
		second := first + c[1]
		third := second + c[2]
		sum = third + c[3]
		c[0], c[1], c[2], c[3] = first, second, third, sum
	}
}

// locate finds the key and bucket of a range of items: first as if all were in the commonest level.
func (t *table) locate(first, end int) {
	for ; first < end; first += itemsPerSlice {
		usual, boxes := &t.levels[t.commonest], t.boxes[first:min(first+itemsPerSlice, end)]
		t.kernels.Locate(&usual.GridLevel, &usual.bounds, first, boxes, t.keys[first:], t.buckets[first:])
		if len(t.levels) == 1 {
			continue
		}
		ranks := t.ranks[first:][:len(boxes)]
		for i, class := range ranks {
			if ranks[i] = t.classes.rankOf[class]; int(ranks[i]) != t.commonest {
				t.keys[first+i], t.buckets[first+i] = t.levels[ranks[i]].Locate(first+i, &boxes[i])
			}
		}
	}
}

func (t *table) deal(slice, _ int) {
	first, end := taskRange(slice, t.slices, len(t.boxes))
	t.locate(first, end)
	buckets, dealt, shift := t.buckets[first:end], t.bands.dealt[first:end], t.bands.shift&31
	var next [maxBands]uint32
	for _, bucket := range buckets {
		next[bucket>>shift%maxBands]++
	}
	starts := &t.bands.starts[slice]
	starts[0] = 0
	for band, count := range next {
		next[band], starts[band+1] = starts[band], starts[band]+count
	}
	for i, bucket := range buckets {
		at := &next[bucket>>shift%maxBands]
		dealt[*at] = uint32(first + i)
		*at++
	}
}

// dealtTo returns the items that a slice dealt to a band.
func (t *table) dealtTo(slice, band int) []uint32 {
	first, _ := taskRange(slice, t.slices, len(t.boxes))
	starts := &t.bands.starts[slice]
	return t.bands.dealt[first:][starts[band]:starts[band+1]]
}

func (t *table) sortBand(band, _ int) {
	starts, buckets, keys, entries := t.starts, t.buckets, t.keys, t.entries
	own := starts[band<<t.bands.shift : min((band+1)<<t.bands.shift, len(starts)-1)]
	clear(own)
	before := uint32(0)
	for slice := range t.slices {
		before += t.bands.starts[slice][band]
		for _, item := range t.dealtTo(slice, band) {
			starts[buckets[item]]++
		}
	}
	accumulate(own, before)
	for slice := t.slices - 1; slice >= 0; slice-- {
		dealt := t.dealtTo(slice, band)
		for i := len(dealt) - 1; i >= 0; i-- {
			at := &starts[buckets[dealt[i]]]
			*at--
			entries[*at] = keys[dealt[i]]
		}
	}
}
