package contact

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/narrowphase"
)

// compute gives new faces to the meetings on the list for it. Those that may need another go, which are
// the glancing and the advanced ones, are added to the first so many of c.glancing. It returns their number.
func (c *narrowPhase) compute(glancing int) int {
	t := c.table
	c.separateLarge()
	glancing = c.runKernel(&c.computed, t.store.Kernels.Collide, glancing)
	if c.large.count > 0 {
		glancing = c.runKernel(&c.large, t.store.Kernels.Reuse, glancing)
	}
	return glancing
}

func (c *narrowPhase) runKernel(q *kernelQueue, pass kernel.Pass, glancing int) int {
	for i, id := range q.run(&c.table.store.Env, pass) {
		m, verdict := &c.near[id%roundSize], q.verdict(i)%record.Stale // only a pose that is not finite is stale
		m.verdict, m.fresh, c.glancing[uint(glancing)%roundSize] = verdict, true, id
		glancing += num.OneIf(verdict == record.Glancing) | num.OneIf(m.advance != 0)
	}
	return glancing
}

// separateLarge readies the listed faces, and itself computes those with too many corners for the kernel.
func (c *narrowPhase) separateLarge() {
	t, forms, anyLarge := c.table, c.table.store.Env.Colliders, false
	listed := c.computed.ids[:c.computed.count]
	for _, id := range listed {
		m := &c.near[id%roundSize]
		f, a, b := &t.store.Env.LocalManifolds[m.record], forms[m.a].Count, forms[m.b].Count
		// A circle's point moves round it as it rolls.
		f.Reusable, f.Restored, f.Hidden = min(a, b) > 1, false, false
		anyLarge = anyLarge || max(a, b) > record.MaxCorners
	}
	if !anyLarge {
		return
	}
	c.computed.count = 0
	for _, id := range listed {
		if m := &c.near[id]; max(forms[m.a].Count, forms[m.b].Count) > record.MaxCorners {
			t.computeLarge(m)
			c.large.add(id, m)
		} else {
			c.computed.add(id, m)
		}
	}
}

// computeLarge does what the Collide kernel does to a face, for cores of any size.
func (t *Table) computeLarge(m *nearPair) {
	f, a, b := &t.store.Env.LocalManifolds[m.record], &t.store.Env.Colliders[m.a], &t.store.Env.Colliders[m.b]
	convexA, convexB := t.pairs.OutlineOf(a), t.pairs.OutlineOf(b)
	centerA, centerB, turn := geom.V(a.LocalX, a.LocalY), geom.V(b.LocalX, b.LocalY), frameOf(a).Rotation
	between := geom.V(b.X-a.X, b.Y-a.Y).AddScaled(travelOf(b).Sub(travelOf(a)), m.advance)
	relative := geom.Pose{Position: turn.Unapply(between), Rotation: turn.Relative(frameOf(b).Rotation)}
	f.X, f.Y, f.Cos, f.Sin = relative.Position.X+0, relative.Position.Y+0, relative.Rotation.Cos+0, relative.Rotation.Sin+0
	relative = poseOf(f)

	origins := geom.Pose{Position: relative.Apply(centerB.Neg()).Add(centerA), Rotation: relative.Rotation}
	found := narrowphase.Collide(&convexA, &convexB, origins, num.Smaller(scaleOf(a, b).Feature(), record.FeatureReach*b.Reach))
	carryImpulses(f, &found, &t.store.Env.ManifoldImpulses[m.record])
	first, last := &found.Points[0], &found.Points[found.Count-1]
	f.Count, f.PlaneOnB = int32(found.Count), int32(num.OneIf(found.FaceOfB))
	f.Feature1, f.Feature2 = int32(first.Feature), int32(last.Feature)

	var normal, point1, point2 geom.Vec
	if found.FaceOfB {
		normal, f.Radius = relative.Rotation.Unapply(found.Normal.Neg()), a.Radius
		f.Offset = relative.Position.Sub(first.OnB.Sub(centerA)).Dot(found.Normal) + f.Radius
		point1, point2 = first.OnA.AddScaled(found.Normal, -f.Radius).Sub(centerA), last.OnA.AddScaled(found.Normal, -f.Radius).Sub(centerA)
	} else {
		normal, f.Radius = found.Normal, b.Radius
		f.Offset = first.OnA.Sub(centerA).Dot(found.Normal) + f.Radius
		point1 = relative.Unapply(first.OnB.AddScaled(found.Normal, f.Radius).Sub(centerA))
		point2 = relative.Unapply(last.OnB.AddScaled(found.Normal, f.Radius).Sub(centerA))
	}
	f.NormalX, f.NormalY, f.Point1X, f.Point1Y, f.Point2X, f.Point2Y = normal.X, normal.Y, point1.X, point1.Y, point2.X, point2.Y
}

