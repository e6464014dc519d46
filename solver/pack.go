package solver

import (
	"math/bits"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// scratch is one worker's memory. All are sized for the largest task, since any may get it.
type scratch struct {
	edges   []record.Edge
	bodies  []record.Slot
	colours []uint8   // by edge
	taken   []uint32  // by row: the colours of its constraints so far; zero between uses
	data    []float64 // the batches of a bundle, which so never leave the cache
	_       [64]byte
}

// pack turns every task's edges into batches.
func (s *Solver) pack() {
	mostLetters, mostEdges := 0, 0
	for i := range s.tasks {
		mostLetters = max(mostLetters, len(s.tasks[i].inbox))
	}
	for _, edges := range s.edges {
		mostEdges = max(mostEdges, len(edges))
	}
	for i := range s.scratch {
		w := &s.scratch[i]
		w.edges, w.colours = buffer.Sized(w.edges, mostEdges+mostLetters), buffer.Sized(w.colours, mostEdges+mostLetters)
		w.bodies = buffer.Sized(w.bodies, s.chunks.Size+mostLetters+1)
		w.taken = buffer.Sized(w.taken, s.chunks.Rows)
	}
	for again := true; again; {
		s.slots.used.Store(0)
		s.lanes.used.Store(0)
		s.ghosts.used.Store(0)
		s.workers.Run(s.chunks.Count, s.jobs.pack)
		again = oneIf(s.slots.grew())+oneIf(s.lanes.grew())+oneIf(s.ghosts.grew()) > 0
	}
	s.placeData()
}

// placeData sizes everything that the kernels will index.
func (s *Solver) placeData() {
	s.stats.Batches = int(s.lanes.used.Load())
	if s.stats.Batches == 0 {
		return
	}
	slots := s.chunks.Rows + int(s.ghosts.used.Load())
	s.env.Motions, s.env.Drives = buffer.Sized(s.env.Motions, slots), buffer.Sized(s.env.Drives, slots)

	tree, bundles := s.tasks[:s.bundle(0)], s.tasks[s.bundle(0):]
	total, largest := 0, 0
	for chunk := range bundles {
		largest = max(largest, bundles[chunk].dataSize)
		total += tree[chunk].dataSize + tree[s.tile(chunk)].dataSize
		s.stats.Tiles += oneIf(len(tree[s.tile(chunk)].slots) > 0)
	}
	for i := range s.scratch {
		s.scratch[i].data = buffer.Sized(s.scratch[i].data, largest)
	}
	s.data = buffer.Sized(s.data, total)
	rest := s.data
	for i := range tree {
		tree[i].data, rest = rest[:tree[i].dataSize], rest[tree[i].dataSize:]
	}
}

// packChunk packs a chunk's bundle and tile, and the seam between it and the chunk before.
func (s *Solver) packChunk(chunk, worker int) {
	w, tile := &s.scratch[worker], s.tile(chunk)
	s.packTask(w, s.bundle(chunk), chunk)
	s.packTask(w, tile, chunk)
	if chunk > 0 {
		s.packTask(w, tile>>(1+bits.TrailingZeros32(uint32(tile))), noChunk)
	}
}

const noChunk = -1

func (s *Solver) packTask(w *scratch, id taskID, chunk int) {
	t := &s.tasks[id]
	bodies, edges := w.bodies[:0], w.edges[:0]
	clear(t.runs[:t.runCount]) // or they would keep an outgrown arena alive
	t.slots, t.firstKicked, t.ghostCount, t.runCount, t.data, t.dataSize = nil, 0, 0, 0, nil, 0
	if chunk != noChunk {
		if bodies, t.firstKicked = s.residents(w, id, chunk); len(bodies) > 0 {
			edges = s.residentEdges(w, id, chunk)
		}
	}
	for _, e := range t.inbox {
		if e.Kind() == bodyLetter {
			bodies = append(bodies, record.Slot(e.A))
		} else {
			edges = append(edges, e)
		}
	}
	if len(bodies)+len(edges) == 0 {
		return
	}

	kinds := s.placeBodies(t, bodies, edges)
	if chunk == noChunk {
		bodies = nil
	}
	for ; kinds != 0; kinds &= kinds - 1 {
		kind := record.Kind(bits.TrailingZeros32(kinds))
		lanes := s.colour(w, edges, kind, bodies)
		t.runs[t.runCount] = run{kind, lanes}
		t.runCount++
		t.dataSize += len(lanes) * s.kernels.Constraints[kind].Stride
	}
}

// residents lists the chunk's own bodies that a task moves, first those that a seam kicks.
func (s *Solver) residents(w *scratch, id taskID, chunk int) (bodies []record.Slot, onSeams int) {
	first, end := s.chunks.Range(chunk)
	bodies, count := w.bodies, 0
	for i, home := range s.home[first:end] {
		bodies[count] = record.Slot(first + i)
		count += oneIf(home == id)
	}
	bodies = bodies[:count]
	if id == s.tile(chunk) {
		for i, slot := range bodies {
			if s.kicker[slot] != id {
				bodies[i], bodies[onSeams] = bodies[onSeams], slot
				onSeams++
			}
		}
	}
	return bodies, onSeams
}

// residentEdges lists the edges within a chunk that belong to a task.
func (s *Solver) residentEdges(w *scratch, id taskID, chunk int) []record.Edge {
	first, end := s.chunks.Range(chunk)
	edges, home, count := w.edges, s.home[first:end], 0
	for _, e := range s.edges[chunk] {
		a, b := dynamicEnds(e)
		edges[count] = e
		if at := uint(int(a) - first); at < uint(len(home)) && int(b) < end {
			count += oneIf(home[at] == id)
		}
	}
	return edges[:count]
}

// placeBodies makes a task's list of slots, and points the static and kinematic ends of its edges
// at ghosts of its own: kernels write both ends, and tasks must share no memory. It returns a bit
// for each kind of edge, or none if an arena is too small.
func (s *Solver) placeBodies(t *task, bodies []record.Slot, edges []record.Edge) (kinds uint32) {
	anchored, driven := 0, 0
	for _, e := range edges {
		kinds |= 1 << e.Kind()
		if e.A|e.B < 0 {
			anchored, driven = 1, driven+oneIf(min(e.A, e.B) < record.Fixed)
		}
	}
	ghostCount := anchored + driven
	slots, _, haveSlots := s.slots.take(len(bodies) + ghostCount)
	ghosts, firstGhost, haveGhosts := s.ghosts.take(ghostCount)
	if !haveSlots || !haveGhosts {
		return 0
	}
	t.slots, t.ghostCount = slots, ghostCount
	copy(slots, bodies)
	if ghostCount == 0 {
		return kinds
	}
	fixed := record.End(s.chunks.Rows + firstGhost)
	for i := range ghosts {
		slots[len(bodies)+i] = record.Slot(fixed) + record.Slot(i)
	}
	ghosts = append(ghosts[:0], record.Fixed)
	for i := range edges {
		end := &edges[i].A
		if *end >= 0 {
			end = &edges[i].B
		}
		if *end == record.Fixed {
			*end = fixed
		} else if *end < 0 {
			ghosts = append(ghosts, *end)
			*end = fixed + record.End(len(ghosts)-1)
		}
	}
	return kinds
}
