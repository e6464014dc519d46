package crowd

import (
	"cmp"
	"iter"
	"slices"

	"github.com/jostle/jostle/geom"
)

// Exit names an exit. Exits are numbered from 0, in the order of their making.
type Exit int

type exit struct {
	numbered
	zone
	tally Tally
}

// AddExit makes an exit. An agent whose goal names it leaves the world when its centre enters the area.
func (c *Crowd) AddExit(area Area) (Exit, error) {
	z, err := newZone("the exit", area)
	if err = cmp.Or(err, checkNumber("exits", c.issued.exits)); err != nil {
		return 0, err
	}
	if c.floor != nil && !c.floor.canEnter(&z, 1) {
		if c.floor.touchesZone(&z) {
			return 0, failure(ErrUnreachable, "the exit around %s is too small or too hemmed in for cells of %g", c.where(z.box.Center()), c.floor.cell)
		}
		return 0, failure(ErrOutside, "the exit around %s", c.where(z.box.Center()))
	}
	c.exits = append(c.exits, exit{numbered: next(&c.issued.exits), zone: z})
	return Exit(c.issued.exits - 1), nil
}

// exit returns an exit that exists.
func (s *state) exit(id Exit) *exit {
	at, _ := find(s.exits, "exit", int(id))
	return &s.exits[at]
}

// RemoveExit takes an exit away. Agents that were bound for it turn to their goal's other exits, or wait if there is none.
// Those who left by it still count in the total of [Crowd.Evacuated].
func (c *Crowd) RemoveExit(id Exit) error {
	at, err := find(c.exits, "exit", int(id))
	if err != nil {
		return err
	}
	gone := c.exits[at]
	c.exits = slices.Delete(c.exits, at, at+1)
	c.byRemovedExits.merge(gone.tally)
	affected := map[*goal]bool{}
	for slot := range c.goals {
		if g := &c.goals[slot]; slices.Contains(g.exits, id) {
			g.exits, affected[g] = slices.DeleteFunc(g.exits, func(e Exit) bool { return e == id }), true
			c.places.forgetExits(goalSlot(slot))
		}
	}
	if c.floor != nil {
		c.routesChanged([]geom.AABB{gone.box}, func(g *goal) bool { return affected[g] })
	}
	return nil
}

// canEnter reports whether a route that keeps a clearance can end in a zone.
func (f *floor) canEnter(z *zone, minClearance uint8) bool {
	return len(f.seedZone(nil, z, minClearance)) > 0
}

// touchesZone reports whether a zone is walkable just inside the middle of one of its edges.
func (f *floor) touchesZone(z *zone) bool {
	for edge := range z.edges {
		aside := edge.b.Sub(edge.a).Unit().Perp().Scale(f.clearanceUnit / 10)
		for _, p := range [...]Vec{edge.at(0.5).Add(aside), edge.at(0.5).Sub(aside)} {
			if z.holds(p) && f.walkable(p) {
				return true
			}
		}
	}
	return false
}

// ExitAt returns the first exit whose area holds a point.
func (c *Crowd) ExitAt(p Vec) (Exit, bool) {
	for i := range c.exits {
		if c.exits[i].holds(p) {
			return Exit(c.exits[i].id), true
		}
	}
	return 0, false
}

// Exits yields every exit in order, with a copy of its area. A program can draw the exits from it, also
// those that a scene file or a snapshot brought.
func (c *Crowd) Exits() iter.Seq2[Exit, Area] {
	return func(yield func(Exit, Area) bool) {
		for _, e := range slices.Clone(c.exits) {
			if !yield(Exit(e.id), e.clone()) {
				return
			}
		}
	}
}

// SlowZone names a slow zone. They are numbered from 0, in the order of their making.
type SlowZone int

type slowZone struct {
	numbered
	zone
	factor float64
}

// AddSlowZone multiplies the free speed of agents in an area, such as mud or smoke, by a factor from 0.01 to 1.
// Where zones overlap the slowest counts. Quickest routes allow for them. [Crowd.SlowZones] gives the zone's number.
func (c *Crowd) AddSlowZone(area Area, factor float64) error {
	z, err := newZone("the slow zone", area)
	if err = cmp.Or(err, checkRange("the slow zone's factor", factor, 0.01, 1), checkNumber("slow zones", c.issued.slowZones)); err == nil {
		c.slowZones = append(c.slowZones, slowZone{next(&c.issued.slowZones), z, factor})
		c.slowZonesChanged()
	}
	return err
}

// SlowZones yields every slow zone in order, with a copy of its area. The loop may remove them.
func (c *Crowd) SlowZones() iter.Seq2[SlowZone, Area] {
	return func(yield func(SlowZone, Area) bool) {
		for _, z := range slices.Clone(c.slowZones) {
			if !yield(SlowZone(z.id), z.clone()) {
				return
			}
		}
	}
}

// RemoveSlowZone undoes AddSlowZone.
func (c *Crowd) RemoveSlowZone(id SlowZone) error {
	err := remove(&c.slowZones, "slow zone", int(id))
	if err == nil {
		c.places.slowZones.forget()
		c.slowZonesChanged()
	}
	return err
}

// Walkable reports whether a point is in the walkable area and in no obstacle. Without an area, all are.
func (c *Crowd) Walkable(p Vec) bool { return c.floor == nil || c.floor.walkable(p) }
