package broadphase

import (
	"math/bits"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
)

// table is the hash grid behind Grid and Finder. Each box is filed once, in a level whose cells are
// at least its size, under the cell of its lower corner. Its layout never depends on the workers
// that built it.
type table struct {
	boxes     []geom.AABB
	bounds    geom.AABB
	levels    []level            // finest first
	layouts   []record.GridLevel // of the levels, for the kernels
	commonest int                // the level with the most items
	kernels   kernel.Grid

	// By item.
	ranks   []uint8 // index in levels; unused when there is one level
	keys    []record.GridEntry
	buckets []uint32

	starts  []uint32           // bucket b is entries[starts[b]:starts[b+1]], in ascending order of item
	entries []record.GridEntry // followed by a block of padding

	floor            float64 // the least size that a box counts as
	floorsCellsOnly  bool    // levels follow the boxes alone, and only their cells keep to a least size
	stopsWhenCrowded bool    // region gives up at a crowded cell
	slices           int     // tasks that the items are divided among
	classes          classifier
	bands            bandSorter
	jobs             struct{ classify, deal, sortBand pool.Job }
}

// level is a grid of boxes of like size. Its stride is near the golden section of its buckets, which
// spreads the rows evenly.
type level struct {
	census
	record.GridLevel
}

const (
	cellUnits = 1 << record.CellShift

	// Items for each task. Below two tasks' worth, a barrier costs more than it saves.
	itemsPerSlice = 2048
	maxSlices     = 64
)

// probeSpan is the widest box, in units, whose differences fit the fields of an entry.
const probeSpan = 127 - cellUnits - 2

// build files the boxes, which it keeps and of which all is the survey. Workers may be nil.
func (t *table) build(workers *pool.Pool, boxes []geom.AABB, all record.Survey, floor float64) {
	t.boxes, t.floor, t.slices = boxes, smallestCell, sliceCount(workers, len(boxes))
	leastCell := smallestCell
	if floor > smallestCell {
		leastCell = min(floor, largestCell)
	}
	if !t.floorsCellsOnly {
		t.floor = leastCell
	}
	if t.bands.owner != t {
		t.bands.owner = t
		t.jobs.classify, t.jobs.deal, t.jobs.sortBand = t.classify, t.deal, t.sortBand
	}
	t.reserve(workers, len(boxes))
	t.chooseLevels(workers, all)

	total := uint32(0)
	t.bounds, t.commonest = nowhere(), 0
	for i := range t.levels {
		l := &t.levels[i]
		size := uint32(bucketsFor(l.count))
		l.First, l.Mask, l.Stride = total, size-1, uint32(uint64(size)*0x9e3779b9>>32)|1
		if l.largest = max(l.largest, leastCell); l.largest <= largestCell {
			l.Scale = (cellUnits - 0.01) / l.largest
		}
		total += size
		if l.count > t.levels[t.commonest].count {
			t.commonest = i
		}
		t.layouts = append(t.layouts, l.GridLevel)
		t.bounds = t.bounds.Union(l.bounds)
	}
	t.starts = buffer.Sized(t.starts, int(total)+1)
	t.sort(workers)
	c := &t.classes
	if c.doubt = max(c.doubt-1, 0); c.guessed && len(boxes) > 0 && t.finestLoad() > sparseLoad {
		c.guessed, c.trust, c.doubt = false, 0, doubtedBuilds
		t.build(workers, boxes, all, floor)
	}
}

func bucketsFor(items int) int { return 1 << bits.Len(uint(max(2*items, 64)-1)) }

// reserve sizes the arrays for a number of items, with room for thousands of them to change level.
func (t *table) reserve(workers *pool.Pool, items int) {
	t.keys = buffer.Sized(t.keys, items)
	t.buckets = buffer.Sized(t.buckets, items)
	t.ranks = buffer.Sized(t.ranks, items)
	t.entries = buffer.Sized(t.entries, items+record.ScanBlock)
	t.starts = buffer.Sized(t.starts, min(4*items, bucketsFor(items)+1<<14)+256)
	t.levels, t.layouts = buffer.Sized(t.levels, 1)[:0], buffer.Sized(t.layouts, 1)[:0]
	tasks := sliceCount(workers, items)
	if items > fewItems && len(t.classes.histograms) < tasks {
		t.classes.histograms = make([][classCount]census, tasks)
	}
	if tasks > 1 {
		t.bands.dealt = buffer.Sized(t.bands.dealt, items)
		t.bands.starts = buffer.Sized(t.bands.starts, tasks)
	}
}

// rank returns the index of an item's level.
func (t *table) rank(item int) int {
	if len(t.levels) == 1 {
		return 0
	}
	return int(t.ranks[item])
}
