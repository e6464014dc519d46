package articulation

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// Set is all the articulations among the awake bodies. It depends only on the present joints and rows, and not on
// the order in which they came about.
type Set struct {
	All    []*Articulation // ascending by Low
	spare  []*Articulation // whose memory can be reused
	places []place         // by row; empty until there are joints
	owned  []bool          // by joint: an articulation solves it

	storage storage

	// Scratch, for Update.
	visited    []record.Row
	rows       []record.Row
	lockedRows []record.Row
	joints     []record.RigidJoint
	ordering   ordering
}

// Joints is where a Set learns of the rigid joints.
type Joints interface {
	// AppendRigid appends those on the body in a row, which may be past the last.
	AppendRigid(list []record.RigidJoint, row record.Row) []record.RigidJoint
	// LocksOf returns the locked axes of the body in such a row, if it is dynamic.
	LocksOf(row record.Row) record.Locks
}

// place locates a body in the set.
type place struct {
	articulation *Articulation
	body         bodyIndex
	found        bool // during an Update
}

// Of returns the articulation of the body at an end, or nil. Only a dynamic body can have one.
func (s *Set) Of(end record.End) *Articulation {
	if uint(end) >= uint(len(s.places)) {
		return nil
	}
	return s.places[end].articulation
}

// IndexOf returns the place in All of the articulation that a row is in.
func (s *Set) IndexOf(end record.End) int { return s.places[end].articulation.index }

// Owns reports whether an articulation solves a joint.
func (s *Set) Owns(joint int32) bool { return int(joint) < len(s.owned) && s.owned[joint] }

// Clear removes every articulation.
func (s *Set) Clear() {
	for _, m := range slices.Backward(s.All) {
		s.dissolve(m)
	}
	s.All, s.places, s.visited = s.All[:0], s.places[:0], s.visited[:0]
}

// Update is for when the joints or the bodies of some rows, out of so many, have changed. It makes an articulation of
// each set of bodies that rigid joints connect to them, but for a rag doll or a mesh that would be too costly to
// factorise, which the kernels then iterate. A locked body that would be left out gets an articulation to itself.
// It returns the rows that it looked at again, until the next call.
func (s *Set) Update(rows int, changed []record.Row, joints Joints) (visited []record.Row) {
	if s.visited = s.visited[:0]; len(changed) == 0 {
		return nil
	}
	s.places = buffer.Extended(s.places, rows)
	for _, row := range changed {
		if m := s.places[row].articulation; m != nil {
			s.dissolve(m)
		}
	}
	// Each part that is left of an articulation has a changed row, at the place where it was cut.
	if len(s.visited) > 0 {
		s.sweepDissolved()
	}
	for _, row := range changed {
		if !s.places[row].found && s.findConnected(row, joints) {
			s.addConnected(row, joints)
		}
	}
	for _, row := range s.visited {
		s.places[row].found = false
	}
	if len(s.visited) > 0 {
		slices.SortFunc(s.All, func(a, b *Articulation) int { return cmp.Compare(a.Low, b.Low) })
		for i, m := range s.All {
			m.index = i
		}
	}
	return s.visited
}

func (s *Set) sweepDissolved() {
	s.All = slices.DeleteFunc(s.All, func(m *Articulation) bool { return m.index < 0 })
}

// addConnected makes the articulations of the joints that have been found from a row.
func (s *Set) addConnected(first record.Row, joints Joints) {
	if s.number(); len(s.joints) == 0 {
		s.addAlone(first, joints)
		return
	}
	s.lockedRows = s.lockedRows[:0]
	for _, row := range s.rows {
		if joints.LocksOf(row) != 0 {
			s.lockedRows = append(s.lockedRows, row)
		}
	}
	if (len(s.lockedRows) > 0 || !s.isRagDoll()) && s.order() {
		s.add(joints)
		return
	}
	for _, row := range s.lockedRows {
		s.addAlone(row, joints)
	}
}

// addAlone makes an articulation of one locked body, without its joints.
func (s *Set) addAlone(row record.Row, joints Joints) {
	s.rows, s.joints = append(s.rows[:0], row), s.joints[:0]
	s.order()
	s.add(joints)
}

// dissolve frees an articulation's rows, joints and memory. The caller takes it out of All.
func (s *Set) dissolve(m *Articulation) {
	for row := range m.Rows {
		s.places[row], s.visited = place{}, append(s.visited, row)
	}
	for i := range m.joints {
		s.owned[m.joints[i].Index] = false
	}
	m.index, s.spare = -1, append(s.spare, m)
}

