package solver

import (
	"math/bits"

	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// packLayer makes slots and batches of the worker's lists. It gives up if an arena is too small.
func (s *Solver) packLayer(w *scratch, of *task, level refinement, firstKicked int, isSeparator bool) {
	if len(w.bodies)+len(w.edges) == 0 {
		return
	}
	for len(of.layers) <= int(level) {
		of.layers = append(of.layers, layer{})
	}
	t := &of.layers[level]
	if t.firstKicked = firstKicked; !s.assignSlots(w, t) {
		return
	}
	colourings, batches := w.sortByKind(), 0
	for i := range colourings {
		c := &colourings[i]
		// Clearing the rows' colours in order also brings them into the cache.
		if isSeparator || len(c.edges) < len(w.bodies)/4 { // a separator does not list its bodies
			clearColoursOfEnds(w.usedColours, c.edges)
		} else {
			clearColoursOfBodies(w.usedColours, w.bodies)
		}
		c.assign(w.usedColours)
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

func clearColoursOfBodies(used []uint32, bodies []record.Slot) {
	for _, slot := range bodies {
		used[slot] = 0
	}
}

func clearColoursOfEnds(used []uint32, edges []record.Edge) {
	for _, e := range edges {
		for _, end := range [2]uint{uint(e.A), uint(e.B)} {
			if end < uint(len(used)) {
				used[end] = 0
			}
		}
	}
}

// sortByKind groups the edges by kind, keeping their order within each, and returns a colouring for each kind.
func (w *scratch) sortByKind() []colouring {
	rest, sorted, colours, count := w.edges, w.sorted, w.colours, 0
	for kinds := w.kinds; kinds != 0; kinds &= kinds - 1 {
		c := &w.colourings[count]
		count++
		if c.kind, c.edges = record.Kind(bits.TrailingZeros32(kinds)), rest; kinds&(kinds-1) != 0 {
			moved := extract(c.kind, rest, sorted)
			c.edges, sorted, rest = sorted[:moved], sorted[moved:], rest[:len(rest)-moved]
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

// assignSlots makes a layer's list of slots, and points each static or kinematic end at a stand-in: a private
// copy of that body, in a slot past the awake rows. Kernels write both ends of a constraint, so a shared
// copy would be a race between tasks, and within a task would carry a NaN from one island to the others.
// It returns false if an arena is too small.
func (s *Solver) assignSlots(w *scratch, t *layer) bool {
	kinematic := 0
	for _, i := range w.anchored {
		kinematic += num.OneIf(min(w.edges[i].A, w.edges[i].B) < record.Fixed)
	}
	if haveSlots := s.slots.fit(&t.slotSpan, len(w.bodies)+kinematic); !s.standIns.fit(&t.standIns, len(w.anchored)) || !haveSlots {
		return false
	}
	t.slots, t.kinematicCount = t.slotSpan.items, kinematic
	copy(t.slots, w.bodies)
	first := record.End(s.chunks.Capacity() + t.standIns.first)
	nextKinematic, nextStatic := 0, first+record.End(kinematic)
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
		t.standIns.items[nextKinematic], *end = *end, first+record.End(nextKinematic)
		t.slots[len(w.bodies)+nextKinematic] = record.Slot(*end)
		nextKinematic++
	}
	return true
}
