package articulation

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// Set is all the articulations among the awake bodies. It depends only on the rigid joints that it was last built from.
type Set struct {
	All    []Articulation
	places []place // by row; empty if there are no joints

	storage storage

	// Scratch, for Build.
	next     []int32 // by 2*joint + side: the next end on the same body, plus 1
	rows     []record.Row
	joints   []int32
	ordering ordering
}

// place locates a body in the set.
type place struct {
	articulation int32 // an index in All plus 1, or 0 for none
	body         bodyIndex
	firstEnd     int32 // the head of its list in Set.next
	found        bool
}

// Of returns the articulation of the body at an end, or nil. Only a dynamic body can have one.
func (s *Set) Of(end record.End) *Articulation {
	if uint(end) >= uint(len(s.places)) || s.places[end].articulation == 0 {
		return nil
	}
	return &s.All[s.places[end].articulation-1]
}

// IndexOf returns the place in All of the articulation that a row is in.
func (s *Set) IndexOf(end record.End) int { return int(s.places[end].articulation) - 1 }

// Build makes an articulation of each set of bodies that rigid joints connect. It leaves out a mesh that would be
// too costly to factorise, which the kernels then iterate.
func (s *Set) Build(rows int, joints []record.RigidJoint) {
	if s.All, s.places = s.All[:0], s.places[:0]; len(joints) == 0 {
		return
	}
	s.places, s.next = buffer.Sized(s.places, rows), buffer.Sized(s.next, 2*len(joints))
	clear(s.places)
	for i, rigid := range joints {
		for side, end := range [2]record.End{rigid.A, rigid.B} {
			if end >= 0 {
				s.next[2*i+side], s.places[end].firstEnd = s.places[end].firstEnd, int32(2*i+side+1)
			}
		}
	}
	for row := range s.places {
		if p := &s.places[row]; p.firstEnd != 0 && !p.found {
			s.findConnected(record.Row(row), joints)
			s.number(joints)
			if s.order(joints) {
				s.add(joints)
			}
		}
	}
}

// findConnected lists the rows and the joints that are connected to a row, breadth first.
func (s *Set) findConnected(first record.Row, joints []record.RigidJoint) {
	s.rows, s.joints = s.rows[:0], s.joints[:0]
	find := func(row record.Row) {
		if p := &s.places[row]; !p.found {
			p.found, p.body, s.rows = true, unplaced, append(s.rows, row)
		}
	}
	find(first)
	for i := 0; i < len(s.rows); i++ { //nolint:intrange // The list grows.
		for end := s.places[s.rows[i]].firstEnd; end != 0; end = s.next[end-1] {
			index, side := (end-1)/2, (end-1)%2
			other := [2]record.End{joints[index].B, joints[index].A}[side]
			if other < 0 || side == 0 {
				s.joints = append(s.joints, index)
			}
			if other >= 0 {
				find(record.Row(other))
			}
		}
	}
}

// number sorts the joints by index, and numbers the bodies in the order in which those name them. Rows move
// whenever any body sleeps, and that must not affect an articulation's rounding.
func (s *Set) number(joints []record.RigidJoint) {
	slices.SortFunc(s.joints, func(a, b int32) int { return cmp.Compare(joints[a].Index, joints[b].Index) })
	s.rows = s.rows[:0]
	for _, i := range s.joints {
		for _, end := range [2]record.End{joints[i].A, joints[i].B} {
			if end >= 0 && s.places[end].body == unplaced {
				s.places[end].body, s.rows = bodyIndex(len(s.rows)), append(s.rows, record.Row(end))
			}
		}
	}
}

// order chooses the order of elimination, and reports whether the factorisation is cheap enough.
func (s *Set) order(joints []record.RigidJoint) bool {
	s.ordering.reset(len(s.rows))
	for _, i := range s.joints {
		if rigid := &joints[i]; min(rigid.A, rigid.B) >= 0 {
			s.ordering.link(s.places[rigid.A].body, s.places[rigid.B].body)
		}
	}
	return s.ordering.choose()
}

// add makes an articulation of what has been listed and ordered. It reuses the memory of an earlier one.
func (s *Set) add(joints []record.RigidJoint) {
	s.All = buffer.Extended(s.All, len(s.All)+1)
	m, nodes := &s.All[len(s.All)-1], s.ordering.nodes
	*m = Articulation{
		set: s, dynamicCount: bodyIndex(len(s.rows)), Low: slices.Min(s.rows), High: slices.Max(s.rows),
		bodies: m.bodies[:0], blocks: m.blocks[:0], joints: m.joints[:0],
		savedRows: m.savedRows, savedBodies: m.savedBodies,
	}
	for _, n := range s.ordering.order {
		first, row := len(m.blocks), s.rows[n]
		for _, other := range nodes[n].neighbours {
			m.blocks = append(m.blocks, block{later: nodes[other].place})
		}
		slices.SortFunc(m.blocks[first:], func(a, b block) int { return cmp.Compare(a.later, b.later) })
		m.bodies = append(m.bodies, body{end: record.End(row), firstBlock: blockIndex(first), endBlock: blockIndex(len(m.blocks))})
		s.places[row].articulation, s.places[row].body = int32(len(s.All)), nodes[n].place
	}
	m.bodies = append(m.bodies, body{end: record.Fixed})
	for _, i := range s.joints {
		rigid := &joints[i]
		j := joint{RigidJoint: *rigid, a: m.bodyFor(rigid.A), b: m.bodyFor(rigid.B)}
		m.maxJointRows += maxRows(rigid.Kind)
		j.block = m.blockOf(min(j.a, j.b), max(j.a, j.b))
		m.joints, m.anchored = append(m.joints, j), m.anchored || j.block == noBlock
	}
	m.jointedBodies = len(m.bodies)
}

// bodyFor returns the body at an end. Each kinematic end gets a copy of its own.
func (m *Articulation) bodyFor(end record.End) bodyIndex {
	switch {
	case end >= 0:
		return m.set.places[end].body
	case end == record.Fixed:
		return m.dynamicCount
	}
	m.bodies = append(m.bodies, body{end: end})
	return bodyIndex(len(m.bodies) - 1)
}

// blockOf returns the block that couples two bodies, or noBlock if one of them is not dynamic.
func (m *Articulation) blockOf(earlier, later bodyIndex) blockIndex {
	for i, k := range m.blocksOf(earlier) {
		if k.later == later {
			return m.bodies[earlier].firstBlock + blockIndex(i)
		}
	}
	return noBlock
}
