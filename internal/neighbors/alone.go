package neighbors

import (
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// candidate is a point within a search's radius.
type candidate struct {
	distanceSq float64
	point      int32
	member     int32 // which rises with Index
}

func (c *candidate) before(other *candidate) bool {
	return c.distanceSq < other.distanceSq || c.distanceSq == other.distanceSq && c.member < other.member
}

// nearest widens a guessed radius until it holds enough points. It also returns a guess for the next
// point, which lies close by.
func (g *pointGrid) nearest(point int, radius float64, near *Near, scratch *searchScratch) ([]candidate, float64) {
	wanted := min(near.Count, g.findable-num.OneIf(g.roles[point]&findable != 0))
	if wanted == 0 {
		return nil, radius
	}
	if twins := g.coincident(point, wanted, scratch); len(twins) == wanted {
		return twins, radius
	}
	found := g.within(point, radius, scratch)
	for growth := 1.4; len(found) < wanted && radius < near.Radius; growth *= 1.25 {
		radius = min(growth*radius, near.Radius)
		found = g.within(point, radius, scratch)
	}
	if found = least(found, wanted); len(found) == wanted {
		radius = g.guess(found[wanted-1].distanceSq, radius, near)
	}
	return found, radius
}

// coincident returns the first of the points that lie exactly on one, if its cell is crowded. A cell is in the
// order of Index, so in a heap this spares each search a reading of all the rest.
func (g *pointGrid) coincident(point, wanted int, scratch *searchScratch) []candidate {
	const crowded = 64
	at, found := g.points[point], scratch.candidates[:0]
	cell := int64(g.keys[g.order[point]]) % (g.x.cells * g.y.cells)
	first, end := g.starts[cell], g.starts[cell+1]
	for other := first; end-first > crowded && other < end && len(found) < wanted; other++ {
		if g.points[other] == at && int(other) != point {
			found = append(found, candidate{0, other, g.order[other]})
		}
	}
	scratch.candidates = found
	return found
}

// guess returns a radius for the next search, from how far the last one had to look.
func (g *pointGrid) guess(distanceSq, radius float64, near *Near) float64 {
	const slack = 1.2 // too little repeats the search; too much lengthens the sort
	return min(max(slack*math.Sqrt(distanceSq), g.cell/4), 2*radius, 16*g.cell, near.Radius)
}

// least returns the first candidates in order, at most count of them.
func least(all []candidate, count int) []candidate {
	const few = 64 // for which insertion is the fastest way
	if count = min(count, len(all)); count > few {
		slices.SortFunc(all, func(a, b candidate) int { return num.OneIf(b.before(&a)) - num.OneIf(a.before(&b)) })
		return all[:count]
	}
	for i := 1; i < len(all); i++ {
		c, at := all[i], min(i, count)
		for ; at > 0 && c.before(&all[at-1]); at-- {
			all[at] = all[at-1]
		}
		all[at] = c
	}
	return all[:count]
}

// within returns the other findable points within a radius of one, in the order of the table.
func (g *pointGrid) within(point int, radius float64, scratch *searchScratch) []candidate {
	const usual = 512 // so that a worker does not allocate when it first meets a throng
	at, found := g.points[point], buffer.WithRoom(scratch.candidates[:0], usual)
	cells := g.around(geom.AABB{Min: at, Max: at}, radius)
	for run := range g.runs(&cells) {
		found = buffer.WithRoom(found, len(found)+int(run.End-run.First))
		if cells.crosses {
			found = g.sieveImages(found, run, int32(point), radius*radius)
		} else {
			found = g.sieve(found, run, int32(point), radius*radius)
		}
	}
	scratch.candidates = found
	return found
}

// sieve writes every point and keeps those that pass, since a branch on that would be unpredictable.
func (g *pointGrid) sieve(found []candidate, run record.Run, point int32, limit float64) []candidate {
	at, kept, points, members := g.points[point], len(found), g.points[run.First:run.End], g.order[run.First:run.End]
	found = found[:cap(found)]
	for i, p := range points {
		distanceSq, other := p.Sub(at).LenSq(), run.First+int32(i)
		found[kept] = candidate{distanceSq, other, members[i]}
		kept += num.OneIf(distanceSq <= limit) & num.OneIf(other != point)
	}
	return found[:kept]
}

func (g *pointGrid) sieveImages(found []candidate, run record.Run, point int32, limit float64) []candidate {
	for other := run.First; other < run.End; other++ {
		if distanceSq := g.owner.store.NearestImage(g.points[other].Sub(g.points[point])).LenSq(); distanceSq <= limit && other != point {
			found = append(found, candidate{distanceSq, other, g.order[other]})
		}
	}
	return found
}
