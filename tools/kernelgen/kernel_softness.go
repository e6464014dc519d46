package main

// The constraints' equations use these symbols:
//
//	h        the substep, in seconds
//	x, θ     a body's centre of mass and angle
//	v, ω     its velocity and spin; in J v, v is all of [vA, ωA, vB, ωB]
//	w, i     its inverse mass and inverse inertia, which are the diagonal of M⁻¹
//	C        a constraint's error, with the rate dC/dt = J v, where J is its Jacobian
//	K, m     J M⁻¹ Jᵀ, and the effective mass 1/K
//	λ        a row's impulse, accumulated over the substep; a change Δλ adds M⁻¹ Jᵀ Δλ to v
//	perp(r)  r turned a quarter turn anticlockwise
//
// A bound clamps λ and not Δλ, so a pass may take back what an earlier one gave.
//
// The method is Soft Step (Catto, "Solver2D", 2024). Before the move, the solve treats each row as an implicit
// damped spring, with the Δλ that record.Softness derives:
//
//	Δλ = -m (MassScale dC/dt + Rate C) - Leak λ
//
// After the move, the relax treats it as rigid and ignores C, which takes back the speed that corrected the error:
//
//	Δλ = -m dC/dt

// softness is a record.Softness in each lane.
type softness struct{ rate, massScale, leak *value }

// jointSoftness returns the softness of a joint's locks and limits.
func jointSoftness(p *program) softness {
	return softness{p.param("Joint.Rate"), p.param("Joint.MassScale"), p.param("Joint.Leak")}
}

// deltaImpulse returns a soft row's Δλ, before it is clamped.
func (s softness) deltaImpulse(mass, cDot, c, lambda *value) *value {
	return cDot.mul(s.massScale).add(c.mul(s.rate)).mul(mass).add(lambda.mul(s.leak)).neg()
}
