package crowd

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
)

// field is a flow field: the cost of the best route to a goal from every node of the floor, for agents of one width.
// Where nothing is in the way, the cost is the route's length.
type field struct {
	costs        []float32
	minClearance uint8 // that its routes keep from walls, in clearance units
	point        Vec   // where the goal was when the field was made, if it is a point
	stale        bool  // it must be made again
	aged         bool  // the queues may have changed since it was made
	repairs      heap  // the nodes whose costs no longer follow from their neighbours'
	seeds        []seed
}

// clearanceFor returns the clearance, in clearance units, that an agent of a radius needs.
func (f *floor) clearanceFor(radius float64) uint8 {
	return uint8(max(1, clampInt(radius/f.clearanceUnit+(1-clearanceSlack), maxClearance)))
}

func (f *floor) radiusOf(flow *field) float64 {
	return float64(float64(flow.minClearance) * f.clearanceUnit)
}

// downhill returns the direction of the best route from p, not of unit length, and its cost. It interpolates
// between the corners of p's cell. Clearance must be f.clearance(p).
func (f *floor) downhill(flow *field, p Vec, clearance float64) (direction Vec, cost float64, ok bool) {
	left, low := f.cellOf(p)
	offset, sw := p.Sub(f.position(left, low)).Scale(f.perCell), f.index(left, low)
	if direction, cost, ok = f.downhillInTheOpen(flow, sw, offset); ok {
		return direction, cost, true
	}
	corners, usable := [...]int{sw, f.east(sw), f.north(sw), f.east(f.north(sw))}, [4]bool{}
	cheapest, dearest := float32(unreached), float32(0)
	for k, index := range corners {
		here := flow.costs[index]
		if usable[k] = here != unreached && f.nodes[index].clearance > 0 && f.sees(p, clearance, index, f.position(left+k&1, low+k>>1)); usable[k] {
			cheapest, dearest = min(cheapest, here), max(dearest, here)
		}
	}
	// Corners whose costs are far apart may lie on the two sides of a gap that the agent can see through but not pass.
	doubtful, total := float64(dearest-cheapest) > 2*maxWallCost*f.cell, 0.0
	for k, index := range corners {
		if !usable[k] || doubtful && !f.reaches(flow, p, index) {
			continue
		}
		here := flow.costs[index]
		weight := float64(math.Abs(float64(1-k&1)-offset.X)*math.Abs(float64(1-k>>1)-offset.Y)) + leastWeight
		west, east, south, north := f.around(flow.costs, index, flow.minClearance)
		direction = direction.AddScaled(geom.V(upwindSlope(west, bitsOf(here), east), upwindSlope(south, bitsOf(here), north)), weight)
		cost += float64(float64(here) * weight)
		total += weight
	}
	if total == 0 {
		return f.rejoin(flow, p)
	}
	return direction, cost / total, true
}

// reaches reports whether an agent at p can walk straight to a node's stand-in.
func (f *floor) reaches(flow *field, p Vec, index int) bool {
	return f.admits(segment{p, f.standingAt(f.placeOf(index)).standIn}, f.radiusOf(flow))
}

// leadsFrom reports whether an agent at p has a route. Unlike downhill, it is never fooled by a gap that is too narrow.
func (f *floor) leadsFrom(flow *field, p Vec) bool {
	left, low := f.cellOf(p)
	sw := f.index(left, low)
	if _, _, ok := f.downhillInTheOpen(flow, sw, Vec{}); ok {
		return true
	}
	for _, index := range [...]int{sw, f.east(sw), f.north(sw), f.east(f.north(sw))} {
		if flow.costs[index] != unreached && f.nodes[index].clearance > 0 && f.reaches(flow, p, index) {
			return true
		}
	}
	_, _, ok := f.rejoin(flow, p)
	return ok
}

// leastWeight is added to each corner's bilinear weight, so that a corner counts even from the far side of its cell.
const leastWeight = 1e-3

