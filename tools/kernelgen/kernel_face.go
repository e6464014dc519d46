package main

import (
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// narrowKernels take pairs of record.Form, whose contact has the lane's Index. Their data is one number
// for each pair: on the way in how many steps B is to be advanced along its path, and on the way out a
// record.Verdict.
func narrowKernels() (all []*program) {
	shared := &batch{name: "inquiryBatch"}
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

// encounter is two shapes in one step.
type encounter struct {
	p              *program
	a, b           element
	turnA, turnB   vec
	between        vec // the centres of mass, after the advance
	travel         vec // of B relative to A
	scale          *value
	margin, reachB *value
	position, turn vec // of B in A's frame
}

func meet(p *program) *encounter {
	e := &encounter{p: p, a: p.at("Forms", "A"), b: p.at("Forms", "B")}
	e.travel = e.b.vec("Travel").sub(e.a.vec("Travel"))
	e.between = e.b.vec("").sub(e.a.vec("")).add(e.travel.mul(p.wide("inquiry").get()))
	marginA, scaleA := e.a.pair("Margin", "Scale")
	marginB, scaleB := e.b.pair("Margin", "Scale")
	e.scale, e.reachB = scaleA.min(scaleB), e.b.field("Reach")
	e.margin = marginA.add(marginB).add(e.scale.scale(tuning.ContactMargin))
	e.turnA.x, e.turnA.y = e.a.pair("Cos", "Sin")
	e.turnB.x, e.turnB.y = e.b.pair("Cos", "Sin")
	e.position, e.turn = e.between.unrotated(e.turnA), e.turnB.unrotated(e.turnA)
	return e
}

// face is a record.Face.
type face struct {
	normal         vec
	offset, radius *value
	points         [2]vec
	two, planeOnB  mask
}

// reuse evaluates the faces that the pairs have, and tells which no longer hold.
func reuse(p *program) {
	e, kept := meet(p), p.at("Faces", "Index")
	var then vec
	then.x, then.y = kept.pair("Cos", "Sin")
	slid, turned := e.position.sub(kept.vec("")), e.turn.sub(then).mul(e.reachB)
	limit := e.reachB.scale(tuning.ReuseReach).min(e.scale.scale(tuning.ReuseDistance))
	holds := slid.dot(slid).add(turned.dot(turned)).scale(2).less(limit.square())

	f := face{normal: kept.vec("Normal"), points: [2]vec{kept.vec("Point1"), kept.vec("Point2")}}
	f.offset, f.radius = kept.pair("Offset", "Radius")
	count, planeOnB := kept.pair("Count", "PlaneOnB")
	f.two, f.planeOnB = p.constant(1).less(count), planeOnB.positive()
	p.wide("inquiry").set(holds.choose(e.evaluate(f), p.constant(float64(record.Stale))))
}

// evaluate writes the manifold of a face for the shapes as they are, and returns the verdict.
func (e *encounter) evaluate(f face) *value {
	p, m := e.p, e.p.at("Manifolds", "Index")
	sign := f.planeOnB.choose(p.constant(-1), p.constant(1))
	normal := f.normal.rotated(f.planeOnB.chooseVec(e.turnB, e.turnA)).mul(sign) // from A to B
	m.setVec("Normal", normal)
	along, across := e.between.dot(normal).sub(f.offset), e.between.cross(normal)
	armA, armB := f.planeOnB.choose(p.constant(0), across), f.planeOnB.keep(across)
	closing, sideways := e.travel.dot(normal).neg(), e.travel.cross(normal).abs()

	turn := f.planeOnB.chooseVec(e.turnA, e.turnB)
	seen := normal.unrotated(turn) // in the frame of the points
	var depths [2]*value
	for i, number := range []string{"1", "2"} {
		point := f.points[i]
		arm := point.cross(seen)
		m.setPair("ArmA"+number, "ArmB"+number, arm.add(armA), arm.sub(armB))
		depths[i] = point.dot(seen).mul(sign)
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
