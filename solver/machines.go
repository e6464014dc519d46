package solver

import (
	"github.com/jostle/jostle/internal/articulation"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// machines places package machine in the schedule. A machine's joints, and its contacts with what is not
// dynamic, are edges like any other to the islands, but no kernel gets them.
type machines struct {
	articulation.Set
	contacts []record.Edge
	holds    []bool        // by joint: it is in a machine
	seats    []machineSeat // by machine
}

// machineSeat is a machine's place among the tasks.
type machineSeat struct {
	task taskID
	next int32 // in that task, plus 1
}

// SetStruts finds the machines, and must come before Plan. They hold until the struts or the rows change.
func (s *Solver) SetStruts(rows int, struts []record.Strut) {
	m := &s.machines
	m.Build(rows, struts)
	m.holds, m.seats = buffer.Sized(m.holds, len(s.env.JointFrames)), buffer.Sized(m.seats, len(m.All))
	clear(m.holds)
	for _, st := range struts {
		m.holds[st.Index] = m.Of(max(st.A, st.B)) != nil
	}
}

// owns reports whether a machine solves an edge.
func (m *machines) owns(e record.Edge) bool {
	if m.Of(max(e.A, e.B)) == nil {
		return false
	}
	if e.Kind() < record.DiscContact {
		return m.holds[e.Index()]
	}
	return min(e.A, e.B) < 0
}

// seatMachines gives each machine its contacts and its task: its island's bundle, or else the lowest node
// of the tree that is above all its bodies. They then wait for that node.
func (s *Solver) seatMachines() {
	m := &s.machines
	for i := range s.tasks {
		s.tasks[i].firstMachine = 0
	}
	for i := range m.All {
		it := &m.All[i]
		to := s.seam(it.Low, it.High)
		for row := range it.Rows {
			s.reach(row, to)
		}
		if island := s.Island(it.Low); !s.isLarge(island) {
			to = s.bundle(s.chunks.Of(island))
		}
		m.seats[i], s.tasks[to].firstMachine = machineSeat{to, s.tasks[to].firstMachine}, int32(i+1)
	}
	m.contacts = m.contacts[:0]
	for i := 0; i < len(s.patches) && len(m.All) > 0; i++ {
		own := s.patches[i].machineContacts
		m.contacts = buffer.Extended(m.contacts, len(m.contacts)+len(own))
		copy(m.contacts[len(m.contacts)-len(own):], own)
	}
	m.SetContacts(m.contacts)
}

// machinesOf yields a task's machines whose islands have a refinement.
func (s *Solver) machinesOf(t *task, level refinement) func(yield func(*articulation.Machine) bool) {
	return func(yield func(*articulation.Machine) bool) {
		for i := t.firstMachine; i != 0; i = s.machines.seats[i-1].next {
			if m := &s.machines.All[i-1]; s.refinementOf(m.Low) == level && !yield(m) {
				return
			}
		}
	}
}
