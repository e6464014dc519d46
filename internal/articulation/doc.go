// Package articulation solves the joints of a connected set of bodies all at once, together with its
// contacts against static and kinematic bodies.
//
// Iteration moves an impulse one joint a pass, so a light part between heavy ones acts as a soft spring.
// Here every constraint is a row whose impulse falls with its speed J v, within bounds:
//
//	impulse = clamp(rest - D (J v - target), least, most)
//
// Once it is known which rows are at a bound, the velocities follow from one linear system,
//
//	(M + Σ D J'J) v = M free + Σ J'(the rest of each impulse)
//
// which has a 3 x 3 block for each body and each pair of jointed bodies. A sparse factorisation solves
// it in linear time for trees and a few loops. D follows the mass of the whole machine, so no ratio of
// masses within it matters, and rows that repeat each other need no care.
//
// A substep is that of RATTLE (Andersen, 1983). Solve finds the velocities that leave the joints closed
// after the move, and Relax then removes what would open them again. That keeps energy and momentum.
package articulation
