package broadphase

import "github.com/jostle/jostle/internal/ration"

// A contact takes most of a kilobyte, so where many searches are cut they share this many pairs.
const heapPairs, leastKept = ration.Budget / 4, 8

// searchAll finds every pair afresh.
func (f *finder) searchAll() {
	f.strays.forget()
	f.exact = f.cellSize == 0
	unsurveyed := 0
	for i := range f.chunks {
		c := &f.chunks[i]
		f.exact = f.exact && (c.tight || c.first == c.end)
		unsurveyed += bit(!c.surveyed) * (c.end - c.first)
	}
	f.eachChunk(unsurveyed/8, f.jobs.survey)
	f.searchFat(f.cellSize)
	if f.abandoned() {
		f.exact = true
		f.eachChunk(len(f.fat), f.jobs.tighten)
		f.searchFat(0)
	}
	f.cutKeeps = min(max(heapPairs/max(f.cuts(), 1), leastKept), f.partnerCap)
	if strict := f.treeRation.Tighten(); strict || f.cutKeeps < f.partnerCap {
		if !strict {
			f.beginRation()
		}
		f.eachChunk(len(f.fat), f.jobs.search)
	}
	f.eachChunk(f.deliver(), f.jobs.file)
}

func (f *finder) searchFat(cellSize float64) {
	all := noSurvey()
	for i := range f.chunks {
		addSurvey(&all, &f.chunks[i].survey)
	}
	f.table.build(f.workers, f.fat, all, cellSize)
	f.crowded.Store(false)
	f.cutKeeps = f.partnerCap
	f.beginRation()
	f.eachChunk(len(f.fat), f.jobs.search)
	if f.treeRation.Overspent() {
		f.crowded.Store(true)
	}
}

func (f *finder) beginRation() { f.treeRation.Begin(max(f.partnerCap/4, groupSize), heapPairs) }

func (f *finder) cuts() (total int) {
	for i := range f.chunks {
		total += f.chunks[i].cuts
	}
	return total
}

// abandoned reports whether the search must be done again on the given boxes.
func (f *finder) abandoned() bool { return !f.exact && f.crowded.Load() }

// admit counts one more partner for a search, and reports whether the search may keep it.
func (f *finder) admit(c *chunk, partners *int) bool {
	if *partners == f.cutKeeps {
		c.keepsEnd = [3]int{len(c.pairs), len(c.unfiled), len(c.outbox)}
	}
	*partners++
	if *partners <= f.partnerCap/2 {
		return true
	}
	if !f.crowded.Load() {
		f.crowded.Store(true)
	}
	if *partners > f.partnerCap {
		c.cuts++
		c.pairs, c.unfiled, c.outbox = c.pairs[:c.keepsEnd[0]], c.unfiled[:c.keepsEnd[1]], c.outbox[:c.keepsEnd[2]]
		return false
	}
	return f.exact
}

func (f *finder) searchChunk(chunk, worker int) {
	c := &f.chunks[chunk]
	c.pairs, c.litter = c.pairs[:0], 0
	c.reset()
	if c.first == c.end {
		return
	}
	f.scanLevels(c, &f.scratch[worker].batch)
	f.searchCoarser(c)
	f.searchTree(c)
}

func (c *chunk) reset() {
	c.unfiled, c.outbox, c.suspects = c.unfiled[:0], c.outbox[:0], c.suspects[:0]
	c.tests, c.cuts, c.changed = 0, 0, false
}
