package store

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// buriedDepth is how deep a shape lies in one that it buries, as a share of the greater of their inradii.
// Contacts keep even crushed bodies well short of it.
const buriedDepth = 0.5

// Member describes a shape where it is now, for a search among shapes that lie densely.
func (st *Store) Member(index ShapeIndex, of record.Proxy, class record.Class) record.Member {
	s := &st.Shapes[index]
	convex := st.Convex(s)
	return record.Member{
		Center: st.Pose(st.Row(s.Body)).Apply(measure.Center(&convex)), Inradius: measure.Inradius(&convex), Class: class,
		Shape: int32(index), Proxy: of, Immovable: st.Bodies[s.Body].Kind != Dynamic,
	}
}

// CanBury reports whether top is large enough to bury under. Small shapes are not, so that a slab under a heap is not
// part of it.
func (st *Store) CanBury(top, under ShapeIndex) bool {
	return st.Shapes[top].Size >= record.BurySize*st.Shapes[under].Size
}

// Buries reports whether an image of top is not much smaller than under, has under's centre within its bounds, and
// overlaps it deeply.
func (st *Store) Buries(top, under *record.Member, image record.Image) bool {
	a, b := ShapeIndex(under.Shape), ShapeIndex(top.Shape)
	if !st.CanBury(b, a) {
		return false
	}
	shift, depth := st.Shift(image), float64(buriedDepth*num.Larger(top.Inradius, under.Inradius))
	if apart := top.Center.Add(shift).Sub(under.Center).Len(); apart < top.Inradius+num.Smaller(under.Inradius-depth, 0) {
		return true // the circles inside them are enough to tell
	}
	slack := st.PairScale(a, b).Touch() // so that one segment can bury another
	return st.ShapeBounds(b).Shift(shift).Grow(slack).Overlaps(geom.AABB{Min: under.Center, Max: under.Center}) &&
		st.Collide(a, b, shift).Gap() < slack-depth
}
