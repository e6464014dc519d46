package fluid

import (
	"math"
	"slices"

	"github.com/jostle/jostle/internal/record"
)

// In two dimensions a liquid's surface is a string under a constant tension. The string runs along the liquid's alpha shape
// (Edelsbrunner, Kirkpatrick and Seidel, 1983): it joins two particles if a circle of a set radius passes through both and holds
// none of their kind. Each edge pulls its ends together, so momentum and angular momentum are kept, and nothing acts within the
// liquid but Laplace's pressure. Between two liquids lie the strings of both.

// surfaceEdge has its liquid on the right.
type surfaceEdge struct {
	from, to int32
	offset   Vec // 0 once it has been bridged
}

// probeRadius is that of the circle, in the unit of record.Fluid.Shared. Any particle in it is then linked to both ends.
// The length of the string jumps when an edge comes or goes, and the less the smaller this is. But the gaps within the liquid must not hold it.
const probeRadius = 0.42 * record.LinkReach

// neighbor is a particle as another sees it.
type neighbor struct {
	particle int32
	offset   Vec
}

// traceSurface lists the edges that begin at a chunk's particles. It comes straight after Measure.
func (f *Fluid) traceSurface(c *chunk, first, end int) {
	room := cap(c.edges)
	if c.edges = c.edges[:0]; !f.clock.hasTension {
		return
	}
	var near [48]neighbor // which only a heap fills
	for group, listed := first, 0; group < end; group += record.Width {
		count := int(c.env.Counts[(group-first)/record.Width])
		couples, links := c.env.Neighbors[listed:][:count], c.env.Links[listed:][:count]
		listed += count
		isMixed := len(f.liquids) > 1 && f.holdsAnother(couples, f.kinds[group])
		for i := group; i < min(group+record.Width, end); i++ {
			if f.clock.traits[f.kinds[i]].tension > 0 && (isMixed || f.isExposed(i)) {
				c.addEdges(int32(i), f.likeNeighbors(near[:0], i, couples, links))
			}
		}
	}
	c.edges = withHeadroom(c.edges, room)
}

// isExposed is false for a particle that others surround. The gradient of the density at a flat surface is 0.5 over the spacing.
func (f *Fluid) isExposed(i int) bool {
	const leastDensity, leastGradient = 0.9, 0.1
	c := &f.columns
	return c.Pressure[i] < leastDensity || (Vec{X: c.SumX[i], Y: c.SumY[i]}).Scale(f.spacing).LenSq() > leastGradient*leastGradient
}

func (f *Fluid) holdsAnother(couples []int32, kind Liquid) bool {
	for _, couple := range couples {
		if f.kinds[2*couple] != kind || f.kinds[min(2*int(couple)+1, f.count-1)] != kind {
			return true
		}
	}
	return false
}

// likeNeighbors fills a list with those of a particle's own liquid that are linked to it.
func (f *Fluid) likeNeighbors(near []neighbor, i int, couples []int32, links []record.Link) []neighbor {
	s := &f.columns.Shared
	for k, couple := range couples {
		for half, link := range links[k][i%record.Width] {
			if j := 2*couple + int32(half); link != 0 && f.kinds[j] == f.kinds[i] && len(near) < cap(near) {
				x, y := s.CoarseX[j]-s.CoarseX[i]+(s.FineX[j]-s.FineX[i]), s.CoarseY[j]-s.CoarseY[i]+(s.FineY[j]-s.FineY[i])
				near = append(near, neighbor{j, Vec{X: float64(x), Y: float64(y)}})
			}
		}
	}
	return near
}

func (c *chunk) addEdges(from int32, near []neighbor) {
candidates:
	for _, to := range near {
		lengthSq := to.offset.LenSq()
		if lengthSq >= 4*probeRadius*probeRadius {
			continue
		}
		diameter := to.offset.AddScaled(to.offset.Perp(), math.Sqrt(4*probeRadius*probeRadius/lengthSq-1))
		for _, other := range near {
			if other.offset.LenSq() < other.offset.Dot(diameter) && other.particle != to.particle {
				continue candidates
			}
		}
		c.edges = append(c.edges, surfaceEdge{from, to.particle, to.offset})
	}
}

// pullSurface adds the edges' forces to a run's accelerations.
func (f *Fluid) pullSurface() {
	for i := range f.chunks {
		for k := range f.chunks[i].edges {
			f.bridge(&f.chunks[i].edges[k])
		}
	}
	c := &f.columns
	for i := range f.chunks {
		for _, e := range f.chunks[i].edges {
			pull := e.offset.Unit().Scale(f.clock.traits[f.kinds[e.from]].tension * c.InvDensity[e.from] / (f.spacing * f.spacing))
			c.AX[e.from], c.AY[e.from] = c.AX[e.from]+pull.X, c.AY[e.from]+pull.Y
			c.AX[e.to], c.AY[e.to] = c.AX[e.to]-pull.X, c.AY[e.to]-pull.Y
		}
	}
}

// bridge lengthens an edge across short dents. A surface that shrinks can then shed particles. If the string held them all in
// line, they would crowd into a crust and bear its tension.
func (f *Fluid) bridge(e *surfaceEdge) {
	const longest, mostSaved = longestBridge * record.LinkReach / reach, bridgeShortcut * record.LinkReach / reach
	for e.offset != (Vec{}) {
		edges := f.chunks[e.to/chunkSize].edges
		at, found := slices.BinarySearchFunc(edges, e.to, func(e surfaceEdge, from int32) int { return int(e.from - from) })
		if !found || at+1 < len(edges) && edges[at+1].from == e.to { // the surface forks
			return
		}
		next := &edges[at]
		across := e.offset.Add(next.offset).Len()
		if e.offset.Cross(next.offset) <= 0 || next.to == e.from || across > longest || e.offset.Len()+next.offset.Len() > across+mostSaved {
			return
		}
		e.to, e.offset, next.offset = next.to, e.offset.Add(next.offset), Vec{}
	}
}
