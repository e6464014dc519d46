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
}
