package crowd

import (
	"math"

	"github.com/jostle/jostle/internal/num"
)

// unreached is the cost of a node that the front has not passed.
const unreached = math.MaxFloat32

// march builds a flow field. It solves the eikonal equation by Sethian's fast marching method, and can stop and
// resume, so that the work is spread over steps.
type march struct {
	costs []float32 // by node; it grows as it is cleared
	front heap      // a node's least cost in it counts
}

// tariff says what a step from node to node costs.
type tariff struct {
	minClearance uint8
	delays       *congestion // if it is time that counts, and not length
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

func (m *march) start(seeds []seed) {
	for _, s := range seeds {
		m.front.push(int(s.index), s.cost)
	}
}

// advance fixes the cost of up to budget nodes. It returns what is left of the budget.
func (m *march) advance(f *floor, t tariff, budget int) int {
	relax := func(index int, link uint8) {
		if link >= t.minClearance && m.costs[index] == unreached && f.nodes[index].clearance > 0 && !f.isApron(index) {
			m.front.push(index, f.estimate(m.costs, index, t))
		}
	}
	for budget > 0 && len(m.front) > 0 {
		index, cost := m.front.pop()
		if m.costs[index] != unreached || f.nodes[index].clearance == 0 {
			continue
		}
		m.costs[index] = cost
		budget--
		west, south := f.west(index), f.south(index)
		relax(f.east(index), f.nodes[index].east)
		relax(west, f.nodes[west].east)
		relax(f.north(index), f.nodes[index].north)
		relax(south, f.nodes[south].north)
		for _, twin := range f.copiesOf(index) {
			if twin.open {
				m.front.push(int(twin.apron), cost)
			}
		}
	}
	return budget
}

// estimate returns the cost that its neighbours give a node, or unreached. A step costs more near a wall: see wallCost.
func (f *floor) estimate(costs []float32, index int, t tariff) float32 {
	west, east, south, north := f.around(costs, index, t.minClearance)
	along, across := min(west, east), min(south, north)
	if min(along, across) == unreachedBits {
		return unreached
	}
	step := f.cell
	if tight := wallGap/clearanceUnit - float64(int(f.nodes[index].clearance)-int(t.minClearance)); tight > 0 {
		step = float64(step * min(1+float64(tight*((wallCost-1)*clearanceUnit/wallGap)), maxWallCost))
	}
	if t.delays != nil {
		step = float64(step * t.delays.slowness(index))
	}
	if flight := f.storeys[f.tileOf(index).storey].flight; flight != nil && t.delays != nil {
		toward := func(before, after costBits) float64 {
			return float64(num.OneIf(after < before) - num.OneIf(before < after))
		}
		step /= flight.pace(Vec{X: toward(west, east), Y: toward(south, north)}) + flight.beltPace
	} else if flight != nil {
		step = float64(step * flight.stretch)
	}
	x, y := float64(min(along, across).cost()), float64(max(along, across).cost())
	// The cost t solves (t - x)² + (t - y)² = step², unless the dearer neighbour is too dear to matter.
	if apart := y - x; apart < step {
		return float32((x + y + math.Sqrt(float64(2*step*step)-float64(apart*apart))) / 2)
	}
	return float32(x + step)
}

// costBits is the bits of a cost. Costs are never negative, so their bits have the same order, and choosing between
// integers needs no branch.
type costBits uint32

const unreachedBits costBits = 0x7f7fffff

func (r costBits) cost() float32 { return math.Float32frombits(uint32(r)) }

func bitsOf(cost float32) costBits { return costBits(math.Float32bits(cost)) }

// around returns the costs of a node's neighbours, as unreached where the link has too little clearance.
func (f *floor) around(costs []float32, index int, minClearance uint8) (west, east, south, north costBits) {
	here, westAt, southAt := &f.nodes[index], f.west(index), f.south(index)
	return overLink(f.nodes[westAt].east, minClearance, costs[westAt]), overLink(here.east, minClearance, costs[f.east(index)]),
		overLink(f.nodes[southAt].north, minClearance, costs[southAt]), overLink(here.north, minClearance, costs[f.north(index)])
}

// overLink returns a neighbour's cost, or unreached if the link to it has too little clearance.
func overLink(link, minClearance uint8, cost float32) costBits {
	r := bitsOf(cost)
	if link < minClearance {
		r = unreachedBits
	}
	return r
}
