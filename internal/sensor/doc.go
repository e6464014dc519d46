// Package sensor tracks which shapes overlap each sensor. Such a shape is the sensor's visitor.
//
// A step calls [Tracker.Update] once the bodies have reached their final poses. Sensors have no candidate pairs.
// Each shape that is awake or was changed searches along its path instead. A visitor looks for fixed sensors in its
// vicinity, which is usually empty, and for awake ones in a tree of their own. A sensor searches the fixed
// shapes. Overlaps between unchanged fixed shapes are carried over untested. Comparing the sorted result with the
// last step's gives the overlaps that began and ended.
//
// A search that meets a heap of shapes of its own size would be quadratic. It is abandoned and made again by a
// [broadphase.Cluster], which applies the rule for heaps that docs/limits.md describes.
package sensor
