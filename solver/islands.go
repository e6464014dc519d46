package solver

import (
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// islands is a union-find over the awake rows. A set's root is its lowest row, so the result does
// not depend on the order of the unions. Chunks join their own rows in parallel, into fragments,
// and only the few edges between chunks are left for one worker.
type islands struct {
	parent []record.Row
	size   []int32      // at a root
	kicker []taskID     // the highest task with a constraint on the row, or noTask if none has
	home   []taskID     // the bundle or tile that moves the row
	merged []record.Row // fragments joined to another, in order
}

// Island returns the lowest row that constraints connect to a row.
func (s *Solver) Island(row record.Row) record.Row { return s.parent[s.parent[row]] }

func (s *Solver) findIslands() {
	n := s.chunks.Rows
	s.parent, s.size = buffer.Sized(s.parent, n), buffer.Sized(s.size, n)
	s.kicker, s.home = buffer.Sized(s.kicker, n), buffer.Sized(s.home, n)
	s.merged = buffer.Sized(s.merged, n)[:0]
	s.prepareOutboxes(s.chunks.Count)
	s.workers.Run(s.chunks.Count, s.jobs.link)

	s.stats = record.SolverCounters{}
	for chunk := range s.outboxes {
		letters := s.outboxes[chunk].letters
		s.stats.Crossings += len(letters)
		for i := range letters {
			a, b := dynamicEnds(letters[i].edge)
			letters[i].to = s.seam(a, b)
			s.raiseKicker(a, letters[i].to)
			s.raiseKicker(b, letters[i].to)
			s.joinFragments(s.parent[a], s.parent[b])
		}
	}
	for _, fragment := range slices.Backward(s.merged) {
		s.parent[fragment] = s.parent[s.parent[fragment]]
	}
}

// dynamicEnds returns the rows that an edge writes: the same one twice if there is only one.
func dynamicEnds(e record.Edge) (a, b record.Row) {
	high := max(e.A, e.B)
	if low := min(e.A, e.B); low >= 0 {
		return record.Row(low), record.Row(high)
	}
	return record.Row(high), record.Row(high)
}

func root(parent []record.Row, row record.Row) record.Row {
	for parent[row] != row {
		parent[row] = parent[parent[row]]
		row = parent[row]
	}
	return row
}

// linkChunk joins a chunk's rows, and posts the edges that leave it.
func (s *Solver) linkChunk(chunk, _ int) {
	first, end := s.chunks.Range(chunk)
	parent, size, kicker := s.parent, s.size[:len(s.parent)], s.kicker[:len(s.parent)]
	for row := first; row < end; row++ {
		parent[row] = record.Row(row)
	}
	clear(size[first:end])
	clear(kicker[first:end])
	tile, out := s.tile(chunk), &s.outboxes[chunk]
	out.letters = out.letters[:0]
	for _, e := range s.edges[chunk] {
		a, b := dynamicEnds(e)
		if int(a) < first || int(b) >= end {
			out.post(noTask, e)
			continue
		}
		kicker[a], kicker[b] = tile, tile
		a, b = root(parent, parent[a]), root(parent, parent[b])
		parent[max(a, b)] = min(a, b)
	}
	for row := first; row < end; row++ {
		fragment := parent[parent[row]]
		parent[row] = fragment
		size[fragment]++
	}
}

func (s *Solver) raiseKicker(row record.Row, to taskID) {
	if s.kicker[row] == noTask || to < s.kicker[row] {
		s.kicker[row] = to
	}
}

func (s *Solver) joinFragments(a, b record.Row) {
	a, b = root(s.parent, a), root(s.parent, b)
	if low, high := min(a, b), max(a, b); low != high {
		s.parent[high] = low
		s.size[low] += s.size[high]
		s.merged = append(s.merged, high)
	}
}

// isLarge reports whether an island is cut into tiles: if it is larger than a chunk.
func (s *Solver) isLarge(island record.Row) bool { return int(s.size[island]) > s.chunks.Size }
