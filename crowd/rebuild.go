package crowd

import (
	"slices"

	"github.com/jostle/jostle/geom"
)

// rebuild is the one flow field that is being made anew, because its goal has moved or the queues have changed.
// The old one serves until it is done.
type rebuild struct {
	march
	goal         goalSlot // whose field it is, or was last
	minClearance uint8
	active       bool
	needed       bool // the field was stale, and not only aged
	point        Vec  // as in field
}

func (r *rebuild) isOf(slot goalSlot, minClearance uint8) bool {
	return r.active && r.goal == slot && r.minClearance == minClearance
}

// fields yields every flow field, with its goal's slot.
func (s *state) fields(yield func(goalSlot, *field) bool) {
	for slot := range s.goals {
		for k := range s.goals[slot].fields {
			if !yield(goalSlot(slot), &s.goals[slot].fields[k]) {
				return
			}
		}
	}
}

// Rebuilding reports whether some route is out of date, because a goal moved or the floor changed.
func (c *Crowd) Rebuilding() bool {
	for _, flow := range c.fields {
		if flow.stale || len(flow.repairs) > 0 {
			return true
		}
	}
	return c.rebuild.active && c.rebuild.needed
}

// routesChanged brings the fields of some goals up to date, over the next steps, with a change within some boxes.
func (c *Crowd) routesChanged(boxes []geom.AABB, affects func(*goal) bool) {
	for slot, flow := range c.fields {
		flow.stale = flow.stale || affects(&c.goals[slot]) && (c.routing == Quickest || c.rebuild.isOf(slot, flow.minClearance))
	}
	c.dropUnused(func(g *goal, _ *field) bool { return affects(g) })
	for slot, flow := range c.fields {
		if g := &c.goals[slot]; affects(g) && c.routing == Nearest {
			c.startRepair(g, flow, boxes)
		}
	}
}

// widths is a set of clearances.
type widths [(maxClearance + 1) / 64]uint64

func (w *widths) add(clearance uint8) { w[clearance/64] |= 1 << (clearance % 64) }

func (w *widths) has(clearance uint8) bool { return w[clearance/64]>>(clearance%64)&1 != 0 }

// dropUnused drops some of the fields that no agent or source follows or will come to. They are made again on demand.
func (c *Crowd) dropUnused(may func(*goal, *field) bool) {
	for slot := range c.goals {
		c.goals[slot].followers = widths{}
	}
	for i := range c.slots {
		if a := c.ofBody(i); a != nil {
			c.goals[a.goal].followers.add(a.clearance)
		}
	}
	for i := range c.sources {
		s := &c.sources[i]
		low, high := s.agent.radii()
		for clearance := c.floor.clearanceFor(low); s.left != 0 && clearance <= c.floor.clearanceFor(high); clearance++ {
			c.goals[s.goal].followers.add(clearance)
		}
	}
	for _, slot := range slices.Backward(c.goalOrder) { // a goal leads only to earlier ones
		g := &c.goals[slot]
		for next := range g.onward {
			for k, word := range g.followers {
				c.goals[next].followers[k] |= word
			}
		}
		for k := len(g.fields) - 1; k >= 0; k-- {
			if clearance := g.fields[k].minClearance; !g.followers.has(clearance) && may(g, &g.fields[k]) {
				c.rebuild.active = c.rebuild.active && !c.rebuild.isOf(slot, clearance)
				g.fields = slices.Delete(g.fields, k, k+1)
			}
		}
	}
}

// censusSteps is how often a step looks for outdated fields that nobody needs.
const censusSteps = 20

// tendFields does the part of the upkeep of fields that cannot run beside the workers.
func (c *Crowd) tendFields(dt float64) {
	if c.floor == nil {
		return
	}
	if c.routing == Quickest {
		c.watchQueues(dt)
	}
	if c.steps%censusSteps != 0 {
		return
	}
	outdated := func(_ *goal, flow *field) bool { return flow.stale || flow.aged }
	for _, flow := range c.fields {
		if outdated(nil, flow) {
			c.dropUnused(outdated)
			return
		}
	}
}

// rebuildFields spends a step's budget. Repairs come first, and share it evenly, so every field is soon right near a
// change. Then stale fields are made anew in turn. A rebuild that has begun is finished even if its goal goes stale again,
// so one that moves in every step still gets new fields.
func (c *Crowd) rebuildFields() {
	r := &c.rebuild
	for budget := c.repairFields(c.rebuildCells); budget > 0 && (r.active || c.beginRebuild()); {
		g, nodes := &c.goals[r.goal], c.floor.nodeCount()
		flow := g.field(r.minClearance)
		if len(r.costs) < nodes {
			if budget = r.clear(nodes, budget); len(r.costs) < nodes {
				return
			}
			c.seeds = c.seedsOf(c.seeds[:0], g, g.point, r.minClearance)
			r.start(c.seeds)
			r.point, r.needed, flow.stale, flow.aged = g.point, flow.stale, false, false
		}
		if budget = r.advance(c.floor, c.tariff(r.minClearance), budget); len(r.front) == 0 {
			flow.costs, r.costs = r.costs, flow.costs
			flow.point, flow.repairs, r.active = r.point, flow.repairs[:0], false
		}
	}
}

// repairFields returns what is left of the budget.
func (c *Crowd) repairFields(budget int) int {
	waiting := 0
	for _, flow := range c.fields {
		waiting += min(len(flow.repairs), 1)
	}
	for _, flow := range c.fields {
		if len(flow.repairs) > 0 {
			share := (budget + waiting - 1) / waiting
			budget, waiting = budget-share+c.floor.repair(flow, share), waiting-1
		}
	}
	return budget
}

// beginRebuild picks the next field that is due, after the last that was made.
func (c *Crowd) beginRebuild() bool {
	r := &c.rebuild
	for i := range len(c.goals) + 1 {
		slot := (int(r.goal) + i) % len(c.goals)
		for k := range c.goals[slot].fields {
			if flow := &c.goals[slot].fields[k]; (flow.stale || flow.aged) && (i > 0 || flow.minClearance > r.minClearance) {
				*r = rebuild{march: march{r.costs[:0], r.front[:0]}, goal: goalSlot(slot), minClearance: flow.minClearance, active: true}
				return true
			}
		}
	}
	return false
}
