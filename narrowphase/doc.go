// Package narrowphase tests one convex shape against another.
//
//   - Contact points for a solver: [Collide].
//   - How far apart, or how deep: [Distance].
//   - What a moving thing meets first: [CastRay], [CastShape] and, with spin, [TimeOfImpact].
//
// Shapes are laid out as [geom.NewConvex] makes them; a bare point, one vertex with no radius, is
// allowed too. Most functions work in the first shape's frame and take the second's pose in it,
// which is poseA.Relative(poseB), so accuracy does not depend on where in the world the pair is.
//
// Nothing here allocates or keeps state, and results have the same bits on every architecture.
//
// The package is a part of the engine, and may change in any release.
package narrowphase
