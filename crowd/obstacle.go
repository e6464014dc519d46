package crowd

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// Obstacle names an obstacle. The zero Obstacle is none.
type Obstacle int

type obstacle struct {
	zone
	id   Obstacle
	body physics.Body
}

// AddObstacle takes a part out of the walkable area and walls it: a door that shuts, or a new building.
// Agents in it are moved to its edge. Routes are mended over the next steps, outward from it, and agents whom it cuts
// off from their goal then wait. It needs a crowd with a walkable area, and must not pass a periodic side.
func (c *Crowd) AddObstacle(area Area) (Obstacle, error) {
	if c.floor == nil {
		return 0, failure(physics.ErrInvalid, "an obstacle needs Config.Area")
	}
	z, err := newZone("the obstacle", area)
	if err != nil {
		return 0, err
	}
	if c.space.passesSide(z.box) { // its walls would come round at the other side, where all is walkable
		return 0, failure(physics.ErrInvalid, "the obstacle around %s passes a periodic side; give a part for each side", c.where(z.box.Center()))
	}
	evicted, err := c.evict(&z)
	if err != nil {
		return 0, err
	}
	body, err := c.addWalls(slices.Collect(z.edges))
	if err != nil {
		return 0, err
	}
	c.lastObstacle++
	c.floor.obstacles = append(c.floor.obstacles, obstacle{z, c.lastObstacle, body})
	for s := range z.edges {
		c.floor.addWall(wall{s, c.lastObstacle})
	}
	c.floorChanged(z.box)
	for _, a := range evicted {
		err = cmp.Or(err, c.world.Teleport(a.Body, a.Position, 0))
	}
	return c.lastObstacle, err
}

// evict returns the agents in a zone or on its edge, each at the nearest walkable place just outside it.
func (c *Crowd) evict(z *zone) (evicted []Agent, err error) {
	for a := range c.all {
		if !z.holds(a.Position) && !z.borders(a.Position) {
			continue
		}
		from, found := a.Position, false
		for edge := range z.edges {
			out := edge.b.Sub(edge.a).Unit().Perp().Scale(c.floor.clearanceUnit)
			for _, to := range [...]Vec{edge.nearest(from).Add(out), edge.nearest(from).Sub(out)} {
				if (!found || to.Sub(from).LenSq() < a.Position.Sub(from).LenSq()) &&
					!z.holds(to) && c.floor.walkable(to) && !c.floor.blocked(segment{from, to}) {
					a.Position, found = to, true
				}
			}
		}
		if !found {
			return nil, failure(ErrNoRoom, "the obstacle would bury the agent at %s", c.where(from))
		}
		evicted = append(evicted, a)
	}
	return evicted, nil
}

// RemoveObstacle undoes AddObstacle: a door opens.
func (c *Crowd) RemoveObstacle(id Obstacle) error {
	f, at := c.floor, -1
	if f != nil {
		at = slices.IndexFunc(f.obstacles, func(o obstacle) bool { return o.id == id })
	}
	if at < 0 {
		return failure(physics.ErrStale, "there is no obstacle %d", id)
	}
	o := f.obstacles[at]
	f.obstacles = slices.Delete(f.obstacles, at, at+1)
	f.removeWalls(&o)
	c.floorChanged(o.box)
	if !c.world.Alive(o.body) {
		return nil
	}
	return c.world.Remove(o.body)
}

// floorChanged updates the floor within a box, and starts to mend the flow fields.
func (c *Crowd) floorChanged(box geom.AABB) {
	c.routesChanged(c.floor.updateNodes(box), func(*goal) bool { return true })
}

// addWalls makes one static body of smooth segments.
func (c *Crowd) addWalls(walls []segment) (physics.Body, error) {
	origin := c.floor.box.Min
	shapes := make([]physics.ShapeDef, 0, len(walls))
	for _, s := range walls {
		if s.b.Sub(s.a).Len() > touchDistance {
			shapes = append(shapes, physics.Segment(s.a.Sub(origin), s.b.Sub(origin)).WithFriction(0))
		}
	}
	return c.world.Add(physics.BodyDef{Kind: physics.Static, Position: origin}, shapes...)
}
