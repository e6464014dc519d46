package crowd

import (
	"cmp"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/cellsort"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/physics"
)

type disc struct {
	center Vec
	radius float64
}

func (c *Crowd) overlap(a, b disc) bool {
	return c.space.shortest(a.center.Sub(b.center)).Len() < a.radius+b.radius
}

// draw picks a random point in a zone's box, and reports whether an agent could start there if it were free.
func (c *Crowd) draw(r *random, z *zone, radius float64, legs []leg) (Vec, bool) {
	box := c.walkableBox(z)
	p := geom.V(r.uniform(box.Min.X, box.Max.X), r.uniform(box.Min.Y, box.Max.Y))
	return p, z.holds(p) && (c.floor == nil || c.floor.fits(p, radius) && c.floor.walkable(p) && c.leadsFrom(legs, p))
}

func (c *Crowd) walkableBox(z *zone) geom.AABB {
	if c.floor == nil {
		return z.box
	}
	a, b := z.box, c.floor.area.box
	low := geom.V(max(a.Min.X, b.Min.X), max(a.Min.Y, b.Min.Y))
	return geom.AABB{Min: low, Max: geom.V(max(low.X, min(a.Max.X, b.Max.X)), max(low.Y, min(a.Max.Y, b.Max.Y)))}
}

// usable estimates how much of a zone agents could start in. It fails if it finds none.
func (c *Crowd) usable(z *zone, radius float64, legs []leg) (float64, error) {
	const enough, most = 400, 200_000
	var r random
	hits, tries := 0, 0
	for ; hits < enough && tries < most; tries++ {
		_, ok := c.draw(&r, z, radius, legs)
		hits += num.OneIf(ok)
	}
	if hits > 0 {
		size := c.walkableBox(z).Size()
		return size.X * size.Y * float64(hits) / float64(tries), nil
	}
	if len(legs) == 0 {
		return 0, failure(ErrOutside, "the zone around %s has no place for an agent", place(z.box.Center()))
	}
	_, err := c.usable(z, radius, nil)
	return 0, cmp.Or(err, failure(ErrUnreachable, "no start in the zone around %s can reach the goal", place(z.box.Center())))
}

// Scatter adds n agents at random places in an area, clear of walls and of other agents, from which
// their goal can be reached. An empty area stands for the whole walkable one. Up to about half of the
// floor can be covered: 7 agents of the default size to a square metre.
func (c *Crowd) Scatter(n int, area Area, def AgentDef) ([]physics.Body, error) {
	if len(area) == 0 && c.floor != nil {
		area = Rect(c.floor.area.box.Min, c.floor.area.box.Max)
	}
	z, err := newZone("the zone", area)
	if err = cmp.Or(err, between("the number of agents", float64(n), 0, maxAgents)); err != nil {
		return nil, err
	}
	def, legs, err := c.prepare(def)
	if err != nil {
		return nil, err
	}
	places, err := c.findPlaces(n, &z, def.Radius, legs)
	if err != nil {
		return nil, err
	}
	c.commit(legs)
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

// findPlaces throws darts. That jams when discs cover 54.7% of a large floor (Feder, 1980).
func (c *Crowd) findPlaces(n int, z *zone, radius float64, legs []leg) ([]Vec, error) {
	const jammed, leeway, patience = 0.547, 1.3, 2000
	usable, err := c.usable(z, radius, legs)
	if err != nil {
		return nil, err
	}
	noRoom := func(fit int) error {
		return failure(ErrNoRoom, "%d agents of radius %g do not fit in the zone around %s, which holds about %d",
			n, radius, place(z.box.Center()), fit)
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
		switch p, ok := c.draw(&r, z, radius, legs); {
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

// discSet finds overlaps between discs whose radii add up to no more than a cell.
type discSet struct {
	cell  float64
	cells map[[2]int64][]disc
}

func (s *discSet) key(p Vec) [2]int64 {
	return [2]int64{cellsort.Floor(p.X / s.cell), cellsort.Floor(p.Y / s.cell)}
}

// add also files the disc's periodic images.
func (s *discSet) add(in *space, d disc) {
	x, y := num.OneIf(in.period.X != 0), num.OneIf(in.period.Y != 0)
	for i, j := range (span{-x, x, -y, y}).nodes {
		p := d.center.AddScaled(Vec{X: in.period.X}, float64(i)).AddScaled(Vec{Y: in.period.Y}, float64(j))
		s.cells[s.key(p)] = append(s.cells[s.key(p)], disc{p, d.radius})
	}
}

func (s *discSet) overlaps(d disc) bool {
	key := s.key(d.center)
	for i, j := range (span{-1, 1, -1, 1}).nodes {
		for _, other := range s.cells[[2]int64{key[0] + int64(i), key[1] + int64(j)}] {
			if other.center.Sub(d.center).Len() < d.radius+other.radius {
				return true
			}
		}
	}
	return false
}
