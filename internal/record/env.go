package record

import (
	"github.com/jostle/jostle/geom"
)

// Env is everything that a kernel can reach.
type Env struct {
	Columns
	Params

	// Each is 1 unless its columns are known to hold only their defaults, which the kernels then do not read.
	HasForces             float64 // forces and torques
	HasDragOrGravityScale float64 // drags and gravity scales

	// By awake row.
	Flying []float64 // 1 for a body that no constraint touches, else 0
	Turn   []float64 // radians turned in this step
	Discs  []Disc

	// By slot.
	Motions []Motion
	Drives  []Drive

	Colliders       []Collider // by proxy if most have one, then some for each worker
	Points, Normals []geom.Vec // of all outlines

	// By Edge.Index.
	LocalManifolds   []LocalManifold
	DiscImpulses     []DiscImpulse
	Manifolds        []Manifold
	Surfaces         []Surface
	ManifoldImpulses []ManifoldImpulse
	JointFrames      []JointFrame
	JointRows        []JointRows
	JointMemories    []JointMemory
	JointImpulses    []JointImpulses
	Couplings        []Coupling // as far as the last gear or pulley
}

// TurnOf returns the radians that the body at an end has turned in this step.
func (e *Env) TurnOf(end End) float64 {
	switch {
	case end == Fixed:
		return 0
	case end < Fixed:
		return e.Turn[end.KinematicRow()]
	}
	return e.Turn[end]
}
