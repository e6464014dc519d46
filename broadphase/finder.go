package broadphase

import (
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
)

// Finder keeps, from step to step, a superset of the pairs whose boxes overlap and whose shapes can
// collide: proxy with proxy, and proxy with item of a Tree.
//
// A step is Begin, then Check for each chunk as its boxes are filled in, then Update.
//
// The grid is blind to filters and to heaps, in which its searches would take quadratic time. So a proxy
// that meets many others is congested, and leaves its place to a Cluster. Only that drops pairs.
type Finder struct {
	space
	workers  *pool.Pool
	rules    record.PairRules
	cellSize float64

	starts  []record.Proxy
	chunks  []chunk
	scratch []scratch // by worker

	given, kept []geom.AABB
	fat         []geom.AABB // what is searched: kept, or given if every chunk is fleeting
	table       table       // of the fat boxes as they were at the last full search
	strays      strays

	tree        *Tree
	treeVersion uint64
	treeChanged bool

	met     []uint8 // by proxy: partners in coarser levels and across seams, or congested
	cluster Cluster

	fresh       bool // nothing is known of these proxies
	allFleeting bool // as of the last step that had any work
	counters    record.FinderCounters

	jobs struct{ keep, survey, search, file, searchMoved, mend, surround, yield pool.Job }
}

// chunk is the state of a range of proxies. Only the task of that number writes it.
type chunk struct {
	first, end int
	pairs      []record.Pair // ascending
	unfiled    []record.Pair // found for this chunk, in any order and perhaps repeated
	outbox     []record.Pair // found here for other chunks

	moved    []record.Proxy // whose fat boxes changed in this step; not listed if tight
	were     []geom.AABB    // the old fat boxes of the first of those
	litter   int            // a measure of the pairs that may have parted since the list was last weeded
	escapes  int            // how many fat boxes changed in this step
	restless int            // steps running in which many did
	tight    bool           // the fat boxes are the given ones
	fleeting bool           // and are sure to be left in the next step, so that only samples of them are kept
	survey   record.Survey  // of the fat boxes
	surveyed bool

	congested []record.Proxy // and then the others that join the cluster
	mostMet   int            // the greatest of its proxies' counts in met

	changed bool
	tests   int
	_       [64]byte // keeps neighbours off each other's cache lines
}

// scratch is one worker's.
type scratch struct {
	batch  batch
	counts []uint32 // by proxy of a chunk
	sorted []record.Pair
}

// Searches of fewer proxies than this stay on the caller's goroutine.
const parallelProxies = 1024

// NewFinder returns a finder with the given least cell size, or 0 to follow the boxes, and the
// period of each axis, or 0 if it has none.
func NewFinder(workers *pool.Pool, kernels kernel.Grid, rules record.PairRules, cellSize float64, period geom.Vec) *Finder {
	f := &Finder{space: spaceOf(period), workers: workers, rules: rules, cellSize: cellSize, fresh: true}
	f.table.kernels, f.strays.table.kernels = kernels, kernels
	f.table.widened, f.table.impatient, f.strays.table.impatient = true, true, true
	f.cluster.init(workers, rules, period)
	f.scratch = make([]scratch, workers.Workers())
	f.jobs.keep, f.jobs.survey, f.jobs.search = f.keepChunk, f.surveyChunk, f.searchChunk
	f.jobs.surround, f.jobs.yield = f.surroundChunk, f.yieldChunk
	f.jobs.file, f.jobs.searchMoved, f.jobs.mend = f.fileChunk, f.searchMoved, f.mendChunk
	return f
}

