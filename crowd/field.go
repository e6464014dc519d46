package crowd

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
)

// field is the cost of the best way to a goal from every node: its length, where no wall is near.
type field struct {
	costs []float32
	need  uint8 // the room that it keeps, in roomUnits
	point Vec   // where the goal was when the field was made, if it is a point
}

func (f *floor) needOf(radius float64) uint8 {
	return uint8(max(1, clampInt(radius/f.roomUnit+(1-roomSlack), maxRoom)))
}

// downhill returns the direction of the best way from p, of any length, and its cost.
// It heeds only nodes that can be seen from p. room is f.room(p).
func (f *floor) downhill(way *field, p Vec, room float64) (direction Vec, cost float64, ok bool) {
	left, low := f.cellOf(p)
	share := p.Sub(f.position(left, low)).Scale(f.perCell)
	if direction, cost, ok = f.downhillInTheOpen(way, left, low, share); ok {
		return direction, cost, true
	}
	total := 0.0
	for corner := range 4 {
		i, j := left+corner&1, low+corner>>1
		index := j*f.cols + i
		here := way.costs[index]
		if here == unreached || f.nodes[index].room == 0 {
			continue
		}
		if to := f.position(i, j); to.Sub(p).Len() > room+float64(float64(f.nodes[index].room)*f.roomUnit) && f.blocked(segment{p, to}) {
			continue
		}
		weight := float64(math.Abs(float64(1-corner&1)-share.X)*math.Abs(float64(1-corner>>1)-share.Y)) + leastWeight
		west, east, south, north := f.around(way.costs, index, way.need)
		direction = direction.AddScaled(geom.V(descent(west, rankOf(here), east), descent(south, rankOf(here), north)), weight)
		cost += float64(float64(here) * weight)
		total += weight
	}
	if total == 0 {
		return f.rejoin(way, p)
	}
	return direction, cost / total, true
}

const leastWeight = 1e-3 // of a corner

// downhillInTheOpen is downhill for most cells, whose sides have room and whose corners are reached and can be seen.
// The corners then share their neighbours, and need no branch. It reports false for any other cell.
func (f *floor) downhillInTheOpen(way *field, left, low int, share Vec) (direction Vec, cost float64, ok bool) {
	index, cols, need := low*f.cols+left, f.cols, way.need
	if left == 0 || low == 0 || left+2 >= cols || low+2 >= f.rows {
		return Vec{}, 0, false
	}
	nodes, upperNodes := (*[3]node)(f.nodes[index-1:]), (*[3]node)(f.nodes[index+cols-1:])
	// A wall inside the cell would be within half a cell of a side.
	if sides := min(int(nodes[1].east), int(nodes[1].north), int(nodes[2].north), int(upperNodes[1].east)); sides < int(need) ||
		float64(sides-1)*f.roomUnit <= f.cell/2 {
		return Vec{}, 0, false
	}
	lower, upper := (*[4]float32)(way.costs[index-1:]), (*[4]float32)(way.costs[index+cols-1:])
	sw, se, nw, ne := rankOf(lower[1]), rankOf(lower[2]), rankOf(upper[1]), rankOf(upper[2])
	if max(sw, se, nw, ne) == unreachedRank {
		return Vec{}, 0, false
	}
	belowNodes, below, above := (*[2]node)(f.nodes[index-cols:]), (*[2]float32)(way.costs[index-cols:]), (*[2]float32)(way.costs[index+2*cols:])
	west, east, south, north, total := math.Abs(1-share.X), math.Abs(share.X), math.Abs(1-share.Y), math.Abs(share.Y), 0.0
	add := func(here rank, x, y, weight float64) {
		weight = float64(weight) + leastWeight
		direction, cost, total = direction.AddScaled(geom.V(x, y), weight), cost+float64(float64(here.cost())*weight), total+weight
	}
	add(sw, descent(over(nodes[0].east, need, lower[0]), sw, se), descent(over(belowNodes[0].north, need, below[0]), sw, nw), west*south)
	add(se, descent(sw, se, over(nodes[2].east, need, lower[3])), descent(over(belowNodes[1].north, need, below[1]), se, ne), east*south)
	add(nw, descent(over(upperNodes[0].east, need, upper[0]), nw, ne), descent(sw, nw, over(upperNodes[1].north, need, above[0])), west*north)
	add(ne, descent(nw, ne, over(upperNodes[2].east, need, upper[3])), descent(se, ne, over(upperNodes[2].north, need, above[1])), east*north)
	return direction, cost / total, true
}

// descent is the upwind difference along one axis: positive if the way leads to the later node.
func descent(before, here, after rank) float64 {
	drop := here.cost() - min(before, here, after).cost()
	return float64((rankOf(drop) | rank(num.OneIf(before < after))<<31).cost())
}

// nearby is how far from a point the nearest node with enough room may be.
func (f *floor) nearby(need uint8) float64 {
	return float64(1.5*float64(need)*f.roomUnit) + float64(2*f.cell)
}

// rejoin leads from a place that is too tight for the field to the nearest node on it that can be seen.
func (f *floor) rejoin(way *field, p Vec) (direction Vec, cost float64, ok bool) {
	least := f.nearby(way.need)
	for i, j := range f.spanOf(geom.AABB{Min: p, Max: p}.Grow(least)).nodes {
		if index := j*f.cols + i; way.costs[index] != unreached && f.nodes[index].room > 0 {
			to := f.position(i, j)
			if distance := to.Sub(p).Len(); distance < least && !f.blocked(segment{p, to}) {
				direction, cost, ok, least = to.Sub(p), float64(way.costs[index])+distance, true, distance
			}
		}
	}
	return direction, cost, ok
}

// seedPoint starts a march from the nodes around a point.
func (f *floor) seedPoint(m *march, point Vec, need uint8) {
	reach := f.nearby(need)
	for i, j := range f.spanOf(geom.AABB{Min: point, Max: point}.Grow(reach)).nodes {
		p := f.position(i, j)
		if distance := p.Sub(point).Len(); f.nodes[j*f.cols+i].room >= need && distance <= reach && !f.blocked(segment{p, point}) {
			m.push(j*f.cols+i, distance)
		}
	}
}

// seedZone starts a march from the nodes in a zone, and from those a short step from it, in case it
// is thinner than a cell.
func (f *floor) seedZone(m *march, z *zone, need uint8) {
	radius := float64(float64(need) * f.roomUnit)
	for i, j := range f.spanOf(z.box.Grow(f.cell)).nodes {
		if f.nodes[j*f.cols+i].room < need {
			continue
		}
		p := f.position(i, j)
		if z.holds(p) {
			m.push(j*f.cols+i, 0)
		} else if to := z.nearestEdge(p); to.Sub(p).Len() <= f.cell && f.fits(to, radius) && !f.blocked(segment{p, to}) {
			m.push(j*f.cols+i, to.Sub(p).Len())
		}
	}
}

// enters reports whether a route with so much room can end in a zone.
func (f *floor) enters(z *zone, need uint8) bool {
	var m march
	f.seedZone(&m, z, need)
	return len(m.front) > 0
}

// meets reports whether a zone is walkable just inside the middle of one of its edges.
func (f *floor) meets(z *zone) bool {
	for edge := range z.edges {
		aside := edge.b.Sub(edge.a).Unit().Perp().Scale(f.roomUnit / 10)
		for _, p := range [...]Vec{edge.at(0.5).Add(aside), edge.at(0.5).Sub(aside)} {
			if z.holds(p) && f.walkable(p) {
				return true
			}
		}
	}
	return false
}