// findConnected lists the joints that are connected to a row, and reports whether there are any, or the row is locked.
func (s *Set) findConnected(first record.Row, joints Joints) bool {
	if s.joints = joints.AppendRigid(s.joints[:0], first); len(s.joints) == 0 && joints.LocksOf(first) == 0 {
		return false
	}
	dissolved := false
	visit := func(row record.Row) {
		if m := s.places[row].articulation; m != nil { // that of a locked body in a mesh, which has not changed itself
			s.dissolve(m)
			dissolved = true
		}
		s.places[row], s.visited = place{body: unplaced, found: true}, append(s.visited, row)
	}
	visit(first)
	for i := 0; i < len(s.joints); i++ { // the list grows
		for _, end := range [2]record.End{s.joints[i].A, s.joints[i].B} {
			if end >= 0 && !s.places[end].found {
				visit(record.Row(end))
				s.joints = joints.AppendRigid(s.joints, record.Row(end))
			}
		}
	}
	if dissolved {
		s.sweepDissolved()
	}
	return true
}

// number sorts the joints by index, and numbers the bodies in the order in which those name them. Rows move
// whenever any body sleeps, and that must not affect an articulation's rounding.
func (s *Set) number() {
	slices.SortFunc(s.joints, func(a, b record.RigidJoint) int { return cmp.Compare(a.Index, b.Index) })
	s.joints = slices.Compact(s.joints) // each end listed it
	s.rows = s.rows[:0]
	for i := range s.joints {
		for _, end := range [2]record.End{s.joints[i].A, s.joints[i].B} {
			if end >= 0 && s.places[end].body == unplaced {
				s.places[end].body, s.rows = bodyIndex(len(s.rows)), append(s.rows, record.Row(end))
			}
		}
	}
}

// A rag doll has from fewestDollBodies to dollBodies, and weighs at most dollMasses times its lightest. Fewer cost little.
const fewestDollBodies, dollBodies, dollMasses = 6, 24, 32

// isRagDoll reports whether the listed joints are a small tree of limp hinges that nothing holds, between bodies of like
// mass. No joint then bears more than a few times its own bodies' weight, so iteration holds it at a thirtieth of the cost.
func (s *Set) isRagDoll() bool {
	if len(s.rows) < fewestDollBodies || len(s.rows) > dollBodies || len(s.joints) != len(s.rows)-1 {
		return false
	}
	var masses [dollBodies]float64
	for i := range s.joints {
		j := &s.joints[i]
		if !j.Limp {
			return false
		}
		masses[s.places[j.A].body], masses[s.places[j.B].body] = j.Masses[0], j.Masses[1]
	}
	total := 0.0
	for _, mass := range masses {
		total += mass
	}
	return total <= dollMasses*slices.Min(masses[:len(s.rows)])
}

// order chooses the order of elimination, and reports whether the factorisation is cheap enough.
func (s *Set) order() bool {
	s.ordering.reset(len(s.rows))
	for i := range s.joints {
		if rigid := &s.joints[i]; min(rigid.A, rigid.B) >= 0 {
			s.ordering.link(s.places[rigid.A].body, s.places[rigid.B].body)
		}
	}
	return s.ordering.choose()
}

// add makes an articulation of what has been listed and ordered. It reuses the memory of an earlier one.
func (s *Set) add(joints Joints) {
	if len(s.spare) == 0 {
		s.spare = append(s.spare, new(Articulation))
	}
	m, nodes := s.spare[len(s.spare)-1], s.ordering.nodes
	s.All, s.spare = append(s.All, m), s.spare[:len(s.spare)-1]
	if len(s.joints) > 0 {
		s.owned = buffer.Extended(s.owned, max(len(s.owned), int(s.joints[len(s.joints)-1].Index)+1))
	}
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
		locks := joints.LocksOf(row)
		m.locks |= locks
		m.bodies = append(m.bodies, body{end: record.End(row), locks: locks, firstBlock: blockIndex(first), endBlock: blockIndex(len(m.blocks))})
		s.places[row].articulation, s.places[row].body = m, nodes[n].place
	}
	m.bodies = append(m.bodies, body{end: record.Fixed})
	for i := range s.joints {
		rigid := &s.joints[i]
		j := joint{RigidJoint: *rigid, a: m.bodyFor(rigid.A), b: m.bodyFor(rigid.B)}
		s.owned[rigid.Index] = true
		m.maxJointRows += maxRows(rigid.Kind)
		j.block = m.blockOf(min(j.a, j.b), max(j.a, j.b))
		m.joints, m.anchored = append(m.joints, j), m.anchored || j.block == noBlock
		if rigid.Kind == record.Pulley {
			m.pulleys, m.anchored = m.pulleys+1, true
		}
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
