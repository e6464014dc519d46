package contact

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/narrowphase"
)

// compute computes new manifolds for the near pairs in np.computed, and empties that queue. The pairs that anticipate
// must look at, which are the glancing and the advanced ones, are appended to np.glancing[:glancing]. It returns the
// new length of that list.
func (np *narrowPhase) compute(glancing int) int {
	t := np.table
	np.separateLarge()
	glancing = np.runKernel(&np.computed, t.store.Kernels.Collide, glancing)
	if np.large.count > 0 {
		glancing = np.runKernel(&np.large, t.store.Kernels.Reuse, glancing)
	}
	return glancing
}

// runKernel runs a pass over a queue and stores its verdicts. glancing and the result are as for compute.
func (np *narrowPhase) runKernel(q *kernelQueue, pass kernel.Pass, glancing int) int {
	for i, id := range q.run(&np.table.store.Env, pass) {
		near, verdict := &np.near[id%roundSize], q.verdict(i)%record.Stale // only a pose that is not finite is stale
		near.verdict, near.fresh, np.glancing[uint(glancing)%roundSize] = verdict, true, id
		glancing += num.OneIf(verdict == record.Glancing) | num.OneIf(near.advance != 0)
	}
	return glancing
}

// separateLarge resets the flags of the queued local manifolds. Those with too many corners for the Collide kernel it
// computes itself and moves to np.large, where the Reuse kernel will give them world manifolds and verdicts.
func (np *narrowPhase) separateLarge() {
	t, colliders, anyLarge := np.table, np.table.store.Env.Colliders, false
	listed := np.computed.ids[:np.computed.count]
	for _, id := range listed {
		near := &np.near[id%roundSize]
		local, a, b := &t.store.Env.LocalManifolds[near.record], colliders[near.a].Count, colliders[near.b].Count
		// A circle's point moves round it as it rolls.
		local.Reusable, local.Restored, local.Hidden = min(a, b) > 1, false, false
		anyLarge = anyLarge || max(a, b) > record.MaxCorners
	}
	if !anyLarge {
		return
	}
	np.computed.count = 0
	for _, id := range listed {
		if near := &np.near[id]; max(colliders[near.a].Count, colliders[near.b].Count) > record.MaxCorners {
			t.computeLarge(near)
			np.large.add(id, near)
		} else {
			np.computed.add(id, near)
		}
	}
}

// computeLarge computes a local manifold as the Collide kernel does, for shapes with any number of corners.
func (t *Table) computeLarge(near *nearPair) {
	local, a, b := &t.store.Env.LocalManifolds[near.record], &t.store.Env.Colliders[near.a], &t.store.Env.Colliders[near.b]
	convexA, convexB := t.pairs.OutlineOf(a), t.pairs.OutlineOf(b)
	centerA, centerB, turn := geom.V(a.LocalX, a.LocalY), geom.V(b.LocalX, b.LocalY), frameOf(a).Rotation
	between := geom.V(b.X-a.X, b.Y-a.Y).AddScaled(travelOf(b).Sub(travelOf(a)), near.advance)
	relative := geom.Pose{Position: turn.Unapply(between), Rotation: turn.Relative(frameOf(b).Rotation)}
	local.X, local.Y, local.Cos, local.Sin = relative.Position.X+0, relative.Position.Y+0, relative.Rotation.Cos+0, relative.Rotation.Sin+0
	relative = poseOf(local)

	origins := geom.Pose{Position: relative.Apply(centerB.Neg()).Add(centerA), Rotation: relative.Rotation}
	found := narrowphase.Collide(&convexA, &convexB, origins, num.Smaller(scaleOf(a, b).Feature(), record.FeatureReach*b.Reach))
	carryImpulses(local, &found, &t.store.Env.ManifoldImpulses[near.record])
	first, last := &found.Points[0], &found.Points[found.Count-1]
	local.Count, local.PlaneOnB = int32(found.Count), int32(num.OneIf(found.FaceOfB))
	local.Feature1, local.Feature2 = int32(first.Feature), int32(last.Feature)

	var normal, point1, point2 geom.Vec
	if found.FaceOfB {
		normal, local.Radius = relative.Rotation.Unapply(found.Normal.Neg()), a.Radius
		local.Offset = relative.Position.Sub(first.OnB.Sub(centerA)).Dot(found.Normal) + local.Radius
		point1, point2 = first.OnA.AddScaled(found.Normal, -local.Radius).Sub(centerA), last.OnA.AddScaled(found.Normal, -local.Radius).Sub(centerA)
	} else {
		normal, local.Radius = found.Normal, b.Radius
		local.Offset = first.OnA.Sub(centerA).Dot(found.Normal) + local.Radius
		point1 = relative.Unapply(first.OnB.AddScaled(found.Normal, local.Radius).Sub(centerA))
		point2 = relative.Unapply(last.OnB.AddScaled(found.Normal, local.Radius).Sub(centerA))
	}
	local.NormalX, local.NormalY, local.Point1X, local.Point1Y, local.Point2X, local.Point2Y = normal.X, normal.Y, point1.X, point1.Y, point2.X, point2.Y
}

