package physics

import (
	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// packing is how densely the pair stage found a shape to lie among others.
type packing uint8

const (
	sparse packing = iota
	clustered
	heaped
)

// notePacking leaves the list empty if every shape is sparse.
func (w *World) notePacking() {
	c := &w.continuous
	c.packings = c.packings[:0]
	w.pairs.Clustered(func(p record.Proxy, isHeaped bool) {
		if len(c.packings) == 0 {
			c.packings = buffer.Sized(c.packings, len(w.store.Proxies.List))
			clear(c.packings)
		}
		if c.packings[p] = clustered; isHeaped {
			c.packings[p] = heaped
		}
	})
}

func (c *continuous) packing(p record.Proxy) packing {
	if len(c.packings) == 0 {
		return sparse
	}
	return c.packings[p]
}

// laneTrees holds the bounds of lanes, by proxy. A search passes over whole branches of shapes that it cannot
// collide with, and one heaped shape does not search for another.
type laneTrees struct{ loose, heaped broadphase.Tree }

func (t *laneTrees) clear() {
	t.loose.Clear()
	t.heaped.Clear()
}

func (w *World) fileLane(t *laneTrees, p record.Proxy, box geom.AABB) {
	tree := &t.loose
	if w.continuous.packing(p) == heaped {
		tree = &t.heaped
	}
	tree.SetClassed(int(p), box, w.store.SolidClass(w.store.Proxies.List[p].Shape))
}

// alongLanes visits the shapes in the trees that a shape's lane meets.
func (w *World) alongLanes(t *laneTrees, own record.Proxy, l lane, visit func(other record.Proxy, shift Vec)) {
	shape, visitItem := w.store.Proxies.List[own].Shape, func(item int, shift Vec) float64 {
		visit(record.Proxy(item), shift)
		return 1
	}
	if w.alongTree(&t.loose, shape, l, visitItem); w.continuous.packing(own) != heaped {
		w.alongTree(&t.heaped, shape, l, visitItem)
	}
}

// alongTree visits the items of a tree that a shape's class meets, and whose images its lane meets.
// Visit returns the fraction of the lane beyond which it wants no more.
func (w *World) alongTree(tree *broadphase.Tree, shape store.ShapeIndex, l lane, visit func(item int, shift Vec) float64) {
	class := w.store.SolidClass(shape)
	for shift := range w.store.Shifts() {
		from := l.start.Center().Sub(shift)
		tree.AlongFor(&class, from, from.Add(l.travel), l.start.Size().Scale(0.5), func(item int) float64 {
			return visit(item, shift)
		})
	}
}

// alongFixed sweeps a shape against the fixed ones on a lane that begins at a fraction of the step, as far as its first
// impact. A heaped shape passes over those of its heap, and stops once it has struck as many as make one.
func (s *sweeper) alongFixed(own record.Proxy, l lane, since float64, sweep func(obstacle store.ShapeIndex, shift Vec)) {
	w, first := s.w, len(s.found.impacts)
	inHeap := w.continuous.packing(own) == heaped
	w.alongTree(&w.store.Fixed, w.store.Proxies.List[own].Shape, l, func(item int, shift Vec) float64 {
		if inHeap && w.pairs.Heaped(store.ShapeIndex(item)) {
			return 1
		}
		sweep(store.ShapeIndex(item), shift)
		switch struck := s.found.impacts[first:]; {
		case len(struck) == 0 || since == 1:
			return 1
		case inHeap && len(struck) >= record.HeapDepth:
			return 0
		default: // never 0, so that the order of the search does not show in a tie
			return (struck[len(struck)-1].when-since)/(1-since) + 1e-9
		}
	})
}
