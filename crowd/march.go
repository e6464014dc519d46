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
	costs, nodes := m.costs, f.nodes
	for budget > 0 && len(m.front) > 0 {
		index, cost := m.front.pop()
		if costs[index] != unreached || nodes[index].clearance == 0 {
			continue
		}
		costs[index] = cost
		budget--
		west, east, south, north := f.neighbors(index)
		links := [...]uint8{nodes[index].east, nodes[west].east, nodes[index].north, nodes[south].north}
		for k, next := range [...]int{east, west, north, south} {
			if costs[next] == unreached && links[k] >= t.minClearance && nodes[next].clearance > 0 && (len(f.stairs) == 0 || !f.isApron(next)) {
				m.front.push(next, f.estimate(costs, next, t))
			}
		}
		if len(f.stairs) == 0 {
			continue
		}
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
	if t.delays != nil || len(f.stairs) > 0 {
		toward := func(before, after costBits) float64 {
			return float64(num.OneIf(after < before) - num.OneIf(before < after))
		}
		step = float64(step * f.surcharge(index, t, Vec{X: toward(west, east), Y: toward(south, north)}))
	}
	x, y := float64(min(along, across).cost()), float64(max(along, across).cost())
	// The cost t solves (t - x)² + (t - y)² = step², unless the dearer neighbour is too dear to matter.
	if apart := y - x; apart < step {
		return float32((x + y + math.Sqrt(float64(2*step*step)-float64(apart*apart))) / 2)
	}
	return float32(x + step)
}

// surcharge returns what queues, slow zones and stairs multiply the cost of a step in a direction by.
func (f *floor) surcharge(index int, t tariff, direction Vec) float64 {
	switch flight := f.storeys[f.tileOf(index).storey].flight; {
	case t.delays == nil && flight == nil:
		return 1
	case t.delays == nil:
		return flight.stretch
	case flight == nil:
		return t.delays.slowness(index)
	default:
		return t.delays.slowness(index) / (flight.pace(direction) + flight.beltPace)
	}
}

// costBits is the bits of a cost. Costs are never negative, so their bits have the same order, and choosing between
// integers needs no branch.
type costBits uint32

const unreachedBits costBits = 0x7f7fffff

func (r costBits) cost() float32 { return math.Float32frombits(uint32(r)) }

func bitsOf(cost float32) costBits { return costBits(math.Float32bits(cost)) }

// around returns the costs of a node's neighbours, as unreached where the link has too little clearance.
func (f *floor) around(costs []float32, index int, minClearance uint8) (west, east, south, north costBits) {
	here := &f.nodes[index]
	westAt, eastAt, southAt, northAt := f.neighbors(index)
	return overLink(f.nodes[westAt].east, minClearance, costs[westAt]), overLink(here.east, minClearance, costs[eastAt]),
		overLink(f.nodes[southAt].north, minClearance, costs[southAt]), overLink(here.north, minClearance, costs[northAt])
}

// overLink returns a neighbour's cost, or unreached if the link to it has too little clearance.
func overLink(link, minClearance uint8, cost float32) costBits {
	r := bitsOf(cost)
	if link < minClearance {
		r = unreachedBits
	}
	return r
}
