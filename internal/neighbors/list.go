package neighbors

import (
	"fmt"
	"sync/atomic"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/soa"
)

// List finds the neighbours of many bodies at once, and holds the result. It must not be copied once used.
type List struct {
	bodies []soa.Handle
	ends   []int32 // by body: where its neighbours end in its task's list
	tasks  []results
	grid   pointGrid

	// During a search.
	store    *store.Store
	seekers  store.Filter
	near     Near
	searches kernel.Searches
	overflow atomic.Bool // a task has found too many, so the others need not search

	roles   []role          // by the index of the body
	tallies []tally         // by stretch of those indices
	scratch []searchScratch // by worker
	jobs    struct{ choose, locate, classify, arrange, seek pool.Job }
}

type results struct {
	found []int32
	alone int // a work counter: searches that were not settled in a group
}

// role is the parts that a body takes in a search, if any.
type role uint8

const (
	seeking role = 1 << iota
	findable
)

// tally counts the members among a stretch of body indices.
type tally struct{ first, members, findable int }

const (
	seekersPerTask  = 1024
	indicesPerTally = 2048
	// maxNeighbors turns a mistaken radius into an error, at 2 GB, before it exhausts memory.
	maxNeighbors = 1 << 29
)

// Of returns the neighbours of the body at a place in the list, as places.
func (l *List) Of(i int) []int32 {
	if uint(i) >= uint(len(l.ends)) {
		return nil
	}
	first, end := int32(0), l.ends[i]
	if i%seekersPerTask != 0 {
		first = l.ends[i-1]
	}
	return l.tasks[i/seekersPerTask].found[first:end:end]
}

// Len returns the number of bodies that sought or could be found.
func (l *List) Len() int { return len(l.ends) }

// Body returns the body at a place in the list.
func (l *List) Body(i int) soa.Handle { return l.bodies[i] }

// Clear empties the list.
func (l *List) Clear() { l.ends = l.ends[:0] }

// Search finds, on the store's workers, the neighbours of every body that the filter seekers finds. If the lists
// would take gigabytes it returns an error, and leaves none.
func (l *List) Search(st *store.Store, seekers store.Filter, near Near) error {
	if l.grid.owner != l {
		*l = List{grid: pointGrid{owner: l}}
		l.jobs.choose, l.jobs.locate, l.jobs.seek = l.selectTask, l.locateTask, l.seekTask
		l.jobs.classify, l.jobs.arrange = l.grid.classifyTask, l.arrangeTask
	}
	l.store, l.seekers, l.near, l.searches = st, seekers, near, st.Kernels.Searches()
	defer func() { l.store = nil }()
	count := l.selectBodies()
	l.tasks = buffer.Extended(l.tasks, (count+seekersPerTask-1)/seekersPerTask)
	l.ends, l.scratch = buffer.Sized(l.ends, count), buffer.Extended(l.scratch, st.Workers.Workers())
	l.bodies = buffer.Sized(l.bodies, count)
	l.grid.build(st, &near)
	st.Workers.Run(len(l.tasks), l.jobs.arrange)
	l.overflow.Store(false)
	st.Workers.Run(len(l.tasks), l.jobs.seek)
	if l.overflow.Load() {
		l.Clear()
		return fmt.Errorf("physics: %w: Near finds over %d neighbours a body, want a smaller Radius or Count", check.ErrInvalid, maxNeighbors/len(l.tasks)/seekersPerTask)
	}
	return nil
}

// selectBodies lists the bodies that take part, in the order of Index, which history has no part in.
// It returns their number.
func (l *List) selectBodies() (count int) {
	st, g := l.store, &l.grid
	l.roles = buffer.Sized(l.roles, st.BodyHandles.Indices())
	l.tallies = buffer.Sized(l.tallies, (len(l.roles)+indicesPerTally-1)/indicesPerTally)
	st.Workers.Run(len(l.tallies), l.jobs.choose)
	g.findable = 0
	for i := range l.tallies {
		r := &l.tallies[i]
		r.first, count, g.findable = count, count+r.members, g.findable+r.findable
	}
	g.members = buffer.Sized(g.members, count)
	st.Workers.Run(len(l.tallies), l.jobs.locate)
	return count
}

// stretch returns a task's part of a list, and where it begins.
func stretch[T any](list []T, task, size int) (first int, part []T) {
	return task * size, list[task*size : min((task+1)*size, len(list))]
}

func (l *List) selectTask(task, _ int) {
	st := l.store
	first, roles := stretch(l.roles, task, indicesPerTally)
	generations := st.BodyHandles.Table().Generations[first:]
	last, its, counted := store.TraitsIndex(-1), role(0), tally{}
	clear(roles)
	for i := range roles {
		b := &st.Bodies[first+i]
		if generations[i]&1 == 0 || !b.IsMobile() || b.FirstShape == store.NoShape {
			continue
		}
		if t := st.Shapes[b.FirstShape].Traits; t != last {
			filter := &st.Catalog.Traits[t].Filter
			last, its = t, seeking*role(num.OneIf(l.seekers.Finds(filter)))|findable*role(num.OneIf(l.near.Filter.Finds(filter)))
		}
		roles[i] = its
		counted.members += num.OneIf(its != 0)
		counted.findable += num.OneIf(its&findable != 0)
	}
	l.tallies[task] = counted
}

func (l *List) locateTask(task, _ int) {
	st, next := l.store, l.tallies[task].first
	first, roles := stretch(l.roles, task, indicesPerTally)
	for i, its := range roles {
		if index := record.BodyIndex(first + i); its != 0 {
			l.grid.members[next] = member{st.Center(st.Row(index)), index, its}
			next++
		}
	}
}

func (l *List) arrangeTask(task, _ int) {
	g := &l.grid
	first, order := stretch(g.order, task, seekersPerTask)
	points, roles, bodies := g.points[first:], g.roles[first:], l.bodies[first:]
	for i, from := range order {
		m := &g.members[from]
		points[i], roles[i], bodies[i] = m.at, m.role, l.store.BodyHandle(m.body)
	}
}
