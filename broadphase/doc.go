// Package broadphase finds the boxes that overlap each other, a region or a path.
//
//   - For boxes that all move, build a [Grid] afresh each time they do.
//   - For boxes that change a few at a time, keep a [Tree].
//
// Both are ready to use as zero values and stop allocating once they have reached their size.
// Their queries write nothing, so any number may run at once between changes. A box includes its
// boundary: boxes that only touch overlap.
//
// [Finder] is the engine's pair stage, built on both. The package is a part of the engine, and may change in any release.
package broadphase
