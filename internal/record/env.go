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
	Surfaces         []Surface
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

	Gravity float64 // its size
	Meter   float64 // the units in a metre, as far as the default speeds go

	// The scale of a contact between discs is GivenScale, plus ScalePerRadius times the lesser radius.
	GivenScale, ScalePerRadius float64

	// Impacts do not bounce if they are slower than Threshold, or than BriskShare of their brisk speed
	// if that is less. Those that lose energy must also pass RestThreshold, which is above what gravity
	// adds in a substep, so that they can come to rest.
	Threshold, BriskShare, RestThreshold float64

	Horizon float64 // how many steps ahead a contact's plane acts

	PeriodX, PeriodY       float64 // 0 on an axis that is not periodic
	InvPeriodX, InvPeriodY float64
}

// Softness makes a constraint row act as an implicit damped spring (Catto, "Solver2D", 2024):
//
//	impulse = -mass*(MassScale*speed + Rate*error) - Leak*accumulated
type Softness struct{ Rate, MassScale, Leak float64 }
