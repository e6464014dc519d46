package broadphase

import (
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// searchAll finds every pair afresh.
func (f *Finder) searchAll() {
	f.buildTable()
	f.eachChunk(len(f.fat), f.jobs.search)
	f.searchCluster()
	f.eachChunk(f.deliver(), f.jobs.file)
}

// buildTable files every fat box in the main table.
func (f *Finder) buildTable() {
	f.overlay.forget()
	unsurveyed := 0
	for i := range f.chunks {
		c := &f.chunks[i]
		unsurveyed += num.OneIf(!c.surveyed) * (c.end - c.first)
	}
	f.eachChunk(unsurveyed/8, f.jobs.survey)
	all := noSurvey()
	for i := range f.chunks {
		addSurvey(&all, &f.chunks[i].survey)
	}
	f.table.build(f.workers, f.fat, all, f.cellSize)
	f.cache = pairsAndTable
}

// searchChunk finds all the pairs of a chunk's proxies afresh.
func (f *Finder) searchChunk(chunk, worker int) {
	c := &f.chunks[chunk]
	c.pairs, c.stale, c.highest, c.covered = c.pairs[:0], 0, record.MaxProxies, c.survey.Bounds
	c.reset()
	if c.first == c.end {
		return
	}
	clear(f.partners[c.first:c.end])
	f.searchCoarser(c)
	f.scanLevels(c, &f.scratch[worker].batch)
	c.pairs = f.rules.Colliding(c.pairs)
	f.searchTree(c)
}
