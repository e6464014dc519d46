package crowd

import (
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
)

// A change to the floor alters only the costs in its shadow, so a field is mended in place, from the change outward.
// The method is Lifelong Planning A* (Koenig, Likhachev and Furcy, 2004) with no heuristic, on the update of fast
// marching, as in Philippsen's E*. A node whose cost has risen is first made unreached, and then reached again.

// repairTolerance is the error, in cells, below which a cost is left as it is, so that a repair dies away.
const repairTolerance = 0.01

// startRepair notes that the floor or a goal's ends have changed within some boxes.
func (s *state) startRepair(g *goal, flow *field, changed []geom.AABB) {
	f := s.floor
	flow.seeds = sortSeeds(s.seedsOf(flow.seeds[:0], g, flow.point, flow.minClearance))
	for _, box := range changed {
		for index := range f.nodesIn(box.Grow(f.snapRadius(flow.minClearance) + s.space.metres(wallGap+maxShift))) {
			f.review(flow, index)
		}
	}
}

// dueCost returns the cost that a node should have, given the others', and whether it has it.
func (f *floor) dueCost(flow *field, index int) (due float32, right bool) {
	switch {
	case f.nodes[index].clearance == 0:
		due = unreached
	case f.isApron(index):
		due = flow.costs[f.originalOf(index)]
	default:
		due = f.estimate(flow.costs, index, tariff{minClearance: flow.minClearance})
		if k, found := slices.BinarySearchFunc(flow.seeds, index, func(s seed, index int) int { return int(s.index) - index }); found {
			due = min(due, flow.seeds[k].cost)
		}
	}
	const rounding = 1.0 / (1 << 22)
	has := flow.costs[index]
	return due, math.Abs(float64(due)-float64(has)) <= float64(repairTolerance*f.cell)+float64(rounding*float64(min(due, has)))
}

// review lists a node for repair if it needs it.
func (f *floor) review(flow *field, index int) {
	if due, right := f.dueCost(flow, index); !right {
		flow.repairs.push(index, min(due, flow.costs[index]))
	}
}

// repair changes the costs of up to budget nodes, cheapest first. It returns what is left of the budget.
func (f *floor) repair(flow *field, budget int) int {
	for budget > 0 && len(flow.repairs) > 0 {
		index, key := flow.repairs.pop()
		due, right := f.dueCost(flow, index)
		if right || key < min(due, flow.costs[index]) { // it has been listed again since
			continue
		}
		budget--
		if due > flow.costs[index] {
			due = unreached
		}
		flow.costs[index] = due
		for _, next := range [...]int{index, f.east(index), f.west(index), f.north(index), f.south(index)} {
			f.review(flow, next)
		}
		for _, twin := range f.copiesOf(index) {
			f.review(flow, int(twin.apron))
		}
	}
	return budget
}
