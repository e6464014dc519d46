// Package store owns the bodies and shapes of a world, and the record of what has changed in them. Every stage of a
// step reads it. It checks only snapshots: package physics checks all other input first.
//
// # Bodies and shapes
//
// A body has an index, which is fixed for its life, and a row in the columns, which is not. The columns hold what a
// step needs, with the awake rows first and in spatial order (rows.go). A [Body] holds the rest. A [Shape] is in a ring
// on its body, and shares its outline and traits with others through the [Catalog].
//
// A shape is in one of three places:
//
//   - If its body is awake, it has a [Proxy]. Proxies are in the order of the rows, so their numbers change.
//   - If its body is fixed, which means static or asleep, it is in the tree Store.Fixed.
//   - If its body is disabled, it is in neither.
//
// A shape's reach is its bounding radius about its body's centre of mass, and its inradius is the radius of the
// largest circle inside it. Its travel is its velocity times the step.
//
// # Changes
//
// Code that changes a body must call [Store.Relist] if proxies, contacts or joints are made from what it changed, and
// [Store.Reindex] for a shape that appears, jumps, or becomes or ceases to be fixed.
//
// A step calls BeginStep once. Each inner step then calls SortRows and Arrange, which turns the marked rows into a
// record.Changes. The joints, the solver, the candidate pairs and the contacts each mend what they keep from that, and
// ForgetChanges ends the round. If the new pairs wake a body, another round follows. Readers that work by shape, such
// as sensors and queries, subscribe a [Log] instead.
package store
