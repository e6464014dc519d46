package crowd

import (
	"cmp"
	"iter"
	"slices"
)

// Exit names an exit. Exits are numbered from 0, in the order of their making.
type Exit int

type exit struct {
	zone
	tally Tally
}

// AddExit makes an exit. An agent whose goal names it leaves the world when its centre enters the area.
func (c *Crowd) AddExit(area Area) (Exit, error) {
	z, err := newZone("the exit", area)
	if err != nil {
		return 0, err
	}
	if c.floor != nil && !c.floor.canEnter(&z, 1) {
		if c.floor.touchesZone(&z) {
			return 0, failure(ErrUnreachable, "the exit around %s is too small or too hemmed in for cells of %g", formatPoint(z.box.Center()), c.floor.cell)
		}
		return 0, failure(ErrOutside, "the exit around %s", formatPoint(z.box.Center()))
	}
	c.exits = append(c.exits, exit{zone: z})
	return Exit(len(c.exits) - 1), nil
}

// canEnter reports whether a route that keeps a clearance can end in a zone.
func (f *floor) canEnter(z *zone, minClearance uint8) bool {
	var m march
	f.seedZone(&m, z, minClearance)
	return len(m.front) > 0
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
			return Exit(i), true
		}
	}
	return 0, false
}

// Exits yields every exit in order, with a copy of its area. A program can draw the exits from it, also
// those that a scene file or a snapshot brought.
func (c *Crowd) Exits() iter.Seq2[Exit, Area] {
	return func(yield func(Exit, Area) bool) {
		for i, e := range c.exits {
			if !yield(Exit(i), e.clone()) {
				return
			}
		}
	}
}

func (a Area) clone() Area {
	copied := make(Area, len(a))
	for i, polygon := range a {
		copied[i].Outline = slices.Clone(polygon.Outline)
		for _, hole := range polygon.Holes {
			copied[i].Holes = append(copied[i].Holes, slices.Clone(hole))
		}
	}
	return copied
}

type slowZone struct {
	zone
	factor float64
}

// AddSlowZone multiplies the free speed of agents in an area, such as stairs, by a factor from 0.01 to 1.
// Where zones overlap the slowest counts. Routes do not avoid them.
func (c *Crowd) AddSlowZone(area Area, factor float64) error {
	z, err := newZone("the slow zone", area)
	if err = cmp.Or(err, checkRange("the slow zone's factor", factor, 0.01, 1)); err == nil {
		c.slowZones = append(c.slowZones, slowZone{z, factor})
	}
	return err
}

// Walkable reports whether a point is in the walkable area and in no obstacle. Without an area, all are.
func (c *Crowd) Walkable(p Vec) bool { return c.floor == nil || c.floor.walkable(p) }
