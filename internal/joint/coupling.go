package joint

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/internal/wire"
)

// Coupling is what only a gear, a rack or a pulley has.
type Coupling struct {
	Ratio   float64     // of a rack: the pinion's radius
	Grounds [2]geom.Vec // of a pulley
	Span    float64     // of a gear: the distance between its axles as it was made, or 0 if it has none
}

// Check finds the first value that is out of range for a type of joint.
func (c *Coupling) Check(typ Type, k *check.Values) {
	switch typ {
	case GearType:
		k.Between("the size of Ratio", math.Abs(c.Ratio), 1/tuning.MaxRatio, tuning.MaxRatio)
		k.Between("the distance between the axles", c.Span, 0, tuning.MaxStateSize)
	case RackType:
		k.Between("the size of Radius", math.Abs(c.Ratio), tuning.MinValue, tuning.MaxValue)
	case PulleyType:
		k.Between("Ratio", c.Ratio, 1/tuning.MaxRatio, tuning.MaxRatio)
		k.Vec("GroundA", c.Grounds[0])
		k.Vec("GroundB", c.Grounds[1])
	default:
	}
}

// coupling is a Coupling with what a gear or a rack remembers. A ratio need not be whole, so the whole turns of each
// angle count. The rest of an angle is always read from the bodies, and so errors do not add up.
type coupling struct {
	Coupling
	angles angles  // as the last step ended
	phase  float64 // what is taken from the coordinate to give its lead
}

// angles are θA, θB and φ of record.Coupling, with whole turns.
type angles struct{ a, b, gap float64 }

// unwound returns the angle of a rotation that is nearest to an estimate.
func unwound(rotation geom.Rot, estimate float64) float64 {
	angle := rotation.Angle()
	return angle + float64(2*math.Pi*math.Round((estimate-angle)/(2*math.Pi)))
}

// row returns the coefficients of a coupling's coordinate.
func (c *Coupling) row(typ Type) record.Coupling {
	switch {
	case typ == PulleyType:
		return record.Coupling{Along: c.Ratio}
	case typ == RackType:
		return record.Coupling{TurnA: c.Ratio, TurnB: c.Ratio, Along: 1}
	case c.Span == 0:
		return record.Coupling{TurnA: c.Ratio, TurnB: 1}
	}
	return record.Coupling{TurnA: c.Ratio, TurnB: 1, Orbit: 1 - c.Ratio, LeastGapSq: c.Span * c.Span / 16}
}

// measureGear returns the row of a gear or a rack as its bodies lie now, with its angles.
func (js *Set) measureGear(index Index) (record.Coupling, angles) {
	j, c := &js.List[index], &js.couplings[index]
	centerA, armA, rotationA := js.Anchor(j, 0)
	centerB, armB, rotationB := js.Anchor(j, 1)
	row, gap := c.row(j.Type), js.Gap(centerA, armA, centerB, armB)
	now := angles{a: unwound(rotationA, c.angles.a), b: unwound(rotationB, c.angles.b)}
	if row.Orbit != 0 {
		now.gap = unwound(geom.Rot{Cos: gap.X, Sin: gap.Y}, c.angles.gap)
	}
	row.Lead = float64(row.TurnB*now.b) - float64(row.TurnA*now.a) - float64(row.Orbit*now.gap) + float64(row.Along*gap.Dot(rotationA.Apply(j.axis))) - c.phase
	return row, now
}

// mesh makes a gear or a rack have a lead as its bodies lie now.
func (js *Set) mesh(index Index, lead float64) {
	c := &js.couplings[index]
	c.angles, c.phase = angles{}, 0
	row, now := js.measureGear(index)
	c.angles, c.phase = now, row.Lead-lead
}

// Remesh makes the gears and racks on a body take their bodies as they lie.
func (js *Set) Remesh(body record.BodyIndex) {
	for end, j := range js.EndsOn(body) {
		if j.Type.isGear() {
			js.mesh(end.Joint(), 0)
		}
	}
}

// placeCoupling is the part of place for a gear, a rack or a pulley.
func (js *Set) placeCoupling(index Index, spec *Spec) {
	j := &js.List[index]
	js.couplings = buffer.Extended(js.couplings, max(len(js.couplings), int(index)+1))
	js.couplings[index] = coupling{Coupling: spec.Coupling}
	if j.Type == GearType && spec.Span == 0 { // the anchors are only drawn
		j.anchors = [2]geom.Vec{js.store.Bodies[j.Bodies[0]].Center, js.store.Bodies[j.Bodies[1]].Center}
	}
	if j.Type.isGear() {
		js.mesh(index, spec.Lead)
	}
}

