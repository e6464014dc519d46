package neighbors

import (
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// selection counts the members among one task's body indices. First is where they go in the list of members.
type selection struct{ first, members, findable int }

// selectBodies lists the bodies that take part, and returns their number. They are in the order of Index and not of
// rows, so that the result does not depend on the world's history.
func (l *List) selectBodies() (count int) {
	g, st := &l.grid, l.grid.store
	l.roles = buffer.Sized(l.roles, st.BodyHandles.Indices())
	l.selections = buffer.Sized(l.selections, taskCount(len(l.roles), indicesPerTask))
	st.Workers.Run(len(l.selections), l.jobs.choose)
	g.findable = 0
	for i := range l.selections {
		r := &l.selections[i]
		r.first, count, g.findable = count, count+r.members, g.findable+r.findable
	}
	g.members = buffer.Sized(g.members, count)
	st.Workers.Run(len(l.selections), l.jobs.locate)
	return count
}

// selectTask finds the roles of one task's body indices, and counts them.
func (l *List) selectTask(task, _ int) {
	st := l.grid.store
	first, roles := taskPart(l.roles, task, indicesPerTask)
	generations := st.BodyHandles.Table().Generations[first:]
	last, bodyRole, counted := store.TraitsIndex(-1), role(0), selection{}
	clear(roles)
	for i := range roles {
		b := &st.Bodies[first+i]
		if generations[i]&1 == 0 || !b.IsMobile() || b.FirstShape == store.NoShape {
			continue
		}
		if t := st.Shapes[b.FirstShape].Traits; t != last {
			filter := &st.Catalog.Traits[t].Filter
			last, bodyRole = t, seeking*role(num.OneIf(l.seekers.Filter.Finds(filter)))|findable*role(num.OneIf(l.near.Filter.Finds(filter)))
		}
		index := record.BodyIndex(first + i)
		roles[i] = bodyRole &^ (seeking*role(num.OneIf(l.seekers.LeavesOut(index))) | findable*role(num.OneIf(l.near.LeavesOut(index))))
		counted.members += num.OneIf(roles[i] != 0)
		counted.findable += num.OneIf(roles[i]&findable != 0)
	}
	l.selections[task] = counted
}

// locateTask writes one task's members, with their centres.
func (l *List) locateTask(task, _ int) {
	st, next := l.grid.store, l.selections[task].first
	first, roles := taskPart(l.roles, task, indicesPerTask)
	for i, bodyRole := range roles {
		if index := record.BodyIndex(first + i); bodyRole != 0 {
			l.grid.members[next] = member{st.Center(st.Row(index)), index, bodyRole}
			next++
		}
	}
}
