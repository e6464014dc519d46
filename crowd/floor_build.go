package crowd

import (
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
)

// newFloor lays a building out on a lattice, and leaves the nodes to be built.
func newFloor(b building, cell float64) (*floor, error) {
	f := &floor{building: b, clearanceUnit: clearanceUnit * b.unit}
	if err := f.layOut(cell); err != nil {
		return nil, err
	}
	// The first floor's least corner is in the middle of a cell, so that walls at round distances from it miss the nodes.
	margin, corner := float64((apronDepth+1)*cell), f.storeys[0].box.Min
	before := corner.Sub(f.box.Min).Scale(1 / cell)
	origin := corner.AddScaled(geom.V(math.Ceil(before.X+apronDepth+1)+0.5, math.Ceil(before.Y+apronDepth+1)+0.5), -cell)
	var fits bool
	f.lattice, fits = newLattice(origin, f.box.Grow(margin), cell)
	fits = fits && f.size()/(cell*cell) <= maxCells
	for i := 0; fits && i < len(f.storeys); i++ {
		fits = f.cover(f.storeys[i].Area, margin, i)
	}
	if !fits {
		size := f.box.Size()
		return nil, failure(ErrTooLarge, "the area is %.6g by %.6g, with %.6g walkable, which is too much for cells of %g: the limit is %d of them; check its units or use larger cells",
			size.X, size.Y, f.size(), cell, maxCells)
	}
	f.linkTiles()
	f.pairTwins()
	return f, nil
}

// build fills in the buckets and the nodes, from the building's walls and the obstacles.
func (f *floor) build(walls []segment) {
	f.nodes = make([]node, f.nodeCount())
	f.buckets = make([][]wall, bucketsPerTile*len(f.tiles))
	for _, s := range walls {
		f.addWall(wall{segment: s})
	}
	for _, o := range f.obstacles {
		for s := range o.edges {
			f.addWall(wall{s, o.id})
		}
	}
	f.updateNodes(f.box)
}

// bucketsIn visits the buckets in a box, each with its middle.
func (f *floor) bucketsIn(box geom.AABB, visit func(bucket *[]wall, middle Vec)) {
	f.partsOf(f.spanOf(box), func(part span) bool {
		for i, j := range part.coarse(bucketShift).nodes {
			i, j = i<<bucketShift+bucketSide/2, j<<bucketShift+bucketSide/2
			visit(&f.buckets[bucketOf(f.index(i, j))], f.position(i, j))
		}
		return true
	})
}

// addWall lists a wall in every bucket that is within range of it. It goes piece by piece, since the box around a
// long slanting wall is mostly far from it.
func (f *floor) addWall(w wall) {
	const halfDiagonal, pieceRanges = 0.71 * bucketSide, 8
	radius := f.wallRange() + float64(halfDiagonal*f.cell)
	from, to := w.inside(corners(f.box.Grow(2 * radius)))
	if from > to {
		return
	}
	part := segment{w.at(from), w.at(to)}
	pieces := math.Floor(part.b.Sub(part.a).Len()/(pieceRanges*radius)) + 1
	for piece := 0.0; piece < pieces; piece++ {
		f.bucketsIn(segment{part.at(piece / pieces), part.at((piece + 1) / pieces)}.bounds().Grow(f.wallRange()), func(bucket *[]wall, middle Vec) {
			if n := len(*bucket); w.distanceSq(middle) <= radius*radius && (n == 0 || (*bucket)[n-1] != w) {
				*bucket = append(*bucket, w)
			}
		})
	}
}

func (f *floor) removeWalls(o *obstacle) {
	f.bucketsIn(o.box.Grow(2*f.wallRange()), func(bucket *[]wall, _ Vec) {
		*bucket = slices.DeleteFunc(*bucket, func(w wall) bool { return w.owner == o.id })
	})
}

// updateNodes works out again the nodes that a change within a box can affect. It returns that box, and those at the
// other side of any end of stairs that it reaches.
func (f *floor) updateNodes(changed geom.AABB) []geom.AABB {
	reach := f.wallRange() + float64(2*f.cell)
	boxes := []geom.AABB{changed}
	for i := range f.portals {
		if p := &f.portals[i]; changed.Grow(reach).Overlaps(f.apronBox(p)) && changed != f.box {
			boxes = append(boxes, f.apronBox(p), f.apronBox(p).Shift(p.offset))
		}
	}
	for _, box := range boxes {
		block := f.spanOf(box.Grow(reach))
		f.markWalkable(block)
		f.partsOf(block, func(part span) bool {
			f.measure(part)
			return true
		})
	}
	f.joinTwins()
	return boxes
}

// markWalkable gives the walkable nodes of a block the greatest clearance, and the others none.
func (f *floor) markWalkable(block span) {
	open := func(index int) { f.nodes[index] = node{maxClearance, maxClearance, maxClearance} }
	shut := func(index int) { f.nodes[index] = node{} }
	f.partsOf(block, func(part span) bool {
		for i, j := range part.nodes {
			shut(f.index(i, j))
		}
		return true
	})
	for i := range f.storeys {
		s := &f.storeys[i]
		f.inside(s.Area, block, open)
		for _, q := range s.stairwells {
			f.inside(q.area(), block, shut)
		}
		for _, p := range s.portals {
			f.inside(p.mouth.area(), block, open)
		}
	}
	for _, o := range f.obstacles {
		f.inside(o.Area, block, shut)
	}
}
