package neighbors

import (
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// candidate is a point within a search's radius.
type candidate struct {
	distanceSq float64
	point      int32
	member     int32 // rises with the body's Index, and so breaks ties
}

// before orders candidates by distance, and then by Index.
func (c *candidate) before(other *candidate) bool {
	return c.distanceSq < other.distanceSq || c.distanceSq == other.distanceSq && c.member < other.member
}

// seekAlone appends one point's neighbours to the task's result, by an exact search.
func (l *List) seekAlone(point int, s *searchScratch) {
	g, near := &l.grid, &l.near
	if g.roles[point]&seeking != 0 {
		var nearest []candidate
		if near.Count == tuning.MaxBodies {
			nearest = g.within(point, near.Radius, s)
		} else {
			nearest, s.radius = g.nearest(point, s.radius, near, s)
		}
		had := len(s.task.found)
		found := buffer.Extended(s.task.found, had+len(nearest))
		for j, c := range nearest {
			found[had+j] = c.point
		}
		s.task.found = found
	}
	l.ends[point] = int32(len(s.task.found))
}

// nearest returns a point's nearest neighbours in order, widening a guessed radius until it holds enough. It also
// returns a guess for the next point, which lies close by.
func (g *pointGrid) nearest(point int, radius float64, near *Near, scratch *searchScratch) ([]candidate, float64) {
	wanted := min(near.Count, g.findable-num.OneIf(g.roles[point]&findable != 0))
	if wanted == 0 {
		return nil, radius
	}
	if same := g.coincident(point, wanted, scratch); len(same) == wanted {
		return same, radius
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

// coincident returns up to wanted points that lie exactly on a point, if its cell is crowded. A cell is in the
// order of Index, so the first that it finds are the answer, and a heap of coincident bodies does not cost
// quadratic time.
func (g *pointGrid) coincident(point, wanted int, scratch *searchScratch) []candidate {
	const crowded = 64
	at, found := g.points[point], scratch.candidates[:0]
	cell := int(g.table.Keys[g.order[point]]) % g.table.Cells() // in the findable layer
	first, end := g.table.Starts[cell], g.table.Starts[cell+1]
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
	const usual = 512 // so that a worker does not allocate when it first meets a dense clump
	at, found := g.points[point], buffer.WithRoom(scratch.candidates[:0], usual)
	cells, crosses := g.around(geom.AABB{Min: at, Max: at}, radius)
	for run := range g.table.Runs(cells) {
		found = buffer.WithRoom(found, len(found)+int(run.End-run.First))
		if crosses {
			found = g.keepImagesWithin(found, run, int32(point), radius*radius)
		} else {
			found = g.keepWithin(found, run, int32(point), radius*radius)
		}
	}
	scratch.candidates = found
	return found
}

// keepWithin appends the points of a run whose squared distance from a point is within limit. It writes every point
// and advances past those that pass, since a branch on that would be unpredictable.
func (g *pointGrid) keepWithin(found []candidate, run record.Run, point int32, limit float64) []candidate {
	at, kept, points, members := g.points[point], len(found), g.points[run.First:run.End], g.order[run.First:run.End]
	found = found[:cap(found)]
	for i, p := range points {
		distanceSq, other := p.Sub(at).LenSq(), run.First+int32(i)
		found[kept] = candidate{distanceSq, other, members[i]}
		kept += num.OneIf(distanceSq <= limit) & num.OneIf(other != point)
	}
	return found[:kept]
}

// keepImagesWithin is keepWithin for a search that crosses a periodic side.
func (g *pointGrid) keepImagesWithin(found []candidate, run record.Run, point int32, limit float64) []candidate {
	for other := run.First; other < run.End; other++ {
		if distanceSq := g.store.NearestImage(g.points[other].Sub(g.points[point])).LenSq(); distanceSq <= limit && other != point {
			found = append(found, candidate{distanceSq, other, g.order[other]})
		}
	}
	return found
}
