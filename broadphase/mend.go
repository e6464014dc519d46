package broadphase

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// overlay are the proxies whose fat boxes have changed since the main table was built. Their entries
// there are ignored, and a small table of their own is rebuilt instead.
type overlay struct {
	proxies []record.Proxy
	boxes   []geom.AABB
	table   table
	rebuilt int // entries built since the last full search

	marks []uint8 // by proxy, and all zero after a full search

	effort  atomic.Int64 // tests made by costly searches in this step
	failed  atomic.Bool
	wrapped atomic.Bool // a proxy may have passed a periodic side in this step
}

const (
	inOverlay = 1 << iota
	movedNow  // in this step
	removed   // it is past the last proxy
)

const (
	// Mending costs about this many times more for each proxy than a full search does.
	mendCost = 10

	staleShare = 16
)

func (s *overlay) forget() {
	clear(s.marks)
	s.proxies, s.rebuilt = s.proxies[:0], 0
}

// hide makes searches pass over some last proxies, which have gone.
func (s *overlay) hide(first, end int) {
	s.marks = buffer.Extended(s.marks, max(len(s.marks), end))
	listed := uint8(0)
	for a := first; a < end; a++ {
		listed, s.marks[a] = listed|s.marks[a]&inOverlay, removed
	}
	if listed != 0 {
		s.proxies = slices.DeleteFunc(s.proxies, func(a record.Proxy) bool { return int(a) >= first })
	}
}

// worthMending reports whether to search only for what has moved. Once the strays' table has cost
// as much as a full search, it is time for one.
func (f *Finder) worthMending(escapes int) bool {
	if f.cache == nothingCached {
		return false
	}
	count := len(f.fat)
	return escapes == 0 || escapes*mendCost <= count &&
		len(f.overlay.proxies)+escapes <= count/overlayShare && f.overlay.rebuilt <= 2*count
}

// At most one proxy in overlayShare may be outside the main table.
const overlayShare = 8

// mend updates the lists for the proxies that moved and for the tree. If that proves costly or
// a proxy may have become congested, it gives up and returns false.
func (f *Finder) mend(escapes int) bool {
	s := &f.overlay
	s.failed.Store(false)
	s.wrapped.Store(false)
	s.effort.Store(0)
	f.buildOverlay(escapes)
	work := escapes*mendCost + len(f.changes.Regions)*mendCost + num.OneIf(f.changes.Shifted)*len(f.fat)/4
	f.eachChunk(work, f.jobs.searchMoved)
	if s.failed.Load() {
		return false
	}
	f.eachChunk(max(work, f.deliver()), f.jobs.mend)
	f.counters.Searched = escapes
	return true
}

func (f *Finder) buildOverlay(escapes int) {
	s, count := &f.overlay, len(f.fat)
	if escapes > 0 && f.cache == pairsOnly {
		f.buildTable()
	}
	s.marks = buffer.Extended(s.marks, max(len(s.marks), count))
	if len(s.proxies) == 0 {
		s.proxies, s.boxes = buffer.Sized(s.proxies, count/overlayShare)[:0], buffer.Sized(s.boxes, count/overlayShare)
		s.table.reserve(f.workers, count/overlayShare)
	}
	if escapes == 0 {
		return
	}
	for _, a := range s.proxies {
		s.marks[a] = inOverlay
	}
	for i := range f.chunks {
		c := &f.chunks[i]
		for a := c.first + len(c.moved); a < c.first+c.escapes; a++ { // a tight chunk moves as a whole
			c.moved = append(c.moved, record.Proxy(a))
		}
		for _, a := range c.moved {
			if s.marks[a]&inOverlay == 0 {
				s.proxies = append(s.proxies, a)
			}
			s.marks[a] = inOverlay | movedNow
		}
	}
	s.boxes = buffer.Sized(s.boxes, len(s.proxies))
	for i, a := range s.proxies {
		s.boxes[i] = f.fat[a]
	}
	s.table.build(f.workers, s.boxes, s.table.survey(s.boxes), f.cellSize)
	s.rebuilt += len(s.proxies)
}

// neighbours visits every other proxy that overlaps a, until visit returns false.
func (f *Finder) neighbours(a int, tests *int, visit func(b int, image record.Image) bool) bool {
	s := &f.overlay
	for _, image := range f.images {
		box := f.facing(&f.fat[a], image)
		if !f.table.region(0, &box, tests, func(b int) bool {
			return s.marks[b] != 0 || b == a || visit(b, image)
		}) || !s.table.region(0, &box, tests, func(i int) bool {
			return int(s.proxies[i]) == a || visit(int(s.proxies[i]), image)
		}) {
			return false
		}
	}
	return true
}

func (f *Finder) searchMoved(chunk, _ int) {
	c, s := &f.chunks[chunk], &f.overlay
	c.reset()
	fixedChanged := f.nearFixedChange(c)
	f.followPairs(c, fixedChanged)
	for i, proxy := range c.moved {
		a, before, was := int(proxy), c.tests, nowhere()
		if i < len(c.oldBoxes) {
			was = c.oldBoxes[i]
		}
		if len(f.images) > 1 && !s.wrapped.Load() && f.mayHaveWrapped(&was, &f.fat[a]) {
			s.wrapped.Store(true)
		}
		whole := f.searchNew(c, a, &was)
		if cost := c.tests - before; !whole || cost > groupTests && s.effort.Add(int64(cost)) > 4*int64(len(f.fat)) {
			s.failed.Store(true)
		}
		if s.failed.Load() {
			return
		}
		if f.tree != nil && !fixedChanged {
			for _, image := range f.images {
				f.searchTreeFor(c, a, image)
			}
		}
	}
	if fixedChanged && c.first < c.end {
		f.surveyChunk(chunk, 0)
		f.searchTree(c)
	}
	if len(c.congested) > 0 {
		s.failed.Store(true)
	}
}

// searchNew posts the pairs that a proxy did not have where it was. It returns false if one of them may
// complete a heap, for which both of its proxies must have many neighbours.
func (f *Finder) searchNew(c *chunk, a int, was *geom.AABB) bool {
	listed := func(b int, image record.Image) bool {
		return f.overlay.marks[b]&movedNow == 0 && image == (record.Image{}) && proper(was) && overlap(was, &f.fat[b])
	}
	count := 0
	if !f.neighbours(a, &c.tests, func(b int, image record.Image) bool {
		count++
		return listed(b, image) || c.post(a, b, image)
	}) {
		return false
	}
	return count < manyPartners || f.neighbours(a, &c.tests, func(b int, image record.Image) bool {
		return listed(b, image) || f.hasFewNeighbours(b, &c.tests)
	})
}

func (f *Finder) hasFewNeighbours(a int, tests *int) bool {
	count := 0
	return f.neighbours(a, tests, func(int, record.Image) bool {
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
	wrapped := len(c.unfiled) > 0 && f.overlay.wrapped.Load()
	if wrapped || c.stale > len(c.pairs)/staleShare {
		f.dropParted(c)
		c.changed = c.changed || wrapped
	}
	before := len(c.pairs)
	for _, pair := range c.unfiled {
		c.highest = max(c.highest, higherProxy(pair))
	}
	f.fileChunk(chunk, worker)
	c.stale += len(c.pairs) - before + len(c.moved)
}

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
