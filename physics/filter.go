package physics

import (
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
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

func (f *Filter) inner() *store.Filter { return (*store.Filter)(f) }

// mayCollide reports whether filters, sensors and joints let two shapes push each other.
func (w *World) mayCollide(a, b store.ShapeIndex) bool {
	first, second := &w.store.Shapes[a], &w.store.Shapes[b]
	traitsA, traitsB := &w.store.Catalog.Traits[first.Traits], &w.store.Catalog.Traits[second.Traits]
	if first.Body == second.Body || traitsA.Sensor || traitsB.Sensor || !traitsA.Filter.Meets(&traitsB.Filter) {
		return false
	}
	return w.store.Bodies[first.Body].Flags&w.store.Bodies[second.Body].Flags&store.Jointed == 0 || !w.joints.Forbids(first.Body, second.Body)
}

// colliding keeps the pairs whose shapes can push or wake each other.
func (w *World) colliding(pairs []record.Pair) []record.Pair {
	kept, choosy := 0, w.store.Proxies.Selective
	if !w.store.Proxies.AnySelective {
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
	a := &w.store.Proxies.List[pair.A()]
	if pair.Fixed() {
		other := store.ShapeIndex(pair.B())
		return (a.Flags&store.Driven == 0 || w.store.Owner(other).IsSleeper()) && w.mayCollide(a.Shape, other)
	}
	b := &w.store.Proxies.List[pair.B()]
	return a.Row != b.Row && a.Flags&b.Flags&store.Driven == 0 && ((a.Flags|b.Flags)&store.Filtered == 0 || w.mayCollide(a.Shape, b.Shape))
}
