package broadphase

import (
	"math/bits"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

const (
	// A vicinity reaches vicinitySteps of its proxy's travel ahead, or down to half of that to keep within vicinitySizes of its box. It
	// also reaches vicinityMargin of that size to every side.
	vicinitySteps  = 24
	vicinitySizes  = 6
	vicinityMargin = 0.4

	// vicinityItems is the most that a vicinity lists. They are too few to make a heap.
	vicinityItems = record.HeapDepth - 1

	// Small counts vary most, so a chunk's list of items starts with room for at least so many.
	leastNearItems = 256

	// Past so many changes among a chunk's vicinities, it is quicker to find them all again than to test them.
	mostNearChanges = 32
)

// A Vicinity lists the items of the fixed tree in a region around a proxy, so that the proxy walks the tree only when
// it leaves that region. It is true of the region whoever asks, so it need not follow a proxy that is renumbered.
type Vicinity struct {
	first       int32        // in Vicinities.items
	roles       record.Roles // of all its items together, or every role if it is crowded
	count, room uint8
}

// nearItem copies what a search needs of an item, so that it reads memory in order.
type nearItem struct {
	box   geom.AABB
	item  int32
	roles record.Roles
}

const crowded = ^record.Roles(0)

// Has reports whether one of its items may have one of some roles.
func (v *Vicinity) Has(roles record.Roles) bool { return v.roles&roles != 0 }

// Crowded reports whether there were too many items to list, so that the caller must search the tree.
func (v *Vicinity) Crowded() bool { return v.roles == crowded }

// Vicinities holds the vicinities of a chunk's proxies. Only that chunk's task may use it.
type Vicinities struct {
	tree    *Tree
	rules   record.PairRules
	kernels kernel.Grid
	version int // of the tree, when they were last checked

	first   record.Proxy
	list    []Vicinity
	regions []geom.AABB // of each
	items   []nearItem
	bounds  geom.AABB // of their regions
	tests   int
	warmed  record.Roles // only so that the compiler keeps the reads of Warm
}

// MayMeetFixed is false only if no solid item of the tree overlaps a box near one of a chunk's proxies.
func (f *Finder) MayMeetFixed(chunk int, a record.Proxy, box *geom.AABB) bool {
	if tests := 0; f.tree.count <= fewFixed {
		return !f.tree.region(f.tree.root, box, &tests, func(int) bool { return false })
	}
	return f.Vicinities(chunk).MayMeet(a, box, f.solid)
}

// Vicinities returns those of a chunk. They hold until the tree changes.
func (f *Finder) Vicinities(chunk int) *Vicinities { return f.vicinitiesOf(&f.chunks[chunk]) }

func (f *Finder) vicinitiesOf(c *chunk) *Vicinities {
	vs := &c.vicinities
	if vs.tree == nil {
		vs.tree, vs.rules, vs.kernels, vs.bounds = f.tree, f.rules, f.table.kernels, nowhere()
	}
	if vs.first = record.Proxy(c.first); len(vs.list) < c.end-c.first {
		had, count := len(vs.list), c.end-c.first
		vs.list, vs.regions, vs.items = buffer.Extended(vs.list, count), buffer.Extended(vs.regions, count), buffer.WithRoom(vs.items, max(len(vs.items), count, leastNearItems))
		forget(vs.regions[had:])
	}
	if vs.isFullWith(len(vs.items)) {
		vs.makeRoom()
	}
	if vs.version != vs.tree.journal.version {
		vs.follow()
	}
	return vs
}

// isFullWith reports whether so many items leave too little room for those that a step may add.
func (vs *Vicinities) isFullWith(items int) bool { return items > cap(vs.items)/4*3 }

// makeRoom forgets every vicinity, which frees the items' room that they have outgrown or no longer need.
func (vs *Vicinities) makeRoom() {
	used := 0
	for i := range vs.list {
		used, vs.list[i] = used+int(vs.list[i].count), Vicinity{}
	}
	forget(vs.regions)
	// A vicinity takes up to twice its count, so the list grows only if finding them again might fill it at once.
	if vs.items, vs.bounds = vs.items[:0], nowhere(); vs.isFullWith(2 * used) {
		vs.items = buffer.Exact(vs.items, 6*used)[:0]
	}
}

func forget(regions []geom.AABB) {
	for i := range regions {
		regions[i] = nowhere()
	}
}

// follow forgets the vicinities in which the tree has changed.
func (vs *Vicinities) follow() {
	near := 0
	whole := vs.tree.journal.since(vs.version, func(changed *geom.AABB) bool {
		if !overlap(changed, &vs.bounds) {
			return true
		}
		for run := range slices.Chunk(vs.regions, meetRun) {
			for hit := members(vs.kernels.Meet(run, changed)); hit != 0; {
				run[hit.take()] = nowhere()
			}
		}
		near++
		return near < mostNearChanges
	})
	if vs.version = vs.tree.journal.version; !whole {
		forget(vs.regions)
		vs.bounds = nowhere()
	}
}

// Warm reads the items in order, which brings them into the cache much faster than the proxies' searches would.
func (vs *Vicinities) Warm() {
	var roles record.Roles
	for i := range vs.items {
		roles |= vs.items[i].roles
	}
	vs.warmed = roles
}

// Lacks is a quick proof that no item with one of some roles overlaps a box near a proxy.
func (vs *Vicinities) Lacks(a record.Proxy, box *geom.AABB, roles record.Roles) bool {
	return holds(&vs.regions[a-vs.first], box) && vs.list[a-vs.first].roles&roles == 0
}

// Around returns a proxy's vicinity, which holds a box.
func (vs *Vicinities) Around(a record.Proxy, box *geom.AABB) *Vicinity {
	if !holds(&vs.regions[a-vs.first], box) {
		vs.renew(a, box)
	}
	return &vs.list[a-vs.first]
}

// renew finds a vicinity that reaches ahead of a box. If that is crowded, it tries one that only surrounds the box.
func (vs *Vicinities) renew(a record.Proxy, box *geom.AABB) {
	v, region, travel := &vs.list[a-vs.first], &vs.regions[a-vs.first], vs.rules.Travel(a)
	size := halfPerimeter(box) / 2
	around, ahead := box.Grow(float64(vicinityMargin*num.Smaller(box.Size().X, box.Size().Y))), travel.Scale(vicinitySteps)
	if length := ahead.Len(); length > vicinitySizes*size {
		ahead = ahead.Scale(num.Larger(vicinitySizes*size/length, 0.5))
	}
	var found collection
	*region = around.Union(around.Shift(ahead))
	ok := vs.tree.collect(region, vicinityItems, &vs.tests, &found)
	if !ok && ahead.Len() > vicinityMargin*size {
		*region = around
		ok = vs.tree.collect(region, vicinityItems, &vs.tests, &found)
	}
	stretch(&vs.bounds, region)
	if v.count, v.roles = 0, crowded; !ok {
		return
	}
	if found.count > int(v.room) {
		v.first, v.room = int32(len(vs.items)), 1<<bits.Len(uint(found.count-1))
		vs.items = buffer.Extended(vs.items, len(vs.items)+int(v.room))
	}
	v.count, v.roles = uint8(found.count), 0
	for i, leaf := range found.leaves[:found.count] {
		n, roles := &vs.tree.nodes[leaf], vs.tree.digests[leaf].class.Is
		vs.items[int(v.first)+i], v.roles = nearItem{n.box, n.label, roles}, v.roles|roles
	}
}

// Meeting visits the items of a vicinity that overlap a box and have one of some roles.
func (vs *Vicinities) Meeting(v *Vicinity, box *geom.AABB, roles record.Roles, visit func(item int32, box *geom.AABB)) {
	items := vs.items[v.first:][:v.count]
	for i := range items {
		if n := &items[i]; overlapBit(&n.box, box)&num.OneIf(n.roles&roles != 0) != 0 {
			visit(n.item, &n.box)
		}
	}
}

// MayMeet is false only if no item with one of some roles overlaps a box near a proxy.
func (vs *Vicinities) MayMeet(a record.Proxy, box *geom.AABB, roles record.Roles) bool {
	v := vs.Around(a, box)
	met := v.Crowded()
	if v.Has(roles) {
		vs.Meeting(v, box, roles, func(int32, *geom.AABB) { met = true })
	}
	return met
}
