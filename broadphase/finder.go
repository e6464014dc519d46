package broadphase

import (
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
	solid    record.Roles // of the fixed items with which a proxy can have a pair
	cellSize float64

	starts  []record.Proxy
	chunks  []chunk
	scratch []scratch // by worker

	exact, kept []geom.AABB // by proxy: this step's boxes, and the fat ones that the pairs were found for
	fat         []geom.AABB // what is searched: kept, or exact if every chunk is transient
	table       table       // of the fat boxes as they were when it was built
	overlay     overlay
	tree        *Tree
	changes     *record.Changes // of this step

	partners []uint8 // by proxy: partners in coarser levels and across periodic sides, or congested
	cluster  Cluster

	cache    cacheState
	mode     boxMode // transient if every chunk was, at the last Update that had any work
	counters record.FinderCounters

	jobs struct{ keep, survey, search, file, searchMoved, mend, surround, dropClustered pool.Job }
}

// cacheState says how much of the last step's work can be used. Each state has less than the one before.
type cacheState uint8

const (
	pairsAndTable cacheState = iota
	pairsOnly                // proxies have been renumbered since the table was built
	nothingCached
)

// Searches of fewer proxies than this stay on the caller's goroutine.
const parallelProxies = 1024

// NewFinder returns a finder with the given least cell size, or 0 to follow the boxes, and the
// period of each axis, or 0 if it has none.
func NewFinder(workers *pool.Pool, kernels kernel.Grid, rules record.PairRules, cellSize float64, period geom.Vec) *Finder {
	f := &Finder{space: spaceOf(period), workers: workers, rules: rules, solid: rules.SolidRoles(), cellSize: cellSize, cache: nothingCached}
	f.table.kernels, f.overlay.table.kernels = kernels, kernels
	f.table.floorsCellsOnly, f.table.stopsWhenCrowded, f.overlay.table.stopsWhenCrowded = true, true, true
	f.cluster.init(workers, rules, period)
	f.scratch = make([]scratch, workers.Workers())
	f.jobs.keep, f.jobs.survey, f.jobs.search = f.keepChunk, f.surveyChunk, f.searchChunk
	f.jobs.surround, f.jobs.dropClustered = f.congestNeighbors, f.dropClustered
	f.jobs.file, f.jobs.searchMoved, f.jobs.mend = f.fileChunk, f.searchMoved, f.mendChunk
	return f
}

// Begin starts a step, and returns the boxes for the caller to fill. Those of kept proxies are still the last step's.
// Chunk c owns the proxies from starts[c] to starts[c+1]. The changes must hold until Update has returned.
func (f *Finder) Begin(starts []record.Proxy, changes *record.Changes) []geom.AABB {
	if f.changes = changes; changes.All || f.starts == nil {
		f.restart(starts)
	} else if len(changes.Edits) > 0 {
		f.follow(starts)
	}
	return f.exact
}

// restart sizes everything for proxies of which nothing is known.
func (f *Finder) restart(starts []record.Proxy) {
	f.cache = nothingCached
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
		c.oldBoxes = reserve(c.oldBoxes, size/8+8)
		c.escapes, c.surveyed, c.mode = 0, false, padded
		count, largest = c.end, max(largest, size)
	}
	for i := range f.scratch {
		f.scratch[i].counts = buffer.Sized(f.scratch[i].counts, largest+1)
	}
	f.exact, f.kept = buffer.Sized(f.exact, count), buffer.Sized(f.kept, count)
	f.partners = buffer.Sized(f.partners, count)
}

// Update brings the pairs up to date. The tree must be the same in every step, and may be nil.
func (f *Finder) Update(fixed *Tree) {
	escapes, transients := 0, 0
	for i := range f.chunks {
		c := &f.chunks[i]
		escapes, transients = escapes+c.escapes, transients+num.OneIf(c.mode == transient)*c.escapes
		if c.changed { // a write would take the cache line from the chunk's worker
			c.changed = false
		}
	}
	f.tree, f.counters.Tests, f.counters.Searched = fixed, 0, 0
	if fixed != nil && fixed.count > fewFixed {
		fixed.journal.start()
	}
	if len(f.cluster.members) > 0 { // its pairs are of the exact boxes, so they hold for one step
		f.cache = nothingCached
	}
	if escapes == 0 && !f.changes.Any() && f.cache != nothingCached {
		return
	}
	f.fat, f.mode = f.kept, padded
	if transients > 0 && transients == len(f.exact) {
		f.fat, f.mode = f.exact, transient
	} else if transients > 0 {
		f.eachChunk(transients/8, f.jobs.keep)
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
		c.escapes, c.moved, c.oldBoxes = 0, c.moved[:0], c.oldBoxes[:0]
	}
}

// Pairs returns the pairs whose A is in a chunk, ascending, each once. They last until the next
// Begin or Update, and must not be changed.
func (f *Finder) Pairs(chunk int) []record.Pair { return f.chunks[chunk].pairs }

// Changed reports whether the last Update may have added pairs to a chunk's list or dropped any.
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

// AppendCellSizes appends the side of a cell in each bounded level, finest first, as of the last full
// search. Cells have a corner at the origin.
func (f *Finder) AppendCellSizes(sizes []float64) []float64 {
	for i := range f.table.levels {
		if scale := f.table.levels[i].Scale; scale > 0 {
			sizes = append(sizes, cellUnits/scale)
		}
	}
	return sizes
}

// poolFor returns the workers if work worth that many proxies' searches repays their barrier.
func (f *Finder) poolFor(work int) *pool.Pool {
	if work < parallelProxies {
		return nil
	}
	return f.workers
}

// eachChunk runs a job for every chunk.
func (f *Finder) eachChunk(work int, job pool.Job) { run(f.poolFor(work), len(f.chunks), job) }

// reserve empties a chunk's list and gives it room for n. There are many such lists, so each gets
// little to spare.
func reserve[T any](list []T, n int) []T {
	if n > cap(list) {
		return make([]T, 0, n+n/8)
	}
	return list[:0]
}
