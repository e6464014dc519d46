package crowd

import (
	"cmp"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/physics"
)

// Scatter adds n agents at random places in an area, clear of walls and of other agents, from which
// their goal can be reached. An empty area stands for the whole walkable one. Up to about half of the
// floor can be covered: 7 agents of the default size to a square metre.
func (c *Crowd) Scatter(n int, area Area, def AgentDef) ([]physics.Body, error) {
	if len(area) == 0 && c.floor != nil {
		area = Rect(c.floor.area.box.Min, c.floor.area.box.Max)
	}
	z, err := newZone("the zone", area)
	if err = cmp.Or(err, checkRange("the number of agents", float64(n), 0, maxAgents)); err != nil {
		return nil, err
	}
	def, planned, err := c.prepare(def)
	if err != nil {
		return nil, err
	}
	places, err := c.findPlaces(n, &z, def.Radius, planned)
	if err != nil {
		return nil, err
	}
	c.commit(planned)
	bodies := make([]physics.Body, n)
	for i, p := range places {
		if bodies[i], err = c.add(p, &def); err != nil {
			for _, body := range bodies[:i] {
				err = cmp.Or(err, c.Remove(body))
			}
			return nil, err
		}
	}
	return bodies, nil
}

// findPlaces picks random places and rejects those that overlap (random sequential adsorption). That jams when
// discs cover 54.7% of a large floor (Feder, 1980).
func (c *Crowd) findPlaces(n int, z *zone, radius float64, planned []plannedField) ([]Vec, error) {
	const jammed, leeway, patience = 0.547, 1.3, 2000
	usable, err := c.usableArea(z, radius, planned)
	if err != nil {
		return nil, err
	}
	noRoom := func(fit int) error {
		return failure(ErrNoRoom, "%d agents of radius %g do not fit in the zone around %s, which holds about %d",
			n, radius, formatPoint(z.box.Center()), fit)
	}
	// In a small zone, whose edge counts for much, only trying tells.
	if fit := jammed * usable / (math.Pi * radius * radius); float64(n) > float64(leeway*fit)+patience {
		return nil, noRoom(int(fit))
	}
	taken := discSet{cell: radius + max(radius, c.widest), cells: map[[2]int64][]disc{}}
	for a := range c.all {
		taken.add(&c.space, disc{a.Position, a.Radius})
	}
	r, places := c.random, make([]Vec, 0, n)
	for misses := 0; len(places) < n; {
		switch p, ok := c.sampleStart(&r, z, radius, planned); {
		case !ok:
		case !taken.overlaps(disc{p, radius}):
			taken.add(&c.space, disc{p, radius})
			places, misses = append(places, p), 0
		case misses == patience:
			return nil, noRoom(len(places))
		default:
			misses++
		}
	}
	c.random = r
	return places, nil
}

// usableArea estimates, by sampling, the area of a zone in which agents could start. It fails if it finds none.
func (c *Crowd) usableArea(z *zone, radius float64, planned []plannedField) (float64, error) {
	const enough, most = 400, 200_000
	var r random
	hits, tries := 0, 0
	for ; hits < enough && tries < most; tries++ {
		_, ok := c.sampleStart(&r, z, radius, planned)
		hits += num.OneIf(ok)
	}
	if hits > 0 {
		size := c.walkableBox(z).Size()
		return size.X * size.Y * float64(hits) / float64(tries), nil
	}
	if len(planned) == 0 {
		return 0, failure(ErrOutside, "the zone around %s has no place for an agent", formatPoint(z.box.Center()))
	}
	_, err := c.usableArea(z, radius, nil)
	return 0, cmp.Or(err, failure(ErrUnreachable, "no start in the zone around %s can reach the goal", formatPoint(z.box.Center())))
}

// sampleStart picks a random point in a zone's box, and reports whether an agent could start there if no other were
// in the way.
func (c *Crowd) sampleStart(r *random, z *zone, radius float64, planned []plannedField) (Vec, bool) {
	box := c.walkableBox(z)
	p := geom.V(r.uniform(box.Min.X, box.Max.X), r.uniform(box.Min.Y, box.Max.Y))
	return p, z.holds(p) && (c.floor == nil || c.floor.fits(p, radius) && c.floor.walkable(p) && c.leadsFrom(planned, p))
}

func (c *Crowd) walkableBox(z *zone) geom.AABB {
	if c.floor == nil {
		return z.box
	}
	a, b := z.box, c.floor.area.box
	low := geom.V(max(a.Min.X, b.Min.X), max(a.Min.Y, b.Min.Y))
	return geom.AABB{Min: low, Max: geom.V(max(low.X, min(a.Max.X, b.Max.X)), max(low.Y, min(a.Max.Y, b.Max.Y)))}
}
