package sweep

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
func (sw *Sweeper) notePacking() {
	sw.packings = sw.packings[:0]
	sw.pairs.Clustered(func(p record.Proxy, isHeaped bool) {
		if len(sw.packings) == 0 {
			sw.packings = buffer.Sized(sw.packings, len(sw.store.Proxies.List))
			clear(sw.packings)
		}
		if sw.packings[p] = clustered; isHeaped {
			sw.packings[p] = heaped
		}
	})
}

func (sw *Sweeper) packing(p record.Proxy) packing {
	if len(sw.packings) == 0 {
		return sparse
	}
	return sw.packings[p]
}

// pathTrees holds the bounds of lanes, by proxy. A search passes over whole branches of shapes that it cannot
// collide with, and one heaped shape does not search for another.
type pathTrees struct{ loose, heaped broadphase.Tree }

func (t *pathTrees) clear() {
	t.loose.Clear()
	t.heaped.Clear()
}

func (sw *Sweeper) insertPath(t *pathTrees, p record.Proxy, box geom.AABB) {
	tree := &t.loose
	if sw.packing(p) == heaped {
		tree = &t.heaped
	}
	tree.SetClassed(int(p), box, sw.store.SolidClass(sw.store.Proxies.List[p].Shape))
}

// alongTrees visits the shapes in the trees that a shape's lane meets.
func (sw *Sweeper) alongTrees(t *pathTrees, own record.Proxy, l sweptBox, visit func(other record.Proxy, shift geom.Vec)) {
	shape, visitItem := sw.store.Proxies.List[own].Shape, func(item int, shift geom.Vec) float64 {
		visit(record.Proxy(item), shift)
		return 1
	}
	if sw.alongTree(&t.loose, shape, l, visitItem); sw.packing(own) != heaped {
		sw.alongTree(&t.heaped, shape, l, visitItem)
	}
}

// alongTree visits the items of a tree that a shape's class meets, and whose images its lane meets.
// Visit returns the fraction of the lane beyond which it wants no more.
func (sw *Sweeper) alongTree(tree *broadphase.Tree, shape store.ShapeIndex, l sweptBox, visit func(item int, shift geom.Vec) float64) {
	class := sw.store.SolidClass(shape)
	for shift := range sw.store.Shifts() {
		from := l.start.Center().Sub(shift)
		tree.AlongFor(&class, from, from.Add(l.travel), l.start.Size().Scale(0.5), func(item int) float64 {
			return visit(item, shift)
		})
	}
}

// alongFixed sweeps a shape against the fixed ones on a lane that begins at a fraction of the step, as far as its first
// impact. A heaped shape passes over those of its heap, and stops once it has struck as many as make one.
func (s *searcher) alongFixed(own record.Proxy, l sweptBox, since float64, sweep func(obstacle store.ShapeIndex, shift geom.Vec)) {
	sw, first := s.owner, len(s.found.impacts)
	inHeap := sw.packing(own) == heaped
	sw.alongTree(&sw.store.Fixed, sw.store.Proxies.List[own].Shape, l, func(item int, shift geom.Vec) float64 {
		if inHeap && sw.pairs.Heaped(store.ShapeIndex(item)) {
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
