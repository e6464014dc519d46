package broadphase

// searchAll finds every pair afresh.
func (f *finder) searchAll() {
	f.strays.forget()
	f.exact = true
	unsurveyed := 0
	for i := range f.chunks {
		c := &f.chunks[i]
		f.exact = f.exact && (c.tight || c.first == c.end)
		unsurveyed += bit(!c.surveyed) * (c.end - c.first)
	}
	f.eachChunk(unsurveyed/8, f.jobs.survey)
	f.searchFat()
	if f.abandoned() {
		f.exact = true
		f.eachChunk(len(f.fat), f.jobs.tighten)
		f.searchFat()
	}
	f.eachChunk(f.deliver(), f.jobs.file)
}

func (f *finder) searchFat() {
	all := noSurvey()
	for i := range f.chunks {
		addSurvey(&all, &f.chunks[i].survey)
	}
	f.table.build(f.workers, f.fat, all, f.cellSize)
	f.crowded.Store(false)
	f.eachChunk(len(f.fat), f.jobs.search)
}

// abandoned reports whether the search must be done again on the given boxes.
func (f *finder) abandoned() bool { return !f.exact && f.crowded.Load() }

// admit counts one more partner for a search, and reports whether the search may keep it.
func (f *finder) admit(c *chunk, partners *int) bool {
	*partners++
	if *partners <= f.partnerCap/2 {
		return true
	}
	if !f.crowded.Load() {
		f.crowded.Store(true)
	}
	if *partners > f.partnerCap {
		c.cuts++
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
