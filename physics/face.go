package physics

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/narrowphase"
)

// face is a manifold in a form that stays true while the bodies move a little: a plane fixed to one
// body, and up to two points fixed to the other. All is relative to the centres of mass.
type face struct {
	relative geom.Pose // B in A's frame when the manifold was computed
	normal   Vec       // out of the plane, in its body's frame
	offset   float64   // of the plane along the normal, plus radius
	points   [2]Vec    // in their body's frame, on the core of their shape
	radius   float64   // of the points' shape

	friction, restitution float64

	features [2]narrowphase.Feature
	count    uint8 // 0 for a blank record
	planeOnB bool
	reusable bool
	restored bool // only relative, features and count are known
	hidden   bool // on a seam
	oneWay   bool // either shape is a one-way platform
	swapped  bool // A is the pair's second shape
	kind     record.Kind
}

// updateFace writes the contact's geometry to m, and returns its least gap and the number of manifolds
// that it computed.
func (w *World) updateFace(f *face, a, b *side, impulse *record.ManifoldImpulse, m *record.Manifold) (gap float64, computed int) {
	relative := a.frame.Relative(b.frame)
	if f.count == 0 || !f.reusable || !w.stillHolds(f, relative, b.reach) {
		w.computeFace(f, a, b, relative, impulse)
		computed = 1
	} else if f.restored {
		w.rebuildFace(f, a, b)
	}
	return f.evaluate(a.frame, b.frame, m), computed
}

// stillHolds reports whether no point of B has moved far, as A sees it.
func (w *World) stillHolds(f *face, relative geom.Pose, reach float64) bool {
	now, then := relative.Rotation, f.relative.Rotation
	turn := V(now.Cos-then.Cos, now.Sin-then.Sin).Scale(reach)
	limit := smaller(w.tol.reuse, reuseReach*reach)
	return 2*(relative.Position.Sub(f.relative.Position).LenSq()+turn.LenSq()) < limit*limit
}

// computeFace collides the shapes with B at the given pose about A's centre of mass.
func (w *World) computeFace(f *face, a, b *side, relative geom.Pose, impulse *record.ManifoldImpulse) {
	convexA, convexB := w.convex(&w.shapes[a.shape]), w.convex(&w.shapes[b.shape])
	centerA, centerB := w.bodyAt(a.row).center, w.bodyAt(b.row).center
	origins := geom.Pose{Position: relative.Apply(centerB.Neg()).Add(centerA), Rotation: relative.Rotation}
	found := narrowphase.Collide(&convexA, &convexB, origins, smaller(w.tol.feature, 0.01*b.reach))
	f.carryImpulses(&found, impulse)
	f.hidden = w.isHidden(&found, a, b, origins)

	f.relative, f.count, f.planeOnB, f.restored = relative, uint8(found.Count), found.FaceOfB, false
	// A circle's manifold is cheap, and its point moves round it as it rolls.
	f.reusable = len(convexA.Points) > 1 && len(convexB.Points) > 1 && !f.hidden
	if f.planeOnB {
		f.normal, f.radius = relative.Rotation.Unapply(found.Normal.Neg()), convexA.Radius
		f.offset = relative.Position.Sub(found.Points[0].OnB.Sub(centerA)).Dot(found.Normal) + f.radius
	} else {
		f.normal, f.radius = found.Normal, convexB.Radius
		f.offset = found.Points[0].OnA.Sub(centerA).Dot(found.Normal) + f.radius
	}
	for i, p := range found.Points[:found.Count] {
		f.features[i] = p.Feature
		if f.planeOnB {
			f.points[i] = p.OnA.AddScaled(found.Normal, -f.radius).Sub(centerA)
		} else {
			f.points[i] = relative.Unapply(p.OnB.AddScaled(found.Normal, f.radius).Sub(centerA))
		}
	}
}

