package crowd

import (
	"math"
	"slices"

	"github.com/jostle/jostle/internal/num"
)

// route returns the unit direction in which a goal lies from p and how far it is, or zero and
// infinity if there is no way.
func (c *Crowd) route(g *goal, p Vec, clearance float64) (direction Vec, distance float64) {
	if !g.routed() {
		return g.point, math.Inf(1)
	}
	if g.field.costs == nil {
		offset := c.straightOffset(g, p)
		return offset.Unit(), offset.Len()
	}
	direction, distance, ok := c.floor.downhill(&g.field, p, clearance)
	if !ok {
		return Vec{}, math.Inf(1)
	}
	// The last stretch is finer than the field, and the goal may have moved since.
	if distance < c.floor.snapRadius(g.field.minClearance)+g.point.Sub(g.field.point).Len() {
		if offset := c.straightOffset(g, p); !c.floor.blocked(segment{p, p.Add(offset)}) {
			return offset.Unit(), offset.Len()
		}
	}
	return direction.Unit(), distance
}

// straightOffset returns the offset from p to a goal, whatever is in between.
func (c *Crowd) straightOffset(g *goal, p Vec) Vec {
	if g.kind != toExits {
		return c.space.shortest(g.point.Sub(p))
	}
	return c.nearestExit(g, p)
}

// plannedField is a field that has not yet been given to its goal, so that a call which fails leaves no trace.
type plannedField struct {
	goal  Goal
	field field
}

// plan returns the fields that an agent needs to reach a goal and those after it. They are valid until
// the next plan.
func (c *Crowd) plan(first Goal, radius float64) ([]plannedField, error) {
	if err := c.checkFieldMemory(first); err != nil {
		return nil, err
	}
	c.planned = c.planned[:0]
	for id := first; c.floor != nil && c.goals[id].routed(); id = c.goals[id].next {
		flow, err := c.fieldFor(&c.goals[id], radius)
		if err != nil {
			return nil, err
		}
		c.planned = append(c.planned, plannedField{id, flow})
		if n := len(c.planned); n > 1 {
			if err := c.checkRoute(c.planned[n-1:], "the waypoint", c.goals[c.planned[n-2].goal].point); err != nil {
				return nil, err
			}
		}
	}
	return c.planned, nil
}

// checkFieldMemory refuses the fields that a goal and those after it lack, if they would exhaust memory.
func (c *Crowd) checkFieldMemory(first Goal) error {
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

// fieldFor returns a goal's field if that keeps enough clearance for a radius, and otherwise makes one that does.
func (c *Crowd) fieldFor(g *goal, radius float64) (field, error) {
	minClearance := c.floor.clearanceFor(radius)
	if g.field.minClearance >= minClearance {
		return g.field, nil
	}
	barred := func(what string, at Vec) (field, error) {
		return field{}, failure(ErrUnreachable, "walls keep the centre of an agent of radius %g from the %s %s", radius, what, formatPoint(at))
	}
	// An exit that is too thin would go unused without a word. One that an obstacle shuts may open again.
	for _, e := range g.exits {
		z := &c.exits[e].zone
		shuts := func(o obstacle) bool { return o.box.Overlaps(z.box.Grow(c.floor.snapRadius(minClearance))) }
		if !c.floor.canEnter(z, minClearance) && !slices.ContainsFunc(c.floor.obstacles, shuts) {
			return barred("exit around", z.box.Center())
		}
	}
	var m march
	m.clear(len(c.floor.nodes), math.MaxInt32)
	if c.seed(&m, g, minClearance); len(m.front) == 0 {
		if g.kind == toExits {
			return barred("exit around", c.exits[g.exits[0]].box.Center())
		}
		return barred("goal at", g.point)
	}
	m.advance(c.floor, minClearance, math.MaxInt32)
	return field{m.costs, minClearance, g.point}, nil
}

// seed starts a march from a goal's point or exits.
func (c *Crowd) seed(m *march, g *goal, minClearance uint8) {
	if g.kind != toExits {
		c.floor.seedPoint(m, g.point, minClearance)
	}
	for _, e := range g.exits {
		c.floor.seedZone(m, &c.exits[e].zone, minClearance)
	}
}

// leadsFrom reports whether the first of the planned fields, if there is one, has a route from p.
func (c *Crowd) leadsFrom(planned []plannedField, p Vec) bool {
	if len(planned) == 0 {
		return true
	}
	_, _, ok := c.floor.downhill(&planned[0].field, p, c.floor.clearance(p))
	return ok
}

func (c *Crowd) checkRoute(planned []plannedField, what string, p Vec) error {
	if c.leadsFrom(planned, p) {
		return nil
	}
	to := "any exit"
	if g := &c.goals[planned[0].goal]; g.kind != toExits {
		to = formatPoint(g.point)
	}
	return failure(ErrUnreachable, "%s at %s cannot reach %s with a radius of %.3g",
		what, formatPoint(p), to, float64(planned[0].field.minClearance)*c.floor.clearanceUnit)
}

// commit gives goals the fields that were planned for them.
func (c *Crowd) commit(planned []plannedField) {
	for _, p := range planned {
		if g := &c.goals[p.goal]; g.field.minClearance < p.field.minClearance {
			g.field, g.stale = p.field, false
			c.rebuild.active = c.rebuild.active && c.rebuild.goal != p.goal
		}
	}
}
