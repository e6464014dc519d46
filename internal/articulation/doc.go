// Package articulation solves the joints of a connected set of bodies all at once, together with its
// contacts against static and kinematic bodies. It works in maximal coordinates, so loops need no care.
//
// An iterative solver moves an impulse one joint a pass, so a light part between heavy ones acts as a
// soft spring. Here each coordinate C of a joint or contact is an axis, with a Jacobian row J and the
// speed dC/dt = J v. Each lock, limit, spring or motor on an axis is a row, whose impulse falls with
// that speed, within bounds:
//
//	λ = clamp(rest - D (J v - target), minImpulse, maxImpulse)
//
// D is the row's stiffness, in units of mass. Once it is known which rows are at a bound, the velocities
// follow from one linear system, in which the first two sums are over the other rows:
//
//	(M + Σ D JᵀJ) v = M free + Σ Jᵀ (rest + D target) + Σ Jᵀ bound
//
// It has a 3 x 3 block for each body and each pair of jointed bodies. A sparse LDLᵀ factorisation solves
// it in linear time for trees and a few loops. D follows the mass of the whole articulation, so no ratio
// of masses within it matters, and redundant rows do not make the matrix singular.
//
// A substep is that of RATTLE (Andersen, "Rattle: a 'velocity' version of the Shake algorithm for
// molecular dynamics calculations", 1983). Solve finds the velocities that leave the joints closed after
// the move, and Relax then removes what would open them again. That keeps energy and momentum.
//
// A body with a locked axis is always in an articulation, if need be alone: see locks.go.
//
// In comments h is the substep, in seconds.
package articulation
