// Package soa keeps objects as a struct of arrays: dense columns whose rows can move, behind handles that do not.
//
// [Handles] gives out an index and a generation for each object, so that a stale handle can be detected. [Bodies] maps
// a body's index to its row, keeps the awake rows first, and marks each row whose body has changed. At the start of a
// step the engine may sort the awake rows along a Hilbert curve, so that any run of rows is a compact patch of space.
// A large sort is spread over several steps: see [Bodies.SortPiece].
//
// The package is a part of the engine, and may change in any release.
package soa
