package physics

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/narrowphase"
)

// Where two pieces of a level meet, each has a corner and a side that the whole does not have, and a
// body sliding over the seam would catch on them. A manifold whose points all lie on such inner
// features is hidden: the neighbouring piece holds the body instead.

// maxSiblings bounds the search for a neighbour among a moving body's own shapes.
const maxSiblings = 64

// isHidden reports whether a manifold, in the frame of a's body, lies on a seam.
func (w *World) isHidden(m *narrowphase.Manifold, a, b *side, convexA *geom.Convex, radiusB float64) bool {
	if a.end != record.Fixed && w.shapes[a.shape].next == a.shape {
		return false
	}
	points, atCorner := m.Points[:m.Count], false
	for _, p := range points {
		if p.Separation < -seamDepthReach*b.reach {
			return false // buried: any way out is better than none
		}
		atCorner = atCorner || nearCorner(convexA, p.OnA, w.tol.margin)
	}
	if !atCorner {
		return false
	}
	pose := w.pose(a.row)
	probe := seamProbe{normal: pose.Rotation.Apply(m.Normal), crack: w.tol.crack, onFace: isFaceNormal(convexA, m.Normal)}
	for _, p := range points {
		probe.point, probe.length = pose.Apply(p.OnA), 4*w.tol.crack
		if !probe.onFace {
			probe.length = max(probe.length, radiusB+p.Separation)
		}
		if !w.isCovered(&probe, a, b) {
			return false
		}
	}
	return true
}

func nearCorner(c *geom.Convex, point Vec, within float64) bool {
	within += c.Radius
	for _, corner := range c.Points {
		if corner.Sub(point).LenSq() <= within*within {
			return true
		}
	}
	return false
}

func isFaceNormal(c *geom.Convex, direction Vec) bool {
	for _, normal := range c.Normals {
		if len(c.Normals) > 1 && normal.Dot(direction) > 1-1e-12 {
			return true
		}
	}
	return false
}

// seamProbe is a step out from a contact point along its normal, in world coordinates.
type seamProbe struct {
	point, normal Vec
	length, crack float64
	onFace        bool
}

// isCovered looks for a neighbour of a that hides a probe from b.
func (w *World) isCovered(probe *seamProbe, a, b *side) bool {
	if a.end != record.Fixed {
		s := w.shapes[a.shape].next
		for range maxSiblings {
			if s == a.shape {
				break
			}
			if w.covers(s, probe, Vec{}) {
				return true
			}
			s = w.shapes[s].next
		}
		return false
	}
	around := geom.AABB{Min: probe.point, Max: probe.point}.Grow(probe.crack)
	for shift := range w.shifts() {
		for item := range w.fixed.Overlapping(around.Shift(shift)) {
			if s := shapeIndex(item); (s != a.shape || shift != Vec{}) && s != b.shape && w.covers(s, probe, shift) {
				return true
			}
		}
	}
	return false
}

// covers reports whether a neighbour touches the probe's point and is in the way of its normal: for a
// face by lying over it, and for a corner by being nearer than the corner to the probe's end.
func (w *World) covers(neighbour shapeIndex, probe *seamProbe, shift Vec) bool {
	s := &w.shapes[neighbour]
	convex, pose := w.convex(s), w.pose(w.table.Row(s.body))
	start := pose.Unapply(probe.point.Add(shift))
	if distanceTo(&convex, start) > probe.crack {
		return false
	}
	atEnd := distanceTo(&convex, start.AddScaled(pose.Rotation.Unapply(probe.normal), probe.length))
	if probe.onFace {
		return atEnd <= probe.crack
	}
	return atEnd < probe.length*(1-1e-6)
}

// distanceTo returns the distance from a shape to a point of its frame, negative inside.
func distanceTo(c *geom.Convex, local Vec) float64 {
	var origin [1]Vec
	point := geom.Convex{Points: origin[:], Normals: origin[:]}
	return narrowphase.Distance(c, &point, geom.Pose{Position: local, Rotation: geom.Rot{Cos: 1}}).Distance
}
