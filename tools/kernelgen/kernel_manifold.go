package main

import (
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// narrowKernels returns the kernels of the narrow phase. They take pairs of record.Collider, whose contact has the
// lane's Index. Their data is one number for each pair: on the way in how many steps B is to be advanced along its
// path, and on the way out a record.Verdict.
func narrowKernels() (all []*program) {
	shared := &batch{name: "colliderBatch"}
	for _, k := range []struct {
		role     string
		describe func(*program)
	}{{"Reuse", reuse}, {"Collide", collide}} {
		p := &program{name: lowerFirst(k.role), role: k.role, walk: overBatches, batch: shared}
		k.describe(p)
		all = append(all, p)
	}
	return all
}

// colliderPair is the relative pose and motion of two shapes in one step.
type colliderPair struct {
	p              *program
	a, b           element
	turnA, turnB   vec // the cosine and sine of each body's angle
	between        vec // from A's centre of mass to B's, after the advance
	travel         vec // of B relative to A
	scale          *value
	margin, reachB *value
	position, turn vec // of B in A's frame
}

func loadColliders(p *program) *colliderPair {
	e := &colliderPair{p: p, a: p.at("Colliders", "A"), b: p.at("Colliders", "B")}
	e.travel = e.b.vec("Travel").sub(e.a.vec("Travel"))
	e.between = e.b.vec("").sub(e.a.vec("")).add(e.travel.mul(p.wide("advanceOrVerdict").get()))
	marginA, scaleA := e.a.pair("Margin", "Scale")
	marginB, scaleB := e.b.pair("Margin", "Scale")
	e.scale, e.reachB = scaleA.min(scaleB), e.b.field("Reach")
	e.margin = marginA.add(marginB).add(e.scale.scale(tuning.ContactMargin))
	e.turnA.x, e.turnA.y = e.a.pair("Cos", "Sin")
	e.turnB.x, e.turnB.y = e.b.pair("Cos", "Sin")
	e.position, e.turn = e.between.unrotated(e.turnA), e.turnB.unrotated(e.turnA)
	return e
}

// localManifold is a record.LocalManifold in each lane: a plane fixed to one body, and points fixed to the other.
type localManifold struct {
	normal         vec
	offset, radius *value
	points         [2]vec
	two, planeOnB  mask
}

// reuse evaluates the pairs' local manifolds, and reports as stale those whose bodies have moved too far since they
// were computed. No point of B has moved by more than |slid| + |turned|, whose square is at most twice the sum of theirs.
func reuse(p *program) {
	e, kept := loadColliders(p), p.at("LocalManifolds", "Index")
	var oldTurn vec
	oldTurn.x, oldTurn.y = kept.pair("Cos", "Sin")
	slid, turned := e.position.sub(kept.vec("")), e.turn.sub(oldTurn).mul(e.reachB)
	limit := e.reachB.scale(tuning.ReuseReach).min(e.scale.scale(tuning.ReuseDistance))
	valid := slid.dot(slid).add(turned.dot(turned)).scale(2).less(limit.square())

	f := localManifold{normal: kept.vec("Normal"), points: [2]vec{kept.vec("Point1"), kept.vec("Point2")}}
	f.offset, f.radius = kept.pair("Offset", "Radius")
	count, planeOnB := kept.pair("Count", "PlaneOnB")
	f.two, f.planeOnB = p.constant(1).less(count), planeOnB.positive()
	p.wide("advanceOrVerdict").set(valid.choose(e.evaluate(f), p.constant(float64(record.Stale))))
}

// evaluate writes the record.Manifold of a local manifold at the present poses, and returns the verdict. With n the
// normal from A to B, and r a point's offset from its own centre of mass:
//
//	gap = between·n - offset ± r·n    plus if the point is on B
//	arm = r × n                       on the point's body; the plane's body adds ±between × n
func (e *colliderPair) evaluate(f localManifold) *value {
	p, m := e.p, e.p.at("Manifolds", "Index")
	sign := f.planeOnB.choose(p.constant(-1), p.constant(1))
	normal := f.normal.rotated(f.planeOnB.chooseVec(e.turnB, e.turnA)).mul(sign) // from A to B
	m.setVec("Normal", normal)
	along, across := e.between.dot(normal).sub(f.offset), e.between.cross(normal)
	armA, armB := f.planeOnB.choose(p.constant(0), across), f.planeOnB.keep(across)
	closing, sideways := e.travel.dot(normal).neg(), e.travel.cross(normal).abs()

	turn := f.planeOnB.chooseVec(e.turnA, e.turnB)
	localNormal := normal.unrotated(turn) // in the frame of the points
	var depths [2]*value
	for i, number := range []string{"1", "2"} {
		point := f.points[i]
		arm := point.cross(localNormal)
		m.setPair("ArmA"+number, "ArmB"+number, arm.add(armA), arm.sub(armB))
		depths[i] = point.dot(localNormal).mul(sign)
	}
	m.setPair("Gap1", "Gap2", along.add(depths[0]), f.two.choose(along.add(depths[1]), p.constant(record.NoPoint)))
	depth := depths[0].min(depths[1])
	planeSlide, pointSlide := f.offset.sub(f.radius).mul(sign), depth.sub(f.radius).mul(sign)
	m.setPair("SlideArmA", "SlideArmB", f.planeOnB.choose(pointSlide, planeSlide), f.planeOnB.choose(planeSlide, pointSlide))

	gap, touch := along.add(depth), e.scale.scale(tuning.TouchGap)
	needed := gap.sub(closing.notNegative()).less(e.margin)
	glancing := touch.less(gap).and(gap.less(closing.mul(p.param("Horizon")))).and(touch.mul(closing).less(sideways.mul(gap)))
	return needed.keep(glancing.choose(p.constant(float64(record.Glancing)), p.constant(float64(record.Needed))))
}
