package crowd

import (
	"math"
	"slices"

	"github.com/jostle/jostle/internal/num"
)

// rebuild is the one field that is being made again, while its goal's old one serves.
type rebuild struct {
	march
	goal   Goal // the last to have its turn
	active bool
	point  Vec // as in field
}

func (c *Crowd) seed(m *march, g *goal, need uint8) {
	if g.kind != toExits {
		c.floor.seedPoint(m, g.point, need)
	}
	for _, e := range g.exits {
		c.floor.seedZone(m, &c.exits[e].zone, need)
	}
}

// fieldFor returns a goal's field if it has room for a radius, and otherwise makes one that has.
func (c *Crowd) fieldFor(g *goal, radius float64) (field, error) {
	need := c.floor.needOf(radius)
	if g.field.need >= need {
		return g.field, nil
	}
	barred := func(what string, at Vec) (field, error) {
		return field{}, failure(ErrUnreachable, "walls keep the centre of an agent of radius %g from the %s %s", radius, what, place(at))
	}
	// An exit that is too thin would go unused without a word. One that an obstacle shuts may open again.
	for _, e := range g.exits {
		z := &c.exits[e].zone
		shuts := func(o obstacle) bool { return o.box.Overlaps(z.box.Grow(c.floor.nearby(need))) }
		if !c.floor.enters(z, need) && !slices.ContainsFunc(c.floor.obstacles, shuts) {
			return barred("exit around", z.box.Center())
		}
	}
	var m march
	m.clear(len(c.floor.nodes), math.MaxInt32)
	if c.seed(&m, g, need); len(m.front) == 0 {
		if g.kind == toExits {
			return barred("exit around", c.exits[g.exits[0]].box.Center())
		}
		return barred("goal at", g.point)
	}
	m.advance(c.floor, need, math.MaxInt32)
	return field{m.costs, need, g.point}, nil
}

// leg is a goal with a field that is not yet its own, so that a call which fails leaves no trace.
type leg struct {
	goal  Goal
	field field
}

// plan returns the fields that an agent needs to reach a goal and those after it. They are valid until
// the next plan.
func (c *Crowd) plan(first Goal, radius float64) ([]leg, error) {
	if err := c.checkRoomForFields(first); err != nil {
		return nil, err
	}
	c.legs = c.legs[:0]
	for id := first; c.floor != nil && c.goals[id].routed(); id = c.goals[id].next {
		way, err := c.fieldFor(&c.goals[id], radius)
		if err != nil {
			return nil, err
		}
		c.legs = append(c.legs, leg{id, way})
		if n := len(c.legs); n > 1 {
			if err := c.checkRoute(c.legs[n-1:], "the waypoint", c.goals[c.legs[n-2].goal].point); err != nil {
				return nil, err
			}
		}
	}
	return c.legs, nil
}

// checkRoomForFields refuses the fields that a goal and those after it lack, if they would exhaust memory.
func (c *Crowd) checkRoomForFields(first Goal) error {
	fields := 0
	for id := first; c.floor != nil && c.goals[id].routed(); id = c.goals[id].next {
		fields += num.OneIf(c.goals[id].field.costs == nil)
	}
	if fields == 0 {
		return nil
	}
	for i := range c.goals {
		fields += num.OneIf(c.goals[i].field.costs != nil)
	}
	if most := maxRouted / len(c.floor.nodes); fields > most {
		return failure(ErrTooLarge, "%d goals would have routes, and the limit for a floor of %d cells is %d; move goals instead of making new ones, or use larger cells",
			fields, len(c.floor.nodes), most)
	}
	return nil
}

func (c *Crowd) leadsFrom(legs []leg, p Vec) bool {
	if len(legs) == 0 {
		return true
	}
	_, _, ok := c.floor.downhill(&legs[0].field, p, c.floor.room(p))
	return ok
}

func (c *Crowd) checkRoute(legs []leg, what string, p Vec) error {
	if c.leadsFrom(legs, p) {
		return nil
	}
	to := "any exit"
	if g := &c.goals[legs[0].goal]; g.kind != toExits {
		to = place(g.point)
	}
	return failure(ErrUnreachable, "%s at %s cannot reach %s with a radius of %.3g",
		what, place(p), to, float64(legs[0].field.need)*c.floor.roomUnit)
}

// commit gives goals the fields that were planned for them.
func (c *Crowd) commit(legs []leg) {
	for _, l := range legs {
		if g := &c.goals[l.goal]; g.field.need < l.field.need {
			g.field, g.stale = l.field, false
			c.rebuild.active = c.rebuild.active && c.rebuild.goal != l.goal
		}
	}
}

// rebuildFields spends a step's budget on stale fields, in turn. A rebuild that has begun is finished
// even if its goal goes stale again, so one that moves in every step still gets new fields.
func (c *Crowd) rebuildFields() {
	r := &c.rebuild
	for budget := c.rebuildCells; budget > 0 && (r.active || c.beginRebuild()); {
		g, nodes := &c.goals[r.goal], len(c.floor.nodes)
		if len(r.costs) < nodes {
			if budget = r.clear(nodes, budget); len(r.costs) < nodes {
				return
			}
			c.seed(&r.march, g, g.field.need)
			r.point, g.stale = g.point, false
		}
		if budget = r.advance(c.floor, g.field.need, budget); len(r.front) == 0 {
			g.field.costs, r.costs = r.costs, g.field.costs
			g.field.point, r.active = r.point, false
		}
	}
}

func (c *Crowd) beginRebuild() bool {
	r := &c.rebuild
	for i := range c.goals {
		if id := (int(r.goal) + 1 + i) % len(c.goals); c.goals[id].stale {
			*r = rebuild{march: march{r.costs[:0], r.front[:0]}, goal: Goal(id), active: true}
			return true
		}
	}
	return false
}

// Rebuilding reports whether some route is out of date, because a goal moved or an obstacle changed.
func (c *Crowd) Rebuilding() bool {
	for i := range c.goals {
		if c.goals[i].stale {
			return true
		}
	}
	return c.rebuild.active
}

// route returns the unit direction in which a goal lies from p and how far it is, or zero and
// infinity if there is no way.
func (c *Crowd) route(g *goal, p Vec, room float64) (direction Vec, distance float64) {
	if !g.routed() {
		return g.point, math.Inf(1)
	}
	if g.field.costs == nil {
		offset := c.beeline(g, p)
		return offset.Unit(), offset.Len()
	}
	direction, distance, ok := c.floor.downhill(&g.field, p, room)
	if !ok {
		return Vec{}, math.Inf(1)
	}
	// The last stretch is finer than the field, and the goal may have moved since.
	if distance < c.floor.nearby(g.field.need)+g.point.Sub(g.field.point).Len() {
		if offset := c.beeline(g, p); !c.floor.blocked(segment{p, p.Add(offset)}) {
			return offset.Unit(), offset.Len()
		}
	}
	return direction.Unit(), distance
}

// beeline returns the offset from p to a goal, whatever is in between.
func (c *Crowd) beeline(g *goal, p Vec) Vec {
	if g.kind != toExits {
		return c.space.shortest(g.point.Sub(p))
	}
	best, least := Vec{}, math.Inf(1)
	for _, e := range g.exits {
		z := &c.exits[e].zone
		seenFrom := z.box.Center().Add(c.space.shortest(p.Sub(z.box.Center())))
		if offset := z.nearestEdge(seenFrom).Sub(seenFrom); offset.LenSq() < least {
			best, least = offset, offset.LenSq()
		}
	}
	return best
}
