package physics

// JointState is where a joint stands and what it bears.
type JointState struct {
	A, B             Body // A is zero for the world
	AnchorA, AnchorB Vec  // in a periodic world, AnchorB is the image nearest to AnchorA

	// Position is how far B's anchor is along the axis of a prismatic or wheel joint, and otherwise the
	// distance between the anchors. For a pulley it is lengthA + Ratio*lengthB, and for a gear or a rack its Lead.
	// Speed is its rate of change.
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
	if !w.joints.Handles.Alive(j.handle) {
		return JointState{}, false
	}
	spec, it := w.joints.Spec(j.index()), &w.joints.List[j.index()]
	s := JointState{
		A: Body{spec.A}, B: Body{spec.B}, AnchorA: spec.Anchor, AnchorB: spec.Anchor.Add(spec.Offset), Angle: spec.Angle,
		UserData: spec.UserData,
	}
	s.Force, s.Torque = w.joints.Reaction(j.index())
	direction := spec.Axis
	if !it.Type.Slides() && spec.Offset.LenSq() > 0 {
		direction = spec.Offset.Unit()
	}
	velocityA, spinA := w.joints.AnchorMotion(it, 0)
	velocityB, spinB := w.joints.AnchorMotion(it, 1)
	velocityA = velocityA.AddScaled(spec.Offset.Perp(), spinA)
	s.Position, s.Speed, s.Spin = direction.Dot(spec.Offset), direction.Dot(velocityB.Sub(velocityA)), spinB-spinA
	if it.Type.IsCoupling() {
		s.Position, s.Speed = w.joints.Travel(j.index())
	}
	return s, true
}

// JointDef returns a definition that would make a joint like this one as it stands now,
// or false if the handle is stale. Its type is the one that the joint was made with.
func (w *World) JointDef(j Joint) (JointDef, bool) {
	if !w.joints.Handles.Alive(j.handle) {
		return nil, false
	}
	spec := w.joints.Spec(j.index())
	markSwitchedOff(&spec)
	return defOf(&spec), true
}
