package soa

import (
	"math"
	"sync/atomic"
	"unsafe"

	"golang.org/x/exp/constraints"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
)

// mover brings a sorted piece into a window of rows. Other bodies that were there take the rows that
// it vacates.
type mover struct {
	bodies  *Bodies
	workers *pool.Pool

	first, size int          // the window
	sources     []record.Row // for each row of the window, then for each of vacated
	vacated     []record.Row // beyond the window
	tasks       record.Chunks

	varied  atomic.Uint32 // a bit for each float column whose moving rows are not all the same
	column  []float64     // being moved
	waiting []float64     // by source
	movers  []record.BodyIndex

	surveyJob, gatherJob, placeJob, placeBodiesJob pool.Job
}

func (m *mover) bind(b *Bodies, workers *pool.Pool) {
	m.bodies, m.workers = b, workers
	m.surveyJob, m.gatherJob, m.placeJob, m.placeBodiesJob = m.survey, m.gather, m.place, m.placeBodies
}

// makeRoom plans to clear a window for a piece, whose keys are by ascending row.
func (m *mover) makeRoom(first int, piece []uint64) {
	m.first, m.size = first, len(piece)
	rows := buffer.Sized(m.sources, m.bodies.awake+m.bodies.awake/2) // at most half can be vacated
	m.sources = rows[:m.size]
	for row := record.Row(first); row < record.Row(first+m.size); row++ {
		if rowOf(piece[0]) == row {
			piece = piece[1:]
		} else {
			m.sources = append(m.sources, row)
		}
	}
	m.vacated = rows[len(m.sources):][:len(piece)]
	for i, key := range piece {
		m.vacated[i] = rowOf(key)
	}
}

// move carries out the plan for the piece, now sorted, and reports whether any row moved. It
// overwrites both arrays, which must have room for every awake row.
func (m *mover) move(piece, spare []uint64) bool {
	var misplaced record.Row
	for i, key := range piece {
		m.sources[i] = rowOf(key)
		misplaced |= rowOf(key) ^ record.Row(m.first+i)
	}
	if misplaced == 0 {
		return false
	}
	m.tasks = record.Cut(len(m.sources))
	m.waiting, m.movers = reuse[float64](piece, len(m.sources)), reuse[record.BodyIndex](spare, len(m.sources))
	m.varied.Store(0)
	m.workers.Run(m.tasks.Count, m.surveyJob)
	m.workers.Run(m.tasks.Count, m.placeBodiesJob)
	for i, column := range m.bodies.floats {
		if m.column = *column; m.varied.Load()>>i&1 != 0 {
			m.workers.Run(m.tasks.Count, m.gatherJob)
			m.workers.Run(m.tasks.Count, m.placeJob)
		}
	}
	return true
}

// reuse returns the memory of keys that have done their work.
func reuse[T float64 | record.BodyIndex](keys []uint64, n int) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(keys[:n]))), n)
}

// targets returns where a task's sources go: the rows from low to high, and then some vacated ones.
func (m *mover) targets(task int) (low, high int, vacated []record.Row) {
	first, end := m.tasks.Range(task)
	return m.first + min(first, m.size), m.first + min(end, m.size), m.vacated[max(first-m.size, 0):max(end-m.size, 0)]
}

// survey gathers the bodies, and finds the columns that need moving. In a particle scene few do.
func (m *mover) survey(task, _ int) {
	first, end := m.tasks.Range(task)
	Gather(m.movers[first:end], m.bodies.columns.Body, m.sources[first:end])
	low, high, vacated := m.targets(task)
	varied := m.varied.Load()
	for i, column := range m.bodies.floats {
		if varied>>i&1 != 0 {
			continue
		}
		values := *column
		usual, differences := math.Float64bits(values[m.first]), uint64(0)
		for _, x := range values[low:high] {
			differences |= math.Float64bits(x) ^ usual
		}
		for _, row := range vacated {
			differences |= math.Float64bits(values[row]) ^ usual
		}
		if differences != 0 {
			m.varied.Or(1 << i)
		}
	}
}

func (m *mover) placeBodies(task, _ int) {
	first, end := m.tasks.Range(task)
	for i := first; i < end; i++ {
		row := record.Row(m.first + i)
		if i >= m.size {
			row = m.vacated[i-m.size]
		}
		if row != m.sources[i] {
			m.bodies.seat(m.movers[i], row)
		}
	}
}

func (m *mover) gather(task, _ int) {
	first, end := m.tasks.Range(task)
	Gather(m.waiting[first:end], m.column, m.sources[first:end])
}

func (m *mover) place(task, _ int) {
	first, _ := m.tasks.Range(task)
	low, high, vacated := m.targets(task)
	first += copy(m.column[low:high], m.waiting[first:])
	for i, row := range vacated {
		m.column[row] = m.waiting[first+i]
	}
}

// Gather sets to[i] = from[order[i]] for every i in order: one column's part in reordering rows.
// The two columns must not overlap.
func Gather[T any, I constraints.Integer](to, from []T, order []I) {
	to = to[:len(order)]
	for i, source := range order {
		to[i] = from[source]
	}
}
