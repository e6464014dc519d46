package physics

import (
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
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

	world        *World // during a search
	near         Near
	locate, seek pool.Job
}

type neighborTask struct {
	found      []int32
	overflowed bool
	tested     int // a work counter
}

const (
	seekersPerTask = 1024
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
	w.queries.lock.Lock() // another query may want the workers, to build its index
	defer w.queries.lock.Unlock()
	w.workers.Hold(true)
	defer w.workers.Hold(false)
	if list.grid.owner != list {
		*list = NeighborList{grid: pointGrid{owner: list}, locate: list.locateTask, seek: list.seekTask}
	}
	list.world, list.near = w, near
	defer func() { list.world = nil }()

	list.enrol(&seekers)
	count := len(list.grid.members)
	list.tasks = buffer.Extended(list.tasks, (count+seekersPerTask-1)/seekersPerTask)
	w.workers.Run(len(list.tasks), list.locate)
	list.grid.build(w, &near)
	list.Bodies, list.ends = buffer.Sized(list.Bodies, count), buffer.Sized(list.ends, count)
	list.grid.scratch = buffer.Extended(list.grid.scratch, w.workers.Workers())
	w.workers.Run(len(list.tasks), list.seek)
	if slices.ContainsFunc(list.tasks, func(t neighborTask) bool { return t.overflowed }) {
		list.Bodies, list.ends = list.Bodies[:0], list.ends[:0]
		return fmt.Errorf("physics: %w: Near finds over %d neighbours a body, want a smaller Radius or Count", ErrInvalid, maxNeighbors/len(list.tasks)/seekersPerTask)
	}
	return nil
}

// enrol lists the bodies that take part, in the order of Index, which history has no part in.
func (l *NeighborList) enrol(seekers *Filter) {
	w, g := l.world, &l.grid
	g.members, g.findable = buffer.Sized(g.members, w.bodyHandles.Len())[:0], 0
	last, seeks, findable := traitsIndex(-1), false, false
	for index := range liveIndices[record.BodyIndex](w.bodyHandles.Table(record.Engine{})) {
		b := &w.bodies[index]
		if !b.isMobile() || b.firstShape == noShape {
			continue
		}
		if t := w.shapes[b.firstShape].traits; t != last {
			filter := &w.catalog.traits[t].filter
			last, seeks, findable = t, seekers.finds(filter), l.near.Filter.finds(filter)
		}
		if seeks || findable {
			g.members = append(g.members, gridPoint{body: index, seeks: seeks, findable: findable})
			g.findable += int(oneIf(findable))
		}
	}
}

func (l *NeighborList) locateTask(task, _ int) {
	w, members := l.world, l.grid.members[task*seekersPerTask:]
	for i := range members[:min(seekersPerTask, len(members))] {
		members[i].at = w.center(w.table.Row(members[i].body))
	}
}

func (l *NeighborList) seekTask(task, worker int) {
	g, near, scratch := &l.grid, &l.near, &l.grid.scratch[worker]
	found, room := l.tasks[task].found[:0], maxNeighbors/len(l.tasks)
	radius := min(near.Radius, g.cell)
	scratch.tested = 0
	for i := task * seekersPerTask; i < min((task+1)*seekersPerTask, len(g.sorted)) && len(found) <= room; i++ {
		var nearest []candidate
		switch {
		case !g.sorted[i].seeks:
		case near.Count == maxBodies:
			nearest = g.within(i, near.Radius, scratch)
		default:
			nearest, radius = g.nearest(i, radius, near, scratch)
		}
		first := len(found)
		found = buffer.Extended(found, first+len(nearest))
		for j, c := range nearest {
			found[first+j] = c.point
		}
		l.Bodies[i], l.ends[i] = l.world.bodyHandle(g.sorted[i].body), int32(len(found))
	}
	l.tasks[task] = neighborTask{found, len(found) > room, scratch.tested}
}

// candidate is a point within a search's radius.
type candidate struct {
	distanceSq float64
	point      int32
	body       record.BodyIndex
}

func (c *candidate) before(other *candidate) bool {
	return c.distanceSq < other.distanceSq || c.distanceSq == other.distanceSq && c.body < other.body
}

// nearest widens a guessed radius until it holds enough points. It also returns a guess for the next
// point, which lies close by.
func (g *pointGrid) nearest(point int, radius float64, near *Near, scratch *searchScratch) ([]candidate, float64) {
	wanted := min(near.Count, g.findable-int(oneIf(g.sorted[point].findable)))
	if wanted == 0 {
		return nil, radius
	}
	found := g.within(point, radius, scratch)
	for growth := 1.4; len(found) < wanted && radius < near.Radius; growth *= 1.25 {
		radius = min(growth*radius, near.Radius)
		found = g.within(point, radius, scratch)
	}
	if found = least(found, wanted); len(found) == wanted {
		const slack = 1.2 // too little repeats the search; too much lengthens the sort
		radius = min(max(slack*math.Sqrt(found[wanted-1].distanceSq), g.cell/4), 2*radius, 16*g.cell, near.Radius)
	}
	return found, radius
}

// least returns the first candidates in order, at most count of them.
func least(all []candidate, count int) []candidate {
	const few = 64 // for which insertion is the fastest way
	if count = min(count, len(all)); count > few {
		slices.SortFunc(all, func(a, b candidate) int { return int(oneIf(b.before(&a))) - int(oneIf(a.before(&b))) })
		return all[:count]
	}
	for i := 1; i < len(all); i++ {
		c, at := all[i], min(i, count)
		for ; at > 0 && c.before(&all[at-1]); at-- {
			all[at] = all[at-1]
		}
		all[at] = c
	}
	return all[:count]
}
