package record

import "github.com/jostle/jostle/geom"

// Closing says whether a point of a contact bounces in this substep.
type Closing uint8

// The degrees of closing.
const (
	NotClosing    Closing = iota
	NearlyClosing         // it bounces if a point that shares a body with it does
	Closes
	ClosingCount
)

// The working data of a batch of bouncy contacts begins with these fields, of Width numbers each.
const (
	ClosingField = iota * Width // the first point's Closing, plus ClosingCount times the second's
	NormalXField
	NormalYField
	TotalNormalField
	TotalTangentField
)

// Impact is a contact that is about to bounce. Arms are as in a Manifold, for the points and then for sliding.
type Impact struct {
	A, B                            End // a Slot, or an end that is not dynamic
	Closing                         [2]Closing
	Normal                          geom.Vec
	ArmsA, ArmsB                    [3]float64
	Friction, Restitution, Conveyor float64
	Leeway                          [2]float64 // the speed at which each point may go on closing, if it has a gap left
	TotalNormal, TotalTangent       []float64  // the step's impulses, in each lane that has them, to which the bounce adds its own
}

// ManifoldImpact returns an Impact with the geometry and material of a manifold.
func (e *Env) ManifoldImpact(kind Kind, index int32) Impact {
	m := &e.Manifolds[index]
	impact := Impact{
		Normal:   geom.V(m.NormalX, m.NormalY),
		ArmsA:    [3]float64{float64(m.ArmA1), float64(m.ArmA2), float64(m.SlideArmA)},
		ArmsB:    [3]float64{float64(m.ArmB1), float64(m.ArmB2), float64(m.SlideArmB)},
		Friction: float64(m.Friction), Restitution: float64(m.Restitution),
	}
	if kind == SurfaceContact {
		impact.Conveyor = float64(e.Surfaces[index].Conveyor)
	}
	return impact
}

// Jolt changes a body's velocity at once. Adding to its free velocity too keeps the change out of the warm start.
func (e *Env) Jolt(slot Slot, velocity geom.Vec, spin float64) {
	m, d := &e.Motions[slot], &e.Drives[slot]
	m.VX, m.VY, m.Spin = m.VX+velocity.X, m.VY+velocity.Y, m.Spin+spin
	d.FreeX, d.FreeY, d.FreeSpin = d.FreeX+velocity.X, d.FreeY+velocity.Y, d.FreeSpin+spin
}