// carryImpulses moves the last step's impulses to the points that have the same features.
func carryImpulses(f *record.LocalManifold, found *narrowphase.Manifold, impulse *record.ManifoldImpulse) {
	old, features := [2]float32{impulse.Normal1, impulse.Normal2}, featuresOf(f)
	var carried [2]float32
	for i := range found.Count {
		for j := range f.Count {
			if found.Points[i].Feature == features[j] || found.Count == 1 && f.Count == 1 {
				carried[i] = old[j]
			}
		}
	}
	impulse.Normal1, impulse.Normal2 = carried[0], carried[1]
	if carried[0]+carried[1] == 0 {
		impulse.Tangent, impulse.Rolling = 0, 0
	}
}

func poseOf(f *record.LocalManifold) geom.Pose {
	return geom.Pose{Position: geom.V(f.X, f.Y), Rotation: geom.Rot{Cos: f.Cos, Sin: f.Sin}}
}

func pointsOf(f *record.LocalManifold) [2]geom.Vec {
	return [2]geom.Vec{geom.V(f.Point1X, f.Point1Y), geom.V(f.Point2X, f.Point2Y)}
}

func featuresOf(f *record.LocalManifold) [2]narrowphase.Feature {
	return [2]narrowphase.Feature{narrowphase.Feature(f.Feature1), narrowphase.Feature(f.Feature2)}
}

// manifoldWith returns a face with no geometry, from which impulses can be carried over.
func manifoldWith(features [2]narrowphase.Feature, count uint8, swapped bool) record.LocalManifold {
	return record.LocalManifold{Feature1: int32(features[0]), Feature2: int32(features[1]), Count: int32(count), Swapped: swapped}
}

// asManifold returns a face as it was found, in the frame of A's body, where its centre of mass is as given.
func asManifold(f *record.LocalManifold, centerA geom.Vec) narrowphase.Manifold {
	relative, up := poseOf(f), geom.V(f.NormalX, f.NormalY)
	m := narrowphase.Manifold{Normal: up, Count: int(f.Count), FaceOfB: f.PlaneOnB != 0}
	if m.FaceOfB {
		m.Normal = relative.Rotation.Apply(up).Neg()
	}
	for i, point := range pointsOf(f) {
		p := &m.Points[i]
		if m.FaceOfB {
			p.Separation = relative.Position.Sub(point).Dot(m.Normal) - f.Offset
			p.OnA = point.AddScaled(m.Normal, f.Radius).Add(centerA)
			p.OnB = p.OnA.AddScaled(m.Normal, p.Separation)
		} else {
			point = relative.Apply(point)
			p.Separation = point.Dot(up) - f.Offset
			p.OnB = point.AddScaled(up, -f.Radius).Add(centerA)
			p.OnA = p.OnB.AddScaled(up, -p.Separation)
		}
	}
	return m
}

// rebuild makes the restored faces of up to record.Width meetings what they were, by computing them for
// ghosts at the saved poses. They were not hidden then, or they would not be reusable.
func (c *narrowPhase) rebuild(ids []uint8) {
	t := c.table
	var kept [record.Width]struct {
		count, feature1, feature2 int32
		impulse                   record.ManifoldImpulse
	}
	for i, id := range ids {
		m, k, first := c.near[id], &kept[i], c.nextTemporary+2*colliderIndex(i)
		f, ghosts := &t.store.Env.LocalManifolds[m.record], t.store.Env.Colliders[first:][:2]
		k.count, k.feature1, k.feature2, k.impulse = f.Count, f.Feature1, f.Feature2, t.store.Env.ManifoldImpulses[m.record]
		ghosts[0], ghosts[1], m.a, m.b = t.store.Env.Colliders[m.a], t.store.Env.Colliders[m.b], first, first+1
		ghosts[0].X, ghosts[0].Y, ghosts[0].Cos, ghosts[0].Sin = 0, 0, 1, 0
		ghosts[1].X, ghosts[1].Y, ghosts[1].Cos, ghosts[1].Sin = f.X, f.Y, f.Cos, f.Sin
		if max(ghosts[0].Count, ghosts[1].Count) > record.MaxCorners {
			t.computeLarge(&m)
		} else {
			c.large.add(id, &m)
		}
	}
	c.large.run(&t.store.Env, t.store.Kernels.Collide)
	for i, id := range ids {
		at, k := c.near[id].record, &kept[i]
		f := &t.store.Env.LocalManifolds[at]
		f.Count, f.Feature1, f.Feature2, f.Restored, f.Hidden = k.count, k.feature1, k.feature2, false, false
		t.store.Env.ManifoldImpulses[at] = k.impulse
	}
}
