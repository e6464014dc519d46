package solver

import (
	"math/bits"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// scratch is one worker's memory. All are sized for the largest task, since any may get it.
type scratch struct {
	forest forest
	inner  []rowPair
	others []int32

	letters []letter
	counts  []int32 // by task: its letters; zero between uses

	edges, sorted []record.Edge
	bodies        []record.Slot
	anchored      []int32  // the places in edges of those with a static or kinematic end
	kinds         uint32   // a bit for each kind in edges
	colours       []uint32 // by edge
	taken         []uint32 // by row: the colours of its constraints so far
	colourings    [record.KindCount]colouring
	packed        int // tasks, in this plan

	taskEdges  []record.Edge // of all layers, while those are parted
	taskBodies []record.Slot

	impacts impacts
	shocks  shocks
	coming  comingLoads

	data []float64 // the batches of a bundle, which so never leave the cache
	_    [64]byte
}

func (s *Solver) mostEdges() (most int) {
	for _, edges := range s.edges {
		most = max(most, len(edges))
	}
	return most
}

func (s *Solver) route() {
	letters := s.mostEdges() + s.chunks.Size
	for i := range s.scratch {
		w := &s.scratch[i]
		w.letters, w.counts = buffer.Sized(w.letters, letters), buffer.Sized(w.counts, len(s.tasks))
	}
	s.workers.Run(s.chunks.Count, s.jobs.route)
}

// pack turns the edges of every task that changed into batches. A task keeps its parts of the arenas
// while it fits them. When the arenas run out, or little would be kept, all tasks start again.
func (s *Solver) pack(rerouted int) {
	mostLetters := 0
	for i := range s.tasks {
		mostLetters = max(mostLetters, s.tasks[i].inbox.letters)
	}
	edges := s.mostEdges() + mostLetters
	for i := 0; i < len(s.tasks) && s.refined; i++ { // at once, so that a refinement that wanders allocates no more
		t := &s.tasks[i]
		t.layers = slices.Grow(t.layers, MaxRefinement+1-len(t.layers))
	}
	for i := range s.scratch {
		w := &s.scratch[i]
		w.edges, w.sorted = buffer.Sized(w.edges, edges), buffer.Sized(w.sorted, edges)
		w.anchored, w.colours = buffer.Sized(w.anchored, edges), buffer.Sized(w.colours, edges)
		w.bodies = buffer.Sized(w.bodies, s.chunks.Size+mostLetters)
		if s.sifts() {
			w.taskEdges, w.taskBodies = buffer.Sized(w.taskEdges, edges), buffer.Sized(w.taskBodies, len(w.bodies))
		}
		w.taken, w.packed = buffer.Sized(w.taken, s.chunks.Rows), 0
	}
	if s.packAll = 8*rerouted > 7*s.chunks.Count; !s.packAll {
		s.workers.Run(s.chunks.Count, s.jobs.pack)
		s.packAll = s.slots.ranOut() || s.lanes.ranOut() || s.ghosts.ranOut()
	}
	for again := s.packAll; again; {
		s.slots.used.Store(0)
		s.lanes.used.Store(0)
		s.ghosts.used.Store(0)
		s.workers.Run(s.chunks.Count, s.jobs.pack)
		again = num.OneIf(s.slots.grew())+num.OneIf(s.lanes.grew())+num.OneIf(s.ghosts.grew()) > 0
	}
	s.placeData()
}

// placeData sizes everything that the kernels will index.
func (s *Solver) placeData() {
	total, largest := 0, 0
	s.bundleLevels, s.tileLevels = 0, 0
	for id := range taskID(len(s.tasks)) {
		var levels refinements
		for level := range s.tasks[id].layers {
			l := &s.tasks[id].layers[level]
			levels |= refinements(num.OneIf(len(l.slots) > 0)) << level
			if s.stats.Batches += len(l.lanes.items); id < s.bundle(0) {
				total += l.dataSize
			} else {
				largest = max(largest, l.dataSize)
			}
			if level > 0 && id >= s.tile(0) {
				s.stats.Refined += len(l.members())
			}
		}
		if id >= s.bundle(0) {
			s.bundleLevels |= levels
		} else if id >= s.tile(0) {
			s.tileLevels, s.stats.Tiles = s.tileLevels|levels, s.stats.Tiles+num.OneIf(levels != 0)
		}
	}
	if s.bundleLevels|s.tileLevels == 0 {
		return
	}
	s.stats.Refinement = bits.Len16(uint16(s.bundleLevels|s.tileLevels)) - 1
	slots := s.chunks.Rows + len(s.ghosts.items)
	if slots > cap(s.env.Motions) && s.chunks.Rows == s.slottedRows {
		s.env.Motions, s.env.Drives = nil, nil // only ghosts have been added, so the rows need no headroom
	}
	s.env.Motions, s.env.Drives, s.slottedRows = buffer.Sized(s.env.Motions, slots), buffer.Sized(s.env.Drives, slots), s.chunks.Rows
	for i := range s.scratch {
		s.scratch[i].data = buffer.Sized(s.scratch[i].data, largest)
	}
	s.data = buffer.Sized(s.data, total)
	rest := s.data
	for id := range s.bundle(0) {
		for level := range s.tasks[id].layers {
			l := &s.tasks[id].layers[level]
			l.data, rest = rest[:l.dataSize], rest[l.dataSize:]
		}
	}
}

// packChunk packs a chunk's bundle and tile, and the seam between it and the chunk before.
func (s *Solver) packChunk(chunk, worker int) {
	w, p, tile := &s.scratch[worker], &s.patches[chunk], s.tile(chunk)
	first := chunk * s.chunks.Size
	if t := &s.tasks[s.bundle(chunk)]; s.reopen(w, t, p.rerouted) {
		w.addBodies(first, &p.inBundle)
		s.addResidentEdges(w, chunk, &p.inBundle)
		s.packTask(w, t, 0, false)
	}
	if t := &s.tasks[tile]; s.reopen(w, t, p.rerouted) {
		inner := p.inTile.without(&p.onSeams)
		w.addBodies(first, &p.onSeams)
		firstKicked := len(w.bodies)
		w.addBodies(first, &inner)
		s.addResidentEdges(w, chunk, &p.inTile)
		s.packTask(w, t, firstKicked, false)
	}
	if t := &s.tasks[tile>>(1+bits.TrailingZeros32(uint32(tile)))]; chunk > 0 && s.reopen(w, t, false) {
		s.packTask(w, t, 0, true)
	}
}

// reopen reports whether a task must be packed, and if so empties it and the worker's lists.
func (s *Solver) reopen(w *scratch, t *task, rerouted bool) bool {
	if !s.packAll && !rerouted && !t.inbox.changed() {
		return false
	}
	for i := range t.layers {
		l := &t.layers[i]
		emptied := layer{slotRoom: l.slotRoom, lanes: l.lanes, anchors: l.anchors}
		emptied.lanes.items, emptied.anchors.items = l.lanes.items[:0], l.anchors.items[:0]
		if *l = emptied; s.packAll {
			*l = layer{}
		}
	}
	w.empty()
	w.packed++
	return true
}

func (w *scratch) empty() {
	w.bodies, w.edges, w.anchored, w.kinds = w.bodies[:0], w.edges[:0], w.anchored[:0], 0
}

func (w *scratch) addBodies(first int, rows *rowSet) {
	bodies := w.bodies
	for row := range rows.each {
		bodies = append(bodies, record.Slot(first+row))
	}
	w.bodies = bodies
}

func (w *scratch) addEdge(e record.Edge) {
	if e.A|e.B < 0 {
		w.anchored = append(w.anchored, int32(len(w.edges)))
	}
	w.edges, w.kinds = append(w.edges, e), w.kinds|1<<e.Kind()
}

// addResidentEdges adds the edges within a chunk that are on some of its rows.
func (s *Solver) addResidentEdges(w *scratch, chunk int, rows *rowSet) {
	if *rows == (rowSet{}) {
		return
	}
	first, end := s.chunks.Range(chunk)
	for edges := s.edges[chunk]; ; edges = edges[1:] {
		if edges = w.addInnerEdges(edges, record.End(first), uint32(end-first), rows); len(edges) == 0 {
			return
		}
		if a, b := dynamicEnds(edges[0]); int(a) >= first && int(b) < end && rows.count(uint32(int(a)-first)) != 0 {
			w.addEdge(edges[0])
		}
	}
}

// addInnerEdges stops at an edge with an end outside the chunk, and returns the edges from that one on.
func (w *scratch) addInnerEdges(edges []record.Edge, first record.End, size uint32, rows *rowSet) (rest []record.Edge) {
	out, count, kinds := w.edges[:cap(w.edges)], len(w.edges), w.kinds
	for i := range edges {
		e := &edges[i]
		a := uint32(e.A - first)
		if a >= size || uint32(e.B-first) >= size {
			rest = edges[i:]
			break
		}
		wanted := rows.count(a)
		out[count] = *e
		count += wanted
		kinds |= uint32(wanted) << e.Kind()
	}
	w.edges, w.kinds = out[:count], kinds
	return rest
}

// sifts reports whether a task's lists may hold more than one layer, or edges that machines solve.
func (s *Solver) sifts() bool { return s.refined || len(s.machines.All) > 0 }

// packTask adds a task's letters to the worker's lists, and makes its layers of those.
func (s *Solver) packTask(w *scratch, t *task, firstKicked int, seam bool) {
	for p := t.inbox.first; p != nil; p = p.next {
		for _, e := range p.letters {
			if e.Kind() == bodyLetter {
				w.bodies = append(w.bodies, record.Slot(e.A))
			} else {
				w.addEdge(e)
			}
		}
	}
	if !s.sifts() {
		s.packLayer(w, t, 0, firstKicked, seam)
		return
	}
	edges, bodies := append(w.taskEdges[:0], w.edges...), append(w.taskBodies[:0], w.bodies...)
	levelOf := func(e record.Edge) refinement { return s.refinementOf(record.Row(max(e.A, e.B))) }
	var levels refinements
	for _, slot := range bodies {
		levels |= 1 << s.refinementOf(record.Row(slot))
	}
	for i := 0; i < len(edges) && seam; i++ { // a seam does not list its bodies
		levels |= 1 << levelOf(edges[i])
	}
	for level := range levels.each {
		w.empty()
		unkicked := 0
		for i, slot := range bodies {
			if s.refinementOf(record.Row(slot)) == level {
				w.bodies, unkicked = append(w.bodies, slot), unkicked+num.OneIf(i < firstKicked)
			}
		}
		for _, e := range edges {
			if (!s.refined || levelOf(e) == level) && !s.machines.owns(e) {
				w.addEdge(e)
			}
		}
		s.packLayer(w, t, level, unkicked, seam)
	}
}

// packLayer makes slots and batches of the worker's lists. It gives up if an arena is too small.
func (s *Solver) packLayer(w *scratch, of *task, level refinement, firstKicked int, seam bool) {
	if len(w.bodies)+len(w.edges) == 0 {
		return
	}
	for len(of.layers) <= int(level) {
		of.layers = append(of.layers, layer{})
	}
	t := &of.layers[level]
	if t.firstKicked = firstKicked; !s.placeBodies(w, t) {
		return
	}
	colourings, batches := w.sortByKind(), 0
	for i := range colourings {
		c := &colourings[i]
		// Freeing the rows first, and in order, also brings them into the cache.
		if seam || len(c.edges) < len(w.bodies)/4 { // a seam does not list its bodies
			freeEnds(w.taken, c.edges)
		} else {
			freeBodies(w.taken, w.bodies)
		}
		c.assign(w.taken)
		batches += c.batches
	}
	if !s.lanes.fit(&t.lanes, batches) {
		return
	}
	lanes := t.lanes.items
	for i := range colourings {
		c := &colourings[i]
		c.fill(lanes[:c.batches])
		t.runs[i], lanes = run{c.kind, lanes[:c.batches]}, lanes[c.batches:]
		t.dataSize += c.batches * s.kernels.Constraints[c.kind].Stride
	}
	t.runCount = len(colourings)
}

func freeBodies(taken []uint32, bodies []record.Slot) {
	for _, slot := range bodies {
		taken[slot] = 0
	}
}

func freeEnds(taken []uint32, edges []record.Edge) {
	for _, e := range edges {
		for _, end := range [2]uint{uint(e.A), uint(e.B)} {
			if end < uint(len(taken)) {
				taken[end] = 0
			}
		}
	}
}

// sortByKind parts the edges, keeping their order within each kind.
func (w *scratch) sortByKind() []colouring {
	rest, sorted, colours, count := w.edges, w.sorted, w.colours, 0
	for kinds := w.kinds; kinds != 0; kinds &= kinds - 1 {
		c := &w.colourings[count]
		count++
		if c.kind, c.edges = record.Kind(bits.TrailingZeros32(kinds)), rest; kinds&(kinds-1) != 0 {
			taken := extract(c.kind, rest, sorted)
			c.edges, sorted, rest = sorted[:taken], sorted[taken:], rest[:len(rest)-taken]
		}
		c.colours, colours = colours[:len(c.edges)], colours[len(c.edges):]
	}
	return w.colourings[:count]
}

// extract moves the edges of a kind to another list and closes up the rest. It returns how many it moved.
func extract(kind record.Kind, from, to []record.Edge) (moved int) {
	for i := range from {
		e := &from[i]
		wanted := num.OneIf(e.Kind() == kind)
		to[moved], from[i-moved] = *e, *e
		moved += wanted
	}
	return moved
}

// placeBodies makes a layer's list of slots, and gives each static or kinematic end a ghost of its own.
// Kernels write both ends, so a shared one would be a race between tasks, and within a task would take
// a NaN from one island to the others. It returns false if an arena is too small.
func (s *Solver) placeBodies(w *scratch, t *layer) bool {
	driven := 0
	for _, i := range w.anchored {
		driven += num.OneIf(min(w.edges[i].A, w.edges[i].B) < record.Fixed)
	}
	if haveSlots := s.slots.fit(&t.slotRoom, len(w.bodies)+driven); !s.ghosts.fit(&t.anchors, len(w.anchored)) || !haveSlots {
		return false
	}
	t.slots, t.drivenCount = t.slotRoom.items, driven
	copy(t.slots, w.bodies)
	first := record.End(s.chunks.Rows + t.anchors.first)
	nextDriven, nextStatic := 0, first+record.End(driven)
	for _, i := range w.anchored {
		end := &w.edges[i].A
		if *end >= 0 {
			end = &w.edges[i].B
		}
		if *end == record.Fixed {
			*end = nextStatic
			nextStatic++
			continue
		}
		t.anchors.items[nextDriven], *end = *end, first+record.End(nextDriven)
		t.slots[len(w.bodies)+nextDriven] = record.Slot(*end)
		nextDriven++
	}
	return true
}
