package sleep

import (
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// Pair forces link bodies without a constraint, so the solver's islands know nothing of them. Linked islands form a
// group, which sleeps as one island.

// WakeLinked wakes the sleepers that the located sites of the pair forces reach, and reports whether there were any.
func (sl *Sleepers) WakeLinked() bool {
	sl.stack = sl.pairForces.AppendReached(sl.stack)
	found := len(sl.stack) > 0
	sl.wakeStacked()
	return found
}

// pushLinked pushes the sleepers that are linked to a body.
func (sl *Sleepers) pushLinked(index record.BodyIndex) {
	if sl.pairForces.Any() {
		sl.stack = sl.pairForces.AppendLinkedSleepers(sl.stack, index)
	}
}

// WakeSites wakes the sleepers that have a circle on some of the given layers, and starts the time of stillness of such
// awake bodies again. No layers means all.
func (sl *Sleepers) WakeSites(layers uint64) {
	st := sl.store
	for s := range store.ShapeIndex(len(st.Shapes)) {
		if st.Shapes[s].Outline.Count == 1 && st.Owner(s).Kind == store.Dynamic && (layers == 0 || max(st.TraitsOf(s).Filter.Layers, 1)&layers != 0) {
			sl.Wake(st.Shapes[s].Body)
		}
	}
}

// groupIslands joins the linked islands that could sleep, and keeps awake each group with a link to one that cannot.
// Only islands that could sleep are searched from, so a pile that is still settling costs nothing here.
func (sl *Sleepers) groupIslands() {
	sl.groups, sl.held = buffer.Sized(sl.groups, sl.store.Chunks.Rows), sl.held[:0]
	for row := range sl.groups {
		sl.groups[row] = record.Row(row)
	}
	couldSleep := func(row record.Row) bool { return sl.keptAwake[sl.solver.Island(row)] != sl.round && sl.canSleep(row) }
	for chunk := range sl.store.Chunks.Count {
		if len(sl.chunks[chunk].ready) == 0 {
			continue
		}
		sl.pairForces.EachLink(chunk, couldSleep, func(from, to record.Row) {
			if couldSleep(to) {
				a, b := sl.groupOf(from), sl.groupOf(to)
				sl.groups[max(a, b)] = min(a, b)
			} else if last := len(sl.held) - 1; last < 0 || sl.held[last] != from {
				sl.held = append(buffer.WithRoom(sl.held, len(sl.groups)), from)
			}
		})
	}
	for _, row := range sl.held {
		sl.keptAwake[sl.groupOf(row)] = sl.round
	}
}

// groupOf returns the lowest row of a row's island or, if there are pair forces, of its group.
func (sl *Sleepers) groupOf(row record.Row) record.Row {
	row = sl.solver.Island(row)
	for sl.pairForces.Any() && sl.groups[row] != row {
		sl.groups[row] = sl.groups[sl.groups[row]]
		row = sl.groups[row]
	}
	return row
}
