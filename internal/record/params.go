package record

import (
	"math"

	"github.com/jostle/jostle/internal/tuning"
)

// Params are the numbers that hold for a whole step.
type Params struct {
	Substeps           int64
	Dt, H, InvH        float64 // H is the length of a substep
	GravityX, GravityY float64

	// Impulses carry over from step to step as forces, and are kept as they would be in the world's own
	// substep, whatever their island's. They are multiplied by WarmScale when read, and StoreScale when kept.
	WarmScale, StoreScale float64

	Contact, Anchored Softness // between dynamic bodies; against static and kinematic ones
	Joint             Softness // of the locks and limits of joints that the kernels solve
	JointOmega        float64  // its frequency, in radians a second

	Gravity float64 // its size
	Meter   float64 // the units in a metre, as far as the default speeds go

	// Accelerations that press bodies together. Load is the typical one: that of gravity or, if it is more, of fields and applied
	// forces. PeakLoad is the greatest, and includes pair forces.
	Load, PeakLoad float64

	// The scale of a contact between discs is GivenScale, plus ScalePerRadius times the lesser radius.
	GivenScale, ScalePerRadius float64

	// Impacts do not bounce if they are slower than Threshold, or than BriskShare of their brisk speed
	// if that is less. Those that lose energy must also pass RestThreshold, which is above what the load
	// adds in a substep, so that they can come to rest.
	Threshold, BriskShare, RestThreshold float64

	Horizon float64 // how many steps ahead a contact's plane acts

	PeriodX, PeriodY       float64 // 0 on an axis that is not periodic
	InvPeriodX, InvPeriodY float64
}

// Softness makes a constraint row act as an implicit damped spring (Catto, "Solver2D", 2024). With the error C,
// the effective mass m, and the impulse λ accumulated in this substep, a pass adds
//
//	Δλ = -m (MassScale dC/dt + Rate C) - Leak λ
//
// This is one step of implicit Euler for a spring of stiffness m ω² and damping 2 m ζ ω, solved for Δλ:
//
//	λ + Δλ = -h m (ω² (C + h u) + 2 ζ ω u)    with the new speed u = dC/dt + Δλ/m
//
// So with a = h (2 ζ ω + h ω²), Leak = 1/(1 + a), MassScale = a Leak, and Rate = h ω² Leak.
type Softness struct{ Rate, MassScale, Leak float64 }

// NewSoftness returns the coefficients of a spring of the given frequency, in radians a second, and
// damping ratio, over a substep.
func NewSoftness(omega, damping, h float64) Softness {
	hOmegaSq := float64(h * omega * omega)
	a := float64(h * (float64(2*damping*omega) + hOmegaSq))
	leak := 1 / (1 + a)
	return Softness{Rate: hOmegaSq * leak, MassScale: a * leak, Leak: leak}
}

// Refined returns the numbers for an island whose substeps are doubled so many times. Its springs are as
// much faster, so they act alike within each substep.
func (p Params) Refined(level int) Params {
	times := float64(int(1) << level)
	p.Substeps <<= level
	p.H, p.InvH, p.WarmScale, p.StoreScale, p.JointOmega = p.H/times, p.InvH*times, p.WarmScale/times, times, p.JointOmega*times
	p.Contact.Rate, p.Anchored.Rate, p.Joint.Rate = p.Contact.Rate*times, p.Anchored.Rate*times, p.Joint.Rate*times
	return p
}

// PushSpeed returns the highest speed at which a contact of a scale pushes an overlap out. That also caps the force
// which it can bear, so it must grow with the load. The kernels have the same formula.
func (p *Params) PushSpeed(scale float64) float64 {
	return max(tuning.PushSizes*scale, math.Sqrt(p.PeakLoad*scale))
}

// BriskSpeed returns what a metre a second is to a small shape: the speed of a fall through half its
// scale, or BriskSizes if that is more. The kernels have the same formula.
func (p *Params) BriskSpeed(scale float64) float64 {
	return max(tuning.BriskSizes*scale, math.Sqrt(p.Load*scale))
}

// BounceThreshold returns the speed below which a contact does not bounce. The kernels have the same formula.
func (p *Params) BounceThreshold(scale, restitution float64) float64 {
	threshold := min(p.Threshold, p.BriskShare*p.BriskSpeed(scale))
	switch {
	case restitution == 0:
		return Unbounded
	case restitution < 1:
		return max(threshold, p.RestThreshold)
	}
	return threshold
}
