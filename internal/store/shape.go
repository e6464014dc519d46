package store

import (
	"iter"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

type ShapeIndex int32

const NoShape ShapeIndex = -1

// Shape is a shape's record, 48 bytes. A body's shapes form a ring, in the order they were added.
type Shape struct {
	Radius     float64
	UserData   uint64
	Outline    Outline // empty once the shape is removed
	Traits     TraitsIndex
	Body       record.BodyIndex
	prev, Next ShapeIndex
	Size       float32 // see Size
}

// Exists reports whether the shape has not been removed.
func (s *Shape) Exists() bool { return s.Outline.Count > 0 }

// Convex returns a view of a shape's geometry in its body's frame.
func (st *Store) Convex(s *Shape) geom.Convex {
	first, end := s.Outline.First, s.Outline.First+s.Outline.Count
	return geom.Convex{Points: st.Catalog.Points[first:end], Normals: st.Catalog.Normals[first:end], Radius: s.Radius}
}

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
	added := ShapeIndex(st.ShapeHandles.New().Index)
	st.Shapes = buffer.Extended(st.Shapes, st.ShapeHandles.Indices())
	s, b := &st.Shapes[added], &st.Bodies[index]
	*s = Shape{
		Radius: convex.Radius, Size: measure.Size(convex), UserData: userData, Body: index, prev: added, Next: added,
		Outline: st.Catalog.addOutline(convex.Points, convex.Normals), Traits: st.Catalog.addTraits(traits),
	}
	st.HitShapes += num.OneIf(traits.ReportsHits)
	if b.FirstShape == NoShape {
		b.FirstShape = added
	} else {
		s.prev, s.Next = st.Shapes[b.FirstShape].prev, b.FirstShape
		st.Shapes[s.prev].Next, st.Shapes[s.Next].prev = added, added
	}
	return added
}

// SetTraits changes a shape's traits, but not whether it is a sensor or reports hits.
func (st *Store) SetTraits(index ShapeIndex, t Traits) {
	st.Catalog.compact(st.Shapes)
	st.Shapes[index].Traits = st.Catalog.addTraits(t)
	st.Reindex(index)
	st.Relist(st.Shapes[index].Body)
}

// Detach removes a shape. Its body and user data stay readable until its index is reused.
func (st *Store) Detach(index ShapeIndex) {
	s := &st.Shapes[index]
	if b := &st.Bodies[s.Body]; s.Next == index {
		b.FirstShape = NoShape
	} else if b.FirstShape == index {
		b.FirstShape = s.Next
	}
	st.Shapes[s.prev].Next, st.Shapes[s.Next].prev = s.Next, s.prev
	st.HitShapes -= num.OneIf(st.TraitsOf(index).ReportsHits)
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

func (st *Store) IsSensor(index ShapeIndex) bool {
	return st.Shapes[index].Exists() && st.TraitsOf(index).Sensor
}

// PlacedManifold is a manifold with the frame that it is given in.
type PlacedManifold struct {
	narrowphase.Manifold
	Frame geom.Pose
}

func (m PlacedManifold) Normal() geom.Vec { return m.Frame.Rotation.Apply(m.Manifold.Normal) }

func (m PlacedManifold) Gap() float64 {
	return min(m.Points[0].Separation, m.Points[m.Count-1].Separation)
}

// Collide computes the manifold of two shapes where they are now, with b moved by shift.
func (st *Store) Collide(a, b ShapeIndex, shift geom.Vec) PlacedManifold {
	first, second := &st.Shapes[a], &st.Shapes[b]
	convexA, convexB := st.Convex(first), st.Convex(second)
	frame, other := st.Pose(st.Row(first.Body)), st.Pose(st.Row(second.Body))
	other.Position = other.Position.Add(shift)
	return PlacedManifold{narrowphase.Collide(&convexA, &convexB, frame.Relative(other), st.PairScale(a, b).Feature()), frame}
}

// IsWall reports whether a shape is one of the walls of the bounds, and not one that a user added to their body.
func (st *Store) IsWall(s ShapeIndex) bool {
	return st.IsWalls(st.Shapes[s].Body) && st.ShapeBounds(s).Size().Len() > tuning.WallDepth*st.UnitsPerMeter/2
}
