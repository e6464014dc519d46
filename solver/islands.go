package solver

import (
	"math/bits"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// islands is a union-find over the awake rows, in two stages. In parallel, each chunk joins its rows into
// fragments: the sets that the edges within the chunk connect. One worker then joins the fragments along
// the few edges between chunks.
//
// A set's root is its lowest row, so the result does not depend on the order of the unions. A link of
// zero stands for a row on its own, so rows with no edge cost next to nothing.
type islands struct {
	rows   []rowLink      // by row
	roots  []rootLink     // by row: zero except for those in merged
	merged []fragmentPair // the unions of fragments, in order: b was put under a

	// By chunk and height: the rows that the task so far above their subdomain uses, through a crossing or
	// an articulation. It is filled in every plan, and empty between plans.
	usedAt     []rowSet
	lastUsedAt []rowSet // the same, from the last plan
	treeHeight int      // the number of nodes from a subdomain to the root, both included
}

// rowLink places a row in its fragment. It is the distance back to the root or, at the root of a
// fragment with an edge, minus its size.
type rowLink int32

// back returns the distance to the root, which is 0 for a negative link.
func (l rowLink) back() int { return int(l &^ (l >> 31)) }

// rootLink places a fragment in its island.
type rootLink struct {
	back      record.Row // the distance to its parent, and once all are joined to the island's root
	extraRows int32      // the rows of the fragments under it
}

// Island returns the lowest row that constraints connect to a row.
func (s *Solver) Island(row record.Row) record.Row {
	fragment := s.fragment(row)
	return fragment - s.roots[fragment].back
}

func (s *islands) fragment(row record.Row) record.Row { return row - record.Row(s.rows[row].back()) }

func (s *islands) size(root record.Row) int32 {
	return int32(max(-s.rows[root], 1)) + s.roots[root].extraRows
}

// isLarge reports whether an island is larger than a chunk, and so is cut into subdomains.
func (s *Solver) isLarge(island record.Row) bool { return int(s.size(island)) > s.chunks.Size }

// undoMerges separates the islands into their fragments again.
func (s *islands) undoMerges() {
	for _, m := range s.merged {
		s.roots[m.a], s.roots[m.b] = rootLink{}, rootLink{}
	}
	s.merged = s.merged[:0]
}

func (s *Solver) findIslands() {
	edges := max(s.maxEdges(), s.chunks.Size/4)
	for i := range s.scratch {
		w := &s.scratch[i]
		w.inner, w.others = buffer.Sized(w.inner, edges), buffer.Sized(w.others, edges)
	}
	s.workers.Run(s.chunks.Count, s.jobs.link)
	s.workers.Run(s.chunks.Count, s.jobs.scanCrossings)
	for i := range s.plans {
		s.stats.Crossings += len(s.plans[i].crossings)
		for _, b := range s.plans[i].fragmentPairs {
			s.join(b)
		}
	}
	// In reverse order a parent already points at its root, so one pass flattens the forest.
	for _, m := range slices.Backward(s.merged) {
		fragment := &s.roots[m.b]
		fragment.back += s.roots[m.b-fragment.back].back
	}
}

// dynamicEnds returns the rows of an edge's dynamic bodies, lower first. If it has only one, both are that.
func dynamicEnds(e record.Edge) (a, b record.Row) {
	high := max(e.A, e.B)
	if low := min(e.A, e.B); low >= 0 {
		return record.Row(low), record.Row(high)
	}
	return record.Row(high), record.Row(high)
}

// linkChunk joins a chunk's rows into fragments, and lists the edges that leave it.
func (s *Solver) linkChunk(chunk, worker int) {
	p, w := &s.plans[chunk], &s.scratch[worker]
	if !p.changed {
		return
	}
	first, end := s.room(chunk)
	edges, f := s.edges[chunk], &w.unionFind
	inner, others := findInner(edges, record.End(first), uint32(end-first), w.inner, w.others)
	f.parents, f.touched = singletons, [record.MaxChunk]uint8{}
	p.crossings, p.articulationContacts = p.crossings[:0], p.articulationContacts[:0]
	if len(s.articulations.All) > 0 {
		p.articulationContacts = buffer.Sized(p.articulationContacts, max(len(others), s.chunks.Size/2))[:0]
	}
	for _, i := range others {
		if edges[i].Kind() >= record.DiscContact && s.articulations.owns(edges[i]) {
			p.articulationContacts = append(p.articulationContacts, edges[i])
		}
		if a, b := dynamicEnds(edges[i]); int(a) >= first && int(b) < end {
			f.touched[int(a)-first] = 1
		} else {
			p.crossings = append(p.crossings, crossing{edge: edges[i], separator: s.separator(a, b)})
		}
	}
	f.join(inner)
	p.touched = setOf(&f.touched)
	p.fragments = f.flatten(&p.touched, s.rows[first:end])
}

// findInner returns the ends of the edges that lie within first..first+rows, and the indices of the other
// edges. It is branch-free, since the two sorts are mixed unpredictably.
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

// scanCrossings marks the rows that a chunk's crossings use, and lists the fragments that they join.
func (s *Solver) scanCrossings(chunk, _ int) {
	p := &s.plans[chunk]
	pairs, last := p.fragmentPairs[:0], fragmentPair{}
	for i := range p.crossings {
		a, b := dynamicEnds(p.crossings[i].edge)
		s.markUsed(a, p.crossings[i].separator)
		s.markUsed(b, p.crossings[i].separator)
		if next := (fragmentPair{s.fragment(a), s.fragment(b)}); next != last {
			pairs, last = append(pairs, next), next
		}
	}
	p.fragmentPairs = pairs
}

// markUsed records that a row is used by a task: its subdomain, or a separator above that.
func (s *Solver) markUsed(row record.Row, by taskID) {
	chunk, height := s.chunks.Of(row), s.treeHeight-bits.Len32(uint32(by))
	s.usedAt[chunk*s.treeHeight+height].addShared(int(row) - chunk*s.chunks.Size)
}

func (s *islands) root(fragment record.Row) record.Row {
	for link := &s.roots[fragment]; link.back != 0; link = &s.roots[fragment] {
		link.back += s.roots[fragment-link.back].back
		fragment -= link.back
	}
	return fragment
}

func (s *islands) join(fragments fragmentPair) {
	a, b := s.root(fragments.a), s.root(fragments.b)
	if low, high := min(a, b), max(a, b); low != high {
		s.roots[low].extraRows += s.size(high)
		s.roots[high].back = high - low
		s.merged = append(s.merged, fragmentPair{low, high})
	}
}
