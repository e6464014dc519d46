package broadphase

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// fewFixed is the most items of the tree that are quicker to test against all of a chunk's boxes than to look up for each.
const fewFixed = 8

// A chunk that has found more asks again only once in so many searches.
const searchesPerTry = 16

// meetRun is the most boxes that the Meet kernel takes.
const meetRun = 64

// searchTree finds the fixed pairs of a whole chunk, whose survey must be current.
func (f *Finder) searchTree(c *chunk) {
	if f.tree == nil || f.tree.root == 0 {
		return
	}
	for _, image := range f.images {
		var found collection
		area, own := f.facing(&c.survey.Bounds, image), image == record.Image{}
		switch {
		case (c.amongMany == 0 || !own) && proper(&area) && f.tree.collect(&area, fewFixed, &c.tests, &found):
			f.meetAll(c, found.leaves[:found.count], image)
		case own:
			f.searchVicinities(c)
			c.amongMany = (c.amongMany + 1) % searchesPerTry
		default:
			for a := c.first; a < c.end; a++ {
				f.searchTreeFor(c, a, image)
			}
		}
	}
}

// meetAll tests each of a chunk's boxes against some leaves of the tree.
func (f *Finder) meetAll(c *chunk, leaves []nodeID, image record.Image) {
	for _, leaf := range leaves {
		n := &f.tree.nodes[leaf]
		box := f.facing(&n.box, opposite(image))
		for first := c.first; first < c.end && f.tree.digests[leaf].class.Is&f.solid != 0; first += meetRun {
			for hit := members(f.table.kernels.Meet(f.fat[first:min(first+meetRun, c.end)], &box)); hit != 0; {
				c.unfiled = append(c.unfiled, record.FixedPair(record.Proxy(first+hit.take()), n.label, image))
			}
		}
	}
	c.tests += len(leaves) * (c.end - c.first) / 4 // the kernel tests four at a time
}

// searchVicinities finds a chunk's fixed pairs proxy by proxy.
func (f *Finder) searchVicinities(c *chunk) {
	vs, boxes := f.vicinitiesOf(c), f.fat[c.first:c.end]
	for i := 0; i < len(boxes); i++ {
		if i += f.table.kernels.FirstMisfit(boxes[i:], vs.regions[i:], math.MaxFloat32); i < len(boxes) {
			vs.renew(record.Proxy(c.first+i), &boxes[i])
		}
	}
	vs.Warm()
	for i := range boxes {
		if v := &vs.list[i]; v.Has(f.solid) {
			f.searchVicinity(c, c.first+i, v)
		}
	}
	c.tests, vs.tests = c.tests+vs.tests+len(boxes), 0
}

// searchFixed finds the fixed pairs of one proxy.
func (f *Finder) searchFixed(c *chunk, a int) {
	for _, image := range f.images {
		if image != (record.Image{}) || f.tree.count <= fewFixed {
			f.searchTreeFor(c, a, image)
		} else if v := f.vicinitiesOf(c).Around(record.Proxy(a), &f.fat[a]); v.Has(f.solid) {
			f.searchVicinity(c, a, v)
		}
	}
}

func (f *Finder) searchVicinity(c *chunk, a int, v *Vicinity) {
	if v.Crowded() {
		f.searchTreeFor(c, a, record.Image{})
		return
	}
	c.tests += int(v.count)
	c.vicinities.Meeting(v, &f.fat[a], f.solid, func(item int32, _ *geom.AABB) {
		c.unfiled = append(c.unfiled, record.FixedPair(record.Proxy(a), item, record.Image{}))
	})
}

// searchTreeFor walks the tree for one proxy, which is congested if enough items may bury it.
func (f *Finder) searchTreeFor(c *chunk, a int, image record.Image) {
	if f.partners[a] == congested {
		return
	}
	box := f.facing(&f.fat[a], image)
	var found collection
	if f.tree.collect(&box, vicinityItems, &c.tests, &found) {
		for _, leaf := range found.leaves[:found.count] {
			c.unfiled = append(c.unfiled, record.FixedPair(record.Proxy(a), f.tree.nodes[leaf].label, image))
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
