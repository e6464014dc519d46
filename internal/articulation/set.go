package articulation

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// Set is all the machines among the awake bodies. It depends on the struts, and on
// nothing that came before.
type Set struct {
	All    []Machine
	places []place // by row; empty if there are no struts

	room room

	// Scratch.
	next     []int32 // by 2*strut + side: the next end on the same body, plus 1
	rows     []record.Row
	struts   []int32
	ordering ordering
}

// place is a body's part in a machine.
type place struct {
	machine  int32 // plus 1
	body     bodyIndex
	firstEnd int32 // plus 1
	found    bool
}

// Of returns the machine that a row is in, or nil. Any other end, and a ghost's slot, is in none.
func (s *Set) Of(end record.End) *Machine {
	if uint(end) >= uint(len(s.places)) || s.places[end].machine == 0 {
		return nil
	}
	return &s.All[s.places[end].machine-1]
}

// IndexOf returns the place in All of the machine that a row is in.
func (s *Set) IndexOf(end record.End) int { return int(s.places[end].machine) - 1 }

// Build makes a machine of each set of bodies that struts connect, apart from wide meshes.
func (s *Set) Build(rows int, struts []record.Strut) {
	if s.All, s.places = s.All[:0], s.places[:0]; len(struts) == 0 {
		return
	}
	s.places, s.next = buffer.Sized(s.places, rows), buffer.Sized(s.next, 2*len(struts))
	clear(s.places)
	for i, st := range struts {
		for side, end := range [2]record.End{st.A, st.B} {
			if end >= 0 {
				s.next[2*i+side], s.places[end].firstEnd = s.places[end].firstEnd, int32(2*i+side+1)
			}
		}
	}
	for row := range s.places {
		if p := &s.places[row]; p.firstEnd != 0 && !p.found {
			s.flood(record.Row(row), struts)
			s.number(struts)
			if s.order(struts) {
				s.add(struts)
			}
		}
	}
}

// flood lists the rows and the struts that are connected to a row.
func (s *Set) flood(first record.Row, struts []record.Strut) {
	s.rows, s.struts = s.rows[:0], s.struts[:0]
	find := func(row record.Row) {
		if p := &s.places[row]; !p.found {
			p.found, p.body, s.rows = true, unplaced, append(s.rows, row)
		}
	}
	find(first)
	for i := 0; i < len(s.rows); i++ { //nolint:intrange // The list grows.
		for end := s.places[s.rows[i]].firstEnd; end != 0; end = s.next[end-1] {
			index, side := (end-1)/2, (end-1)%2
			other := [2]record.End{struts[index].B, struts[index].A}[side]
			if other < 0 || side == 0 {
				s.struts = append(s.struts, index)
			}
			if other >= 0 {
				find(record.Row(other))
			}
		}
	}
}

// number puts the struts in the order of their joints, and the rows in the order in which those name them. Rows move
// whenever any body sleeps, and that must not show in a machine's rounding.
func (s *Set) number(struts []record.Strut) {
	slices.SortFunc(s.struts, func(a, b int32) int { return cmp.Compare(struts[a].Index, struts[b].Index) })
	s.rows = s.rows[:0]
	for _, i := range s.struts {
		for _, end := range [2]record.End{struts[i].A, struts[i].B} {
			if end >= 0 && s.places[end].body == unplaced {
				s.places[end].body, s.rows = bodyIndex(len(s.rows)), append(s.rows, record.Row(end))
			}
		}
	}
}

func (s *Set) order(struts []record.Strut) bool {
	s.ordering.reset(len(s.rows))
	for _, i := range s.struts {
		if st := &struts[i]; min(st.A, st.B) >= 0 {
			s.ordering.link(s.places[st.A].body, s.places[st.B].body)
		}
	}
	return s.ordering.choose()
}

// add makes a machine of what has been listed and ordered, in the memory of an earlier one.
func (s *Set) add(struts []record.Strut) {
	s.All = buffer.Extended(s.All, len(s.All)+1)
	m, nodes := &s.All[len(s.All)-1], s.ordering.nodes
	*m = Machine{
		set: s, count: bodyIndex(len(s.rows)), Low: slices.Min(s.rows), High: slices.Max(s.rows),
		bodies: m.bodies[:0], blocks: m.blocks[:0], joints: m.joints[:0],
		keptRows: m.keptRows, keptBodies: m.keptBodies,
	}
	for _, n := range s.ordering.order {
		first, row := len(m.blocks), s.rows[n]
		for _, other := range nodes[n].neighbours {
			m.blocks = append(m.blocks, block{later: nodes[other].place})
		}
		slices.SortFunc(m.blocks[first:], func(a, b block) int { return cmp.Compare(a.later, b.later) })
		m.bodies = append(m.bodies, body{end: record.End(row), firstBlock: blockIndex(first), endBlock: blockIndex(len(m.blocks))})
		s.places[row].machine, s.places[row].body = int32(len(s.All)), nodes[n].place
	}
	m.bodies = append(m.bodies, body{end: record.Fixed})
	for _, i := range s.struts {
		st := &struts[i]
		j := joint{Strut: *st, a: m.bodyFor(st.A), b: m.bodyFor(st.B)}
		m.mostJointRows += mostRows(st.Kind)
		j.block = m.blockOf(min(j.a, j.b), max(j.a, j.b))
		m.joints, m.anchored = append(m.joints, j), m.anchored || j.block == noBlock
	}
	m.jointedBodies = len(m.bodies)
}

// bodyFor returns the body at an end. Each kinematic end gets a copy of its own.
func (m *Machine) bodyFor(end record.End) bodyIndex {
	switch {
	case end >= 0:
		return m.set.places[end].body
	case end == record.Fixed:
		return m.count
	}
	m.bodies = append(m.bodies, body{end: end})
	return bodyIndex(len(m.bodies) - 1)
}

func (m *Machine) blockOf(earlier, later bodyIndex) blockIndex {
	for i, k := range m.blocksOf(earlier) {
		if k.later == later {
			return m.bodies[earlier].firstBlock + blockIndex(i)
		}
	}
	return noBlock
}
