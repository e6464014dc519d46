package store

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/narrowphase"
)

// PlacedManifold is a manifold with the frame that it is given in.
type PlacedManifold struct {
	narrowphase.Manifold
	Frame geom.Pose
}

// Normal returns the normal in world axes, from A to B.
func (m PlacedManifold) Normal() geom.Vec { return m.Frame.Rotation.Apply(m.Manifold.Normal) }

// Gap returns the least separation of the points, which is negative for an overlap.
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
