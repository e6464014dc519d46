package crowd

import "slices"

// seed is a node at which routes end, with the distance that is left from there.
type seed struct {
	index int32
	cost  float32
}

// seedsOf appends the seeds of a goal whose point, if it has one, is as given.
func (s *state) seedsOf(seeds []seed, g *goal, point Vec, minClearance uint8) []seed {
	if g.kind != toExits {
		return s.floor.seedPoint(seeds, point, minClearance)
	}
	for _, e := range g.exits {
		seeds = s.floor.seedZone(seeds, &s.exit(e).zone, minClearance)
	}
	return seeds
}

// footing returns the place nearest to a node at which an agent has a clearance: the node itself, or its stand-in.
func (f *floor) footing(index int, at Vec, minClearance uint8) (Vec, bool) {
	n := f.nodes[index]
	switch {
	case n.clearance == 0 || f.isApron(index):
		return at, false
	case n.clearance >= minClearance:
		return at, true
	case max(n.east, n.north, f.nodes[f.west(index)].east, f.nodes[f.south(index)].north) < minClearance:
		return at, false
	}
	return f.standingAt(f.placeOf(index)).standIn, true
}

// seedPoint appends the nodes around a point.
func (f *floor) seedPoint(seeds []seed, point Vec, minClearance uint8) []seed {
	radius := f.snapRadius(minClearance)
	for i, j := range f.spanOf(around(point, radius)).nodes {
		index, p := f.index(i, j), f.position(i, j)
		if distance := p.Sub(point).Len(); distance <= radius {
			if _, ok := f.footing(index, p, minClearance); ok && !f.blocked(segment{p, point}) {
				seeds = append(seeds, seed{int32(index), float32(distance)})
			}
		}
	}
	return seeds
}

// seedZone appends the nodes in a zone, and those a short step from it, in case it is thinner than a cell. A node
// that is too near a wall to stand on costs more, so that routes lead on to where the agent can be.
func (f *floor) seedZone(seeds []seed, z *zone, minClearance uint8) []seed {
	radius := float64(float64(minClearance) * f.clearanceUnit)
	for index, at := range f.nodesIn(z.box.Grow(f.cell)) {
		p, ok := f.footing(index, at, minClearance)
		if !ok {
			continue
		}
		if z.holds(p) {
			seeds = append(seeds, seed{int32(index), float32(p.Sub(at).Len())})
		} else if to := z.nearestEdge(p); to.Sub(p).Len() <= f.cell && f.fits(to, radius) && !f.blocked(segment{p, to}) {
			seeds = append(seeds, seed{int32(index), float32(to.Sub(at).Len())})
		}
	}
	return seeds
}

// sortSeeds puts seeds in the order of their nodes, and keeps the cheapest for each.
func sortSeeds(seeds []seed) []seed {
	slices.SortFunc(seeds, func(a, b seed) int {
		if a.index != b.index {
			return int(a.index - b.index)
		}
		return int(int32(bitsOf(a.cost) - bitsOf(b.cost)))
	})
	return slices.CompactFunc(seeds, func(a, b seed) bool { return a.index == b.index })
}
