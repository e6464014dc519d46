package crowd

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
)

// field is a flow field: the cost of the best route to a goal from every node of the floor. Where no wall is near,
// the cost is the route's length.
type field struct {
	costs        []float32
	minClearance uint8 // that its routes keep from walls, in clearance units
	point        Vec   // where the goal was when the field was made, if it is a point
}

// clearanceFor returns the clearance, in clearance units, that an agent of a radius needs.
func (f *floor) clearanceFor(radius float64) uint8 {
	return uint8(max(1, clampInt(radius/f.clearanceUnit+(1-clearanceSlack), maxClearance)))
}

// downhill returns the direction of the best route from p, not of unit length, and its cost. It interpolates
// between those corners of p's cell that can be seen from p. Clearance must be f.clearance(p).
func (f *floor) downhill(flow *field, p Vec, clearance float64) (direction Vec, cost float64, ok bool) {
	left, low := f.cellOf(p)
	offset := p.Sub(f.position(left, low)).Scale(f.perCell)
	if direction, cost, ok = f.downhillInTheOpen(flow, left, low, offset); ok {
		return direction, cost, true
	}
	total := 0.0
	for corner := range 4 {
		i, j := left+corner&1, low+corner>>1
		index := j*f.cols + i
		here := flow.costs[index]
		if here == unreached || f.nodes[index].clearance == 0 {
			continue
		}
		if to := f.position(i, j); to.Sub(p).Len() > clearance+float64(float64(f.nodes[index].clearance)*f.clearanceUnit) && f.blocked(segment{p, to}) {
			continue
		}
		weight := float64(math.Abs(float64(1-corner&1)-offset.X)*math.Abs(float64(1-corner>>1)-offset.Y)) + leastWeight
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

// leastWeight is added to each corner's bilinear weight, so that a corner counts even from the far side of its cell.
const leastWeight = 1e-3

// downhillInTheOpen is the fast path of downhill, for a cell whose sides have clearance and whose corners are all
// reached. The corners then share their neighbours, and need no branch. Offset is the point's place in the cell,
// from 0 to 1. It reports false for any other cell.
func (f *floor) downhillInTheOpen(flow *field, left, low int, offset Vec) (direction Vec, cost float64, ok bool) {
	index, cols, minClearance := low*f.cols+left, f.cols, flow.minClearance
	if left == 0 || low == 0 || left+2 >= cols || low+2 >= f.rows {
		return Vec{}, 0, false
	}
	nodes, upperNodes := (*[3]node)(f.nodes[index-1:]), (*[3]node)(f.nodes[index+cols-1:])
	// A wall inside the cell would be within half a cell of a side.
	if sides := min(int(nodes[1].east), int(nodes[1].north), int(nodes[2].north), int(upperNodes[1].east)); sides < int(minClearance) ||
		float64(sides-1)*f.clearanceUnit <= f.cell/2 {
		return Vec{}, 0, false
	}
	lower, upper := (*[4]float32)(flow.costs[index-1:]), (*[4]float32)(flow.costs[index+cols-1:])
	sw, se, nw, ne := bitsOf(lower[1]), bitsOf(lower[2]), bitsOf(upper[1]), bitsOf(upper[2])
	if max(sw, se, nw, ne) == unreachedBits {
		return Vec{}, 0, false
	}
	belowNodes, below, above := (*[2]node)(f.nodes[index-cols:]), (*[2]float32)(flow.costs[index-cols:]), (*[2]float32)(flow.costs[index+2*cols:])
	west, east, south, north, total := math.Abs(1-offset.X), math.Abs(offset.X), math.Abs(1-offset.Y), math.Abs(offset.Y), 0.0
	add := func(here costBits, x, y, weight float64) {
		weight = float64(weight) + leastWeight
		direction, cost, total = direction.AddScaled(geom.V(x, y), weight), cost+float64(float64(here.cost())*weight), total+weight
	}
	add(sw, upwindSlope(overLink(nodes[0].east, minClearance, lower[0]), sw, se), upwindSlope(overLink(belowNodes[0].north, minClearance, below[0]), sw, nw), west*south)
	add(se, upwindSlope(sw, se, overLink(nodes[2].east, minClearance, lower[3])), upwindSlope(overLink(belowNodes[1].north, minClearance, below[1]), se, ne), east*south)
	add(nw, upwindSlope(overLink(upperNodes[0].east, minClearance, upper[0]), nw, ne), upwindSlope(sw, nw, overLink(upperNodes[1].north, minClearance, above[0])), west*north)
	add(ne, upwindSlope(nw, ne, overLink(upperNodes[2].east, minClearance, upper[3])), upwindSlope(se, ne, overLink(upperNodes[2].north, minClearance, above[1])), east*north)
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

// rejoin leads from a place that is too tight for the field to the nearest node on it that can be seen.
func (f *floor) rejoin(flow *field, p Vec) (direction Vec, cost float64, ok bool) {
	least := f.snapRadius(flow.minClearance)
	for i, j := range f.spanOf(geom.AABB{Min: p, Max: p}.Grow(least)).nodes {
		if index := j*f.cols + i; flow.costs[index] != unreached && f.nodes[index].clearance > 0 {
			to := f.position(i, j)
			if distance := to.Sub(p).Len(); distance < least && !f.blocked(segment{p, to}) {
				direction, cost, ok, least = to.Sub(p), float64(flow.costs[index])+distance, true, distance
			}
		}
	}
	return direction, cost, ok
}
