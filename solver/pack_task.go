package solver

import (
	"math/bits"

	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// packChunk packs a chunk's bundle and subdomain, and the separator between it and the chunk before.
func (s *Solver) packChunk(chunk, worker int) {
	w, p, subdomain := &s.scratch[worker], &s.plans[chunk], s.subdomain(chunk)
	first := chunk * s.chunks.Size
	if t := &s.tasks[s.bundle(chunk)]; s.beginPacking(w, t, p.rerouted) {
		w.addBodies(first, &p.inBundle)
		s.addLocalEdges(w, chunk, &p.inBundle)
		s.packTask(w, t, 0, false)
	}
	if t := &s.tasks[subdomain]; s.beginPacking(w, t, p.rerouted) {
		inner := p.inSubdomain.minus(&p.inSeparators)
		w.addBodies(first, &p.inSeparators)
		firstKicked := len(w.bodies)
		w.addBodies(first, &inner)
		s.addLocalEdges(w, chunk, &p.inSubdomain)
		s.packTask(w, t, firstKicked, false)
	}
	// The lowest common ancestor of this subdomain and the one before. Each separator is that of one such pair.
	if t := &s.tasks[subdomain>>(1+bits.TrailingZeros32(uint32(subdomain)))]; chunk > 0 && s.beginPacking(w, t, false) {
		s.packTask(w, t, 0, true)
	}
}

// beginPacking reports whether a task must be packed, and if so empties it and the worker's lists.
func (s *Solver) beginPacking(w *scratch, t *task, rerouted bool) bool {
	if !s.packAll && !rerouted && !t.incoming.changed() {
		return false
	}
	for i := range t.layers {
		l := &t.layers[i]
		emptied := layer{slotSpan: l.slotSpan, lanes: l.lanes, standIns: l.standIns}
		emptied.lanes.items, emptied.standIns.items = l.lanes.items[:0], l.standIns.items[:0]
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

// addLocalEdges adds the edges that lie within a chunk and act on the given rows.
func (s *Solver) addLocalEdges(w *scratch, chunk int, rows *rowSet) {
	if *rows == (rowSet{}) {
		return
	}
	first, end := s.room(chunk)
	for edges := s.edges[chunk]; ; edges = edges[1:] {
		if edges = w.addInnerEdges(edges, record.End(first), uint32(end-first), rows); len(edges) == 0 {
			return
		}
		if a, b := dynamicEnds(edges[0]); int(a) >= first && int(b) < end && rows.count(uint32(int(a)-first)) != 0 {
			w.addEdge(edges[0])
		}
	}
}

// addInnerEdges is the fast path of addLocalEdges. It stops at the first edge with an end that is not one
// of the chunk's rows, and returns the edges from that one on.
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

// needsFiltering reports whether a task's lists may hold more than one layer, or edges that articulations solve.
func (s *Solver) needsFiltering() bool { return s.refined || len(s.articulations.All) > 0 }

// packTask adds a task's incoming transfers to the worker's lists, and packs a layer for each refinement in them.
// The listed bodies before firstKicked are kicked by a separator above.
func (s *Solver) packTask(w *scratch, t *task, firstKicked int, isSeparator bool) {
	for group := t.incoming.first; group != nil; group = group.next {
		for _, e := range group.edges {
			if e.Kind() == bodyOnly {
				w.bodies = append(w.bodies, record.Slot(e.A))
			} else {
				w.addEdge(e)
			}
		}
	}
	if !s.needsFiltering() {
		s.packLayer(w, t, 0, firstKicked, isSeparator)
		return
	}
	edges, bodies := append(w.taskEdges[:0], w.edges...), append(w.taskBodies[:0], w.bodies...)
	levelOf := func(e record.Edge) refinement { return s.refinementOf(record.Row(max(e.A, e.B))) }
	var levels refinements
	for _, slot := range bodies {
		levels |= 1 << s.refinementOf(record.Row(slot))
	}
	for i := 0; i < len(edges) && isSeparator; i++ { // a separator does not list its bodies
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
			if (!s.refined || levelOf(e) == level) && !s.articulations.owns(e) {
				w.addEdge(e)
			}
		}
		s.packLayer(w, t, level, unkicked, isSeparator)
	}
}
