// Package sweep is continuous collision: it keeps fast bodies from passing through others.
//
// Speculative contacts anticipate only a few widths of travel, so the solver can still carry one body through another.
// A [Sweeper] finds such pairs afterwards, and shortens the bodies' paths so that they end the step touching. It
// leaves the velocity of approach for the next step's contact, so that friction, bounces and events have one
// implementation. It keeps nothing from one step to the next.
//
// A step calls Prepare when the proxies have been listed, Classify on the workers as each chunk's motion is completed,
// and then Run. The work has four parts:
//
//  1. Classify (fast.go). A shape is fast if it moved far for its inradius. It has escaped if it also left the box
//     with which the candidate pairs were found.
//  2. Search (search.go, toi.go), on the workers, which only read poses. A fast shape is swept against its candidate
//     pairs. An escapee searches the fixed shapes and an index of the other shapes' paths (index.go, trees.go). Each
//     pair that meets gives a time of impact.
//  3. Settle (settle.go, zone.go, course.go), serially and in order of time. Bodies that meet merge into an impact
//     zone, which moves as one for the rest of the step. The new paths are swept again, and may give more impacts.
//     Impact zones are from Provot (1997); see also Harmon et al. (2008), "Robust treatment of simultaneous
//     collisions".
//  4. Guard (guard.go). Contacts are soft, so the core of a crushed shape is pushed back out of what cannot yield.
//
// Times are fractions of the step, from 0 to 1. A path is a parabola: its bend is its acceleration times the square
// of its duration.
package sweep
