package record

// JointFrame is where a joint is as a step begins, in world axes: one cache line. In a Pulley, Axis leads from A's
// ground point to its anchor, and Gap from B's to its own.
type JointFrame struct {
	ArmAX, ArmAY float64 // from each centre of mass to its anchor
	ArmBX, ArmBY float64
	GapX, GapY   float64 // from A's anchor to B's
	AxisX, AxisY float64 // a slider's direction; for a distance, the one to use while the gap is zero
}

// JointMemory is what every joint keeps from one step to the next. A Hinge needs no more.
type JointMemory struct {
	AnchorX, AnchorY float64 // the last substep's impulse that keeps the anchors together; a slider has only AnchorX, across its axis
	ForceX, ForceY   float64 // on B, averaged over the step
	Torque           float64 // on B about its anchor, likewise
	Angle            float64 // of B relative to A, with whole turns
	Teleported       float64 // -1 if A was teleported and the joint has yet to close, 1 if B was, MadeApart, or 0
}

// JointImpulses are the last substep's other impulses.
type JointImpulses struct {
	Linear, Angular FreedomImpulses
	MotorX, MotorY  float64 // the impulse of a Servo's motor
}

// FreedomImpulses are the impulses of a Freedom's rows.
type FreedomImpulses struct{ Spring, Motor, Lower, Upper float64 }

// JointRows are the settings, for one step, of any joint but a Hinge.
type JointRows struct {
	Linear, Angular      Freedom // of Linear, a Pivot uses only the spring, and a Servo also MaxMotorForce
	VelocityX, VelocityY float64 // that a Servo's motor seeks
}

// Freedom is the spring, motor and limits on one degree of freedom of a joint: a length or an angle.
// Its forces are torques if it is an angle.
type Freedom struct {
	Omega, Damping       float64 // of the spring: its frequency in radians a second, or 0 for none; its damping ratio
	Rigid                float64 // 1 if the spring stands for a lock, else 0
	MinForce, MaxForce   float64 // the bounds of the spring's force
	Speed, MaxMotorForce float64 // that the motor seeks; its largest force, or 0 for none
	Lower, Upper         float64 // the limits, or ±Unbounded
	Target               float64 // the spring's rest position
}

// Coupling is the coordinate of a Gear, for one step. With the gap g between the anchors, the angle φ of that gap, and
// the joint's axis t, which turns with A, it is
//
//	TurnB θB - TurnA θA - Orbit φ + Along g·t + a constant
//
// A Pulley uses only Along, as its ratio.
type Coupling struct {
	TurnA, TurnB float64
	Orbit, Along float64
	LeastGapSq   float64 // bounds the rate of φ, should the axles come together
	Lead         float64 // the coordinate as the step begins
}

// Unbounded is a limit that is never reached.
const Unbounded = 1e60

// MadeApart marks a joint that was made with its anchors apart, and has yet to close.
const MadeApart = 2

// RigidJoint is a joint with a lock, limit or motor, which an articulation may solve together with its neighbours.
type RigidJoint struct {
	A, B  End
	Index int32   // of the joint
	Kind  Kind    // not a Servo, nor a Pivot whose anchors are joined by a spring
	Size  float64 // the width of its larger dynamic body

	// Limp is true of a hinge within both its bodies, with two limits and no drive, as in a rag doll.
	// One that has been set apart is not, until it has closed.
	Limp   bool
	Masses [2]float64 // of its bodies, if it is limp
}
