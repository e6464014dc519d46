package crowd

import (
	"cmp"
	"errors"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/physics"
)

// Scatter adds n agents at random places in an area, clear of walls and of other agents, from which
// their goal can be reached. An empty area stands for every floor, without the stairs, and each must then have a route. Up to about half of the
// floor can be covered: 7 agents of the default size to a square metre.
func (c *Crowd) Scatter(n int, area Area, def AgentDef) ([]physics.Body, error) {
	var z *zone // nil for everywhere
	if len(area) > 0 || c.floor == nil {
		own, err := newZone("the zone", area)
		if z = &own; err != nil {
			return nil, err
		}
	}
	def, slot, err := c.prepare(def)
	if err = cmp.Or(checkRange("the number of agents", float64(n), 0, maxAgents), err); err != nil {
		return nil, err
	}
	r := c.random
	people, err := c.drawPeople(&r, n, &def, slot)
	if err != nil {
		return nil, err
	}
	places, err := c.findPlaces(&r, people, n, z)
	if err != nil {
		return nil, err
	}
	bodies := make([]physics.Body, n)
	for i, p := range places {
		if bodies[i], err = c.addBody(p, &def, people[i]); err != nil {
			for _, body := range bodies[:i] {
				err = cmp.Or(err, c.world.Remove(body))
			}
			return nil, err
		}
	}
	c.random = r
	c.commit()
	for i, body := range bodies {
		c.enrol(body, &def, people[i], slot)
	}
	return bodies, nil
}

// drawPeople draws n people and plans their routes. For an n of 0 it draws one, so that a zone can be checked.
func (c *Crowd) drawPeople(r *random, n int, def *AgentDef, slot goalSlot) ([]person, error) {
	people, planned := make([]person, max(n, 1)), widths{}
	if n == 0 {
		r = new(*r)
	}
	for i := range people {
		if people[i] = def.draw(r); c.floor == nil || planned.has(c.floor.clearanceFor(people[i].radius)) {
			continue
		}
		planned.add(c.floor.clearanceFor(people[i].radius))
		if err := c.planFor(slot, people[i].radius, currentFields); err != nil {
			return nil, err
		}
	}
	return people, nil
}

// findPlaces picks random places for the first n people, and rejects those that overlap (random sequential adsorption).
// That jams when discs cover 54.7% of a large floor (Feder, 1980).
func (c *Crowd) findPlaces(r *random, people []person, n int, z *zone) ([]Vec, error) {
	const jammed, leeway, patience = 0.547, 1.3, 2000
	largest, covered := 0.0, 0.0
	for _, p := range people {
		largest, covered = max(largest, p.radius), covered+float64(math.Pi*p.radius*p.radius)
	}
	usable, err := c.usableArea(z, largest)
	if err != nil {
		return nil, err
	}
	for i := 0; z == nil && c.hasStoreys() && i < len(c.floor.floors); i++ { // or one would stay empty without a word
		if _, err := c.usableArea(&c.floor.storeys[i].zone, largest); errors.Is(err, ErrUnreachable) {
			return nil, failure(ErrUnreachable, "no start on %s can reach the goal", c.floor.nameOf(Floor(i)))
		}
	}
	noRoom := func(fit int) error {
		return failure(ErrNoRoom, "%d agents of radius %.3g do not fit in %s, which holds about %d", n, largest, c.describeZone(z), fit)
	}
	// In a small zone, whose edge counts for much, only trying tells.
	if fit := jammed * usable / (covered / float64(len(people))); float64(n) > float64(leeway*fit)+patience {
		return nil, noRoom(int(fit))
	}
	taken := discSet{cell: largest + max(largest, c.widest), cells: map[[2]int64][]disc{}}
	for a := range c.all {
		taken.add(&c.space, disc{a.Position, a.Radius})
	}
	places := make([]Vec, 0, n)
	for misses, tries := 0, 0; len(places) < n; tries++ {
		radius := people[len(places)].radius
		switch p, ok := c.sampleStart(r, z, radius); {
		case ok && !taken.overlaps(disc{p, radius}):
			taken.add(&c.space, disc{p, radius})
			places, misses, tries = append(places, p), 0, 0
		case misses == patience || tries > 50*mostSamples:
			return nil, noRoom(len(places))
		case ok:
			misses++
		}
	}
	return places, nil
}

func (c *Crowd) describeZone(z *zone) string {
	if z == nil {
		return "the zone around " + c.where(c.floor.storeys[0].box.Center())
	}
	return "the zone around " + c.where(z.box.Center())
}

const mostSamples = 200_000

// usableArea estimates, by sampling, the area of a zone in which the planned agents of a radius could start. It fails if it
// finds none.
func (c *Crowd) usableArea(z *zone, radius float64) (float64, error) {
	const enough = 400
	var r random
	hits, tries, standing := 0, 0, false
	for ; hits < enough && tries < mostSamples; tries++ {
		p, ok := c.samplePlace(&r, z, radius)
		standing, hits = standing || ok, hits+num.OneIf(ok && c.lacking(p, radius) == nil)
	}
	switch {
	case hits > 0:
		box, tiles := c.sampled(z)
		return min(box.Size().X*box.Size().Y, tiles) * float64(hits) / float64(tries), nil
	case standing:
		return 0, failure(ErrUnreachable, "no start in %s can reach the goal", c.describeZone(z))
	}
	return 0, failure(ErrOutside, "%s has no place for an agent", c.describeZone(z))
}

// sampleStart picks a random point, and reports whether an agent of the plan could start there if no other were in the way.
func (c *Crowd) sampleStart(r *random, z *zone, radius float64) (Vec, bool) {
	p, ok := c.samplePlace(r, z, radius)
	return p, ok && c.lacking(p, radius) == nil
}

// samplePlace picks a random point in the zone's box or in the floor's tiles, whichever is smaller, and reports whether an
// agent could stand there. With no zone it may not be on stairs.
func (c *Crowd) samplePlace(r *random, z *zone, radius float64) (Vec, bool) {
	f := c.floor
	box, tiles := c.sampled(z)
	if tiles < box.Size().X*box.Size().Y {
		t := &f.tiles[1+r.next()%uint64(len(f.tiles)-1)]
		box = geom.AABB{Min: f.position(int(t.col), int(t.row)), Max: f.position(int(t.col)+tileSide, int(t.row)+tileSide)}
	}
	p := geom.V(r.uniform(box.Min.X, box.Max.X), r.uniform(box.Min.Y, box.Max.Y))
	return p, (z == nil && f.flightAt(p) == nil || z != nil && z.holds(p)) && (f == nil || f.fits(p, radius) && f.walkable(p))
}

// sampled returns the box around the walkable part of a zone, and the area of all the floor's tiles.
func (c *Crowd) sampled(z *zone) (box geom.AABB, tiles float64) {
	f := c.floor
	if f == nil {
		return z.box, math.Inf(1)
	}
	if box = f.box; z != nil {
		box.Min = geom.V(max(box.Min.X, z.box.Min.X), max(box.Min.Y, z.box.Min.Y))
		box.Max = geom.V(max(box.Min.X, min(box.Max.X, z.box.Max.X)), max(box.Min.Y, min(box.Max.Y, z.box.Max.Y)))
	}
	return box, float64(f.nodeCount()-tileNodes) * f.cell * f.cell
}
