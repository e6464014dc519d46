package crowd

import (
	"math"

	"github.com/jostle/jostle/internal/num"
)

// unreached is the cost of a node that the front has not passed.
const unreached = math.MaxFloat32

// march solves the eikonal equation by Sethian's fast marching method, a few nodes at a time.
type march struct {
	costs []float32 // by node; it grows as it is cleared
	// front is a binary heap of a cost's bits above a node's index, so ties break the same way
	// everywhere. A node may be in it more than once, and its least cost counts.
	front []uint64
}

// clearsPerCell is how many nodes can be cleared for the price of marching one.
const clearsPerCell = 64

// clear readies more of the nodes, and returns what is left of the budget.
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

// advance fixes the cost of up to budget nodes, for a body that needs so much room, and returns
// what is left of the budget.
func (m *march) advance(f *floor, need uint8, budget int) int {
	for budget > 0 && len(m.front) > 0 {
		index, cost := m.pop()
		if m.costs[index] != unreached || f.nodes[index].room == 0 {
			continue
		}
		m.costs[index] = cost
		budget--
		m.offer(f, index+1, f.nodes[index].east, need)
		m.offer(f, index-1, f.nodes[index-1].east, need)
		m.offer(f, index+f.cols, f.nodes[index].north, need)
		m.offer(f, index-f.cols, f.nodes[index-f.cols].north, need)
	}
	return budget
}

// offer puts a node on the front, if the link to it has room.
func (m *march) offer(f *floor, index int, link, need uint8) {
	room := f.nodes[index].room
	if link < need || room < need || m.costs[index] != unreached {
		return
	}
	step := f.cell
	if tight := wallGap/roomUnit - float64(room-need); tight > 0 {
		step = float64(step * (1 + float64(tight*((wallCost-1)*roomUnit/wallGap))))
	}
	west, east, south, north := f.around(m.costs, index, need)
	along, across := min(west, east), min(south, north)
	x, y := float64(min(along, across).cost()), float64(max(along, across).cost())
	if apart := y - x; apart < step {
		m.push(index, (x+y+math.Sqrt(float64(2*step*step)-float64(apart*apart)))/2)
	} else {
		m.push(index, x+step)
	}
}

// rank is the bits of a cost. Costs are never negative, so ranks have their order, and choosing
// between integers needs no branch.
type rank uint32

const unreachedRank rank = 0x7f7fffff

func (r rank) cost() float32 { return math.Float32frombits(uint32(r)) }

func rankOf(cost float32) rank { return rank(math.Float32bits(cost)) }

// around returns the costs of an inner node's neighbours, as unreached where the link has no room.
func (f *floor) around(costs []float32, index int, need uint8) (west, east, south, north rank) {
	here := &f.nodes[index]
	return over(f.nodes[index-1].east, need, costs[index-1]), over(here.east, need, costs[index+1]),
		over(f.nodes[index-f.cols].north, need, costs[index-f.cols]), over(here.north, need, costs[index+f.cols])
}

func over(link, need uint8, cost float32) rank {
	r := rankOf(cost)
	if link < need {
		r = unreachedRank
	}
	return r
}
