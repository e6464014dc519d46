// Package water owns a world's pools, and gives the bodies in them buoyancy and drag.
//
// Each solid shape is clipped exactly to the pools that it meets (outline.go, gauge.go). Buoyancy is the weight of the
// water so displaced, and every part of that area drags toward the current. A light floater is a stiff spring, so both
// are integrated implicitly (response.go).
//
// A step calls [Pools] in this order:
//
//   - Find, before the fields are applied.
//   - Apply, just before the solve.
//   - Finish, on the workers, as each chunk's motion is completed.
package water
