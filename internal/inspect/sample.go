package inspect

import "github.com/jostle/jostle/internal/record"

// BodySample is a body's motion in single precision, for a picture.
type BodySample struct {
	X, Y     float32 // of its frame, from an origin of the caller's choice
	Cos, Sin float32
	SpeedSq  float32
	Body     record.BodyIndex
}

// Activity says how a body takes part in a step.
type Activity uint8

// The activities.
const (
	Absent     Activity = iota // removed or disabled
	Stationary                 // static
	Steered                    // kinematic
	Sleeping
	Moving // dynamic and awake
)

// JointSample is a path of four points: from the centre of A through both anchors to the centre of B.
// A static body's centre is given as its anchor. A pulley's path is its rope.
type JointSample [8]float32

// ContactSample is a point of contact, then its unit normal.
type ContactSample [4]float32
