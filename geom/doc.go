// Package geom holds the plane geometry that the engine is built on.
//
//   - Points, directions and frames: [Vec], [Rot], [Pose], [AABB].
//   - Shapes: [NewConvex] makes circles, capsules, segments and polygons; see [Convex.Mass],
//     [Convex.Bounds] and [Convex.Contains].
//   - Level geometry: [Decompose] cuts a concave outline into convex pieces, and [TileOutlines]
//     traces a tile map.
//   - Portable stand-ins for package math: [Rotation], [Rot.Angle], [Exp], [Log].
//
// Angles are radians, and anticlockwise means from +x toward +y. Every function gives the same
// bits on every architecture.
package geom
