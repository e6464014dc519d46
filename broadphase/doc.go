// Package broadphase finds the boxes that overlap each other, a region or a path.
//
//   - For boxes that all move, build a [Grid] afresh each time they do.
//   - For boxes that change a few at a time, keep a [Tree].
//
// Both are ready to use as zero values and stop allocating once they have reached their size.
// Their queries write nothing, so any number may run at once between changes. A box includes its
// boundary: boxes that only touch overlap.
//
// # The engine's pair stage
//
// A [Finder] is built on both, and runs in each step before the narrow phase. Each proxy, or awake shape, has an exact
// box for the step, and a fat box with a margin around that. Pairs are found for the fat boxes, so they hold until a
// proxy leaves its own (fat.go). An update then does one of three things:
//
//   - Nothing, if no proxy has left its fat box and no shape has changed.
//   - It mends the lists, if few have (follow.go, mend.go). Only those proxies search. They go in the overlay, a small
//     grid that overrides their entries in the main one.
//   - It searches afresh (search.go): each proxy's own level of the grid (scan.go), then coarser levels (group.go), the
//     fixed shapes in its vicinity (search_tree.go, vicinity.go), and across periodic sides (periodic.go).
//
// A chunk whose boxes move too fast for margins, as in a gas, is transient: its exact boxes are searched directly.
// Proxies that lie too densely for the grid go to a [Cluster] (congestion.go), which bounds the pairs in a heap of
// coincident shapes (heap.go).
//
// The package is a part of the engine, and may change in any release.
package broadphase
