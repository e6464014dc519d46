package broadphase

import (
	"math"
	"math/bits"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

const (
	// Consecutive proxies lie close together, so a group asks once for what is near it all...
	groupSize = 32

	// ...unless that is more than this many boxes, or takes more than this many tests to find.
	groupFinds = 12
	groupTests = 256

	// So few search quicker one by one.
	fewToGroup = 3
)

// group is a subset of a run of consecutive proxies, which search together.
type group struct {
	first   int
	boxes   []geom.AABB // of the whole run
	members members
	bounds  geom.AABB // of the members
}

// members has a bit for each proxy of a run.
type members uint64

// take removes the lowest member and returns it.
func (m *members) take() int {
	lowest := bits.TrailingZeros64(uint64(*m))
	*m &= *m - 1
	return lowest
}

func (f *Finder) groupAt(c *chunk, first int) group {
	boxes := f.fat[first:min(first+groupSize, c.end)]
	g := group{first, boxes, 1<<len(boxes) - 1, f.table.survey(boxes).Bounds}
	if !proper(&g.bounds) { // a NaN, which must not hide the other boxes
		g.bounds = everywhere()
	}
	return g
}

// overlapping returns the members that overlap a box.
func (f *Finder) overlapping(g *group, box *geom.AABB) members {
	return g.members & members(f.table.kernels.Meet(g.boxes, box))
}

// removeOutliers keeps the members that are near the most compact quarter of a group, and returns
// the others. A row that was filled since the last sort can be anywhere.
func (f *Finder) removeOutliers(g *group) (outliers members) {
	core, least := nowhere(), math.Inf(1)
	for i := 0; i+groupSize/4 <= len(g.boxes); i += groupSize / 4 {
		if quarter := f.table.survey(g.boxes[i : i+groupSize/4]).Bounds; halfPerimeter(&quarter) < least {
			core, least = quarter, halfPerimeter(&quarter)
		}
	}
	core = core.Grow(least)
	outliers = g.members &^ f.overlapping(g, &core)
	g.members, g.bounds = g.members&^outliers, nowhere()
	for rest := g.members; rest != 0; {
		stretch(&g.bounds, &g.boxes[rest.take()])
	}
	return outliers
}

// searchCoarser finds the partners of a chunk's proxies in coarser levels and across periodic sides.
func (f *Finder) searchCoarser(c *chunk) {
	t := &f.table
	nearSide := f.nearPeriodicSide(&c.survey.Bounds)
	apart := proper(&c.survey.Bounds) && !nearSide
	for rank := 1; rank < len(t.levels) && apart; rank++ {
		apart = !overlap(&t.levels[rank].bounds, &c.survey.Bounds)
	}
	if apart || !nearSide && len(t.levels) == 1 {
		return
	}
	for first := c.first; first < c.end; first += groupSize {
		if finer := t.finerThanTop(first, min(first+groupSize, c.end)); !nearSide && bits.OnesCount64(uint64(finer)) <= fewToGroup {
			for finer != 0 {
				f.searchAlone(c, first+finer.take(), false)
			}
			continue
		}
		g := f.groupAt(c, first)
		alone := g.members
		if !nearSide || !f.nearPeriodicSide(&g.bounds) { // else each proxy counts its partners on both sides
			alone = f.searchTogether(c, &g)
		}
		for alone != 0 {
			f.searchAlone(c, first+alone.take(), nearSide)
		}
	}
}

// finerThanTop returns those of a run of items that are not in the coarsest level.
func (t *table) finerThanTop(first, end int) (finer members) {
	if top := uint8(len(t.levels) - 1); top > 0 {
		for i, rank := range t.ranks[first:end] {
			finer |= members(num.OneIf(rank < top)) << i
		}
	}
	return finer
}

// searchTogether searches coarser levels for as much of a group as it can, and returns the rest.
func (f *Finder) searchTogether(c *chunk, g *group) (rest members) {
	if f.searchGroup(c, g) {
		return 0
	}
	rest = f.removeOutliers(g)
	if rest == 0 || !f.searchGroup(c, g) {
		rest |= g.members
	}
	return rest
}

// searchGroup finds a group's partners in coarser levels, or reports that too much is near it.
func (f *Finder) searchGroup(c *chunk, g *group) bool {
	t := &f.table
	finest := len(t.levels)
	for rest := g.members; rest != 0 && finest > 0; {
		finest = min(finest, t.rank(g.first+rest.take()))
	}
	var near [groupFinds]int
	count, budget := 0, c.tests+groupTests
	if !t.cheapRegion(finest+1, &g.bounds) || !t.region(finest+1, &g.bounds, &c.tests, func(b int) bool {
		if count == groupFinds || c.tests > budget {
			return false
		}
		near[count] = b
		count++
		return true
	}) {
		return false
	}
	c.tests += count * len(g.boxes)
	for _, b := range near[:count] {
		for hit := f.overlapping(g, &f.fat[b]); hit != 0; {
			if a := g.first + hit.take(); t.ranks[b] > t.ranks[a] {
				f.postPartner(c, a, b, record.Image{})
			}
		}
	}
	return true
}

func (f *Finder) searchAlone(c *chunk, a int, nearSide bool) {
	box := &f.fat[a]
	if !f.table.region(f.table.rank(a)+1, box, &c.tests, func(b int) bool { return f.postPartner(c, a, b, record.Image{}) }) {
		f.congest(c, a)
	} else if nearSide && f.nearPeriodicSide(box) {
		f.searchImages(c, a)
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
