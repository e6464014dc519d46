package fluid

import (
	"math"

	"github.com/jostle/jostle/geom"
)

// facet is a piece of a body's outline, in the body's frame. It is about a spacing long, or less.
type facet struct {
	middle, normal Vec
	length         float64
	next           int32 // anticlockwise round the whole body, or noFacet
	isBuried       bool  // in another shape of the body
}

const (
	noFacet          = -1
	mostFacetsAcross = 512 // a body's radius. A huge one gets longer facets
)

// outlines is the facets of the bodies that have needed them in this step.
type outlines struct {
	facets []facet
	starts []int32 // scratch: the facets that follow a buried one
}

// cutOutline gives a body its facets. Those of a shape follow each other, from its first corner on.
func (f *Fluid) cutOutline(b *solidBody) {
	o, shapes := &f.outlines, f.solids.shapes[b.shapes.first:b.shapes.end]
	b.facets.first = int32(len(o.facets))
	for i := range shapes {
		s := &shapes[i]
		s.facets.first, s.pitch = int32(len(o.facets)), max(f.spacing, b.radius/mostFacetsAcross)
		o.facets = appendFacets(o.facets, &s.convex, s.pitch)
		s.facets.end = int32(len(o.facets))
		for k := s.facets.first; k < s.facets.end; k++ {
			o.facets[k].next = k + 1
		}
		o.facets[s.facets.end-1].next = s.facets.first
	}
	if b.facets.end = int32(len(o.facets)); len(shapes) > 1 {
		for i := range shapes {
			f.bury(b.shapes.first + int32(i))
		}
		o.join(b.facets, 2*shapes[0].pitch)
	}
}

// appendFacets cuts a shape's edges and its rounded corners into equal pieces.
func appendFacets(facets []facet, c *geom.Convex, pitch float64) []facet {
	pieces := func(length float64) float64 { return math.Ceil(length / pitch) }
	for i, corner := range c.Points {
		n, turn, from := len(c.Points), 2*math.Pi, geom.V(1, 0)
		if n > 1 {
			from = c.Normals[(i+n-1)%n]
			turn = math.Abs(geom.Rot{Cos: from.Dot(c.Normals[i]), Sin: from.Cross(c.Normals[i])}.Angle())
		}
		for k, count := 0.5, pieces(turn*c.Radius); k < count; k++ {
			normal := geom.Rotation(k / count * turn).Apply(from)
			facets = append(facets, facet{middle: corner.AddScaled(normal, c.Radius), normal: normal, length: turn * c.Radius / count})
		}
		edge := c.Points[(i+1)%n].Sub(corner)
		for k, count := 0.5, pieces(edge.Len()); k < count; k++ {
			facets = append(facets, facet{middle: corner.AddScaled(edge, k/count).AddScaled(c.Normals[i], c.Radius), normal: c.Normals[i], length: edge.Len() / count})
		}
	}
	return facets
}

// bury marks a shape's facets that its body's other shapes cover, or all but touch.
func (f *Fluid) bury(index int32) {
	shapes := f.solids.shapes
	s, facets := &shapes[index], f.outlines.facets
	for other := range f.seepage.tree.Overlapping(s.box) {
		if other >= len(shapes) || other == int(index) || shapes[other].owner != s.owner {
			continue
		}
		for k := s.facets.first; k < s.facets.end; k++ {
			facets[k].isBuried = facets[k].isBuried || shapes[other].convex.Contains(facets[k].middle.AddScaled(facets[k].normal, leastGap*f.spacing))
		}
	}
}

// join leads a body's outline from each facet before a buried stretch to the nearest after one, if that is within a distance.
func (o *outlines) join(all span, distance float64) {
	facets := o.facets
	o.starts = o.starts[:0]
	for _, facet := range facets[all.first:all.end] {
		if facet.isBuried && !facets[facet.next].isBuried {
			o.starts = append(o.starts, facet.next)
		}
	}
	for k := all.first; k < all.end; k++ {
		last := &facets[k]
		if last.isBuried || !facets[last.next].isBuried {
			continue
		}
		end, nearestSq := last.middle.AddScaled(last.normal.Perp(), last.length/2), distance*distance
		last.next = noFacet
		for _, start := range o.starts {
			if s := &facets[start]; s.middle.AddScaled(s.normal.Perp(), -s.length/2).Sub(end).LenSq() < nearestSq {
				last.next, nearestSq = start, s.middle.AddScaled(s.normal.Perp(), -s.length/2).Sub(end).LenSq()
			}
		}
	}
}

// facetUnder returns the one that a contact is on.
func (o *outlines) facetUnder(t *contact, spacing float64) int32 {
	all, best, bestSq := t.shape.facets, int32(noFacet), math.Inf(1)
	outside := t.localPoint.AddScaled(t.localNormal, spacing/2) // which tells a thin shape's faces apart
	for k := all.first; k < all.end; {
		distanceSq := o.facets[k].middle.AddScaled(o.facets[k].normal, spacing/2).Sub(outside).LenSq()
		if distanceSq < bestSq {
			best, bestSq = k, distanceSq
		}
		// No facet that is less far along the outline than this can be the one.
		k += int32(max(1, min(math.Sqrt(distanceSq)/t.shape.pitch-3, float64(all.end-k))/2))
	}
	return best
}
