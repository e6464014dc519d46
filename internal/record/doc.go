// Package record declares the flat records that pass between the stages of a step and the kernels. It holds no state.
// The records are internal so that tuning can change a layout without breaking anyone's program.
//
//   - Bodies: [Columns], cut into [Chunks] of rows, and the [Changes] in those from one step to the next.
//   - The broad phase: [Pair], [Class], [Member], [GridEntry] and [Scan].
//   - The narrow phase: two [Collider] records give a [LocalManifold], which gives a [Manifold] in each step.
//   - The solver: an [Edge] for each constraint, batched in [Lanes], which acts on [Motion] records.
//   - Neighbours and crowds: [Ranking] and [View].
//
// [Env] gathers the arrays that the kernels of a step can reach.
//
// The kernel generator reads these types by reflection, and names their fields in strings. Kernels move fields in
// neighbouring pairs, so after changing a struct run go generate.
package record
