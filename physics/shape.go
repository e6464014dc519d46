package physics

import (
	"fmt"
	"iter"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/soa"
)

// Shape is a handle to a shape on a body. The zero Shape is never alive.
type Shape struct{ handle soa.Handle }

// Index returns a small number that no other live shape of the world has.
func (s Shape) Index() int { return int(s.handle.Index) }

func (s Shape) String() string {
	return fmt.Sprintf("shape %d/%d", s.handle.Index, s.handle.Generation)
}

type shapeIndex int32

const noShape shapeIndex = -1

// shape is a shape's record, 48 bytes. A body's shapes form a ring, in the order they were added.
type shape struct {
	radius     float64
	userData   uint64
	outline    outline // empty once the shape is removed
	traits     traitsIndex
	body       record.BodyIndex
	prev, next shapeIndex
	size       float32 // see Size
}

// convex returns a view of a shape's geometry in its body's frame.
func (w *World) convex(s *shape) geom.Convex {
	first, end := s.outline.first, s.outline.first+s.outline.count
	return geom.Convex{Points: w.catalog.points[first:end], Normals: w.catalog.normals[first:end], Radius: s.radius}
}

func (w *World) traitsOf(s shapeIndex) *traits { return &w.catalog.traits[w.shapes[s].traits] }

func (w *World) shapeHandle(s shapeIndex) Shape {
	handle, _ := w.shapeHandles.At(uint32(s))
	return Shape{handle}
}

func (w *World) findShape(s Shape) (shapeIndex, error) {
	if !w.shapeHandles.Alive(s.handle) {
		return noShape, fmt.Errorf("physics: %w: %v is not in this world", ErrStale, s)
	}
	return shapeIndex(s.handle.Index), nil
}

// shapesOf walks a body's ring.
func (w *World) shapesOf(b *body) iter.Seq[shapeIndex] {
	return func(yield func(shapeIndex) bool) {
		for s := b.firstShape; s != noShape && yield(s); {
			if s = w.shapes[s].next; s == b.firstShape {
				return
			}
		}
	}
}

// attach gives a body a shape that has been checked. The caller brings the body's mass up to date.
func (w *World) attach(index record.BodyIndex, def *ShapeDef) shapeIndex {
	w.catalog.compact(w.shapes)
	added := shapeIndex(w.shapeHandles.New().Index)
	w.shapes = buffer.Extended(w.shapes, w.shapeHandles.Indices())
	s, b := &w.shapes[added], &w.bodies[index]
	*s = shape{
		radius: def.convex.Radius, size: measure.Size(&def.convex), userData: def.userData, body: index, prev: added, next: added,
		outline: w.catalog.addOutline(def.convex.Points, def.convex.Normals), traits: w.catalog.addTraits(def.traits),
	}
	w.hitShapes += num.OneIf(def.traits.reportsHits)
	if def.traits.sensor {
		w.sensorAdded(added)
	}
	if b.firstShape == noShape {
		b.firstShape = added
	} else {
		s.prev, s.next = w.shapes[b.firstShape].prev, b.firstShape
		w.shapes[s.prev].next, w.shapes[s.next].prev = added, added
	}
	return added
}

// detach removes a shape. Its body and user data stay readable until its index is reused.
func (w *World) detach(index shapeIndex) {
	s := &w.shapes[index]
	if b := &w.bodies[s.body]; s.next == index {
		b.firstShape = noShape
	} else if b.firstShape == index {
		b.firstShape = s.next
	}
	w.shapes[s.prev].next, w.shapes[s.next].prev = s.next, s.prev
	w.hitShapes -= num.OneIf(w.traitsOf(index).reportsHits)
	if w.traitsOf(index).sensor {
		w.sensorRemoved(index)
	}
	s.outline = outline{}
	w.fixed.Remove(int(index))
	w.shapeMoved(index)
	w.shapeHandles.Retire(w.shapeHandle(index).handle)
}

// shapeBounds returns the box around a shape where it is now.
func (w *World) shapeBounds(index shapeIndex) geom.AABB {
	s := &w.shapes[index]
	convex := w.convex(s)
	return convex.Bounds(w.pose(w.table.Row(s.body)))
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
	found := w.queries.borrow()
	defer w.queries.scratch.Put(found)
	for s := range w.shapesOf(&w.bodies[b.index()]) {
		found.shapes = append(found.shapes, w.shapeHandle(s))
	}
	w.eachAlive(found.shapes, yield)
}

func (w *World) eachAlive(shapes []Shape, yield func(Shape) bool) {
	for _, s := range shapes {
		if w.shapeHandles.Alive(s.handle) && !yield(s) {
			return
		}
	}
}

// Geometry returns a copy of a shape's geometry, in its body's frame.
func (w *World) Geometry(s Shape) (geom.Convex, bool) {
	if !w.shapeHandles.Alive(s.handle) {
		return geom.Convex{}, false
	}
	c := w.convex(&w.shapes[s.handle.Index])
	return geom.Convex{Points: slices.Clone(c.Points), Normals: slices.Clone(c.Normals), Radius: c.Radius}, true
}
