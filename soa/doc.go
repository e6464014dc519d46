// Package soa keeps objects as a struct of arrays: dense columns whose rows can move, behind
// handles that do not.
//
// The package is a part of the engine, and may change in any release.
package soa
