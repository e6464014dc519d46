package broadphase

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

const (
	// Mending costs about this many times more for each proxy than a full search does.
	mendCost = 10

	// Parted pairs are dropped once more than one pair in staleShare may have parted.
	staleShare = 16
)

// worthMending reports whether to search only for the proxies that have left their fat boxes. Once rebuilding the
// overlay has cost as much as a full search, it is time for one.
func (f *Finder) worthMending(escapes int) bool {
	if f.cache == nothingCached {
		return false
	}
	count := len(f.fat)
	return escapes == 0 || escapes*mendCost <= count &&
		len(f.overlay.proxies)+escapes <= count/overlayShare && f.overlay.rebuilt <= 2*count
}

// mend updates the lists for the proxies that moved and for the tree. If that proves costly or
// a proxy may have become congested, it gives up and returns false.
func (f *Finder) mend(escapes int) bool {
	o := &f.overlay
	o.failed.Store(false)
	o.wrapped.Store(false)
	o.effort.Store(0)
	f.buildOverlay(escapes)
	work := escapes*mendCost + len(f.changes.Regions)*mendCost + num.OneIf(f.changes.Shifted)*len(f.fat)/4
	f.eachChunk(work, f.jobs.searchMoved)
	if o.failed.Load() {
		return false
	}
	f.eachChunk(max(work, f.deliver()), f.jobs.mend)
	f.counters.Searched = escapes
	return true
}

// searchMoved brings a chunk's pairs into line with the changes, and searches for its moved proxies. If a fixed shape
// has changed nearby, the whole chunk searches the tree again.
func (f *Finder) searchMoved(chunk, _ int) {
	c, o := &f.chunks[chunk], &f.overlay
	c.reset()
	fixedChanged := f.nearFixedChange(c)
	f.followPairs(c, fixedChanged)
	for i, proxy := range c.moved {
		a, before, was := int(proxy), c.tests, nowhere()
		if i < len(c.oldBoxes) {
			was = c.oldBoxes[i]
		}
		if len(f.images) > 1 && !o.wrapped.Load() && f.mayHaveWrapped(&was, &f.fat[a]) {
			o.wrapped.Store(true)
		}
		whole := f.searchNew(c, a, &was)
		if cost := c.tests - before; !whole || cost > groupTests && o.effort.Add(int64(cost)) > 4*int64(len(f.fat)) {
			o.failed.Store(true)
		}
		if o.failed.Load() {
			return
		}
		if f.tree != nil && !fixedChanged {
			f.searchFixed(c, a)
		}
	}
	if fixedChanged && c.first < c.end {
		f.surveyChunk(chunk, 0)
		f.searchTree(c)
	}
	if len(c.congested) > 0 {
		o.failed.Store(true)
	}
}

// searchNew posts the pairs that a proxy did not have where it was. It returns false if one of them may
// complete a heap, for which both of its proxies must have many neighbours.
func (f *Finder) searchNew(c *chunk, a int, was *geom.AABB) bool {
	listed := func(b int, image record.Image) bool {
		return f.overlay.marks[b]&movedNow == 0 && image == (record.Image{}) && proper(was) && overlap(was, &f.fat[b])
	}
	count := 0
	if !f.neighbors(a, &c.tests, func(b int, image record.Image) bool {
		count++
		return listed(b, image) || c.post(a, b, image)
	}) {
		return false
	}
	return count < manyPartners || f.neighbors(a, &c.tests, func(b int, image record.Image) bool {
		return listed(b, image) || f.hasFewNeighbors(b, &c.tests)
	})
}

func (f *Finder) hasFewNeighbors(a int, tests *int) bool {
	count := 0
	return f.neighbors(a, tests, func(int, record.Image) bool {
		count++
		return count < manyPartners
	})
}

// mayHaveWrapped is also true if where a box was is not known.
func (f *Finder) mayHaveWrapped(was, now *geom.AABB) bool {
	stayed := func(travel, period float64) bool { return period == 0 || math.Abs(travel) < period/4 }
	travel := now.Min.Sub(was.Min)
	return !stayed(travel.X, f.period.X) || !stayed(travel.Y, f.period.Y)
}

// mendChunk files a chunk's new pairs. Pairs that have parted stay, as a superset allows, until
// there may be enough of them to repay a pass over the list.
//
// The pairs that a proxy had before it wrapped may not stay, or one contact would be listed under two
// images. And its new pairs are a change even if they were listed, since their images mean something else now.
func (f *Finder) mendChunk(chunk, worker int) {
	c := &f.chunks[chunk]
	wrapped := f.overlay.wrapped.Load()
	if wrapped || c.stale > len(c.pairs)/staleShare {
		f.dropParted(c)
		c.changed = c.changed || wrapped && len(c.unfiled) > 0
	}
	before := len(c.pairs)
	for _, pair := range c.unfiled {
		c.highest = max(c.highest, higherProxy(pair))
	}
	f.fileChunk(chunk, worker)
	c.stale += len(c.pairs) - before + len(c.moved)
}

// dropParted drops the pairs whose fat boxes no longer overlap. It tests only those with a proxy in the overlay.
func (f *Finder) dropParted(c *chunk) {
	marks, kept := f.overlay.marks, 0
	for _, pair := range c.pairs {
		if pair.Fixed() {
			if marks[pair.A()] != 0 && f.parted(pair) {
				continue
			}
		} else if marks[pair.A()]|marks[pair.B()] != 0 && f.parted(pair) {
			continue
		}
		c.pairs[kept] = pair
		kept++
	}
	c.pairs, c.changed, c.stale = c.pairs[:kept], c.changed || kept < len(c.pairs), 0
}

func (f *Finder) parted(pair record.Pair) bool {
	if !pair.Fixed() && pair.Image() == (record.Image{}) {
		return !overlap(&f.fat[pair.A()], &f.fat[pair.B()])
	}
	box := f.facing(&f.fat[pair.A()], pair.Image())
	if !pair.Fixed() {
		return !overlap(&box, &f.fat[pair.B()])
	}
	if f.tree == nil {
		return true
	}
	other, present := f.tree.Box(int(pair.B()))
	return !present || !overlap(&box, &other)
}
