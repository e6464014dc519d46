package broadphase

import (
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// A proxy is congested if its search of the grid meets many partners in one place or a crowded cell, or if enough
// items of the tree may bury it. The cluster takes the congested proxies and all that overlap them, and finds the pairs
// among those.
//
// Which proxies are congested depends on margins, cells and rows, but the result does not, since every heap is in the
// cluster whole: the boxes that bury a shape share a point, so the first of them in the grid's order meets all the rest.
const (
	manyPartners = record.HeapDepth - 1
	congested    = math.MaxUint8
)

// congest hands a proxy over to the cluster.
func (f *Finder) congest(c *chunk, a int) {
	if f.partners[a] != congested {
		f.partners[a], c.congested = congested, append(c.congested, record.Proxy(a))
	}
}

// postPartner posts a partner that a has found outside its own level, and reports whether its search may go on. A proxy
// with too many is congested instead.
func (f *Finder) postPartner(c *chunk, a, b int, image record.Image) bool {
	if f.partners[a] >= manyPartners-1 {
		f.congest(c, a)
		return false
	}
	f.partners[a]++
	c.mostPartners = max(c.mostPartners, int(f.partners[a]))
	return c.post(a, b, image)
}

// dropCongested looks among a chunk's pairs, from first on, for proxies with many partners in one place, and drops
// their pairs.
func (f *Finder) dropCongested(c *chunk, first int) {
	pairs := c.pairs[first:]
	if !mayHaveRun(pairs, manyPartners-c.mostPartners) {
		return
	}
	c.pairs = c.pairs[:first]
	for len(pairs) > 0 {
		a, run := pairs[0].A(), 1
		for run < len(pairs) && pairs[run].A() == a {
			run++
		}
		if depth := manyPartners - int(f.partners[a]); run >= depth && mayStack(f.fat, pairs[:run], depth) {
			f.congest(c, int(a))
		} else {
			c.pairs = append(c.pairs, pairs[:run]...)
		}
		pairs = pairs[run:]
	}
}

// mayStack is true if some point of a box may lie in depth of its partners. Fast or crushed bodies often have many
// partners, but all around them, and the grid is quicker for those than the cluster. It counts the partners that reach
// each of 8 by 8 parts of the box, with a byte for each part.
func mayStack(boxes []geom.AABB, run []record.Pair, depth int) bool {
	const parts, ones = 8, 0x0101010101010101
	if depth <= 0 {
		return true
	}
	own := &boxes[run[0].A()]
	scale := geom.V(parts/own.Size().X, parts/own.Size().Y)
	part := func(offset, scale float64) int { return int(clamp(offset*scale, 0, parts-1)) }
	var rows [parts]uint64
	for _, pair := range run {
		low, high := boxes[pair.B()].Min.Sub(own.Min), boxes[pair.B()].Max.Sub(own.Min)
		columns := uint64(ones) << (8 * part(low.X, scale.X)) & (ones >> (8 * (parts - 1 - part(high.X, scale.X))))
		for y, top := part(low.Y, scale.Y), part(high.Y, scale.Y); y <= top; y++ {
			// The second sum sets the top bit of a byte that has reached the depth.
			if rows[y] += columns; (rows[y]+uint64(128-depth)*ones)&(128*ones) != 0 {
				return true
			}
		}
	}
	return false
}

// mayHaveRun is true if any proxy owns so many of the pairs, which are in order.
func mayHaveRun(pairs []record.Pair, length int) bool {
	// Such a run covers two neighbouring multiples of half its length.
	for half, i := length/2, length/2; i < len(pairs); i += half {
		if pairs[i].A() == pairs[i-half].A() {
			return true
		}
	}
	return false
}

// searchCluster replaces the pairs that the grid found about the congested proxies with the cluster's.
func (f *Finder) searchCluster() {
	cl := &f.cluster
	cl.Reset()
	if f.addToCluster(); len(cl.members) == 0 {
		return
	}
	f.eachChunk(len(f.fat), f.jobs.surround)
	f.addToCluster()
	if f.tree != nil {
		cl.Gather(f.tree)
	}
	f.eachChunk(len(f.fat), f.jobs.dropClustered)
	cl.Search()
	outbox := &f.chunks[0].outbox
	for task := range cl.Tasks() {
		for _, link := range cl.Links(task) {
			a, b, image := cl.Ends(link)
			if a.Proxy == record.NoProxy || b.Proxy != record.NoProxy && b.Proxy < a.Proxy {
				a, b, image = b, a, opposite(image)
			}
			if b.Proxy == record.NoProxy {
				*outbox = append(*outbox, record.FixedPair(a.Proxy, b.Shape, image))
			} else {
				*outbox = append(*outbox, record.MovingPair(a.Proxy, b.Proxy, image))
			}
		}
	}
}

// addToCluster adds to the cluster the proxies that the chunks have listed for it.
func (f *Finder) addToCluster() {
	for i := range f.chunks {
		c := &f.chunks[i]
		for _, a := range c.congested {
			m := f.rules.Awake(a)
			m.Box = f.exact[a]
			f.cluster.Add(&m)
		}
		c.congested = c.congested[:0]
	}
}

// congestNeighbors lists the proxies that overlap a congested one, whether or not they can collide.
func (f *Finder) congestNeighbors(chunk, _ int) {
	c, tree := &f.chunks[chunk], &f.cluster.loose
	stop := func(int) bool { return false }
	for _, image := range f.images {
		area := f.facing(&c.survey.Bounds, image)
		if proper(&area) && tree.region(tree.root, &area, &c.tests, stop) {
			continue
		}
		for a := c.first; a < c.end; a++ {
			if box := f.facing(&f.exact[a], image); f.partners[a] != congested && !tree.region(tree.root, &box, &c.tests, stop) {
				f.congest(c, a)
			}
		}
	}
}

// dropClustered drops the pairs that the cluster will find, or leave out.
func (f *Finder) dropClustered(chunk, _ int) {
	c := &f.chunks[chunk]
	within := func(pair record.Pair) bool {
		return f.partners[pair.A()] == congested && (pair.Fixed() || f.partners[pair.B()] == congested)
	}
	c.pairs, c.unfiled, c.outbox = slices.DeleteFunc(c.pairs, within), slices.DeleteFunc(c.unfiled, within), slices.DeleteFunc(c.outbox, within)
}
