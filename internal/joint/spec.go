package joint

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/soa"
)

// Spec is a joint of any type, in world coordinates. A zero handle as A is the world.
type Spec struct {
	Settings
	Coupling
	Type                 Type
	Collide              bool
	A, B                 soa.Handle
	Anchor, Offset, Axis geom.Vec
	Angle                float64
	Lead                 float64 // of a gear or a rack
}

// Check finds the first of a spec's settings that is out of range.
func (s *Spec) Check(k *check.Values) {
	s.Coupling.Check(s.Type, k)
	s.Settings.Check(s.Type, k)
	k.Number("Lead", s.Lead)
}

// Spec returns a joint as it stands now.
func (js *Set) Spec(index Index) Spec {
	j := &js.List[index]
	centerA, armA, rotationA := js.Anchor(j, 0)
	centerB, armB, rotationB := js.Anchor(j, 1)
	spec := Spec{
		Settings: js.Settings[index], Type: j.Type, Collide: j.collide, B: js.store.BodyHandle(j.Bodies[1]),
		Anchor: centerA.Add(armA), Offset: js.Gap(centerA, armA, centerB, armB), Axis: rotationA.Apply(j.axis),
		Angle: js.angle(index, rotationA, rotationB),
	}
	if j.Bodies[0] != TheWorld {
		spec.A = js.store.BodyHandle(j.Bodies[0])
	}
	if j.Type.IsCoupling() {
		spec.Coupling = js.couplings[index].Coupling
	}
	if j.Type.isGear() {
		row, _ := js.measureGear(index)
		spec.Lead = row.Lead
	}
	return spec
}

// place sets a joint's geometry and settings from a spec, at its bodies' present poses. A filter joint's anchors stay
// at their origins.
func (js *Set) place(index Index, spec *Spec) {
	j := &js.List[index]
	if j.Type != FilterType {
		j.anchors = [2]geom.Vec{js.localAnchor(j.Bodies[0], spec.Anchor), js.localAnchor(j.Bodies[1], spec.Anchor.Add(spec.Offset))}
	}
	_, _, rotationA := js.Anchor(j, 0)
	_, _, rotationB := js.Anchor(j, 1)
	j.axis, j.collide = rotationA.Unapply(spec.Axis.Unit()), spec.Collide
	j.zero = geom.Rotation(spec.Angle).Relative(rotationA.Relative(rotationB))
	js.Settings[index], js.store.Env.JointMemories[index].Angle = spec.unmarked(), spec.Angle
	if j.Type.IsCoupling() {
		js.placeCoupling(index, spec)
	}
	if js.roleOf(index).limp && spec.Offset != (geom.Vec{}) {
		js.store.Env.JointMemories[index].Teleported = record.MadeApart
	}
}

// angle returns a joint's angle in radians. The rotations give it modulo a turn, and the solver's running sum gives the
// whole turns.
func (js *Set) angle(index Index, a, b geom.Rot) float64 {
	return unwound(js.List[index].zero.Relative(a.Relative(b)), js.store.Env.JointMemories[index].Angle)
}

func (js *Set) localAnchor(body record.BodyIndex, point geom.Vec) geom.Vec {
	if body == TheWorld {
		return point
	}
	row := js.store.Row(body)
	return js.store.Rotation(row).Unapply(js.store.NearestImage(point.Sub(js.store.Center(row)))).Add(js.store.Bodies[body].Center)
}

// Anchor returns the centre of mass at one side of a joint, the arm from it to the anchor, and the rotation.
func (js *Set) Anchor(j *Joint, side int) (center, arm geom.Vec, rotation geom.Rot) {
	body := j.Bodies[side]
	if body == TheWorld {
		return j.anchors[side], geom.Vec{}, geom.Rot{Cos: 1}
	}
	row := js.store.Row(body)
	rotation = js.store.Rotation(row)
	return js.store.Center(row), rotation.Apply(j.anchors[side].Sub(js.store.Bodies[body].Center)), rotation
}

// AnchorMotion returns the velocity of the anchor at one side of a joint, and the spin of its body.
func (js *Set) AnchorMotion(j *Joint, side int) (velocity geom.Vec, spin float64) {
	if j.Bodies[side] == TheWorld {
		return geom.Vec{}, 0
	}
	_, arm, _ := js.Anchor(j, side)
	row := js.store.Row(j.Bodies[side])
	return js.store.Velocity(row).AddScaled(arm.Perp(), js.store.Env.Spin[row]), js.store.Env.Spin[row]
}

// Gap returns the way from one anchor to another. Centres are subtracted first, to keep precision far
// from the origin.
func (js *Set) Gap(centerA, armA, centerB, armB geom.Vec) geom.Vec {
	gap := centerB.Sub(centerA).Add(armB.Sub(armA))
	if js.store.IsPeriodic() {
		return js.store.NearestImage(gap)
	}
	return gap
}

// Reaction returns what a joint exerted on B at its anchor, averaged over the last step in which it was awake.
func (js *Set) Reaction(index Index) (force geom.Vec, torque float64) {
	m := &js.store.Env.JointMemories[index]
	return geom.V(m.ForceX, m.ForceY), m.Torque
}
