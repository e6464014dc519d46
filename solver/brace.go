package solver

import (
	"math/bits"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// A pass over joints moves an impulse one link along, so a light chain under a heavy load stretches
// like a spring. A brace is a connected set of joints whose rigid rows are also solved all at once,
// by a sparse factorisation, before each solve and after each relax. Its impulses are its own. The
// kernels still run, for motors, springs and limits, and their rigid rows find little left to do.
const (
	// braceLoad is the weight of a set of jointed bodies, in its lightest member's, from which it is braced.
	braceLoad = 24
	// braceWork bounds the multiplications for each row of a factorisation. Chains, trees and a few
	// loops are within it. A mesh is not, and shares its load among many joints anyway.
	braceWork = 96
)

// brace is ranges of the arrays in braces.
type brace struct {
	struts    []strut
	rows      []braceRow
	mass      float64
	factored  bool
	low, high record.Row // of its bodies
	next      int32      // in its task, plus 1
}

// braces is every brace, and the memory for finding them.
type braces struct {
	all    []brace
	struts []strut
	rows   []braceRow
	matrix []float64

	nodes  []braceNode // by row
	links  []int32     // by 2*strut + side: the next on the same body, plus 1
	listed []bool      // by strut
	path   []braceStep
	order  []int32
}

type braceNode struct {
	link     int32 // its first, plus 1
	firstRow int32 // of the brace's that act on it, plus 1
	visited  bool
}

type braceStep struct {
	row       record.Row
	via, link int32 // the strut that led here; the next link to follow
}

// SetStruts chooses the joints to brace, and must come before Plan. The choice holds until the struts,
// the rows or the masses change, and depends on nothing else.
func (s *solver) SetStruts(rows int, struts []record.Strut) {
	b := &s.braces
	b.all, b.struts, b.rows = b.all[:0], b.struts[:0], b.rows[:0]
	if len(struts) == 0 {
		return
	}
	b.nodes, b.path = buffer.Sized(b.nodes, rows), buffer.Sized(b.path, rows)
	b.links, b.listed = buffer.Sized(b.links, 2*len(struts)), buffer.Sized(b.listed, len(struts))
	clear(b.nodes)
	clear(b.listed)
	for i, st := range struts {
		for side, end := range [2]record.End{st.A, st.B} {
			if end >= 0 {
				b.links[2*i+side], b.nodes[end].link = b.nodes[end].link, int32(2*i+side+1)
			}
		}
	}
	for row := range b.nodes {
		if node := &b.nodes[row]; node.link != 0 && !node.visited {
			order, mass, loaded := s.walk(record.Row(row), struts, b.order[:0])
			if b.order = order; !loaded || len(order) < 2 || !b.add(struts, order, mass) {
				for _, i := range order {
					s.env.JointImpulses[struts[i].Index].Braced = [3]float64{}
				}
			}
		}
	}
	b.place()
}

// walk lists the struts connected to a row, depth first, each after all beyond it. Eliminating a tree
// in that order fills in nothing between branches. It also weighs their bodies. A span between two
// supports counts as loaded whatever it weighs: its tension is many times what stands on it.
func (s *solver) walk(first record.Row, struts []record.Strut, order []int32) (_ []int32, mass float64, loaded bool) {
	b := &s.braces
	mostInvMass, supports, path := 0.0, 0, b.path[:0]
	enter := func(row record.Row, via int32) {
		b.nodes[row].visited = true
		mass, mostInvMass = mass+1/s.env.InvMass[row], max(mostInvMass, s.env.InvMass[row])
		path = append(path, braceStep{row, via, b.nodes[row].link})
	}
	for enter(first, -1); len(path) > 0; {
		at := &path[len(path)-1]
		if at.link == 0 {
			if path = path[:len(path)-1]; at.via >= 0 {
				order = append(order, at.via)
			}
			continue
		}
		i, side := (at.link-1)/2, (at.link-1)%2
		if at.link = b.links[at.link-1]; b.listed[i] {
			continue
		}
		b.listed[i] = true
		if other := [2]record.End{struts[i].B, struts[i].A}[side]; other >= 0 && !b.nodes[other].visited {
			enter(record.Row(other), i)
		} else {
			order, supports = append(order, i), supports+oneIf(other < 0)
		}
	}
	return order, mass, mass*mostInvMass >= braceLoad || supports > 1
}

func rowCount(holds record.Holds) int {
	return bits.OnesCount8(uint8(holds)) + oneIf(holds&record.HoldsPoint != 0)
}

// add makes a brace of struts, unless it would take too much work.
func (b *braces) add(struts []record.Strut, order []int32, mass float64) bool {
	firstStrut, firstRow, budget := len(b.struts), len(b.rows), 0
	for _, i := range order {
		budget += braceWork * rowCount(struts[i].Holds)
	}
	added := brace{mass: mass, low: record.Row(len(b.nodes))}
	for _, i := range order {
		here := int32(len(b.rows) - firstRow)
		first := here
		for _, end := range [2]record.End{struts[i].A, struts[i].B} {
			if end >= 0 {
				if b.nodes[end].firstRow == 0 {
					b.nodes[end].firstRow = here + 1
				}
				first = min(first, b.nodes[end].firstRow-1)
				added.low, added.high = min(added.low, record.Row(end)), max(added.high, record.Row(end))
			}
		}
		b.struts = append(b.struts, strut{Strut: struts[i]})
		for range rowCount(struts[i].Holds) {
			b.rows = append(b.rows, braceRow{first: first})
			for j := int(first); j < len(b.rows)-firstRow; j++ {
				budget -= 1 + j - int(max(first, b.rows[firstRow+j].first))
			}
		}
		if budget < 0 {
			b.struts, b.rows = b.struts[:firstStrut], b.rows[:firstRow]
			return false
		}
	}
	added.struts, added.rows = b.struts[firstStrut:], b.rows[firstRow:]
	b.all = append(b.all, added)
	return true
}

// place points the braces into the arrays, which have stopped growing.
func (b *braces) place() {
	struts, rows, entries := b.struts, b.rows, 0
	for i := range b.all {
		it := &b.all[i]
		it.struts, struts = struts[:len(it.struts)], struts[len(it.struts):]
		it.rows, rows = rows[:len(it.rows)], rows[len(it.rows):]
		for j := range it.rows {
			entries += j - int(it.rows[j].first)
		}
	}
	b.matrix = buffer.Sized(b.matrix, entries)
	rest := b.matrix
	for _, it := range b.all {
		for j := range it.rows {
			width := j - int(it.rows[j].first)
			it.rows[j].lower, rest = rest[:width], rest[width:]
		}
	}
}

// raiseBraces makes each brace's bodies wait for the lowest node of the tree that is above them all.
func (s *solver) raiseBraces() {
	for _, b := range s.braces.all {
		to := s.seam(b.low, b.high)
		for i := range b.struts {
			first, second := dynamicEnds(record.Edge{A: b.struts[i].A, B: b.struts[i].B})
			s.reach(first, to)
			s.reach(second, to)
		}
	}
}

// routeBraces gives each brace to that node, or to its island's bundle.
func (s *solver) routeBraces() {
	for i := range s.tasks {
		s.tasks[i].firstBrace = 0
	}
	for i := range s.braces.all {
		b := &s.braces.all[i]
		t := &s.tasks[s.seam(b.low, b.high)]
		if island := s.Island(b.low); !s.isLarge(island) {
			t = &s.tasks[s.bundle(s.chunks.Of(island))]
		}
		b.next, t.firstBrace = t.firstBrace, int32(i+1)
	}
}

func (s *solver) runBraces(t *task, pass func(*brace, *record.Env)) {
	for i := t.firstBrace; i != 0; i = s.braces.all[i-1].next {
		pass(&s.braces.all[i-1], s.env)
	}
}
