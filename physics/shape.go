package physics

import (
	"fmt"
	"iter"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/soa"
)

// Shape is a handle to a shape on a body. The zero Shape is never alive.
// It means something only in its own world and that world's copies, also after it has been encoded.
type Shape struct{ handle soa.Handle }

// Index returns a small number that no other live shape of the world has.
func (s Shape) Index() int { return int(s.handle.Index) }

func (s Shape) String() string {
	return fmt.Sprintf("shape %d/%d", s.handle.Index, s.handle.Generation)
}

func (w *World) shapeHandle(s store.ShapeIndex) Shape {
	handle, _ := w.store.ShapeHandles.At(uint32(s))
	return Shape{handle}
}

// findShape is findBody for a shape.
func (w *World) findShape(s Shape) (store.ShapeIndex, error) {
	if !w.store.ShapeHandles.Alive(s.handle) {
		return store.NoShape, fmt.Errorf("physics: %w: %v is not in this world", ErrStale, s)
	}
	w.store.TouchShape(store.ShapeIndex(s.handle.Index))
	w.store.TouchBody(w.store.Shapes[s.handle.Index].Body)
	return store.ShapeIndex(s.handle.Index), w.changeable()
}

// Shapes returns a body's shapes, in the order in which they were added. A loop over them may change
// the world: it gets those that were there when it began, less what has been removed.
func (w *World) Shapes(b Body) iter.Seq[Shape] {
	return func(yield func(Shape) bool) { w.eachShape(b, yield) }
}

func (w *World) eachShape(b Body, yield func(Shape) bool) {
	if !w.Alive(b) {
		return
	}
	found := w.borrowFindings()
	defer w.findings.Put(found)
	for s := range w.store.ShapesOf(&w.store.Bodies[b.index()]) {
		found.shapes = append(found.shapes, w.shapeHandle(s))
	}
	w.eachAlive(found.shapes, yield)
}

func (w *World) eachAlive(shapes []Shape, yield func(Shape) bool) {
	for _, s := range shapes {
		if w.store.ShapeHandles.Alive(s.handle) && !yield(s) {
			return
		}
	}
}

// Geometry returns a copy of a shape's geometry, in its body's frame.
func (w *World) Geometry(s Shape) (geom.Convex, bool) {
	if !w.store.ShapeHandles.Alive(s.handle) {
		return geom.Convex{}, false
	}
	c := w.store.Convex(&w.store.Shapes[s.handle.Index])
	return geom.Convex{Points: slices.Clone(c.Points), Normals: slices.Clone(c.Normals), Radius: c.Radius}, true
}

// ShapeBounds returns the smallest upright box around a shape where it is now, or false if the handle is stale.
func (w *World) ShapeBounds(s Shape) (geom.AABB, bool) {
	if !w.store.ShapeHandles.Alive(s.handle) {
		return geom.AABB{}, false
	}
	return w.store.ShapeBounds(store.ShapeIndex(s.handle.Index)), true
}
