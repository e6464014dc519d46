// Package solver finds islands, schedules their constraints on the workers, solves them and
// integrates the bodies. It is a part of the engine, and may change in any release.
//
// # Method
//
// A step is several substeps of Soft Step (Catto, "Solver2D", 2024). Each one runs:
//
//	kick    add gravity, forces and the warm start to the velocities
//	impacts solve shocks and bounces (shock.go, bounce.go)
//	solve   one pass over the constraints as damped springs, which push errors out
//	drift   move the bodies
//	relax   one pass without that push, so that it does not stay as velocity
//
// The arithmetic of the passes is in tools/kernelgen and internal/articulation. This package decides
// what runs where and in which order. It also doubles the substeps of heavily loaded islands
// (refine.go), and keeps those from gaining energy (energy.go).
//
// # Tasks
//
// The awake rows are cut into equal chunks. There are three kinds of task:
//
//   - A bundle is the small islands whose lowest row is in one chunk. One worker takes it through all
//     its substeps while it is in cache.
//   - A subdomain is one chunk's part of the large islands, which are those larger than a chunk.
//   - A separator is an inner node of a binary tree whose leaves are the subdomains. It has the
//     constraints between subdomains whose lowest common ancestor it is. This is nested dissection
//     (George, "Nested dissection of a regular finite element mesh", 1973).
//
// Tasks that are not ancestor and descendant share no dynamic body, so every order that respects the
// tree gives the same bits. A task has a layer for each refinement among its islands. A layer's
// constraints are graph-coloured and packed into batches of record.Width, which the kernels take.
//
// # Planning
//
// A constraint is a record.Edge here. [Solver.Plan] has four stages:
//
//	islands        join each chunk's rows into fragments, then the fragments into islands (islands.go)
//	articulations  give each set of jointed bodies a task (articulations.go)
//	route          find the task of every body and edge (route.go)
//	pack           colour each task's edges and make its batches (pack.go)
//
// Each stage keeps what did not change since the last plan. The result must equal that of planning
// from scratch.
package solver
