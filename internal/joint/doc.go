// Package joint owns a world's joints: their records, the ring of them on each body, and the list that a step solves.
// The equations are in the solver's kernels.
//
// Package physics checks a joint's definition and turns it into a [Spec], which is the same for every type. A table
// (type.go) maps each type to a kind of constraint, which leaves one position and one angle free. A spring, a limit and
// a motor can act on either [Freedom]. Gears, racks and pulleys have a [Coupling] as well.
//
// A step uses a [Set] three times:
//
//  1. Follow (plan.go), after the store has arranged its rows, lists again the joints of the chunks that changed.
//  2. Prepare (prepare.go), on the workers, writes each listed joint's anchors and settings for the kernels.
//  3. Overloaded, after the last solve, yields the joints that must break.
//
// A change that affects how a joint is listed must relist both its bodies in the store, or Follow will not see it.
package joint
