package fluid

import (
	"math"

	"github.com/jostle/jostle/internal/record"
)

// A liquid's surface is its alpha shape (Edelsbrunner, Kirkpatrick and Seidel, 1983): an edge joins two particles if a circle of
// a set radius passes through both and holds none of their kind. Between two liquids lie the surfaces of both.

// surfaceEdge has its liquid on the right.
type surfaceEdge struct {
	from, to int32
	offset   Vec
}

// probeRadius is that of the circle, in the unit of record.Fluid.Shared. Any particle in it is then linked to both ends.
// The gaps within the liquid must not hold it.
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
