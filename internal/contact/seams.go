package contact

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// Where two pieces of a level meet, each has a corner and a side that the whole does not have, and a
// body sliding over the seam would catch on them. A manifold whose points all lie on such inner
// features is hidden: the neighbouring piece holds the body instead.

// hidingSide returns the shape on whose seam a local manifold lies, or nil. One that was found ahead, along a straight
// path, may lie anywhere on an inner side, since that path can go under a floor that rises.
func (t *Table) hidingSide(local *record.LocalManifold, a, b *side, isAhead bool) *side {
	seamsA, seamsB := t.mayHaveSeams(a), t.mayHaveSeams(b)
	if !seamsA && !seamsB {
		return nil
	}
	m, pose := t.asFound(local, a, b)
	if num.Smaller(m.Points[0].Separation, m.Points[m.Count-1].Separation) < -tuning.SeamDepthReach*b.reach {
		return nil // buried: any way out is better than none
	}
	size := t.store.PairScale(a.shape, b.shape)
	if seamsA && t.onSeam(&m, a, b, pose, size, isAhead) {
		return a
	}
	if !seamsB {
		return nil
	}
	seenFromB := narrowphase.Manifold{Normal: pose.Rotation.Unapply(m.Normal.Neg()), Count: m.Count}
	for i, p := range m.Points[:m.Count] {
		seenFromB.Points[i] = narrowphase.Point{OnA: pose.Unapply(p.OnB), Separation: p.Separation}
	}
	if t.onSeam(&seenFromB, b, a, inverse(pose), size, isAhead) {
		return b
	}
	return nil
}

func inverse(pose geom.Pose) geom.Pose {
	return pose.Relative(geom.Pose{Rotation: geom.Rot{Cos: 1}})
}

// asFound returns a local manifold as it was when computed, and the pose of b's body then, both in the frame of a's.
func (t *Table) asFound(local *record.LocalManifold, a, b *side) (narrowphase.Manifold, geom.Pose) {
	centerA, pose := t.store.BodyAt(a.row).Center, poseOf(local)
	pose.Position = pose.Apply(t.store.BodyAt(b.row).Center.Neg()).Add(centerA)
	return asManifold(local, centerA), pose
}

// mayHaveSeams reports whether a shape is fixed or is one of several on its body.
func (t *Table) mayHaveSeams(s *side) bool {
	return s.end == record.Fixed || t.store.Proxies.List[s.proxy].Flags&store.HasSiblings != 0
}

// onSeam reports whether neighbours of a piece cover all the points where a visitor meets it. The
// manifold and the visitor's pose are in the frame of the piece's body.
func (t *Table) onSeam(m *narrowphase.Manifold, piece, visitor *side, visitorPose geom.Pose, size tuning.Scale, isAhead bool) bool {
	convex := t.store.Convex(&t.store.Shapes[piece.shape])
	points, atCorner := m.Points[:m.Count], false
	for _, p := range points {
		atCorner = atCorner || measure.NearCorner(&convex, p.OnA, size.Margin())
	}
	if !atCorner && !isAhead {
		return false
	}
	pose := t.store.Pose(piece.row)
	probe := seamProbe{
		normal: pose.Rotation.Apply(m.Normal), onFace: measure.IsFaceNormal(&convex, m.Normal),
		scale: size, visitor: visitor.shape, visitorPose: visitorPose, frame: pose,
	}
	near := points[num.OneIf(points[len(points)-1].Separation < points[0].Separation)]
	for _, p := range points {
		if !probe.onFace && p.Separation > near.Separation && (p.Separation > near.Separation+size.Touch() || p.OnA.Sub(near.OnA).Len() < size.Margin()) {
			continue // the far end of a slanting side that meets the corner, or the tip of one that has sunk in a little
		}
		probe.point, probe.length = pose.Apply(p.OnA), 4*size.Crack()
		if !probe.onFace {
			probe.length = max(probe.length, t.store.Shapes[visitor.shape].Radius+p.Separation)
		}
		if !t.isCovered(&probe, piece) {
			return false
		}
	}
	return true
}

