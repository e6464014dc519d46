package physics

import (
	"fmt"
	"sync/atomic"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// NeighborList holds the neighbours of many bodies. The zero value is ready for [World.AllNeighbors],
// which reuses its memory. It must not be copied after that.
type NeighborList struct {
	// Bodies are those that sought or could be found, in an order that keeps near ones together, and
	// that depends only on the world's state. Pass them to [World.Read] for columns with the same indices.
	Bodies []Body

	ends  []int32 // by body: where its neighbours end in its task's list
	tasks []neighborTask
	grid  pointGrid

	// During a search.
	world    *World
	seekers  Filter
	near     Near
	searches kernel.Searches
	overflow atomic.Bool // a task has found too many, so the others need not search

	roles   []role          // by the index of the body
	rolls   []roll          // by stretch of those indices
	scratch []searchScratch // by worker
	jobs    struct{ enrol, locate, classify, arrange, seek pool.Job }
}

type neighborTask struct {
	found []int32
	alone int // a work counter: searches that were not settled in a group
}

// role is the parts that a body takes in a search, if any.
type role uint8

const (
	seeking role = 1 << iota
	findable
)

// roll counts the members among a stretch of body indices.
type roll struct{ first, members, findable int }

const (
	seekersPerTask = 1024
	indicesPerRoll = 2048
	// maxNeighbors turns a mistaken radius into an error, at 2 GB, before it exhausts memory.
	maxNeighbors = 1 << 29
)

// Of returns the neighbours of Bodies[i], as indices into Bodies. With a Near.Count they come nearest
// first, and of equals the lowest Index; without, in an order that depends only on the world's state.
func (l *NeighborList) Of(i int) []int32 {
	if uint(i) >= uint(len(l.ends)) {
		return nil
	}
	first, end := int32(0), l.ends[i]
	if i%seekersPerTask != 0 {
		first = l.ends[i-1]
	}
	return l.tasks[i/seekersPerTask].found[first:end:end]
}

// AllNeighbors finds, on the world's workers, the neighbours of every body that the filter seekers
// finds: the same ones as [World.AppendNeighbors], many times faster. Lists that would take gigabytes
// are an error. After an error the list is empty.
func (w *World) AllNeighbors(list *NeighborList, seekers Filter, near Near) error {
	if list == nil {
		return fmt.Errorf("physics: %w: the NeighborList is nil", ErrInvalid)
	}
	list.Bodies, list.ends = list.Bodies[:0], list.ends[:0]
	near, err := near.checked()
	if err != nil {
		return err
	}
	w.queries.Lock() // another query may want the workers, to build its index
	defer w.queries.Unlock()
	w.store.Workers.Hold(true)
	defer w.store.Workers.Hold(false)
	if list.grid.owner != list {
		*list = NeighborList{grid: pointGrid{owner: list}}
		jobs := &list.jobs
		jobs.enrol, jobs.locate, jobs.seek = list.enrolTask, list.locateTask, list.seekTask
		jobs.classify, jobs.arrange = list.grid.classifyTask, list.arrangeTask
	}
	list.world, list.seekers, list.near, list.searches = w, seekers, near, w.store.Kernels.Searches()
	defer func() { list.world = nil }()

	count := list.enrol()
	list.tasks = buffer.Extended(list.tasks, (count+seekersPerTask-1)/seekersPerTask)
	list.Bodies, list.ends = buffer.Sized(list.Bodies, count), buffer.Sized(list.ends, count)
	list.scratch = buffer.Extended(list.scratch, w.store.Workers.Workers())
	list.grid.build(w, &near)
	w.store.Workers.Run(len(list.tasks), list.jobs.arrange)
	list.overflow.Store(false)
	w.store.Workers.Run(len(list.tasks), list.jobs.seek)
	if list.overflow.Load() {
		list.Bodies, list.ends = list.Bodies[:0], list.ends[:0]
		return fmt.Errorf("physics: %w: Near finds over %d neighbours a body, want a smaller Radius or Count", ErrInvalid, maxNeighbors/len(list.tasks)/seekersPerTask)
	}
	return nil
}

// enrol lists the bodies that take part, in the order of Index, which history has no part in.
// It returns their number.
func (l *NeighborList) enrol() (count int) {
	w, g := l.world, &l.grid
	l.roles = buffer.Sized(l.roles, w.store.BodyHandles.Indices())
	l.rolls = buffer.Sized(l.rolls, (len(l.roles)+indicesPerRoll-1)/indicesPerRoll)
	w.store.Workers.Run(len(l.rolls), l.jobs.enrol)
	g.findable = 0
	for i := range l.rolls {
		r := &l.rolls[i]
		r.first, count, g.findable = count, count+r.members, g.findable+r.findable
	}
	g.members = buffer.Sized(g.members, count)
	w.store.Workers.Run(len(l.rolls), l.jobs.locate)
	return count
}

// stretch returns a task's part of a list, and where it begins.
func stretch[T any](list []T, task, size int) (first int, part []T) {
	return task * size, list[task*size : min((task+1)*size, len(list))]
}

func (l *NeighborList) enrolTask(task, _ int) {
	w := l.world
	first, roles := stretch(l.roles, task, indicesPerRoll)
	generations := w.store.BodyHandles.Table().Generations[first:]
	last, its, counted := store.TraitsIndex(-1), role(0), roll{}
	clear(roles)
	for i := range roles {
		b := &w.store.Bodies[first+i]
		if generations[i]&1 == 0 || !b.IsMobile() || b.FirstShape == store.NoShape {
			continue
		}
		if t := w.store.Shapes[b.FirstShape].Traits; t != last {
			filter := &w.store.Catalog.Traits[t].Filter
			last, its = t, seeking*role(num.OneIf(l.seekers.inner().Finds(filter)))|findable*role(num.OneIf(l.near.Filter.inner().Finds(filter)))
		}
		roles[i] = its
		counted.members += num.OneIf(its != 0)
		counted.findable += num.OneIf(its&findable != 0)
	}
	l.rolls[task] = counted
}

func (l *NeighborList) locateTask(task, _ int) {
	w, next := l.world, l.rolls[task].first
	first, roles := stretch(l.roles, task, indicesPerRoll)
	for i, its := range roles {
		if index := record.BodyIndex(first + i); its != 0 {
			l.grid.members[next] = member{w.store.Center(w.store.Row(index)), index, its}
			next++
		}
	}
}

func (l *NeighborList) arrangeTask(task, _ int) {
	g := &l.grid
	first, order := stretch(g.order, task, seekersPerTask)
	points, roles, bodies := g.points[first:], g.roles[first:], l.Bodies[first:]
	for i, from := range order {
		m := &g.members[from]
		points[i], roles[i], bodies[i] = m.at, m.role, l.world.bodyHandle(m.body)
	}
}
