package broadphase

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
)

const (
	// The range of cell sizes whose scales are finite. Larger boxes count as unbounded.
	smallestCell = 1e-300
	largestCell  = 1e300

	// Sizes from 2^-64 to 2^64 fall in classes of half an octave.
	classCount     = 256
	unboundedClass = classCount - 1

	classRun = 32 // boxes

	trustedBuilds, doubtedBuilds = 7, 64

	// Sparse boxes join a level that is up to so many classes larger, unless its cells then hold more than sparseLoad.
	sparseClasses, sparseLoad = 8, 4

	// fewItems are quicker to test one by one than to give a level.
	fewItems = 16
)

// census describes the boxes of a class or a level.
type census struct {
	bounds  geom.AABB
	largest float64 // extent
	count   int
}

func (c *census) add(other *census) {
	switch {
	case other.count == 0:
	case c.count == 0:
		*c = *other
	default:
		*c = census{c.bounds.Union(other.bounds), max(c.largest, other.largest), c.count + other.count}
	}
}

// isSparseIn reports whether the boxes would have about a cell each, of some size, if they were spread evenly.
func (c *census) isSparseIn(cell float64) bool {
	return float64(c.count)*cell*cell <= c.bounds.Size().X*c.bounds.Size().Y
}

// classifier sorts boxes of mixed sizes into levels.
type classifier struct {
	histograms [][classCount]census // by slice
	rankOf     [classCount]uint8

	// Once all sizes have shared a level, that many more builds take it that they still can, if none has outgrown the cell.
	trust       int
	trustedCell float64

	guessed bool // the present levels take it that some boxes are sparse
	doubt   int  // builds for which that is not tried, since it proved false
}

// chooseLevels sets the census of each level. If there are several, ranks holds each item's class.
func (t *table) chooseLevels(workers *pool.Pool, all record.Survey) {
	if len(t.boxes) == 0 {
		return
	}
	largest, alike := t.sharedCell(&all)
	if t.classes.trust > 0 && largest <= t.classes.trustedCell {
		alike = true
		t.classes.trust--
	}
	if largest <= largestCell && (alike || len(t.boxes) <= fewItems) {
		t.levels = append(t.levels, level{census: census{all.Bounds, largest, len(t.boxes)}})
		return
	}
	if t.classes.histograms == nil { // few items, one of them unbounded
		t.classes.histograms = make([][classCount]census, 1)
	}
	t.classes.guessed = false
	run(workers, t.slices, t.jobs.classify)
	histogram := &t.classes.histograms[0]
	for slice := 1; slice < t.slices; slice++ {
		for class := range histogram {
			histogram[class].add(&t.classes.histograms[slice][class])
		}
	}
	if t.groupClasses(histogram); len(t.levels) == 1 {
		t.classes.trust, t.classes.trustedCell = trustedBuilds, 1.25*t.levels[0].largest
	}
}

// classify takes runs of boxes as one where they are alike, as most are even in a mixed scene.
func (t *table) classify(slice, _ int) {
	histogram := &t.classes.histograms[slice]
	clear(histogram[:])
	firstRun, endRun := taskRange(slice, t.slices, (len(t.boxes)+classRun-1)/classRun)
	for first := firstRun * classRun; first < endRun*classRun; first += classRun {
		end := min(first+classRun, len(t.boxes))
		run := t.kernels.Survey(t.boxes[first:end])
		size, alike := t.sharedCell(&run)
		if !alike || !(size <= largestCell) {
			t.classifyEach(histogram, first, end)
			continue
		}
		class, ranks := classOf(size), t.ranks[first:end]
		for i := range ranks {
			ranks[i] = class
		}
		histogram[class].add(&census{run.Bounds, size, end - first})
	}
}

// sharedCell returns the size of cell that some boxes need, and whether it suits them all.
func (t *table) sharedCell(boxes *record.Survey) (size float64, alike bool) {
	size = max(boxes.Longest+roundingError(&boxes.Bounds), t.floor)
	return size, size <= max(boxes.MinHalfPerimeter, 2*t.floor)
}

func classOf(size float64) uint8 {
	return uint8(min(max(int(math.Float64bits(size)>>51)-2*(1023-64), 0), unboundedClass-1))
}

func (t *table) classifyEach(histogram *[classCount]census, first, end int) {
	for i := first; i < end; i++ {
		box := &t.boxes[i]
		size := extent(box)
		if size < t.floor {
			size = t.floor
		}
		if !(size <= largestCell) {
			t.ranks[i] = unboundedClass
			histogram[unboundedClass].add(&census{everywhere(), math.Inf(1), 1})
			continue
		}
		class := classOf(size)
		t.ranks[i] = class
		c := &histogram[class]
		if c.count == 0 {
			c.bounds = *box
		}
		c.count++
		if size > c.largest {
			c.largest = size
		}
		stretch(&c.bounds, box)
	}
}

// groupClasses makes a level of each octave, placed so that the commonest sizes share one. A level
// joins the next if it has few items, or if the next is near in size and more populous by as much, or if it
// looks so sparse that it would hardly fill the larger cells.
func (t *table) groupClasses(histogram *[classCount]census) {
	peak, most := 0, 0
	for class := range unboundedClass - 1 {
		if count := histogram[class].count + histogram[class+1].count; count > most {
			peak, most = class, count
		}
	}
	lowest := 0 // the first class of the last level
	for class := -(peak & 1); class < unboundedClass; class += 2 {
		low, high := max(class, 0), min(class+1, unboundedClass-1)
		if histogram[low].count+histogram[high].count == 0 {
			continue
		}
		octave := histogram[low]
		if high != low {
			octave.add(&histogram[high])
		}
		last := len(t.levels) - 1
		switch {
		case last >= 0 && t.levels[last].count <= fewItems:
			t.levels[last].add(&octave)
			lowest = class
		case last >= 0 && class-lowest <= 4 && t.levels[last].count<<(class-lowest-2) <= octave.count:
			t.levels[last].add(&octave)
		case last >= 0 && t.classes.doubt == 0 && class-lowest <= sparseClasses && t.levels[last].isSparseIn(octave.largest):
			t.levels[last].add(&octave)
			t.classes.guessed = true
		default:
			t.levels = append(t.levels, level{census: octave})
			lowest = class
		}
		t.classes.rankOf[low], t.classes.rankOf[high] = uint8(len(t.levels)-1), uint8(len(t.levels)-1)
	}
	if unbounded := histogram[unboundedClass]; unbounded.count > 0 {
		t.classes.rankOf[unboundedClass] = uint8(len(t.levels))
		t.levels = append(t.levels, level{census: unbounded})
	}
}
