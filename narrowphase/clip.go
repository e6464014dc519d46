package narrowphase

import (
	"math"

	"github.com/jostle/jostle/geom"
)

// steepCosine is the cosine between two edges' normals below which dividing by it is less accurate
// than interpolating along the edge.
const steepCosine = 0.1

// edge is a face of a core. It has A's axes but B's origin, so that a small B keeps its precision
// far out along a huge A.
type edge struct {
	from, to, normal geom.Vec
	first, second    int // the vertices at from and to
}

func (e *edge) setOfA(a *geom.Convex, face int, origin geom.Vec) {
	e.first, e.second = face, after(face, len(a.Points))
	e.from, e.to = a.Points[face].Sub(origin), a.Points[e.second].Sub(origin)
	e.normal = a.Normals[face]
}

func (e *edge) setOfB(b *geom.Convex, face int, rotation geom.Rot) {
	e.first, e.second = face, after(face, len(b.Points))
	e.from, e.to = rotation.Apply(b.Points[face]), rotation.Apply(b.Points[e.second])
	e.normal = rotation.Apply(b.Normals[face])
}

// facing is an edge of each shape, one the reference face and the other the most opposed to it.
type facing struct {
	a, b             edge
	origin           geom.Vec // of the edges, in A's frame
	radiusA, radiusB float64
}

// collideHulls handles cores of two or more points, by separating axes and clipping.
//
// The best axis gives a lower bound on the cores' distance and clipping gives an upper bound. When
// the two agree the clipped points stand. When they do not, the nearest features are two vertices.
func (m *Manifold) collideHulls(a, b *geom.Convex, bInA geom.Pose, tolerance float64) {
	rotation := bInA.Rotation
	aInB := geom.Pose{
		Position: rotation.Unapply(bInA.Position).Neg(),
		Rotation: geom.Rot{Cos: rotation.Cos, Sin: -rotation.Sin},
	}
	faceA, heightA := bestFace(a, b, bInA)
	faceB, heightB := bestFace(b, a, aInB)
	bIsBest, best := heightB > heightA, heightA
	if bIsBest {
		best = heightB
	}

	var f facing
	f.origin, f.radiusA, f.radiusB = bInA.Position, a.Radius, b.Radius
	var gap float64
	if !bIsBest || heightB <= heightA+tolerance {
		incident, _ := lowest(b.Normals, rotation.Unapply(a.Normals[faceA]))
		f.a.setOfA(a, faceA, f.origin)
		f.b.setOfB(b, incident, rotation)
		if gap = m.clip(&f, false, tolerance); gap <= best+tolerance {
			return
		}
	}
	if bIsBest {
		f.b.setOfB(b, faceB, rotation)
		incident, _ := lowest(a.Normals, f.b.normal)
		f.a.setOfA(a, incident, f.origin)
		if gap = m.clip(&f, true, tolerance); gap <= best+tolerance {
			return
		}
	}
	m.joinCorners(&f, gap, tolerance)
}

// clip fills m with the ends of the stretch over which the edges face each other, and returns the
// lesser gap between the cores there. With no such stretch it sets only the normal and returns +Inf.
func (m *Manifold) clip(f *facing, faceOfB bool, tolerance float64) float64 {
	reference, incident, normal := &f.a, &f.b, f.a.normal
	if faceOfB {
		reference, incident, normal = &f.b, &f.a, f.b.normal.Neg()
	}
	m.Normal, m.FaceOfB = normal, faceOfB

	// Positions along the reference face. The incident edge runs the other way.
	up := reference.normal
	start, end := up.Cross(reference.from), up.Cross(reference.to)
	low, high := up.Cross(incident.to), up.Cross(incident.from)
	if high < start || low > end {
		return math.Inf(1)
	}

	// Each end is a vertex of one edge, carried along the normal to the other. Here p is on the
	// incident edge and gap is its height above the reference face.
	p0, p1 := incident.to, incident.from
	gap0, gap1 := up.Dot(p0.Sub(reference.from)), up.Dot(p1.Sub(reference.to))
	left, right := low, high
	if low < start {
		left, gap0 = start, incident.heightAbove(reference.from, up, start-low, high-low)
		p0 = reference.from.AddScaled(up, gap0)
	}
	if high > end {
		right, gap1 = end, incident.heightAbove(reference.to, up, end-low, high-low)
		p1 = reference.to.AddScaled(up, gap1)
	}
	if faceOfB {
		p0, p1, gap0, gap1 = p1, p0, gap1, gap0
	} else {
		p0, p1 = p0.AddScaled(up, -gap0), p1.AddScaled(up, -gap1)
	}

	// An end is named after both edges' vertices on its side, whichever of them it came from, so
	// the name holds while one equal box shifts about on another.
	m.Count = 2
	m.Points[0].set(p0.Add(f.origin), normal, gap0, f.radiusA, f.radiusB, featureOf(f.a.first, f.b.second))
	m.Points[1].set(p1.Add(f.origin), normal, gap1, f.radiusA, f.radiusB, featureOf(f.a.second, f.b.first))
	if right-left <= tolerance {
		if gap1 < gap0 {
			m.Points[0] = m.Points[1]
		}
		m.Count, m.Points[1] = 1, Point{}
	}
	if gap1 < gap0 {
		return gap1
	}
	return gap0
}

// heightAbove returns the distance along up from p to the edge. Seen along up, the edge has the
// given width and p is offset from its second vertex.
func (e *edge) heightAbove(p, up geom.Vec, offset, width float64) float64 {
	toEnd := e.to.Sub(p)
	if cosine := e.normal.Dot(up); cosine < -steepCosine {
		return e.normal.Dot(toEnd) / cosine
	}
	return up.Dot(toEnd) + float64(up.Dot(e.from.Sub(e.to))*(offset/width))
}

// joinCorners replaces m's points with the nearest two ends of the edges, unless the clipped gap is less.
func (m *Manifold) joinCorners(f *facing, clipped, tolerance float64) {
	onA, onB, feature := f.a.from, f.b.from, featureOf(f.a.first, f.b.first)
	try := func(p, q geom.Vec, name Feature) {
		if q.Sub(p).LenSq() < onB.Sub(onA).LenSq() {
			onA, onB, feature = p, q, name
		}
	}
	try(f.a.from, f.b.to, featureOf(f.a.first, f.b.second))
	try(f.a.to, f.b.from, featureOf(f.a.second, f.b.first))
	try(f.a.to, f.b.to, featureOf(f.a.second, f.b.second))

	offset := onB.Sub(onA)
	normal, distance := direction(offset, m.Normal)
	if clipped <= distance {
		return
	}
	// The line between corners that all but coincide points anywhere, and between corners that have
	// passed each other it points backward. Both keep the face's normal.
	gap := offset.Dot(m.Normal)
	if distance > tolerance && distance > 1e-14*onB.Len() && gap > -distance/2 {
		m.Normal, m.FaceOfB, gap = normal, false, distance
	}
	m.Count, m.Points[1] = 1, Point{}
	m.Points[0].set(onA.Add(f.origin), m.Normal, gap, f.radiusA, f.radiusB, feature)
}
