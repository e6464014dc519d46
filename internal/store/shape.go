package store

import (
	"iter"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// ShapeIndex is the index part of a shape's handle. It is fixed for the shape's life.
type ShapeIndex int32

// NoShape is the FirstShape of a body that has none.
const NoShape ShapeIndex = -1

// Shape is a shape's record, 48 bytes. A body's shapes form a ring, in the order they were added.
type Shape struct {
	Radius     float64
	UserData   uint64
	Outline    Outline // empty once the shape is removed
	Traits     TraitsIndex
	Body       record.BodyIndex
	prev, Next ShapeIndex
	Size       float32 // see measure.Size
}

// Exists reports whether the shape has not been removed.
func (s *Shape) Exists() bool { return s.Outline.Count > 0 }

// Convex returns a view of a shape's geometry in its body's frame.
func (st *Store) Convex(s *Shape) geom.Convex {
	first, end := s.Outline.First, s.Outline.First+s.Outline.Count
	return geom.Convex{Points: st.Catalog.Points[first:end], Normals: st.Catalog.Normals[first:end], Radius: s.Radius}
}

// TraitsOf returns a shape's traits, which other shapes may share. Change them only with SetTraits.
func (st *Store) TraitsOf(s ShapeIndex) *Traits { return &st.Catalog.Traits[st.Shapes[s].Traits] }

// ShapesOf walks a body's ring.
func (st *Store) ShapesOf(b *Body) iter.Seq[ShapeIndex] {
	return func(yield func(ShapeIndex) bool) {
		for s := b.FirstShape; s != NoShape && yield(s); {
			if s = st.Shapes[s].Next; s == b.FirstShape {
				return
			}
		}
	}
}

// Attach gives a body a shape that has been checked. The caller brings the body's mass up to date.
func (st *Store) Attach(index record.BodyIndex, convex *geom.Convex, traits Traits, userData uint64) ShapeIndex {
	st.Catalog.compact(st.Shapes)
	st.TouchBody(index)
	st.TouchShape(ShapeIndex(st.ShapeHandles.Next()))
	added := ShapeIndex(st.ShapeHandles.New().Index)
	st.Shapes = buffer.Extended(st.Shapes, st.ShapeHandles.Indices())
	s, b := &st.Shapes[added], &st.Bodies[index]
	*s = Shape{
		Radius: convex.Radius, Size: measure.Size(convex), UserData: userData, Body: index, prev: added, Next: added,
		Outline: st.Catalog.addOutline(convex.Points, convex.Normals), Traits: st.Catalog.addTraits(traits),
	}
	st.countTraits(added, 1)
	if b.FirstShape == NoShape {
		b.FirstShape = added
	} else {
		s.prev, s.Next = st.Shapes[b.FirstShape].prev, b.FirstShape
		st.TouchShape(s.prev)
		st.TouchShape(s.Next)
		st.Shapes[s.prev].Next, st.Shapes[s.Next].prev = added, added
	}
	return added
}

// countTraits adds a shape to the counts of those with certain traits, or with a sign of -1 takes it off.
func (st *Store) countTraits(index ShapeIndex, sign int) {
	t := st.TraitsOf(index)
	st.HitShapes += sign * num.OneIf(t.ReportsHits)
	st.HookedShapes += sign * num.OneIf(t.Hooked)
}

// EitherHooked reports whether one of two shapes asks for the contact hook.
func (st *Store) EitherHooked(a, b ShapeIndex) bool {
	return st.HookedShapes > 0 && (st.TraitsOf(a).Hooked || st.TraitsOf(b).Hooked)
}

// SetGeometry gives a shape a geometry that has been checked. The caller brings the body's mass up to date.
func (st *Store) SetGeometry(index ShapeIndex, convex *geom.Convex) {
	st.Catalog.compact(st.Shapes)
	st.TouchShape(index)
	s := &st.Shapes[index]
	s.Radius, s.Size, s.Outline = convex.Radius, measure.Size(convex), st.Catalog.addOutline(convex.Points, convex.Normals)
	st.Reindex(index)
	st.Relist(s.Body)
}

// SetTraits changes a shape's traits.
func (st *Store) SetTraits(index ShapeIndex, t Traits) {
	st.Catalog.compact(st.Shapes)
	st.TouchShape(index)
	st.countTraits(index, -1)
	st.Shapes[index].Traits = st.Catalog.addTraits(t)
	st.countTraits(index, 1)
	st.Reindex(index)
	st.Relist(st.Shapes[index].Body)
}

// Detach removes a shape. Its body and user data stay readable until its index is reused.
func (st *Store) Detach(index ShapeIndex) {
	s := &st.Shapes[index]
	st.TouchBody(s.Body)
	st.TouchShape(index)
	st.TouchShape(s.prev)
	st.TouchShape(s.Next)
	if b := &st.Bodies[s.Body]; s.Next == index {
		b.FirstShape = NoShape
	} else if b.FirstShape == index {
		b.FirstShape = s.Next
	}
	st.Shapes[s.prev].Next, st.Shapes[s.Next].prev = s.Next, s.prev
	st.countTraits(index, -1)
	s.Outline = Outline{}
	st.noteFixed(index)
	st.Fixed.Remove(int(index))
	st.Relist(s.Body)
	st.logShape(index)
	handle, _ := st.ShapeHandles.At(uint32(index))
	st.ShapeHandles.Retire(handle)
}

// ShapeBounds returns the box around a shape where it is now.
func (st *Store) ShapeBounds(index ShapeIndex) geom.AABB {
	s := &st.Shapes[index]
	convex := st.Convex(s)
	return convex.Bounds(st.Pose(st.Row(s.Body)))
}

// IsPresent reports whether a shape is neither removed nor disabled.
func (st *Store) IsPresent(index ShapeIndex) bool {
	s := &st.Shapes[index]
	return s.Exists() && st.Bodies[s.Body].Flags&Disabled == 0
}

// IsSensor reports whether a shape exists and is a sensor.
func (st *Store) IsSensor(index ShapeIndex) bool {
	return st.Shapes[index].Exists() && st.TraitsOf(index).Sensor
}

// IsWall reports whether a shape is one of the walls of the bounds, and not one that a user added to their body.
func (st *Store) IsWall(s ShapeIndex) bool {
	return st.IsWalls(st.Shapes[s].Body) && st.ShapeBounds(s).Size().Len() > tuning.WallDepth*st.UnitsPerMeter/2
}
