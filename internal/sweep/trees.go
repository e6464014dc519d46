package sweep

import (
	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/candidate"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// packing is how densely a shape lay among others when the candidate pairs were found.
type packing uint8

const (
	sparse    packing = iota
	clustered         // a cluster found its pairs
	heaped            // and left some out, by the rule for heaps
)

// notePacking finds the packing of each proxy. It leaves the list empty if every shape is sparse.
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

// pathTrees holds the bounds of swept boxes, by proxy. A search passes over whole branches of shapes that it cannot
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

// alongTrees visits the shapes in the trees that a shape's swept box meets.
func (sw *Sweeper) alongTrees(t *pathTrees, own record.Proxy, swept candidate.SweptBox, visit func(other record.Proxy, shift geom.Vec)) {
	shape, visitItem := sw.store.Proxies.List[own].Shape, func(item int, shift geom.Vec) float64 {
		visit(record.Proxy(item), shift)
		return 1
	}
	if sw.alongTree(&t.loose, shape, swept, visitItem); sw.packing(own) != heaped {
		sw.alongTree(&t.heaped, shape, swept, visitItem)
	}
}

// alongTree visits the items of a tree that a shape can collide with, and whose images its swept box meets. Visit
// returns the fraction of the way beyond which it wants no more.
func (sw *Sweeper) alongTree(tree *broadphase.Tree, shape store.ShapeIndex, swept candidate.SweptBox, visit func(item int, shift geom.Vec) float64) {
	class := sw.store.SolidClass(shape)
	for shift := range sw.store.Shifts() {
		from := swept.Start.Center().Sub(shift)
		tree.AlongFor(&class, from, from.Add(swept.Travel), swept.Start.Size().Scale(0.5), func(item int) float64 {
			return visit(item, shift)
		})
	}
}

// alongFixed sweeps a shape against the fixed ones, along a swept box that begins at a fraction of the step, as far
// as its first impact. A heaped shape passes over other heaped ones, and stops after record.HeapDepth impacts.
// An impact that the contact hook may yet veto does not shorten the search.
func (s *searcher) alongFixed(own record.Proxy, swept candidate.SweptBox, since float64, sweep func(obstacle store.ShapeIndex, shift geom.Vec)) {
	struck, last := 0, 0.0
	inHeap := s.packing(own) == heaped
	s.alongTree(&s.store.Fixed, s.store.Proxies.List[own].Shape, swept, func(item int, shift geom.Vec) float64 {
		if inHeap && s.pairs.Heaped(store.ShapeIndex(item)) {
			return 1
		}
		before := len(s.found.impacts)
		sweep(store.ShapeIndex(item), shift)
		if len(s.found.impacts) > before && !s.contacts.Hook.Concerns(s.store.Proxies.List[own].Shape, store.ShapeIndex(item)) {
			struck, last = struck+1, s.found.impacts[before].when
		}
		switch {
		case struck == 0 || since == 1:
			return 1
		case inHeap && struck >= record.HeapDepth:
			return 0
		default: // never 0, so that the order of the search does not show in a tie
			return (last-since)/(1-since) + 1e-9
		}
	})
}
