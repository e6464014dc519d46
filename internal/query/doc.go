// Package query finds shapes by place, for ray casts, overlap tests and characters.
//
// Fixed shapes are always in the store's tree. The awake ones get a grid of their own, because the step's grid holds
// paths from before the solve. A step only calls [Index.AllMoved], and the first query after that builds the grid, so
// a world that is not queried pays nothing. A shape that changes later becomes loose: its entry in the grid is
// ignored and it goes on a short list, which spares a rebuild for each change.
//
// Any number of goroutines may query between changes. The order in which shapes are visited depends on the index's
// history, so a caller must sort its results or break ties by index.
package query
