package physics

import (
	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// buriedGirth is how deep a shape lies in one that it buries, as a share of the greater of their girths.
// Contacts keep even crushed bodies well short of it.
const buriedGirth = 0.5

// pairRules tells the pair stage what it needs to know of shapes.
type pairRules struct{ w *World }

func (w *World) newFinder(period Vec) *broadphase.Finder {
	return broadphase.NewFinder(w.store.Workers, w.store.Kernels.Grid(), pairRules{w}, w.config.CellSize, period)
}

func (r pairRules) Awake(of record.Proxy) record.Member {
	index := r.w.store.Proxies.List[of].Shape
	return r.w.member(index, of, r.w.store.SolidClass(index))
}

func (r pairRules) Fixed(item int32) record.Member {
	return r.w.member(store.ShapeIndex(item), record.NoProxy, r.w.store.SolidClass(store.ShapeIndex(item)))
}

func (r pairRules) CanBury(top, under int32) bool {
	return r.w.canBury(store.ShapeIndex(top), store.ShapeIndex(under))
}

func (r pairRules) Buries(top, under *record.Member, image record.Image) bool {
	return r.w.buries(top, under, image) && r.w.mayCollide(store.ShapeIndex(top.Shape), store.ShapeIndex(under.Shape))
}

func (r pairRules) Colliding(pairs []record.Pair) []record.Pair { return r.w.colliding(pairs) }

// member describes a shape where it is now.
func (w *World) member(index store.ShapeIndex, of record.Proxy, class record.Class) record.Member {
	s := &w.store.Shapes[index]
	convex := w.store.Convex(s)
	return record.Member{
		Center: w.store.Pose(w.store.Row(s.Body)).Apply(measure.Center(&convex)), Girth: measure.Inradius(&convex), Class: class,
		Shape: int32(index), Proxy: of, Immovable: w.store.Bodies[s.Body].Kind != store.Dynamic,
	}
}

// canBury leaves small shapes out, so that a slab under a heap is not part of it.
func (w *World) canBury(top, under store.ShapeIndex) bool {
	return w.store.Shapes[top].Size >= record.BurySize*w.store.Shapes[under].Size
}

// buries reports whether an image of top is not much smaller than under, has its centre within its bounds, and
// lies deep in it.
func (w *World) buries(top, under *record.Member, image record.Image) bool {
	a, b := store.ShapeIndex(under.Shape), store.ShapeIndex(top.Shape)
	if !w.canBury(b, a) {
		return false
	}
	shift, depth := w.store.Shift(image), float64(buriedGirth*num.Larger(top.Girth, under.Girth))
	if apart := top.Center.Add(shift).Sub(under.Center).Len(); apart < top.Girth+num.Smaller(under.Girth-depth, 0) {
		return true // the circles inside them are enough to tell
	}
	slack := w.store.PairScale(a, b).Touch() // so that one segment can bury another
	return w.store.ShapeBounds(b).Shift(shift).Grow(slack).Overlaps(geom.AABB{Min: under.Center, Max: under.Center}) &&
		w.store.Collide(a, b, shift).Gap() < slack-depth
}
