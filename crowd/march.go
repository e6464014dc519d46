package crowd

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
)

// unreached is the cost of a node that the front has not passed.
const unreached = math.MaxFloat32

// march builds a flow field. It solves the eikonal equation by Sethian's fast marching method, and can stop and
// resume, so that the work is spread over steps.
type march struct {
	costs []float32 // by node; it grows as it is cleared
	// front is a binary heap of a cost's bits above a node's index, so ties break the same way
	// everywhere. A node may be in it more than once, and its least cost counts.
	front []uint64
}

// clearsPerCell is how many nodes can be cleared for the price of marching one.
const clearsPerCell = 64

// clear marks more of the nodes as unreached, and returns what is left of the budget.
func (m *march) clear(nodes, budget int) int {
	if cap(m.costs) < nodes {
		m.costs = append(make([]float32, 0, nodes), m.costs...)
	}
	from := len(m.costs)
	spent := min(budget, (nodes-from+clearsPerCell-1)/clearsPerCell)
	m.costs = m.costs[:min(nodes, from+spent*clearsPerCell)]
	for i := from; i < len(m.costs); i++ {
		m.costs[i] = unreached
	}
	return budget - spent
}

// seedPoint starts a march from the nodes around a point.
func (f *floor) seedPoint(m *march, point Vec, minClearance uint8) {
	radius := f.snapRadius(minClearance)
	for i, j := range f.spanOf(geom.AABB{Min: point, Max: point}.Grow(radius)).nodes {
		p := f.position(i, j)
		if distance := p.Sub(point).Len(); f.nodes[j*f.cols+i].clearance >= minClearance && distance <= radius && !f.blocked(segment{p, point}) {
			m.push(j*f.cols+i, distance)
		}
	}
}

// seedZone starts a march from the nodes in a zone, and from those a short step from it, in case it
// is thinner than a cell.
func (f *floor) seedZone(m *march, z *zone, minClearance uint8) {
	radius := float64(float64(minClearance) * f.clearanceUnit)
	for i, j := range f.spanOf(z.box.Grow(f.cell)).nodes {
		if f.nodes[j*f.cols+i].clearance < minClearance {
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

// advance fixes the cost of up to budget nodes, for routes that keep a clearance. It returns what is left of the
// budget.
func (m *march) advance(f *floor, minClearance uint8, budget int) int {
	for budget > 0 && len(m.front) > 0 {
		index, cost := m.pop()
		if m.costs[index] != unreached || f.nodes[index].clearance == 0 {
			continue
		}
		m.costs[index] = cost
		budget--
		m.relax(f, index+1, f.nodes[index].east, minClearance)
		m.relax(f, index-1, f.nodes[index-1].east, minClearance)
		m.relax(f, index+f.cols, f.nodes[index].north, minClearance)
		m.relax(f, index-f.cols, f.nodes[index-f.cols].north, minClearance)
	}
	return budget
}

// relax puts a node on the front at the cost that its fixed neighbours give it, if it and the link to it have
// enough clearance. A step costs more near a wall: see wallCost.
func (m *march) relax(f *floor, index int, link, minClearance uint8) {
	clearance := f.nodes[index].clearance
	if link < minClearance || clearance < minClearance || m.costs[index] != unreached {
		return
	}
	step := f.cell
	if tight := wallGap/clearanceUnit - float64(clearance-minClearance); tight > 0 {
		step = float64(step * (1 + float64(tight*((wallCost-1)*clearanceUnit/wallGap))))
	}
	west, east, south, north := f.around(m.costs, index, minClearance)
	along, across := min(west, east), min(south, north)
	x, y := float64(min(along, across).cost()), float64(max(along, across).cost())
	// The cost t solves (t - x)² + (t - y)² = step², unless the dearer neighbour is too dear to matter.
	if apart := y - x; apart < step {
		m.push(index, (x+y+math.Sqrt(float64(2*step*step)-float64(apart*apart)))/2)
	} else {
		m.push(index, x+step)
	}
}

func (m *march) push(index int, cost float64) {
	key := uint64(math.Float32bits(float32(cost)))<<32 | uint64(index)
	m.front = append(m.front, key)
	heap, at := m.front, len(m.front)-1
	for ; at > 0 && heap[(at-1)/2] > key; at = (at - 1) / 2 {
		heap[at] = heap[(at-1)/2]
	}
	heap[at] = key
}

func (m *march) pop() (index int, cost float32) {
	heap, last := m.front, len(m.front)-1
	least, key, at := heap[0], heap[last], 0
	for child := 1; child < last; child = 2*at + 1 {
		child += num.OneIf(heap[child+1] < heap[child])
		if heap[child] >= key {
			break
		}
		heap[at], at = heap[child], child
	}
	heap[at], m.front = key, heap[:last]
	return int(uint32(least)), math.Float32frombits(uint32(least >> 32))
}

// costBits is the bits of a cost. Costs are never negative, so their bits have the same order, and choosing between
// integers needs no branch.
type costBits uint32

const unreachedBits costBits = 0x7f7fffff

func (r costBits) cost() float32 { return math.Float32frombits(uint32(r)) }

func bitsOf(cost float32) costBits { return costBits(math.Float32bits(cost)) }

// around returns the costs of an inner node's neighbours, as unreached where the link has too little clearance.
func (f *floor) around(costs []float32, index int, minClearance uint8) (west, east, south, north costBits) {
	here := &f.nodes[index]
	return overLink(f.nodes[index-1].east, minClearance, costs[index-1]), overLink(here.east, minClearance, costs[index+1]),
		overLink(f.nodes[index-f.cols].north, minClearance, costs[index-f.cols]), overLink(here.north, minClearance, costs[index+f.cols])
}

// overLink returns a neighbour's cost, or unreached if the link to it has too little clearance.
func overLink(link, minClearance uint8, cost float32) costBits {
	r := bitsOf(cost)
	if link < minClearance {
		r = unreachedBits
	}
	return r
}