// seamProbe is a step out from a contact point along its normal, in world coordinates.
type seamProbe struct {
	point, normal geom.Vec
	length        float64
	scale         tuning.Scale
	onFace        bool
	touching      int // neighbours found to touch the point

	visitor            store.ShapeIndex
	visitorPose, frame geom.Pose // the first is given in the second
}

// isCovered looks for a neighbour of a piece that hides a probe: one of the same body, or a static one.
func (t *Table) isCovered(probe *seamProbe, piece *side) bool {
	around := geom.AABB{Min: probe.point, Max: probe.point}.Grow(probe.scale.Crack())
	probe.touching = 0
	if piece.end != record.Fixed {
		list := t.store.Proxies.List
		for _, stride := range [...]int{-1, 1} {
			i := int(piece.proxy) + stride
			for n := 0; n < tuning.MaxSiblings && probe.touching < tuning.MaxMeetingPieces && i >= 0 && i < len(list) && list[i].Row == piece.row; n, i = n+1, i+stride {
				if t.pairs.Boxes[i].Overlaps(around) && t.covers(list[i].Shape, probe, geom.Vec{}) {
					return true
				}
			}
		}
		return false
	}
	visited := 0
	for shift := range t.store.Shifts() {
		for s := range t.store.FixedIn(around.Shift(shift)) {
			if visited++; visited > tuning.MaxNearPieces || probe.touching == tuning.MaxMeetingPieces {
				return false
			}
			owner := t.store.Shapes[s].Body
			if (s != piece.shape || shift != geom.Vec{}) && (t.store.Bodies[owner].Kind == store.Static || owner == t.store.Shapes[piece.shape].Body) &&
				t.covers(s, probe, shift) {
				return true
			}
		}
	}
	return false
}

// covers reports whether a neighbour is solid to the visitor, touches the probe's point and is in the way
// of its normal: for a face by lying over it, and for a corner by being nearer than it to the probe's end.
func (t *Table) covers(neighbour store.ShapeIndex, probe *seamProbe, shift geom.Vec) bool {
	s := &t.store.Shapes[neighbour]
	convex, pose := t.store.Convex(s), t.store.Pose(t.store.Row(s.Body))
	pose.Position = pose.Position.Sub(shift)
	start := pose.Unapply(probe.point)
	if measure.IsBeyondAFace(&convex, start, probe.scale.Crack()) || measure.DistanceTo(&convex, start) > probe.scale.Crack() {
		return false
	}
	if probe.touching++; !t.pairs.MayCollide(neighbour, probe.visitor) || t.Hook.Vetoed(neighbour, probe.visitor) {
		return false
	}
	normal := pose.Rotation.Unapply(probe.normal)
	atEnd := measure.DistanceTo(&convex, start.AddScaled(normal, probe.length))
	inTheWay := atEnd < probe.length*(1-1e-6)
	if probe.onFace {
		inTheWay = atEnd <= probe.scale.Crack() || abuts(&convex, start, normal, probe.scale)
	}
	if !inTheWay {
		return false
	}
	// A one-way platform is part of the floor only to what stands on it.
	return t.store.TraitsOf(neighbour).OneWay == geom.Vec{} ||
		t.carries(neighbour, probe.visitor, probe.frame.Relative(pose).Relative(probe.visitorPose))
}

// abuts reports whether a polygon has a face that lies against the one through a point with a normal.
// A probe misses such a neighbour at the thin end of a slanting cut.
func abuts(c *geom.Convex, point, normal geom.Vec, size tuning.Scale) bool {
	for i := 0; i < len(c.Points) && len(c.Points) > 2; i++ {
		gap := point.Sub(c.Points[i]).Dot(c.Normals[i]) - c.Radius
		if c.Normals[i].Dot(normal) < -0.9999 && gap > -0.1*size.Feature() {
			return true
		}
	}
	return false
}
