// Package inspect samples a world for a live picture, such as the viewer's.
//
// An [Inspector] owns no state and is used between steps. It reads the engine's arrays in the order in which they are
// stored, into slices that the caller reuses, so it costs far less than the public queries would. Positions are in
// single precision, relative to an origin that the caller chooses.
package inspect
