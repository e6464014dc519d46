// Package contact turns candidate pairs into the solver's contact constraints, and carries their impulses and touch
// state from step to step.
//
// # Records
//
// A [Table] has one record for each candidate pair, in the pairs' order, with a span of records for each chunk
// (generation.go). There are two families. A pair of plain discs has only a key and impulses, since the solver's
// kernels work out its geometry. Any other pair also has a local manifold, which is reused while the bodies barely
// move relative to each other. A key (key.go) names a contact twice: by proxies, whose numbers change, and by shapes,
// which is its lasting identity.
//
// # A step
//
//  1. Follow (orphans.go) comes after each search for pairs. It renumbers the records of unchanged shapes. Those of
//     changed shapes become orphans, and wait in the overflow span.
//  2. Begin (capacity.go) makes room for each chunk's pairs, and indexes the orphans by identity.
//  3. Collide runs on the workers, once for each chunk. If the chunk's pairs have changed, it first links them to
//     their old records (link.go), by a merge of the two sorted lists (merge.go) or else from the orphans. It then
//     runs the narrow phase (discs.go, narrow.go, manifold.go), and writes an edge for each contact that the solver
//     must see.
//  4. End drops the orphans that no pair claimed.
//
// After the solve, the records give touch events (touches.go), hits (hits.go) and each body's contacts (bybody.go). A
// body that falls asleep takes its contacts out of the table until it wakes (parked.go).
//
// # Rules of the narrow phase
//
// Contacts are speculative: shapes that are apart get one if they may meet within the step. These rules correct it:
//
//   - anticipate.go finds the normal at the place of a glancing impact.
//   - ghost.go drops a contact whose plane would stop a shape that really misses.
//   - seams.go hides the inner corners where two pieces of a level join.
//   - oneway.go lets shapes through one-way platforms.
//   - hook.go lets the user veto a contact, or change its materials.
//   - riders.go keeps the body of a character from driving what carries it.
//   - embedded.go marks shapes that were placed inside each other, so that they part gently.
//
// # Invariants
//
//   - The candidate pairs are a superset that depends on the broad phase's history. A record whose shapes are not
//     near is blank, and a blank record must act exactly as a missing one does, in results, events and snapshots.
//   - A pair's A is its lower proxy, which depends on the order of the rows. A manifold's A is the fixed shape, or else
//     the larger, which does not. LocalManifold.Swapped says that they differ. Normals lead from A to B.
//   - Collide writes only to its own chunk and its worker's scratch, and to the flags of the orphans that it claims.
//
// A gap is a distance between surfaces, negative where they overlap. Travel is velocity times the step, and times are
// in steps unless a comment says otherwise.
package contact