// Strands returns the ways from a pulley's ground points to its anchors.
func (js *Set) Strands(index Index) (strands [2]geom.Vec) {
	for side := range strands {
		center, arm, _ := js.Anchor(&js.List[index], side)
		strands[side] = js.Gap(js.couplings[index].Grounds[side], geom.Vec{}, center, arm)
	}
	return strands
}

// prepareCoupling completes the frame of a gear, a rack or a pulley, and writes its row.
func (js *Set) prepareCoupling(index Index, frame *record.JointFrame) {
	if typ := js.List[index].Type; typ.isGear() {
		js.store.Env.Couplings[index], js.couplings[index].angles = js.measureGear(index)
		return
	}
	strands := js.Strands(index)
	frame.AxisX, frame.AxisY, frame.GapX, frame.GapY = strands[0].X, strands[0].Y, strands[1].X, strands[1].Y
	js.store.Env.Couplings[index] = js.couplings[index].row(PulleyType)
}

// CountTurns ends a step. It adds what the bodies of gears and racks have turned, which may be many turns, to their angles.
func (js *Set) CountTurns() {
	env := &js.store.Env
	for chunk := range js.plan.chunks {
		for _, e := range js.plan.chunks[chunk].gears {
			c := &js.couplings[e.Index()]
			c.angles.a += check.Capped(env.TurnOf(e.A))
			c.angles.b += check.Capped(env.TurnOf(e.B))
		}
	}
}

// Travel returns the coordinate of a gear, a rack or a pulley, and its rate of change.
func (js *Set) Travel(index Index) (position, speed float64) {
	j := &js.List[index]
	velocityA, spinA := js.AnchorMotion(j, 0)
	velocityB, spinB := js.AnchorMotion(j, 1)
	if j.Type == PulleyType {
		u, ratio := js.Strands(index), js.couplings[index].Ratio
		return u[0].Len() + float64(ratio*u[1].Len()), u[0].Unit().Dot(velocityA) + float64(ratio*u[1].Unit().Dot(velocityB))
	}
	spec, rate := js.Spec(index), velocityB.Sub(velocityA)
	row, gap := spec.row(j.Type), spec.Offset
	speed = float64(row.TurnB*spinB) - float64(row.TurnA*spinA) + float64(row.Along*spec.Axis.Dot(rate.AddScaled(gap.Perp(), -spinA)))
	if gapSq := max(gap.LenSq(), row.LeastGapSq); gapSq > 0 {
		speed -= row.Orbit * gap.Cross(rate) / gapSq
	}
	return spec.Lead, speed
}

// numbers lists what a type of coupling keeps, in the order of a snapshot.
func (c *coupling) numbers(typ Type) (numbers [6]*float64, count int) {
	if typ == PulleyType {
		return [6]*float64{&c.Ratio, &c.Grounds[0].X, &c.Grounds[0].Y, &c.Grounds[1].X, &c.Grounds[1].Y}, 5
	}
	return [6]*float64{&c.Ratio, &c.angles.a, &c.angles.b, &c.angles.gap, &c.phase, &c.Span}, 6
}

func (js *Set) saveCoupling(out *wire.Writer, index Index) {
	numbers, count := js.couplings[index].numbers(js.List[index].Type)
	for _, x := range numbers[:count] {
		out.F64(*x)
	}
}

func (js *Set) loadCoupling(in *wire.Reader, index Index, k *check.Values) {
	js.couplings = buffer.Extended(js.couplings, max(len(js.couplings), int(index)+1))
	j, c := &js.List[index], &js.couplings[index]
	*c = coupling{}
	numbers, count := c.numbers(j.Type)
	for _, x := range numbers[:count] {
		*x = in.Between(-tuning.MaxStateSize, tuning.MaxStateSize)
	}
	c.Check(j.Type, k)
	in.Require((j.Type == GearType || c.Span == 0) && (j.Bodies[0] != TheWorld || !c.NeedsA(j.Type)), "a joint is impossible")
}

// NeedsA reports whether a joint makes no sense with the world as its A.
func (c *Coupling) NeedsA(typ Type) bool { return typ == PulleyType || typ == GearType && c.Span == 0 }
