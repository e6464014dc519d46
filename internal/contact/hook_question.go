package contact

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/narrowphase"
)

// questionOf describes two shapes whose bodies are at the given poses.
func questionOf(st *store.Store, a, b store.ShapeIndex, poseA, poseB geom.Pose) Question {
	convexA, convexB, scale := st.Convex(&st.Shapes[a]), st.Convex(&st.Shapes[b]), st.PairScale(a, b)
	m := store.PlacedManifold{Manifold: narrowphase.Collide(&convexA, &convexB, poseA.Relative(poseB), scale.Feature()), Frame: poseA}
	q := Question{A: a, B: b, Normal: m.Normal(), Gap: m.Gap(), Usual: usualAnswer(st.TraitsOf(a), st.TraitsOf(b))}

	// Faces that lie flat meet in the middle, and others at the nearer point.
	first, last := m.Points[0], m.Points[m.Count-1]
	if first.Separation > q.Gap+scale.Margin() {
		first = last
	} else if last.Separation > q.Gap+scale.Margin() {
		last = first
	}
	q.Point = poseA.Apply(first.OnA.Add(first.OnB).Add(last.OnA).Add(last.OnB).Scale(0.25))

	velocityOf := func(s store.ShapeIndex, pose geom.Pose) geom.Vec {
		row := st.Row(st.Shapes[s].Body)
		return st.Velocity(row).AddScaled(q.Point.Sub(pose.Apply(st.Owner(s).Center)).Perp(), st.Env.Spin[row])
	}
	q.Velocity = velocityOf(b, poseB).Sub(velocityOf(a, poseA))
	return q
}
