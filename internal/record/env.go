package record

import "github.com/jostle/jostle/geom"

// Env is everything that a kernel can reach.
type Env struct {
	Columns
	Params

	// Each is 1 unless its columns are known to hold only their defaults, which the kernels then do not read.
	Forced float64 // forces and torques
	Tuned  float64 // drags and gravity scales

	// By awake row.
	Flying []float64 // 1 for a body that no constraint touches, else 0
	Turn   []float64 // radians turned in this step
	Discs  []Disc

	// By slot.
	Motions []Motion
	Drives  []Drive

	Forms           []Form     // by proxy if most have one, then some for each worker
	Points, Normals []geom.Vec // of all outlines

	// By Edge.Index.
	Faces            []Face
	DiscImpulses     []DiscImpulse
	Manifolds        []Manifold
	ManifoldImpulses []ManifoldImpulse
	JointFrames      []JointFrame
	JointRows        []JointRows
	JointMemories    []JointMemory
	JointImpulses    []JointImpulses
}

// Params are the numbers that hold for a whole step.
type Params struct {
	Substeps           int64
	Dt, H, InvH        float64 // H is the length of a substep
	GravityX, GravityY float64
	WarmScale          float64 // H over the last step's H: impulses carry over as forces

	Contact, Anchored Softness // between dynamic bodies; against static and kinematic ones
	Joint             Softness // of the rows that are meant to be rigid
	PushSpeed         float64  // the most at which an overlap is undone

	// Impacts slower than Threshold do not bounce. Contacts that lose energy use RestThreshold,
	// which is also above what gravity adds in a substep, so that they can come to rest.
	Threshold, RestThreshold float64
	DeepGap                  float64 // negative: past it even a bouncing contact is pushed out

	// The tolerances of the narrow phase.
	TouchGap, FeatureTolerance float64
	ReuseDistance, ReuseReach  float64
	Horizon                    float64 // how many steps ahead a contact's plane acts

	PeriodX, PeriodY       float64 // 0 on an axis that is not periodic
	InvPeriodX, InvPeriodY float64
}

// Softness makes a constraint row act as an implicit damped spring (Catto, "Solver2D", 2024):
//
//	impulse = -mass*(MassScale*speed + Rate*error) - Leak*accumulated
type Softness struct{ Rate, MassScale, Leak float64 }
