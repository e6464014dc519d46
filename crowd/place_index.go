package crowd

import (
	"math"

	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/kernel"
)

// placeIndex finds lines, slow zones and exits by where they are.
type placeIndex struct {
	lines, slowZones boxIndex
	exits            []*boxIndex // by goal: its items are places in the goal's list
}

// boxIndex is a grid of the boxes of a list.
type boxIndex struct {
	broadphase.Grid
	boxes []geom.AABB
	tree  broadphase.Tree // of the same boxes, for the nearest
}

// follow builds the grid again if the list has grown, or was forgotten.
func (x *boxIndex) follow(kernels kernel.Grid, count int, boxOf func(i int) geom.AABB) {
	if len(x.boxes) == count {
		return
	}
	x.boxes = x.boxes[:0]
	x.tree.Clear()
	for i := range count {
		x.boxes = append(x.boxes, boxOf(i))
		x.tree.Set(i, x.boxes[i])
	}
	x.UseKernels(kernels)
	x.Build(x.boxes)
}

// each visits the items whose boxes overlap a box, in any order.
func (x *boxIndex) each(box geom.AABB, visit func(item int)) {
	if len(x.boxes) > 0 {
		x.Within(&box, func(item int, _ *geom.AABB) bool {
			visit(item)
			return true
		})
	}
}

// forget is for when an item has been taken out of the list.
func (x *boxIndex) forget() { x.boxes = x.boxes[:0] }

func (x *placeIndex) forgetExits(slot goalSlot) {
	if int(slot) < len(x.exits) {
		x.exits[slot].forget()
	}
}

// forget is for when the lists have been replaced.
func (x *placeIndex) forget() {
	x.lines.forget()
	x.slowZones.forget()
	for _, exits := range x.exits {
		exits.forget()
	}
}

// indexPlaces brings the index up to date, before a step.
func (c *Crowd) indexPlaces() {
	x := &c.places
	x.lines.follow(c.gridKernels, len(c.lines), func(i int) geom.AABB { return c.lines[i].bounds() })
	x.slowZones.follow(c.gridKernels, len(c.slowZones), func(i int) geom.AABB { return c.slowZones[i].box })
	for id := range c.goals {
		if id == len(x.exits) {
			x.exits = append(x.exits, new(boxIndex))
		}
		g := &c.goals[id]
		x.exits[id].follow(c.gridKernels, len(g.exits), func(i int) geom.AABB { return c.exit(g.exits[i]).box })
		g.exitIndex = x.exits[id]
	}
}

// nearestExit returns the offset from a point to the nearest of a goal's exits; of equals, the first in its list.
func (c *Crowd) nearestExit(g *goal, p Vec) Vec {
	const fewExits = 8
	best, least, first := Vec{}, math.Inf(1), 0
	consider := func(i int) {
		z := &c.exit(g.exits[i]).zone
		seenFrom := z.box.Center().Add(c.space.shortest(p.Sub(z.box.Center())))
		if offset := z.nearestEdge(seenFrom).Sub(seenFrom); offset.LenSq() < least || offset.LenSq() == least && i < first {
			best, least, first = offset, offset.LenSq(), i
		}
	}
	if len(g.exits) <= fewExits || g.exitIndex == nil || c.space.periodic() {
		for i := range g.exits {
			consider(i)
		}
		return best
	}
	g.exitIndex.tree.Nearest(p, func(i int) float64 {
		consider(i)
		const ties = 1 + 1e-9
		return least * ties
	})
	return best
}