// Begin starts a step, and returns the boxes for the caller to fill. Chunk c owns the proxies from
// starts[c] to starts[c+1]. Renumbered says that proxies or chunks differ from the last step's.
func (f *Finder) Begin(starts []record.Proxy, renumbered bool) []geom.AABB {
	if !renumbered && slices.Equal(starts, f.starts) {
		return f.given
	}
	f.fresh = true
	f.starts = buffer.Sized(f.starts, len(starts))
	copy(f.starts, starts)
	f.chunks = buffer.Extended(f.chunks, max(len(starts)-1, 0))
	count, largest := 0, 0
	for i := range f.chunks {
		c := &f.chunks[i]
		c.first, c.end = int(starts[i]), int(starts[i+1])
		size := c.end - c.first
		c.pairs = reserve(c.pairs, 3*size+32)
		c.unfiled = reserve(c.unfiled, size+32)
		c.outbox = reserve(c.outbox, size/4+64)
		c.moved = reserve(c.moved, size)
		c.congested = reserve(c.congested, size/16+8)
		c.were = reserve(c.were, size/8+8)
		c.escapes, c.surveyed, c.tight, c.fleeting = 0, false, false, false
		count, largest = c.end, max(largest, size)
	}
	for i := range f.scratch {
		f.scratch[i].counts = buffer.Sized(f.scratch[i].counts, largest+1)
	}
	f.given, f.kept = buffer.Sized(f.given, count), buffer.Sized(f.kept, count)
	f.met = buffer.Sized(f.met, count)
	return f.given
}

// reserve empties a chunk's list and gives it room for n. There are many such lists, so each gets
// little to spare.
func reserve[T any](list []T, n int) []T {
	if n > cap(list) {
		return make([]T, 0, n+n/8)
	}
	return list[:0]
}

// Update brings the pairs up to date, and returns false only if every list is as it was.
// The tree may be nil.
func (f *Finder) Update(fixed *Tree) (changed bool) {
	version := uint64(0)
	if fixed != nil {
		version = fixed.version
	}
	f.treeChanged = fixed != f.tree || version != f.treeVersion
	f.tree, f.treeVersion = fixed, version
	escapes, fleeting := 0, 0
	for i := range f.chunks {
		c := &f.chunks[i]
		escapes, fleeting = escapes+c.escapes, fleeting+num.OneIf(c.fleeting)*c.escapes
	}
	f.counters.Tests, f.counters.Searched = 0, 0
	f.fresh = f.fresh || len(f.cluster.members) > 0 // its pairs are of the given boxes, so they hold for one step
	if escapes == 0 && !f.treeChanged && !f.fresh {
		return false
	}
	f.fat, f.allFleeting = f.kept, fleeting > 0 && fleeting == len(f.given)
	if f.allFleeting {
		f.fat = f.given
	} else if fleeting > 0 {
		f.eachChunk(fleeting/8, f.jobs.keep)
	}
	mended := f.worthMending(escapes) && f.mend(escapes)
	if !mended {
		f.searchAll()
		f.counters.Tests = f.cluster.Tests()
		f.counters.Searched, f.counters.Levels, f.counters.Cut = len(f.fat), len(f.table.levels), f.cluster.Cuts()
	}
	for i := range f.chunks {
		c := &f.chunks[i]
		f.counters.Tests += c.tests
		c.changed = c.changed || !mended
		changed = changed || c.changed
		c.escapes, c.moved, c.were = 0, c.moved[:0], c.were[:0]
	}
	f.fresh = false
	return changed || !mended
}

// Pairs returns the pairs whose A is in a chunk, ascending, each once. They last until the next
// Begin or Update, and must not be changed.
func (f *Finder) Pairs(chunk int) []record.Pair { return f.chunks[chunk].pairs }

// Changed reports, after an Update that returned true, whether a chunk's list may differ from before it.
func (f *Finder) Changed(chunk int) bool { return f.chunks[chunk].changed }

// Clustered visits the proxies that lay too densely for the grid in the last Update, and says which are heaped.
func (f *Finder) Clustered(visit func(p record.Proxy, heaped bool)) {
	for i := range f.cluster.members {
		if p := f.cluster.members[i].Proxy; p != record.NoProxy {
			visit(p, f.cluster.heaped[i])
		}
	}
}

// Heaped reports whether the last Update found an item of the tree in a heap.
func (f *Finder) Heaped(item int) bool {
	return f.cluster.heaps[0].leaf(item) != 0 || f.cluster.heaps[1].leaf(item) != 0
}

// Counters describes the last Update.
func (f *Finder) Counters() record.FinderCounters { return f.counters }

// poolFor returns the workers if work worth that many proxies' searches repays their barrier.
func (f *Finder) poolFor(work int) *pool.Pool {
	if work < parallelProxies {
		return nil
	}
	return f.workers
}

// eachChunk runs a job for every chunk.
func (f *Finder) eachChunk(work int, job pool.Job) { run(f.poolFor(work), len(f.chunks), job) }
