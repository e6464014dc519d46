package neighbors

import (
	"fmt"
	"sync/atomic"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/query"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/soa"
)

// List finds the neighbours of many bodies at once, and holds the result. It must not be copied once used.
type List struct {
	bodies []soa.Handle
	ends   []int32 // by body: where its neighbours end in its task's list
	tasks  []taskResult
	grid   pointGrid
	self   *List // that the jobs are bound to, since the zero List has no constructor

	// During a search.
	seekers  query.Options
	near     Near
	searches kernel.Searches
	overflow atomic.Bool // a task has found too many, so the others need not search

	roles      []role          // by the index of the body
	selections []selection     // by task of those indices
	scratch    []searchScratch // by worker
	jobs       struct{ choose, locate, arrange, seek pool.Job }
}

// taskResult holds the neighbours of one task's points, one point's after another's.
type taskResult struct {
	found []int32
}

// role says whether a body seeks neighbours, can be found as one, both or neither.
type role uint8

const (
	seeking role = 1 << iota
	findable
)

const (
	pointsPerTask  = 1024
	indicesPerTask = 2048
	// maxNeighbors turns a mistaken radius into an error, at 2 GB, before it exhausts memory.
	maxNeighbors = 1 << 29
)

// Search finds, on the store's workers, the neighbours of every body that the filter seekers finds. If the lists
// would take gigabytes it returns an error, and leaves none.
func (l *List) Search(st *store.Store, seekers query.Options, near Near) error {
	if l.self != l {
		*l = List{self: l}
		l.jobs.choose, l.jobs.locate, l.jobs.seek = l.selectTask, l.locateTask, l.seekTask
		l.grid.keysJob, l.jobs.arrange = l.grid.findKeys, l.arrangeTask
	}
	l.grid.store, l.seekers, l.near, l.searches = st, seekers, near, st.Kernels.Searches()
	defer func() { l.grid.store = nil }()
	count := l.selectBodies()
	l.tasks = buffer.Extended(l.tasks, taskCount(count, pointsPerTask))
	l.ends, l.scratch = buffer.Sized(l.ends, count), buffer.Extended(l.scratch, st.Workers.Workers())
	l.bodies = buffer.Sized(l.bodies, count)
	l.grid.build(&near)
	st.Workers.Run(len(l.tasks), l.jobs.arrange)
	l.overflow.Store(false)
	st.Workers.Run(len(l.tasks), l.jobs.seek)
	if l.overflow.Load() {
		l.Clear()
		return fmt.Errorf("physics: %w: Near finds over %d neighbours a body, want a smaller Radius or Count", check.ErrInvalid, maxNeighbors/len(l.tasks)/pointsPerTask)
	}
	return nil
}

// Len returns the number of bodies that sought or could be found.
func (l *List) Len() int { return len(l.ends) }

// Body returns the body at a place in the list.
func (l *List) Body(i int) soa.Handle { return l.bodies[i] }

// Of returns the neighbours of the body at a place in the list, as places.
func (l *List) Of(i int) []int32 {
	if uint(i) >= uint(len(l.ends)) {
		return nil
	}
	first, end := int32(0), l.ends[i]
	if i%pointsPerTask != 0 {
		first = l.ends[i-1]
	}
	return l.tasks[i/pointsPerTask].found[first:end:end]
}

// Clear empties the list.
func (l *List) Clear() { l.ends = l.ends[:0] }

// arrangeTask copies one task's points into sorted order.
func (l *List) arrangeTask(task, _ int) {
	g := &l.grid
	first, order := taskPart(g.order, task, pointsPerTask)
	points, roles, bodies := g.points[first:], g.roles[first:], l.bodies[first:]
	for i, from := range order {
		m := &g.members[from]
		points[i], roles[i], bodies[i] = m.at, m.role, g.store.BodyHandle(m.body)
	}
}

// taskCount returns how many tasks of a size it takes to cover some items.
func taskCount(items, size int) int { return (items + size - 1) / size }

// taskPart returns a task's part of a list, and where it begins.
func taskPart[T any](list []T, task, size int) (first int, part []T) {
	return task * size, list[task*size : min((task+1)*size, len(list))]
}
