package broadphase

import "github.com/jostle/jostle/internal/num"

// searchAll finds every pair afresh.
func (f *Finder) searchAll() {
	f.strays.forget()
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
	f.eachChunk(len(f.fat), f.jobs.search)
	f.searchCluster()
	f.eachChunk(f.deliver(), f.jobs.file)
}

func (f *Finder) searchChunk(chunk, worker int) {
	c := &f.chunks[chunk]
	c.pairs, c.litter = c.pairs[:0], 0
	c.reset()
	if c.first == c.end {
		return
	}
	clear(f.met[c.first:c.end])
	f.searchCoarser(c)
	f.scanLevels(c, &f.scratch[worker].batch)
	c.pairs = f.rules.Colliding(c.pairs)
	f.searchTree(c)
}

func (c *chunk) reset() {
	c.unfiled, c.outbox, c.congested = c.unfiled[:0], c.outbox[:0], c.congested[:0]
	c.tests, c.mostMet, c.changed = 0, 0, false
}
