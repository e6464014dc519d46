package main

import (
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// This is narrowphase.Collide, by separating axes and clipping, for cores of up to record.MaxCorners points. A core is
// a shape without its rounding radius, so a circle is the case of one point. All is in A's axes and about B's centre
// of mass, so that a small B keeps its precision far out along a huge A.

const farthest = 1e300

// hull is the core of a shape.
type hull struct {
	p                    *program
	first, count, radius *value
	origin               vec  // is taken from the points
	turn                 *vec // then turns them, unless nil

	// The face that the other core is furthest from, that distance, and the other core's most opposed face.
	best, separation, incident variable
}

func newHull(collider element, shift func(vec) vec, turn *vec) *hull {
	p := collider.p
	h := &hull{p: p, origin: shift(collider.vec("Local")), turn: turn, best: p.unset(), separation: p.unset(), incident: p.unset()}
	h.first, h.count = collider.pair("First", "Count")
	h.radius = collider.field("Radius")
	return h
}

func (h *hull) turned(v vec) vec {
	if h.turn == nil {
		return v
	}
	return v.rotated(*h.turn)
}

// corner returns a point and the normal of the face that starts there.
func (h *hull) corner(index *value) (point, normal vec) {
	at := h.p.pick("Points", h.first.add(index))
	return h.turned(at.vec("").sub(h.origin)), h.turned(at.in("Normals").vec(""))
}

// cornerList is a fixed number of a hull's corners. The last is repeated as need be, which changes no extreme.
type cornerList struct{ points, normals []vec }

func (h *hull) corners(size int) (r cornerList) {
	last := h.count.plus(-1)
	for i := range size {
		point, normal := h.corner(last.min(h.p.constant(float64(i))))
		r.points, r.normals = append(r.points, point), append(r.normals, normal)
	}
	return r
}

// findBestAxis tries each face of a hull as a separating axis.
func (h *hull) findBestAxis(own, other cornerList) {
	p := h.p
	var best, height *value
	var up vec
	for i, normal := range own.normals {
		low := normal.dot(other.points[0])
		for _, point := range other.points[1:] {
			low = low.min(normal.dot(point))
		}
		above, index := low.sub(normal.dot(own.points[i])), p.constant(float64(i))
		if i == 0 {
			best, height, up = index, above, normal
			continue
		}
		higher := height.less(above)
		best, height, up = higher.choose(index, best), above.max(height), higher.chooseVec(normal, up)
	}
	h.best.set(best)
	h.separation.set(p.constant(1).less(h.count).choose(height, p.constant(-farthest))) // a circle has no face

	opposed, least := p.constant(0), up.dot(other.normals[0])
	for i, normal := range other.normals[1:] {
		cosine := up.dot(normal)
		opposed, least = cosine.less(least).choose(p.constant(float64(i+1)), opposed), cosine.min(least)
	}
	h.incident.set(opposed)
}

// findAxes finds both hulls' best axes. It branches to code for as few corners as the largest core among the lanes has.
func findAxes(a, b *hull, size int) {
	search := func() {
		cornersA, cornersB := a.corners(size), b.corners(size)
		a.findBestAxis(cornersA, cornersB)
		b.findBestAxis(cornersB, cornersA)
	}
	if size == record.MaxCorners {
		search()
		return
	}
	next := map[int]int{4: 5, 5: 6, 6: record.MaxCorners}[size]
	a.p.constant(float64(size)).less(a.count.max(b.count)).either(func() { findAxes(a, b, next) }, search)
}

// edge is a face of a core.
type edge struct {
	from, to, normal vec
	first, second    *value // the corners at from and to
}

func (h *hull) edge(index *value) edge {
	next := index.plus(1)
	e := edge{first: index, second: next.less(h.count).keep(next)}
	e.from, e.normal = h.corner(e.first)
	e.to, _ = h.corner(e.second)
	return e
}

func (m mask) chooseEdge(yes, no edge) edge {
	return edge{from: m.chooseVec(yes.from, no.from), to: m.chooseVec(yes.to, no.to), normal: m.chooseVec(yes.normal, no.normal)}
}

// feature names a contact point as a narrowphase.Feature does.
func feature(cornerA, cornerB *value) *value { return cornerA.scale(1 << 16).add(cornerB) }

// coreManifold is a manifold between two cores: a plane on one, and points on the other. A lone point is there twice.
type coreManifold struct {
	up       vec // out of the plane
	points   [2]vec
	height   *value // of the first point above the plane
	count    *value
	features [2]*value
}

func (t *coreManifold) numbers() []**value {
	return []**value{
		&t.up.x, &t.up.y, &t.points[0].x, &t.points[0].y, &t.points[1].x, &t.points[1].y,
		&t.height, &t.count, &t.features[0], &t.features[1],
	}
}

// clip finds the ends of the stretch over which two edges face each other, and the lesser gap there.
func clip(a, b edge, onB mask, tolerance *value) (t coreManifold, gap *value) {
	p := tolerance.p
	reference, incident := onB.chooseEdge(b, a), onB.chooseEdge(a, b)
	up := reference.normal
	start, end := up.cross(reference.from), up.cross(reference.to)
	low, high := up.cross(incident.to), up.cross(incident.from) // the incident edge runs the other way

	// Dividing by the cosine between the edges is the more accurate way to a height, unless it is small.
	const steepCosine = 0.1
	cosine, rise := incident.normal.dot(up), up.dot(incident.from.sub(incident.to))
	flat := cosine.less(p.constant(-steepCosine))
	inverse := flat.choose(cosine, high.sub(low)).inverse()
	cut := func(outside mask, corner, own vec, at *value) (vec, *value) {
		toEnd := incident.to.sub(corner)
		height := flat.choose(incident.normal.dot(toEnd).mul(inverse), up.dot(toEnd).add(rise.mul(at.sub(low)).mul(inverse)))
		return outside.chooseVec(corner.add(up.mul(height)), own), outside.choose(height, up.dot(own.sub(corner)))
	}
	left, leftGap := cut(low.less(start), reference.from, incident.to, start)
	right, rightGap := cut(end.less(high), reference.to, incident.from, end)
	points := [2]vec{onB.chooseVec(right, left), onB.chooseVec(left, right)}
	gaps := [2]*value{onB.choose(rightGap, leftGap), onB.choose(leftGap, rightGap)}
	features := [2]*value{feature(a.first, b.second), feature(a.second, b.first)}

	width := high.min(end).sub(low.max(start))
	two := tolerance.less(width)
	second := gaps[1].less(gaps[0]).unless(two)
	t = coreManifold{up: up, height: second.choose(gaps[1], gaps[0]), count: two.choose(p.constant(2), p.constant(1))}
	t.points[0] = second.chooseVec(points[1], points[0])
	t.points[1] = two.chooseVec(points[1], t.points[0])
	t.features = [2]*value{second.choose(features[1], features[0]), features[1]}
	return t, width.negative().choose(p.constant(farthest), gaps[0].min(gaps[1]))
}

// joinCorners returns the manifold of the nearest two ends of the edges, their distance, and whether the
// plane has moved to A. Corners that all but coincide, or have passed each other, keep the plane of t.
func joinCorners(a, b edge, t coreManifold, onB, circles mask, tolerance *value) (joined coreManifold, distance *value, turned mask) {
	p := tolerance.p
	var onA, offset vec
	var name, lengthSq *value
	for _, endA := range []struct {
		at     vec
		corner *value
	}{{a.from, a.first}, {a.to, a.second}} {
		for i, at := range []vec{b.from, b.to} {
			between, named := at.sub(endA.at), feature(endA.corner, []*value{b.first, b.second}[i])
			if name == nil {
				onA, offset, name, lengthSq = endA.at, between, named, between.dot(between)
				continue
			}
			squared := between.dot(between)
			nearer := squared.less(lengthSq)
			onA, offset = nearer.chooseVec(endA.at, onA), nearer.chooseVec(between, offset)
			name, lengthSq = nearer.choose(named, name), squared.min(lengthSq)
		}
	}
	distance = lengthSq.sqrt()
	up := circles.chooseVec(vec{p.constant(0), p.constant(1)}, t.up)
	height := offset.dot(up).mul(onB.choose(p.constant(-1), p.constant(1)))
	least := circles.choose(p.constant(1e-150), tolerance.max(onA.x.abs().add(onA.y.abs()).scale(1e-14)))
	turned = least.less(distance).and(distance.scale(-0.5).less(height).or(circles))
	joined.up = turned.chooseVec(vec{offset.x.div(distance), offset.y.div(distance)}, up)
	joined.height = turned.choose(distance, height)
	point := onB.unless(turned).chooseVec(onA, onA.add(joined.up.mul(joined.height)))
	joined.points, joined.count, joined.features = [2]vec{point, point}, p.constant(1), [2]*value{name, name}
	return joined, distance, turned
}

// collide computes the pairs' local manifolds, carries their impulses over and evaluates them.
//
// The best axis gives a lower bound on the cores' distance and clipping gives an upper bound. When the
// two do not agree, the nearest features are two corners.
func collide(p *program) {
	e, zero := loadColliders(p), p.constant(0)
	// With no negative zero in it, a pose gives the same manifold however it was arrived at.
	e.position, e.turn = e.position.add(vec{zero, zero}), e.turn.add(vec{zero, zero})
	kept := p.at("LocalManifolds", "Index")
	kept.setVec("", e.position)
	kept.setPair("Cos", "Sin", e.turn.x, e.turn.y)
	a := newHull(e.a, e.position.add, nil)
	b := newHull(e.b, func(local vec) vec { return local }, &e.turn)
	findAxes(a, b, 4)

	tolerance := e.reachB.scale(record.FeatureReach).min(e.scale.scale(tuning.FeatureTolerance))
	heightA, heightB := a.separation.get(), b.separation.get()
	circles, bound := a.count.add(b.count).less(p.constant(3)), heightA.max(heightB).add(tolerance)
	var found coreManifold
	var results []variable
	for range found.numbers() {
		results = append(results, p.unset())
	}
	planeOnB, unsure := p.unset(), p.unset()
	attempt := func(onB mask, keep func(variable, *value)) {
		edgeA, edgeB := a.edge(onB.choose(b.incident.get(), a.best.get())), b.edge(onB.choose(b.best.get(), a.incident.get()))
		t, gap := clip(edgeA, edgeB, onB, tolerance)
		gap = circles.choose(p.constant(farthest), gap)
		loose := bound.less(gap)
		keep(unsure, loose.unless(onB).keep(p.constant(1)))
		joined, distance, turned := joinCorners(edgeA, edgeB, t, onB, circles, tolerance)
		join := loose.and(distance.less(gap))
		for i, number := range t.numbers() {
			keep(results[i], join.choose(*joined.numbers()[i], *number))
		}
		keep(planeOnB, onB.unless(join.and(turned)).keep(p.constant(1)))
	}
	// A's face is preferred to one of B's that is hardly better, unless clipping to it proves wrong.
	attempt(heightA.add(tolerance).less(heightB), func(v variable, x *value) { v.set(x) })
	retry := unsure.get().positive().and(heightA.less(heightB))
	retry.either(func() { attempt(retry, retry.update) }, nil)
	for i, number := range found.numbers() {
		*number = results[i].get()
	}

	carryImpulses(p, kept, found)
	kept.setPair("Count", "PlaneOnB", found.count, planeOnB.get())
	p.wide("advanceOrVerdict").set(e.evaluate(e.toLocal(kept, found, planeOnB.get().positive(), a.radius, b.radius)))
}

// toLocal stores a manifold in the frames of the bodies that its plane and its points move with.
func (e *colliderPair) toLocal(kept element, t coreManifold, onB mask, radiusA, radiusB *value) localManifold {
	f := localManifold{planeOnB: onB, two: e.p.constant(1).less(t.count), radius: onB.choose(radiusA, radiusB)}
	f.normal = onB.chooseVec(t.up.unrotated(e.turn), t.up)
	f.offset = onB.chooseVec(t.points[0], t.points[0].add(e.position)).dot(t.up).sub(t.height).add(radiusA.add(radiusB))
	kept.setVec("Normal", f.normal)
	kept.setPair("Offset", "Radius", f.offset, f.radius)
	for i, name := range []string{"Point1", "Point2"} {
		f.points[i] = onB.chooseVec(t.points[i].add(e.position), t.points[i].unrotated(e.turn))
		kept.setVec(name, f.points[i])
	}
	return f
}

// carryImpulses moves the last step's impulses to the points that have the same features. One point
// always follows one point.
func carryImpulses(p *program, kept element, t coreManifold) {
	impulses := p.at("ManifoldImpulses", "Index")
	oldCount, _ := kept.pair("Count", "PlaneOnB")
	var features, old, carried [2]*value
	features[0], features[1] = kept.pair("Feature1", "Feature2")
	old[0], old[1] = impulses.pair("Normal1", "Normal2")
	old[0] = oldCount.positive().keep(old[0])
	hadTwo, lone := p.constant(1).less(oldCount), oldCount.add(t.count).less(p.constant(3))
	same := func(i, j int) mask { return t.features[i].sub(features[j]).square().less(p.constant(0.5)) }
	carried[0] = same(0, 1).and(hadTwo).choose(old[1], same(0, 0).or(lone).keep(old[0]))
	carried[1] = p.constant(1).less(t.count).keep(same(1, 1).and(hadTwo).choose(old[1], same(1, 0).keep(old[0])))
	kept.setPair("Feature1", "Feature2", t.features[0], t.features[1])
	impulses.setPair("Normal1", "Normal2", carried[0], carried[1])
	tangent, rolling := impulses.pair("Tangent", "Rolling")
	loaded := carried[0].add(carried[1]).positive()
	impulses.setPair("Tangent", "Rolling", loaded.keep(tangent), loaded.keep(rolling))
}
