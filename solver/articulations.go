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
	assignments []assignment  // by articulation
}

// assignment is an articulation's task, and its link in that task's list.
type assignment struct {
	task taskID
	next int32 // an index plus 1, or 0 at the end
}

// owns reports whether an articulation solves an edge.
func (a *articulations) owns(e record.Edge) bool {
	if a.Of(max(e.A, e.B)) == nil {
		return false
	}
	if e.Kind() < record.DiscContact {
		return e.Kind() == record.Lock || a.Owns(e.Index())
	}
	return min(e.A, e.B) < 0
}

// assignArticulations gives each articulation its contacts and its task. That is its island's bundle or,
// in a large island, the lowest common ancestor of its bodies' subdomains.
func (s *Solver) assignArticulations() {
	set := &s.articulations
	for i := range s.tasks {
		s.tasks[i].firstArticulation = 0
	}
	set.assignments = buffer.Sized(set.assignments, len(set.All))
	for i := range set.All {
		it := set.All[i]
		to := s.separator(it.Low, it.High)
		for row := range it.Rows {
			s.markUsed(row, to)
		}
		if island := s.Island(it.Low); !s.isLarge(island) {
			to = s.bundle(s.chunks.Of(island))
		}
		set.assignments[i], s.tasks[to].firstArticulation = assignment{to, s.tasks[to].firstArticulation}, int32(i+1)
	}
	set.contacts = set.contacts[:0]
	for i := 0; i < len(s.plans) && len(set.All) > 0; i++ {
		own := s.plans[i].articulationContacts
		set.contacts = buffer.Extended(set.contacts, len(set.contacts)+len(own))
		copy(set.contacts[len(set.contacts)-len(own):], own)
	}
	set.SetContacts(set.contacts)
}

// articulationsOf yields the articulations in one layer of a task.
func (s *Solver) articulationsOf(t *task, level refinement) func(yield func(*articulation.Articulation) bool) {
	return func(yield func(*articulation.Articulation) bool) {
		for i := t.firstArticulation; i != 0; i = s.articulations.assignments[i-1].next {
			if it := s.articulations.All[i-1]; s.refinementOf(it.Low) == level && !yield(it) {
				return
			}
		}
	}
}
