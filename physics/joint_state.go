package physics

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// JointState is where a joint stands and what it bears.
type JointState struct {
	A, B             Body // A is zero for the world
	AnchorA, AnchorB Vec  // in a periodic world, AnchorB is the image nearest to AnchorA

	// Position is how far B's anchor is along the axis of a prismatic or wheel joint, and otherwise the
	// distance between the anchors. Speed is its rate of change.
	Position, Speed float64

	// Angle is that of B relative to A, counting whole turns; where the definition has no Angle, since
	// the joint was made or set. Spin is its rate of change.
	Angle, Spin float64

	// Force and Torque are what the joint exerted on B at its anchor, averaged over the last step in
	// which it was awake. They include its motor, spring and limits.
	Force  Vec
	Torque float64

	UserData uint64
}

// JointState returns a joint's state, or false if the handle is stale.
func (w *World) JointState(j Joint) (JointState, bool) {
	if !w.joints.handles.Alive(j.handle) {
		return JointState{}, false
	}
	spec, it, memory := w.currentSpec(j.index()), &w.joints.list[j.index()], &w.store.Env.JointMemories[j.index()]
	s := JointState{
		A: spec.a, B: spec.b, AnchorA: spec.anchor, AnchorB: spec.anchor.Add(spec.offset), Angle: spec.angle,
		Force: V(memory.ForceX, memory.ForceY), Torque: memory.Torque, UserData: spec.userData,
	}
	direction := spec.axis
	if !it.typ.slides() && spec.offset.LenSq() > 0 {
		direction = spec.offset.Unit()
	}
	velocityA, spinA := w.anchorMotion(it, 0)
	velocityB, spinB := w.anchorMotion(it, 1)
	velocityA = velocityA.AddScaled(spec.offset.Perp(), spinA)
	s.Position, s.Speed, s.Spin = direction.Dot(spec.offset), direction.Dot(velocityB.Sub(velocityA)), spinB-spinA
	return s, true
}

// JointDef returns a definition that would make a joint like this one as it stands now,
// or false if the handle is stale. Its type is the one that the joint was made with.
func (w *World) JointDef(j Joint) (JointDef, bool) {
	if !w.joints.handles.Alive(j.handle) {
		return nil, false
	}
	spec := w.currentSpec(j.index())
	return spec.def(), true
}

// anchor returns the centre of mass at one side of a joint, the arm from it to the anchor, and the rotation.
func (w *World) anchor(j *joint, side int) (center, arm Vec, rotation geom.Rot) {
	body := j.bodies[side]
	if body == theWorld {
		return j.anchors[side], Vec{}, geom.Rot{Cos: 1}
	}
	row := w.store.Row(body)
	rotation = w.store.Rotation(row)
	return w.store.Center(row), rotation.Apply(j.anchors[side].Sub(w.store.Bodies[body].Center)), rotation
}

func (w *World) anchorMotion(j *joint, side int) (velocity Vec, spin float64) {
	if j.bodies[side] == theWorld {
		return Vec{}, 0
	}
	_, arm, _ := w.anchor(j, side)
	row := w.store.Row(j.bodies[side])
	return w.store.Velocity(row).AddScaled(arm.Perp(), w.store.Env.Spin[row]), w.store.Env.Spin[row]
}

// gap returns the way from one anchor to another. Centres are subtracted first, to keep precision far
// from the origin.
func (w *World) gap(centerA, armA, centerB, armB Vec) Vec {
	gap := centerB.Sub(centerA).Add(armB.Sub(armA))
	if w.store.IsPeriodic() {
		return w.store.NearestImage(gap)
	}
	return gap
}

// jointAngle takes the angle from the bodies' rotations, and the whole turns from the solver's count.
func (w *World) jointAngle(index jointIndex, a, b geom.Rot) float64 {
	angle := w.joints.list[index].zero.Relative(a.Relative(b)).Angle()
	turns := math.Round((w.store.Env.JointMemories[index].Angle - angle) / (2 * math.Pi))
	return angle + float64(2*math.Pi*turns)
}

func (w *World) currentSpec(index jointIndex) jointSpec {
	j := &w.joints.list[index]
	centerA, armA, rotationA := w.anchor(j, 0)
	centerB, armB, rotationB := w.anchor(j, 1)
	spec := jointSpec{
		jointSettings: w.joints.settings[index], typ: j.typ, collide: j.collide, b: w.bodyHandle(j.bodies[1]),
		anchor: centerA.Add(armA), offset: w.gap(centerA, armA, centerB, armB), axis: rotationA.Apply(j.axis),
		angle: w.jointAngle(index, rotationA, rotationB),
	}
	if j.bodies[0] != theWorld {
		spec.a = w.bodyHandle(j.bodies[0])
	}
	return spec
}

// placeJoint undoes currentSpec, apart from the type and the bodies. A filter joint is at their origins.
func (w *World) placeJoint(index jointIndex, spec *jointSpec) {
	j := &w.joints.list[index]
	if j.typ != filterJoint {
		j.anchors = [2]Vec{w.localAnchor(j.bodies[0], spec.anchor), w.localAnchor(j.bodies[1], spec.anchor.Add(spec.offset))}
	}
	_, _, rotationA := w.anchor(j, 0)
	_, _, rotationB := w.anchor(j, 1)
	j.axis, j.collide = rotationA.Unapply(spec.axis.Unit()), spec.collide
	j.zero = geom.Rotation(spec.angle).Relative(rotationA.Relative(rotationB))
	w.joints.settings[index], w.store.Env.JointMemories[index].Angle = spec.jointSettings, spec.angle
}

func (w *World) localAnchor(body record.BodyIndex, point Vec) Vec {
	if body == theWorld {
		return point
	}
	row := w.store.Row(body)
	return w.store.Rotation(row).Unapply(w.store.NearestImage(point.Sub(w.store.Center(row)))).Add(w.store.Bodies[body].Center)
}