// downhillInTheOpen is the fast path of downhill, for a cell whose sides have clearance and whose corners are all
// reached. The corners then share their neighbours. Offset is the point's place in the cell, from 0 to 1. It reports
// false for any other cell.
func (f *floor) downhillInTheOpen(flow *field, swAt int, offset Vec) (direction Vec, cost float64, ok bool) {
	nodes, costs, minClearance := f.nodes, flow.costs, flow.minClearance
	seAt, nwAt := f.east(swAt), f.north(swAt)
	neAt := f.east(nwAt)
	// A wall inside the cell would be within half a cell of a side.
	if sides := min(int(nodes[swAt].east), int(nodes[swAt].north), int(nodes[seAt].north), int(nodes[nwAt].east)); sides < int(minClearance) ||
		float64(float64(sides-1)*f.clearanceUnit)-f.shift() <= f.cell/2 {
		return Vec{}, 0, false
	}
	sw, se, nw, ne := bitsOf(costs[swAt]), bitsOf(costs[seAt]), bitsOf(costs[nwAt]), bitsOf(costs[neAt])
	if max(sw, se, nw, ne) == unreachedBits {
		return Vec{}, 0, false
	}
	westOf := func(index int) costBits {
		index = f.west(index)
		return overLink(nodes[index].east, minClearance, costs[index])
	}
	southOf := func(index int) costBits {
		index = f.south(index)
		return overLink(nodes[index].north, minClearance, costs[index])
	}
	eastOf := func(index int) costBits { return overLink(nodes[index].east, minClearance, costs[f.east(index)]) }
	northOf := func(index int) costBits { return overLink(nodes[index].north, minClearance, costs[f.north(index)]) }
	west, east, south, north, total := math.Abs(1-offset.X), math.Abs(offset.X), math.Abs(1-offset.Y), math.Abs(offset.Y), 0.0
	add := func(here costBits, x, y, weight float64) {
		weight = float64(weight) + leastWeight
		direction, cost, total = direction.AddScaled(geom.V(x, y), weight), cost+float64(float64(here.cost())*weight), total+weight
	}
	add(sw, upwindSlope(westOf(swAt), sw, se), upwindSlope(southOf(swAt), sw, nw), west*south)
	add(se, upwindSlope(sw, se, eastOf(seAt)), upwindSlope(southOf(seAt), se, ne), east*south)
	add(nw, upwindSlope(westOf(nwAt), nw, ne), upwindSlope(sw, nw, northOf(nwAt)), west*north)
	add(ne, upwindSlope(nw, ne, eastOf(neAt)), upwindSlope(se, ne, northOf(neAt)), east*north)
	return direction, cost / total, true
}

// upwindSlope is the upwind difference along one axis: positive if the route leads to the later node.
func upwindSlope(before, here, after costBits) float64 {
	drop := here.cost() - min(before, here, after).cost()
	return float64((bitsOf(drop) | costBits(num.OneIf(before < after))<<31).cost())
}

// snapRadius is how far from a point the nearest node with enough clearance may be.
func (f *floor) snapRadius(minClearance uint8) float64 {
	return float64(1.5*float64(minClearance)*f.clearanceUnit) + float64(2*f.cell)
}

// rejoin leads from a place that is too tight for the field to the nearest node on it that the agent can walk to.
func (f *floor) rejoin(flow *field, p Vec) (direction Vec, cost float64, ok bool) {
	least := f.snapRadius(flow.minClearance)
	for i, j := range f.spanOf(around(p, least)).nodes {
		if index := f.index(i, j); flow.costs[index] != unreached && f.nodes[index].clearance > 0 {
			to := f.position(i, j)
			if distance := to.Sub(p).Len(); distance < least && !f.blocked(segment{p, to}) && f.reaches(flow, p, index) {
				direction, cost, ok, least = to.Sub(p), float64(flow.costs[index])+distance, true, distance
			}
		}
	}
	return direction, cost, ok
}
