package store

import (
	"iter"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// Reindex puts a shape in the tree of fixed shapes or takes it out, as its body's state requires, and tells the logs.
func (st *Store) Reindex(s ShapeIndex) {
	st.noteFixed(s)
	if st.Owner(s).IsFixed() {
		st.indexFixed(s)
		st.noteFixed(s)
	} else {
		st.Fixed.Remove(int(s))
	}
	st.logShape(s)
}

// ReindexBody is Reindex for each of a body's shapes.
func (st *Store) ReindexBody(index record.BodyIndex) {
	for s := range st.ShapesOf(&st.Bodies[index]) {
		st.Reindex(s)
	}
}

// indexFixed enters a shape in the tree of those that do not move.
func (st *Store) indexFixed(index ShapeIndex) {
	st.Fixed.SetClassed(int(index), st.FixedBounds(index), st.ClassOf(index))
}

// FixedBounds returns a shape's box in the tree of fixed shapes. A sleeper's has a whole contact margin, so that its
// neighbours find it. A static shape's has none, since the scale of its contacts is that of what touches it.
func (st *Store) FixedBounds(s ShapeIndex) geom.AABB {
	if st.Owner(s).Kind == Static {
		return st.ShapeBounds(s)
	}
	return st.ShapeBounds(s).Grow(st.ScaleOf(s).Margin())
}

// FixedIn yields the fixed shapes whose bounds overlap a box.
func (st *Store) FixedIn(box geom.AABB) iter.Seq[ShapeIndex] {
	return func(yield func(ShapeIndex) bool) { st.eachFixedIn(box, yield) }
}

func (st *Store) eachFixedIn(box geom.AABB, yield func(ShapeIndex) bool) {
	for item := range st.Fixed.Overlapping(box) {
		if !yield(ShapeIndex(item)) {
			return
		}
	}
}