// carryImpulses moves the last step's impulses to the points that have the same features.
func (f *face) carryImpulses(found *narrowphase.Manifold, impulse *record.ManifoldImpulse) {
	old := [2]float32{impulse.Normal1, impulse.Normal2}
	var carried [2]float32
	for i := range found.Count {
		for j := range f.count {
			if found.Points[i].Feature == f.features[j] || found.Count == 1 && f.count == 1 {
				carried[i] = old[j]
			}
		}
	}
	impulse.Normal1, impulse.Normal2 = carried[0], carried[1]
	if carried[0]+carried[1] == 0 {
		impulse.Tangent, impulse.Rolling = 0, 0
	}
}

// evaluate writes the geometry for bodies at the given frames, and returns the least gap.
func (f *face) evaluate(a, b geom.Pose, m *record.Manifold) float64 {
	if f.planeOnB {
		a, b = b, a
	}
	normal, between := a.Rotation.Apply(f.normal), b.Position.Sub(a.Position)
	along, across := between.Dot(normal)-f.offset, between.Cross(normal)

	point := b.Rotation.Apply(f.points[0])
	depth1, arm1 := point.Dot(normal), point.Cross(normal)
	depth, arm2 := depth1, arm1
	m.Gap1, m.Gap2 = along+depth1, record.NoPoint
	if f.count == 2 {
		point = b.Rotation.Apply(f.points[1])
		depth2 := point.Dot(normal)
		depth, arm2, m.Gap2 = smaller(depth1, depth2), point.Cross(normal), along+depth2
	}
	planeSlide, pointSlide := f.offset-f.radius, depth-f.radius
	if f.planeOnB {
		m.NormalX, m.NormalY = -normal.X, -normal.Y
		m.ArmA1, m.ArmB1, m.ArmA2, m.ArmB2 = -arm1, -across-arm1, -arm2, -across-arm2
		m.SlideArmA, m.SlideArmB = -pointSlide, -planeSlide
	} else {
		m.NormalX, m.NormalY = normal.X, normal.Y
		m.ArmA1, m.ArmB1, m.ArmA2, m.ArmB2 = across+arm1, arm1, across+arm2, arm2
		m.SlideArmA, m.SlideArmB = planeSlide, pointSlide
	}
	return along + depth
}

// maxAdvances bounds the search for the place of an impact.
const maxAdvances = 4

// horizon is how many steps ahead a contact's plane acts: the last relax already brakes for the
// next substep, and gravity adds a little to the travel.
func (w *World) horizon() float64 { return 1.05 + 1/float64(w.config.Substeps) }

// anticipate refines a contact whose plane will stop the bodies within this step. The plane of the
// nearest features now is not that of the impact, and would deflect a body that misses a corner.
// So it moves B along its path to the plane and collides again, until they touch or B is clear.
// It reports whether a constraint is needed.
func (w *World) anticipate(f *face, a, b *side, gap float64, impulse *record.ManifoldImpulse, m *record.Manifold) bool {
	travel, normal := b.travel.Sub(a.travel), V(m.NormalX, m.NormalY)
	if math.Abs(travel.Cross(normal))*gap <= w.tol.touch*-travel.Dot(normal) {
		return true // it comes straight on
	}
	moved, when := b.frame, 0.0
	for range maxAdvances {
		when += gap / -travel.Dot(normal)
		moved.Position = b.frame.Position.AddScaled(travel, when)
		w.computeFace(f, a, b, a.frame.Relative(moved), impulse)
		gap, normal = f.evaluate(a.frame, moved, m), V(m.NormalX, m.NormalY)
		if gap < w.tol.touch || gap+float64(travel.Dot(normal)*(w.horizon()-when)) >= 0 {
			break
		}
	}
	// The arms stay those of the impact; the gaps are measured from the start of the step.
	closed := float64(travel.Dot(normal) * when)
	m.Gap1, m.Gap2 = m.Gap1-closed, m.Gap2-closed
	return closed < 0 && gap-closed > 0
}
