package broadphase

import (
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// searchTree finds the fixed pairs of a whole chunk, whose survey must be current.
func (f *Finder) searchTree(c *chunk) {
	if f.tree == nil || f.tree.root == 0 {
		return
	}
	for _, image := range f.images {
		area := f.facing(&c.survey.Bounds, image)
		if proper(&area) && f.tree.region(f.tree.root, &area, &c.tests, func(int) bool { return false }) {
			continue
		}
		for first := c.first; first < c.end; first += groupSize {
			g := f.groupAt(c, first)
			if f.searchTreeGroup(c, &g, image) {
				continue
			}
			alone := f.removeOutliers(&g)
			if alone == 0 || !f.searchTreeGroup(c, &g, image) {
				alone |= g.members
			}
			for alone != 0 {
				f.searchTreeFor(c, first+alone.take(), image)
			}
		}
	}
}

// searchTreeGroup finds a group's fixed pairs, or reports that too much is near it.
func (f *Finder) searchTreeGroup(c *chunk, g *group, image record.Image) bool {
	area := f.facing(&g.bounds, image)
	var near [groupFinds + 1]int32
	count, ok := f.tree.collect(&area, &c.tests, &near)
	if !ok || !proper(&area) {
		return false
	}
	c.tests += count * len(g.boxes)
	for _, item := range near[:count] {
		box := f.facing(&f.tree.nodes[f.tree.leaves[item]].box, opposite(image))
		for hit := f.overlapping(g, &box); hit != 0; {
			c.unfiled = append(c.unfiled, record.FixedPair(record.Proxy(g.first+hit.take()), item, image))
		}
	}
	return true
}

func (f *Finder) searchTreeFor(c *chunk, a int, image record.Image) {
	if f.partners[a] == congested {
		return
	}
	box := f.facing(&f.fat[a], image)
	var near [groupFinds + 1]int32
	if count, ok := f.tree.collect(&box, &c.tests, &near); ok {
		for _, item := range near[:count] {
			c.unfiled = append(c.unfiled, record.FixedPair(record.Proxy(a), item, image))
		}
		return
	}
	own, large := f.rules.Awake(record.Proxy(a)), 0
	s := searchFor(&own.Class, box)
	if !f.tree.find(&s, func(item int32) bool {
		c.unfiled = append(c.unfiled, record.FixedPair(record.Proxy(a), item, image))
		large += num.OneIf(f.rules.CanBury(item, own.Shape))
		return large < record.HeapDepth
	}) {
		f.congest(c, a)
	}
	c.tests += s.tests
}
