// Package pairforce owns a world's pair forces: central forces between circles that are near each other.
//
// A circle that some force names is a site. Each inner step sorts the awake sites by cell, and every site then sums
// the forces of its own neighbours. A pair is thus evaluated twice, to exactly opposite results, so momentum is kept and
// no two workers write to one body. Static and sleeping sites are found in the store's tree of fixed shapes.
//
// # Integration
//
// The solver holds a force constant for the n substeps of an inner step of length dt. With the acceleration a, they give
//
//	v' = v + a dt
//	x' = x + v dt + β a dt²    where β = (n + 1)/2n for semi-implicit Euler
//
// If a were evaluated at x, this would pump energy into every vibration. It is evaluated at x* = x + (1 - β) v dt instead.
// Then x' = x* + β v' dt, so the step is a drift, a kick and a drift. That is symplectic, and is the leapfrog method seen
// at other instants, so the error in energy stays bounded. (1 - β) dt is called the lead.
//
// # Order of calls
//
// A step asks [Set.Demand] how many inner steps it needs. Each of those calls Locate whenever the rows have changed, and
// then Apply. Package sleep uses the located sites to wake bodies and to join islands. Only the forces' definitions
// last from step to step.
package pairforce
