// Package soa keeps objects as a struct of arrays: dense columns whose rows can move, behind
// handles that do not.
//
// [Handles] and [Gather] stand alone. [Bodies] is the engine's own table.
package soa
