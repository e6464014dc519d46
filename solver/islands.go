package solver

import (
	"math/bits"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// islands is a union-find over the awake rows. A set's root is its lowest row, so the result does
// not depend on the order of the unions. Chunks join their own rows in parallel, into fragments,
// and only the few bridges between fragments are left for one worker. Zero stands for a row on its
// own, so rows with no edge cost next to nothing.
type islands struct {
	rows   []rowLink  // by row
	roots  []rootLink // by row: zero except for those in merged
	merged []bridge   // in order: b was joined to a

	// By chunk and level: the rows with a constraint in the node that many levels above their tile.
	// It is filled in every plan, and empty between plans.
	reached     []rowSet
	wereReached []rowSet // in the last plan
	levels      int
}

// rowLink places a row in its fragment. It is the distance back to the root or, at the root of a
// fragment with an edge, minus its size.
type rowLink int32

func (l rowLink) back() int { return int(l &^ (l >> 31)) }

// rootLink places a fragment in its island.
type rootLink struct {
	back   record.Row // to its parent, and in the end to the island's root
	gained int32      // rows, from the fragments joined to it
}

// Island returns the lowest row that constraints connect to a row.
func (s *Solver) Island(row record.Row) record.Row {
	fragment := s.fragment(row)
	return fragment - s.roots[fragment].back
}

func (s *islands) fragment(row record.Row) record.Row { return row - record.Row(s.rows[row].back()) }

func (s *islands) size(root record.Row) int32 {
	return int32(max(-s.rows[root], 1)) + s.roots[root].gained
}

// isLarge reports whether an island is cut into tiles: if it is larger than a chunk.
func (s *Solver) isLarge(island record.Row) bool { return int(s.size(island)) > s.chunks.Size }

// split undoes the joining of fragments.
func (s *islands) split() {
	for _, m := range s.merged {
		s.roots[m.a], s.roots[m.b] = rootLink{}, rootLink{}
	}
	s.merged = s.merged[:0]
}

func (s *Solver) findIslands() {
	edges := max(s.mostEdges(), s.chunks.Size/4)
	for i := range s.scratch {
		w := &s.scratch[i]
		w.inner, w.others = buffer.Sized(w.inner, edges), buffer.Sized(w.others, edges)
	}
	s.workers.Run(s.chunks.Count, s.jobs.link)
	s.workers.Run(s.chunks.Count, s.jobs.bridge)
	for i := range s.patches {
		s.stats.Crossings += len(s.patches[i].crossings)
		for _, b := range s.patches[i].bridges {
			s.join(b)
		}
	}
	for _, m := range slices.Backward(s.merged) {
		fragment := &s.roots[m.b]
		fragment.back += s.roots[m.b-fragment.back].back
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

// linkChunk joins a chunk's rows into fragments, and lists the edges that leave it.
func (s *Solver) linkChunk(chunk, worker int) {
	p, w := &s.patches[chunk], &s.scratch[worker]
	if !p.changed {
		return
	}
	first, end := s.chunks.Range(chunk)
	edges, f := s.edges[chunk], &w.forest
	inner, others := findInner(edges, record.End(first), uint32(end-first), w.inner, w.others)
	f.parents, f.touched = loneRows, [record.MaxChunk]uint8{}
	p.crossings, p.machineContacts = p.crossings[:0], p.machineContacts[:0]
	if len(s.machines.All) > 0 {
		p.machineContacts = buffer.Sized(p.machineContacts, max(len(others), s.chunks.Size/2))[:0]
	}
	for _, i := range others {
		if edges[i].Kind() >= record.DiscContact && s.machines.owns(edges[i]) {
			p.machineContacts = append(p.machineContacts, edges[i])
		}
		if a, b := dynamicEnds(edges[i]); int(a) >= first && int(b) < end {
			f.touched[int(a)-first] = 1
		} else {
			p.crossings = append(p.crossings, crossing{edge: edges[i], seam: s.seam(a, b)})
		}
	}
	f.join(inner)
	p.touched = setOf(&f.touched)
	p.fragments = f.flatten(&p.touched, s.rows[first:end])
}

// findInner returns the ends of the edges that join two of some rows, and the places of the other edges.
// It has no branch that could be guessed wrong.
func findInner(edges []record.Edge, first record.End, rows uint32, inner []rowPair, others []int32) ([]rowPair, []int32) {
	count := 0
	for i := range edges {
		a, b := uint32(edges[i].A-first), uint32(edges[i].B-first)
		high := max(a, b)
		inner[count], others[i-count] = rowPair{a + b - high, high}, int32(i)
		count += num.OneIf(high < rows)
	}
	return inner[:count], others[:len(edges)-count]
}

// bridgeChunk notes the rows that a chunk's crossings reach, and the fragments that they join.
func (s *Solver) bridgeChunk(chunk, _ int) {
	p := &s.patches[chunk]
	bridges, last := p.bridges[:0], bridge{}
	for i := range p.crossings {
		a, b := dynamicEnds(p.crossings[i].edge)
		s.reach(a, p.crossings[i].seam)
		s.reach(b, p.crossings[i].seam)
		if next := (bridge{s.fragment(a), s.fragment(b)}); next != last {
			bridges, last = append(bridges, next), next
		}
	}
	p.bridges = bridges
}

// reach notes that a row has a constraint in its tile or a seam above it.
func (s *Solver) reach(row record.Row, from taskID) {
	chunk, level := s.chunks.Of(row), s.levels-bits.Len32(uint32(from))
	s.reached[chunk*s.levels+level].addShared(int(row) - chunk*s.chunks.Size)
}

func (s *islands) root(fragment record.Row) record.Row {
	for link := &s.roots[fragment]; link.back != 0; link = &s.roots[fragment] {
		link.back += s.roots[fragment-link.back].back
		fragment -= link.back
	}
	return fragment
}

func (s *islands) join(fragments bridge) {
	a, b := s.root(fragments.a), s.root(fragments.b)
	if low, high := min(a, b), max(a, b); low != high {
		s.roots[low].gained += s.size(high)
		s.roots[high].back = high - low
		s.merged = append(s.merged, bridge{low, high})
	}
}
