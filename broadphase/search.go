package broadphase

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

const (
	// Consecutive proxies lie close together, so a group asks once for what is near it all...
	groupSize = 32

	// ...unless that is more than this many boxes, or takes more than this many tests to find.
	groupFinds = 12
	groupTests = 256
)

// searchAll finds every pair afresh.
func (f *Finder) searchAll() {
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

func (f *Finder) searchFat() {
	all := noSurvey()
	for i := range f.chunks {
		addSurvey(&all, &f.chunks[i].survey)
	}
	f.table.build(f.workers, f.fat, all, f.cellSize)
	f.crowded.Store(false)
	f.eachChunk(len(f.fat), f.jobs.search)
}

// abandoned reports whether the search must be done again on the given boxes.
func (f *Finder) abandoned() bool { return !f.exact && f.crowded.Load() }

// admit counts one more partner for a search, and reports whether the search may keep it.
func (f *Finder) admit(c *chunk, partners *int) bool {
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

func (f *Finder) searchChunk(chunk, worker int) {
	c := &f.chunks[chunk]
	c.pairs, c.litter = c.pairs[:0], 0
	c.reset()
	if c.first == c.end {
		return
	}
	f.scanLevels(c, &f.scratch[worker].batch)
	seam := f.nearSeam(&c.survey.Bounds)
	if seam || len(f.table.levels) > 1 {
		for first := c.first; first < c.end && !f.abandoned(); first += groupSize {
			f.searchGroup(c, first, min(first+groupSize, c.end), seam)
		}
	}
	f.searchTree(c)
}

func (c *chunk) reset() {
	c.unfiled, c.outbox, c.suspects = c.unfiled[:0], c.outbox[:0], c.suspects[:0]
	c.tests, c.cuts, c.changed = 0, 0, false
}

// searchGroup finds the partners of some proxies in coarser levels and across seams.
func (f *Finder) searchGroup(c *chunk, first, end int, seam bool) {
	t := &f.table
	bounds, finest := nowhere(), len(t.levels)
	for a := first; a < end; a++ {
		stretch(&bounds, &f.fat[a])
		finest = min(finest, t.rank(a))
	}
	seam = seam && f.nearSeam(&bounds)
	var near [groupFinds]int
	count, budget := 0, c.tests+groupTests
	listed := t.cheapRegion(finest+1, &bounds) && t.region(finest+1, &bounds, &c.tests, func(b int) bool {
		if count == groupFinds || c.tests > budget {
			return false
		}
		near[count] = b
		count++
		return true
	})
	if listed && count == 0 && !seam {
		return
	}
	for a := first; a < end; a++ {
		rank, box, partners, whole := t.rank(a), &f.fat[a], 0, true
		if listed {
			c.tests += count
			for _, b := range near[:count] {
				if overlap(box, &f.fat[b]) && t.rank(b) > rank {
					partners++
					c.post(a, b, record.Image{})
				}
			}
		} else {
			whole = t.region(rank+1, box, &c.tests, func(b int) bool {
				return f.admit(c, &partners) && c.post(a, b, record.Image{})
			})
		}
		if whole && seam && f.nearSeam(box) {
			f.searchImages(c, a, partners)
		}
	}
}

// cheapRegion reports whether a query of the levels from rank up covers few cells or items in each.
func (t *table) cheapRegion(rank int, box *geom.AABB) bool {
	size := box.Size()
	for ; rank < len(t.levels); rank++ {
		l := &t.levels[rank]
		if l.count > groupTests && !((size.X/l.largest+2)*(size.Y/l.largest+2) <= groupTests) {
			return false
		}
	}
	return true
}

// searchTree finds the fixed pairs of a whole chunk, whose survey must be current.
func (f *Finder) searchTree(c *chunk) {
	if f.tree == nil || f.tree.root == 0 {
		return
	}
	for _, image := range f.images {
		area := f.facing(&c.survey.Bounds, image)
		if proper(&area) && f.tree.region(f.tree.root, &area, &c.tests, func(int32) bool { return false }) {
			continue
		}
		for first := c.first; first < c.end; first += groupSize {
			f.searchTreeGroup(c, first, min(first+groupSize, c.end), image)
		}
	}
}

func (f *Finder) searchTreeGroup(c *chunk, first, end int, image record.Image) {
	area := f.table.survey(f.fat[first:end]).Bounds
	area = f.facing(&area, image)
	var near [groupFinds]int32
	count := 0
	listed := proper(&area) && f.tree.region(f.tree.root, &area, &c.tests, func(item int32) bool {
		if count == groupFinds {
			return false
		}
		near[count] = item
		count++
		return true
	})
	if !listed {
		for a := first; a < end; a++ {
			f.searchTreeFor(c, a, image)
		}
		return
	}
	c.tests += count * (end - first)
	for _, item := range near[:count] {
		box := f.facing(&f.tree.nodes[f.tree.leaves[item]].box, opposite(image))
		for a := first; a < end; a++ {
			if overlap(&box, &f.fat[a]) {
				c.unfiled = append(c.unfiled, record.FixedPair(record.Proxy(a), item, image))
			}
		}
	}
}

func (f *Finder) searchTreeFor(c *chunk, a int, image record.Image) {
	box := f.facing(&f.fat[a], image)
	f.tree.region(f.tree.root, &box, &c.tests, func(item int32) bool {
		c.unfiled = append(c.unfiled, record.FixedPair(record.Proxy(a), item, image))
		return true
	})
}
