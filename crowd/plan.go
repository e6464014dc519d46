package crowd

import (
	"math"
	"slices"

	"github.com/jostle/jostle/internal/num"
)

// plan is the flow fields that some agents will need. New ones are given to their goals only by commit, so that a call
// which fails leaves no trace.
type plan struct {
	legs  []leg
	hops  []visit // from one leg to another
	stack []visit
	pass  uint64 // marks the goals that have been visited
}

// leg is a goal that is a place, and its field for one width.
type leg struct {
	goal  goalSlot
	field field
	first bool // agents go there from where they start
	isNew bool
}

// visit is a goal that agents take up at another, or with no such goal at their start.
type visit struct{ goal, from goalSlot }

// rigour says which fields a plan makes.
type rigour uint8

const (
	missingFields rigour = iota
	checkedFields        // as well, it is an error if a leg cannot be walked
	currentFields        // as well, fields that have not caught up with the floor are made anew
)

func (p *plan) reset() {
	clear(p.legs)
	p.legs = p.legs[:0]
}

// planFor adds to the plan the legs that an agent of a radius may walk from a goal on.
func (c *Crowd) planFor(first goalSlot, radius float64, care rigour) error {
	if c.floor == nil {
		return nil
	}
	p, clearance, made := &c.plan, c.floor.clearanceFor(radius), len(c.plan.legs)
	if c.listLegs(first, clearance, care) {
		if err := c.checkFieldMemory(); err != nil {
			p.legs = p.legs[:made]
			return err
		}
	}
	for i := made; i < len(p.legs); i++ {
		if l := &p.legs[i]; l.isNew {
			if err := c.marchLeg(l, radius, care); err != nil {
				return err
			}
		}
	}
	for _, hop := range p.hops {
		l, start := &p.legs[c.goals[hop.goal].leg], c.goals[hop.from].end()
		if _, _, ok := c.floor.downhill(&l.field, start, c.floor.clearance(start)); !ok && care > missingFields {
			return c.noRoute(l, "the waypoint", start)
		}
	}
	return nil
}

// listLegs lists the legs from a goal on, and the hops between them. It reports whether any needs a new field.
func (c *Crowd) listLegs(first goalSlot, clearance uint8, care rigour) (anyNew bool) {
	p := &c.plan
	p.pass++
	for p.stack, p.hops = append(p.stack[:0], visit{goal: first}), p.hops[:0]; len(p.stack) > 0; {
		at := p.stack[len(p.stack)-1]
		g := &c.goals[at.goal]
		unseen, from := g.pass != p.pass, at.from
		p.stack, g.pass = p.stack[:len(p.stack)-1], p.pass
		if g.routed() && unseen {
			l := leg{goal: at.goal, field: field{minClearance: clearance, point: g.point}, isNew: true}
			if flow := g.field(clearance); flow != nil && (care < currentFields || len(flow.repairs) == 0 && (c.routing == Nearest || !flow.stale)) {
				l.field, l.isNew = *flow, false
			}
			g.leg, p.legs, anyNew = len(p.legs), append(p.legs, l), anyNew || l.isNew
		}
		if g.routed() {
			if from = at.goal; at.from == 0 {
				p.legs[g.leg].first = true
			} else {
				p.hops = append(p.hops, at)
			}
		}
		for next := range g.onward {
			if unseen {
				p.stack = append(p.stack, visit{next, from})
			}
		}
	}
	return anyNew
}

// marchLeg makes a leg's field.
func (c *Crowd) marchLeg(l *leg, radius float64, care rigour) error {
	g, clearance := &c.goals[l.goal], l.field.minClearance
	c.seeds = c.seedsOf(c.seeds[:0], g, g.point, clearance)
	if g.field(clearance) == nil && care > missingFields {
		if err := c.checkEnds(g, clearance, radius); err != nil {
			return err
		}
	}
	var m march
	c.paintIfNeeded()
	m.clear(c.floor.nodeCount(), math.MaxInt32)
	m.start(c.seeds)
	m.advance(c.floor, c.tariff(clearance), math.MaxInt32)
	l.field.costs = m.costs
	return nil
}

// checkFieldMemory refuses the plan's new fields if they would exhaust memory.
func (c *Crowd) checkFieldMemory() error {
	fields := 0
	for range c.fields {
		fields++
	}
	for i := range c.plan.legs {
		fields += num.OneIf(c.plan.legs[i].isNew)
	}
	if most := maxRouted / c.floor.nodeCount(); fields > most {
		return failure(ErrTooLarge, "%d goals would have routes, counting each width apart, and the limit for a floor of %d cells is %d; remove or move goals, or use larger cells",
			fields, c.floor.nodeCount(), most)
	}
	return nil
}

// checkEnds returns an error if walls keep an agent from a goal, whose seeds are in c.seeds.
func (c *Crowd) checkEnds(g *goal, clearance uint8, radius float64) error {
	barred := func(what string, at Vec) error {
		return failure(ErrUnreachable, "walls keep the centre of an agent of radius %.3g from the %s %s", radius, what, c.where(at))
	}
	// An exit that is too thin would go unused without a word. One that an obstacle shuts may open again.
	for _, e := range g.exits {
		z := &c.exit(e).zone
		shuts := func(o obstacle) bool { return o.box.Overlaps(z.box.Grow(c.floor.snapRadius(clearance))) }
		if len(c.seeds) == 0 || !c.floor.canEnter(z, clearance) && !slices.ContainsFunc(c.floor.obstacles, shuts) {
			return barred("exit around", z.box.Center())
		}
	}
	if len(c.seeds) == 0 && g.kind != toExits {
		return barred("goal at", g.point)
	}
	return nil
}

// lacking returns a first leg of the plan on which an agent of a radius has no route from p, or nil.
func (c *Crowd) lacking(p Vec, radius float64) *leg {
	for i := range c.plan.legs {
		if l := &c.plan.legs[i]; l.first && l.field.minClearance == c.floor.clearanceFor(radius) && !c.floor.leadsFrom(&l.field, p) {
			return l
		}
	}
	return nil
}

func (c *Crowd) noRoute(l *leg, what string, p Vec) error {
	to := "any exit"
	if g := &c.goals[l.goal]; g.kind != toExits {
		to = c.where(g.point)
	}
	return failure(ErrUnreachable, "%s at %s cannot reach %s with a radius of %.3g", what, c.where(p), to, c.floor.radiusOf(&l.field))
}

// commit gives the plan's new fields to their goals, and empties it.
func (c *Crowd) commit() {
	for _, l := range c.plan.legs {
		if !l.isNew {
			continue
		}
		g := &c.goals[l.goal]
		at, found := slices.BinarySearchFunc(g.fields, l.field.minClearance, func(f field, clearance uint8) int { return int(f.minClearance) - int(clearance) })
		if found {
			g.fields[at] = l.field
			c.rebuild.active = c.rebuild.active && !c.rebuild.isOf(l.goal, l.field.minClearance)
		} else {
			g.fields = slices.Insert(g.fields, at, l.field)
		}
	}
	c.plan.reset()
}

// provide makes the fields that an agent lacks, if there is memory for them.
func (c *Crowd) provide(slot goalSlot, radius float64) error {
	c.plan.reset()
	err := c.planFor(slot, radius, missingFields)
	c.commit()
	return err
}
