package solver

import (
	"math/bits"
	"slices"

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

// rowLink places a row in its fragment.
type rowLink struct {
	back uint16 // rows to the fragment's root
	size uint16 // at the root of a fragment with an edge
}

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

func (s *islands) fragment(row record.Row) record.Row { return row - record.Row(s.rows[row].back) }

func (s *islands) size(root record.Row) int32 {
	return int32(max(s.rows[root].size, 1)) + s.roots[root].gained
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

// forest is a union-find over one chunk's rows. No parent is above its child.
type forest [record.MaxChunk]uint16

var loneRows = func() (f forest) {
	for row := range f {
		f[row] = uint16(row)
	}
	return f
}()

func (f *forest) parent(row uint32) uint32 { return uint32(f[row%record.MaxChunk]) }

func (f *forest) adopt(row, parent uint32) { f[row%record.MaxChunk] = uint16(parent) }

func (f *forest) root(row uint32) uint32 {
	for f.parent(row) != row {
		f.adopt(row, f.parent(f.parent(row)))
		row = f.parent(row)
	}
	return row
}

// joinRows joins the ends of edges until it comes to one that is not within the rows, and returns the
// edges from that one on.
func (f *forest) joinRows(edges []record.Edge, first record.End, rows uint32, touched *[record.MaxChunk]uint8) []record.Edge {
	for i := range edges {
		a, b := uint32(edges[i].A-first), uint32(edges[i].B-first)
		if a >= rows || b >= rows {
			return edges[i:]
		}
		touched[a%record.MaxChunk], touched[b%record.MaxChunk] = 1, 1
		// Two steps nearly always reach a root, and leave no branch to guess.
		rootA, rootB := f.parent(f.parent(a)), f.parent(f.parent(b))
		if f.parent(rootA)+f.parent(rootB) != rootA+rootB {
			rootA, rootB = f.root(rootA), f.root(rootB)
		}
		apart := int32(rootB - rootA)
		low := rootA + uint32(apart&(apart>>31))
		f.adopt(rootA+rootB-low, low)
		f.adopt(b, low)
	}
	return nil
}

// linkChunk joins a chunk's rows into fragments, and lists the edges that leave it.
func (s *Solver) linkChunk(chunk, _ int) {
	p := &s.patches[chunk]
	if !p.changed {
		return
	}
	first, end := s.chunks.Range(chunk)
	f, touched := loneRows, [record.MaxChunk]uint8{}
	p.crossings = p.crossings[:0]
	for edges := s.edges[chunk]; ; edges = edges[1:] {
		if edges = f.joinRows(edges, record.End(first), uint32(end-first), &touched); len(edges) == 0 {
			break
		}
		if a, b := dynamicEnds(edges[0]); int(a) >= first && int(b) < end {
			touched[int(a)-first] = 1
		} else {
			p.crossings = append(p.crossings, crossing{edge: edges[0], seam: s.seam(a, b)})
		}
	}
	p.touched = setOf(&touched)
	p.fragments = f.flatten(&p.touched, s.rows[first:end])
}

// flatten writes the links of a chunk's rows, and returns the number of fragments among the touched.
func (f *forest) flatten(touched *rowSet, rows []rowLink) (fragments int) {
	clear(rows)
	for i, word := range touched {
		for ; word != 0; word &= word - 1 {
			row := uint32(64*i + bits.TrailingZeros64(word))
			root := f.parent(f.parent(row))
			f.adopt(row, root)
			rows[row].back = uint16(row - root)
			rows[root].size++
			fragments += oneIf(row == root)
		}
	}
	return fragments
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
