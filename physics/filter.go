package physics

import (
	"cmp"

	"github.com/jostle/jostle/internal/record"
)

// Filter says which shapes meet. Two shapes collide unless either ignores all the layers of the other,
// or their Group decides. The zero Filter meets everything.
//
// A query is filtered as a shape would be, except that no shape can ignore a query without Layers.
type Filter struct {
	Layers uint64 // a bit for each layer that the shape is on; 0 means the first, bit 0
	Ignore uint64 // the layers that it passes through; ^mask leaves only those of mask

	// Shapes with the same Group always collide if it is positive, and never if it is negative,
	// whatever their layers. 0 is no group.
	Group int32
}

func (f *Filter) meets(other *Filter) bool {
	if f.Group != 0 && f.Group == other.Group {
		return f.Group > 0
	}
	return cmp.Or(f.Layers, 1)&^other.Ignore != 0 && cmp.Or(other.Layers, 1)&^f.Ignore != 0
}

// finds is meets for a query.
func (f *Filter) finds(shape *Filter) bool {
	if f.Layers == 0 && (f.Group == 0 || f.Group != shape.Group) {
		return cmp.Or(shape.Layers, 1)&^f.Ignore != 0
	}
	return f.meets(shape)
}

// mayCollide reports whether filters, sensors and joints let two shapes push each other.
func (w *World) mayCollide(a, b shapeIndex) bool {
	first, second := &w.shapes[a], &w.shapes[b]
	traitsA, traitsB := &w.catalog.traits[first.traits], &w.catalog.traits[second.traits]
	if first.body == second.body || traitsA.sensor || traitsB.sensor || !traitsA.filter.meets(&traitsB.filter) {
		return false
	}
	return w.bodies[first.body].flags&w.bodies[second.body].flags&jointed == 0 || !w.jointForbids(first.body, second.body)
}

// colliding keeps the pairs whose shapes can push or wake each other.
func (w *World) colliding(pairs []record.Pair) []record.Pair {
	kept, choosy := 0, w.proxies.choosy
	if !w.proxies.anyChoosy {
		for kept < len(pairs) && !pairs[kept].Fixed() {
			kept++
		}
	}
	for _, pair := range pairs[kept:] {
		if !pair.Fixed() && !choosy[pair.A()] && !choosy[pair.B()] || w.pairCollides(pair) {
			pairs[kept] = pair
			kept++
		}
	}
	return pairs[:kept]
}

func (w *World) pairCollides(pair record.Pair) bool {
	a := &w.proxies.list[pair.A()]
	if pair.Fixed() {
		other := shapeIndex(pair.B())
		return (a.flags&driven == 0 || w.bodies[w.shapes[other].body].isSleeper()) && w.mayCollide(a.shape, other)
	}
	b := &w.proxies.list[pair.B()]
	return a.row != b.row && a.flags&b.flags&driven == 0 && ((a.flags|b.flags)&picky == 0 || w.mayCollide(a.shape, b.shape))
}