// carryImpulses moves the last step's impulses to the points that have the same features.
func carryImpulses(local *record.LocalManifold, found *narrowphase.Manifold, impulse *record.ManifoldImpulse) {
	old, features := [2]float32{impulse.Normal1, impulse.Normal2}, featuresOf(local)
	var carried [2]float32
	for i := range found.Count {
		for j := range local.Count {
			if found.Points[i].Feature == features[j] || found.Count == 1 && local.Count == 1 {
				carried[i] = old[j]
			}
		}
	}
	impulse.Normal1, impulse.Normal2 = carried[0], carried[1]
	if carried[0]+carried[1] == 0 {
		impulse.Tangent, impulse.Rolling = 0, 0
	}
}

// rebuild recovers the geometry of up to record.Width local manifolds from a snapshot, which holds only their poses. It
// collides temporary colliders at those poses, and then puts back the saved features and impulses. None was hidden by a
// seam, or it would not be reusable.
func (np *narrowPhase) rebuild(ids []uint8) {
	t := np.table
	var kept [record.Width]struct {
		count, feature1, feature2 int32
		impulse                   record.ManifoldImpulse
	}
	for i, id := range ids {
		near, k, first := np.near[id], &kept[i], np.nextTemporary+2*colliderIndex(i)
		local, temporaries := &t.store.Env.LocalManifolds[near.record], t.store.Env.Colliders[first:][:2]
		k.count, k.feature1, k.feature2, k.impulse = local.Count, local.Feature1, local.Feature2, t.store.Env.ManifoldImpulses[near.record]
		temporaries[0], temporaries[1], near.a, near.b = t.store.Env.Colliders[near.a], t.store.Env.Colliders[near.b], first, first+1
		temporaries[0].X, temporaries[0].Y, temporaries[0].Cos, temporaries[0].Sin = 0, 0, 1, 0
		temporaries[1].X, temporaries[1].Y, temporaries[1].Cos, temporaries[1].Sin = local.X, local.Y, local.Cos, local.Sin
		if max(temporaries[0].Count, temporaries[1].Count) > record.MaxCorners {
			t.computeLarge(&near)
		} else {
			np.large.add(id, &near)
		}
	}
	np.large.run(&t.store.Env, t.store.Kernels.Collide)
	for i, id := range ids {
		at, k := np.near[id].record, &kept[i]
		local := &t.store.Env.LocalManifolds[at]
		local.Count, local.Feature1, local.Feature2, local.Restored, local.Hidden = k.count, k.feature1, k.feature2, false, false
		t.store.Env.ManifoldImpulses[at] = k.impulse
	}
}
