package pairforce

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/cellsort"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/tuning"
)

// grid sorts sites by cell. It depends only on the sites and their order, and so does the order of every sum over it.
type grid struct {
	sites  []site
	levels [2]level // the usual sites, and the large ones, which would make the others' cells too wide
}

// largeRadii is how many times the mean radius a site must exceed to count as large.
const largeRadii = 2

// level is the sites of one class of size.
type level struct {
	table  cellsort.Table
	sorted []site
	radius float64 // the greatest
	listed []int32 // its places in grid.sites
}

// sort files the sites that have roles.
func (s *Set) sort(g *grid) {
	sum, count := 0.0, 0
	for i := range g.sites {
		sum, count = sum+g.sites[i].radius, count+num.OneIf(g.sites[i].any())
	}
	large := math.Inf(1)
	if s.gapRange > math.Inf(-1) {
		large = largeRadii * sum / float64(max(count, 1))
	}
	for i := range g.levels {
		l := &g.levels[i]
		l.listed, l.radius = buffer.Sized(l.listed, count)[:0], 0
	}
	for i := range g.sites {
		if one := &g.sites[i]; one.any() {
			l := &g.levels[num.OneIf(one.radius > large)]
			l.listed, l.radius = append(l.listed, int32(i)), num.Larger(l.radius, one.radius)
		}
	}
	for i := range g.levels {
		s.sortLevel(&g.levels[i], g.sites)
	}
}

func (s *Set) sortLevel(l *level, sites []site) {
	count := len(l.listed)
	if l.sorted = buffer.Sized(l.sorted, count); count == 0 {
		return
	}
	size := cellsort.Spread(count, func(i int) geom.Vec { return sites[l.listed[i]].at })
	x, y := cellsort.Axes(size, s.store.Origin, s.store.Period, max(s.reach(l.radius+l.radius), tuning.MinValue), count)
	l.table.Reset(x, y, 1, count)
	for i, place := range l.listed {
		l.table.Keys[i] = l.table.Key(sites[place].at)
	}
	l.table.Count()
	for i, place := range l.listed {
		l.sorted[l.table.Slot(i)] = sites[place]
	}
}

// around returns the box within a distance of a site, and a little more for rounding.
func (s *Set) around(a *site, distance float64) geom.AABB {
	scale := math.Abs(a.at.X) + math.Abs(a.at.Y) + distance + s.store.Period.X + s.store.Period.Y
	return geom.AABB{Min: a.at, Max: a.at}.Grow(distance + float64(1e-14*scale))
}

// eachInGrid visits the pairs that a site makes with those of a grid.
func (s *Set) eachInGrid(g *grid, a *site, visit func(pair)) {
	var near batch
	for i := range g.levels {
		l := &g.levels[i]
		if len(l.sorted) == 0 {
			continue
		}
		reach := s.reach(a.radius + l.radius)
		for run := range l.table.Runs(l.table.Cover(s.around(a, reach))) {
			for first := run.First; first < run.End; first += batchSize {
				others := l.sorted[first:min(first+batchSize, run.End)]
				for k := range near.fill(a.at, others, s.store.Period, reach) {
					if p := (pair{a: a, b: &others[near.places[k]], offset: near.offsets[k]}); s.match(&p) {
						visit(p)
					}
				}
			}
		}
	}
}

const batchSize = 16

// batch is the sites of a short run that are near a point.
type batch struct {
	offsets [batchSize]geom.Vec
	places  [batchSize]uint8
}

// fill lists the sites within a reach of a point, and returns their number. Which those are cannot be predicted, so
// it does not branch on that.
func (b *batch) fill(point geom.Vec, sites []site, period geom.Vec, reach float64) (count int) {
	limitSq, periodic := reach*reach*(1+1e-14), period != geom.Vec{}
	for i := range sites {
		offset := sites[i].at.Sub(point)
		if periodic {
			offset = geom.V(nearest(offset.X, period.X), nearest(offset.Y, period.Y))
		}
		b.offsets[count], b.places[count] = offset, uint8(i)
		count += num.OneIf(offset.LenSq() <= limitSq)
	}
	return count
}
