package contact

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// A box that lands flat on one slab bounces on its two corners. On a floor of several pieces, each piece clips the
// box's face and adds points at the seams, which would change the bounce. So those points are replaced by the box's
// corners.

// isLanding reports whether a shape approaches a fixed one that does not yet bear it.
func (t *Table) isLanding(near *nearPair, size tuning.Scale) bool {
	m, kept := &t.store.Env.Manifolds[near.record], &t.store.Env.ManifoldImpulses[near.record]
	return kept.Normal1+kept.Normal2 == 0 && travelOf(&t.store.Env.Colliders[near.b]).Dot(geom.V(m.NormalX, m.NormalY)) < -size.Touch()
}

// landAcrossSeams remakes a two-point manifold if one of its points is on a seam of the fixed shape, and reports
// whether it did. The result may have no point left.
func (t *Table) landAcrossSeams(local *record.LocalManifold, m *record.Manifold, pair record.Pair) bool {
	var piece, visitor side
	t.sides(&visitor, &piece, pair)
	found, visitorPose := t.asFound(local, &piece, &visitor)
	size, pose := t.store.PairScale(piece.shape, visitor.shape), t.store.Pose(piece.row)
	floor, landing := t.store.Convex(&t.store.Shapes[piece.shape]), t.store.Convex(&t.store.Shapes[visitor.shape])
	seams := 0
	for i, p := range found.Points {
		if !measure.NearCorner(&floor, p.OnA, size.Crack()) {
			continue
		}
		if !t.isCovered(&seamProbe{
			point: pose.Apply(p.OnA), normal: pose.Rotation.Apply(p.OnA.Sub(found.Points[1-i].OnA).Unit()), length: 4 * size.Crack(),
			scale: size, onFace: true, visitor: visitor.shape, visitorPose: visitorPose, frame: pose,
		}, &piece) {
			return false // a real edge
		}
		seams++
	}
	if seams == 0 {
		return false
	}
	// The manifold's own normal may be that of the visitor's slanting side.
	on, up := found.Points[0].OnA, found.Normal
	if across := on.Sub(found.Points[1].OnA).Perp(); found.FaceOfB {
		up = across.Scale(across.Dot(up)).Unit()
	}
	left, right := math.Inf(1), math.Inf(-1)
	for _, p := range floor.Points {
		if p.Sub(on).Dot(up)+floor.Radius > -size.Crack() {
			left, right = num.Smaller(left, p.Cross(up)-size.Margin()), num.Larger(right, p.Cross(up)+size.Margin())
		}
	}

	// The visitor's two lowest corners over the piece stand for it. Friction acts at the depth of its lowest of all.
	turn, center := piece.frame.Rotation, t.store.BodyAt(visitor.row).Center
	normal := turn.Apply(up)
	height := visitor.frame.Position.Sub(piece.frame.Apply(on.Sub(t.store.BodyAt(piece.row).Center))).Dot(normal)
	m.NormalX, m.NormalY, m.Gap1, m.Gap2, m.SlideArmB = normal.X, normal.Y, record.NoPoint, record.NoPoint, record.NoPoint
	for _, p := range landing.Points {
		arm := visitor.frame.Rotation.Apply(p.Sub(center)).AddScaled(normal, -landing.Radius)
		gap, lever, place := float32(height+arm.Dot(normal)), float32(arm.Cross(normal)), visitorPose.Apply(p).Cross(up)
		switch m.SlideArmB = min(m.SlideArmB, float32(arm.Dot(normal))); {
		case place < left || place > right:
		case gap < m.Gap1:
			m.Gap1, m.ArmB1, m.Gap2, m.ArmB2 = gap, lever, m.Gap1, m.ArmB1
		case gap < m.Gap2:
			m.Gap2, m.ArmB2 = gap, lever
		}
	}
	return true
}
