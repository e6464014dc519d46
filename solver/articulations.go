package solver

import (
	"github.com/jostle/jostle/internal/articulation"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// articulations places the articulations in the schedule. Their joints, and their contacts with static and
// kinematic bodies, connect islands as any edge does, but are not packed for the kernels.
type articulations struct {
	articulation.Set
	contacts    []record.Edge // of all articulations, against static and kinematic bodies
	ownsJoint   []bool        // by joint: an articulation solves it
	assignments []assignment  // by articulation
}

// assignment is an articulation's task, and its link in that task's list.
type assignment struct {
	task taskID
	next int32 // an index plus 1, or 0 at the end
}

// SetStruts builds the articulations from the rigid joints, and must come before Plan. They hold until
// those joints or the rows change.
func (s *Solver) SetStruts(rows int, joints []record.Strut) {
	all := &s.articulations
	all.Build(rows, joints)
	all.ownsJoint, all.assignments = buffer.Sized(all.ownsJoint, len(s.env.JointFrames)), buffer.Sized(all.assignments, len(all.All))
	clear(all.ownsJoint)
	for _, joint := range joints {
		all.ownsJoint[joint.Index] = all.Of(max(joint.A, joint.B)) != nil
	}
}

// owns reports whether an articulation solves an edge.
func (a *articulations) owns(e record.Edge) bool {
	if a.Of(max(e.A, e.B)) == nil {
		return false
	}
	if e.Kind() < record.DiscContact {
		return a.ownsJoint[e.Index()]
	}
	return min(e.A, e.B) < 0
}

// assignArticulations gives each articulation its contacts and its task. That is its island's bundle or,
// in a large island, the lowest common ancestor of its bodies' subdomains.
func (s *Solver) assignArticulations() {
	all := &s.articulations
	for i := range s.tasks {
		s.tasks[i].firstArticulation = 0
	}
	for i := range all.All {
		it := &all.All[i]
		to := s.separator(it.Low, it.High)
		for row := range it.Rows {
			s.markUsed(row, to)
		}
		if island := s.Island(it.Low); !s.isLarge(island) {
			to = s.bundle(s.chunks.Of(island))
		}
		all.assignments[i], s.tasks[to].firstArticulation = assignment{to, s.tasks[to].firstArticulation}, int32(i+1)
	}
	all.contacts = all.contacts[:0]
	for i := 0; i < len(s.plans) && len(all.All) > 0; i++ {
		own := s.plans[i].articulationContacts
		all.contacts = buffer.Extended(all.contacts, len(all.contacts)+len(own))
		copy(all.contacts[len(all.contacts)-len(own):], own)
	}
	all.SetContacts(all.contacts)
}

// articulationsOf yields the articulations in one layer of a task.
func (s *Solver) articulationsOf(t *task, level refinement) func(yield func(*articulation.Articulation) bool) {
	return func(yield func(*articulation.Articulation) bool) {
		for i := t.firstArticulation; i != 0; i = s.articulations.assignments[i-1].next {
			if it := &s.articulations.All[i-1]; s.refinementOf(it.Low) == level && !yield(it) {
				return
			}
		}
	}
}
