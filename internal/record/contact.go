package record

// Disc describes a body that is one centred circle. Kernels find it by row, and work out the
// geometry of a disc contact themselves.
type Disc struct {
	Radius, Restitution float64
	RootFriction        float32 // square root, so that a product gives the geometric mean
	Scatter             float32 // in -1..1 and fixed for the shape: it picks the way in which coincident discs part
}

// DiscImpulse is what a disc contact keeps from one step to the next. Single precision is ample
// for a first guess and a report, and these are the most numerous records in a large scene.
type DiscImpulse struct {
	Normal, Tangent           float32 // of the last substep, for the warm start
	TotalNormal, TotalTangent float32 // over the step
}

// Manifold is the geometry and material of a contact between any two shapes, in world axes: one cache line.
// An arm is the cross product of the offset from a centre of mass with a row's direction. The numbers are
// all relative ones, which the solver's rows hold in single precision anyway.
type Manifold struct {
	NormalX, NormalY      float64 // from A to B; the tangent is its Perp
	ArmA1, ArmB1          float32
	ArmA2, ArmB2          float32
	Gap1, Gap2            float32 // Gap2 is NoPoint if there is one point
	SlideArmA, SlideArmB  float32 // both points lie on one tangent, so they share a friction row
	Friction, Restitution float32
	Scale, Spare          float32 // Scale is the length of which its tolerances are shares; Spare is padding
}

// NoPoint is a gap that can never close.
const NoPoint = 1e30

// Gap returns the least gap.
func (m *Manifold) Gap() float64 { return float64(min(m.Gap1, m.Gap2)) }

// ManifoldImpulse is the counterpart of DiscImpulse for a Manifold.
type ManifoldImpulse struct {
	Normal1, Normal2          float32
	Tangent, Rolling          float32
	TotalNormal, TotalTangent float32
}

// Surface is what a SurfaceContact needs beside its Manifold.
type Surface struct {
	Conveyor float32 // the speed of B along the tangent, relative to A, that friction seeks
	Rolling  float32 // the largest torque against rolling, per unit of normal force
}
