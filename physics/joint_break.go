package physics

// Break is a joint that broke. Its handle is stale.
type Break struct {
	Joint    Joint
	A, B     Body
	Force    Vec // on B, in the step that broke it
	Torque   float64
	UserData uint64
}

// breakJoints removes the joints that bore too much.
func (w *World) breakJoints() {
	for index := range w.joints.Overloaded {
		spec := w.joints.Spec(index)
		force, torque := w.joints.Reaction(index)
		w.events.broken = append(w.events.broken, Break{w.jointHandle(index), Body{spec.A}, Body{spec.B}, force, torque, spec.UserData})
		w.removeJoint(index)
	}
}
