package scenefile

import (
	"math"

	"github.com/jostle/jostle/internal/wire"
)

// Progress is what the timed changes of an instance have done so far. With the file and a snapshot, it is all of a run.
type Progress struct {
	due          []float64 // By change: the steps taken when it is next made, or infinity.
	toggles      []string
	removedExits []bool
}

// NeededToResume reports whether a run needs the file besides a snapshot: for its changes, or for the names of its
// joints and of the places in its crowd.
func (s *Instance) NeededToResume() bool {
	return len(s.doc.Changes) > 0 || len(s.joints) > 0 || s.Crowd != nil
}

// Source returns the name and the text of the file, with which [Load] gives it again.
func (s *Instance) Source() (name, text string) { return s.name, string(s.text[:len(s.text)-1]) }

// SaveProgress writes what [ReadProgress] reads.
func (s *Instance) SaveProgress(out *wire.Writer) {
	out.Len(len(s.timers.list))
	for _, t := range s.timers.list {
		out.F64(min(t.due, math.MaxFloat64))
	}
	out.Len(len(s.toggles))
	for _, state := range s.toggles {
		out.Text(state.encode())
	}
	out.Len(len(s.crowdParts.allExits))
	for _, x := range s.crowdParts.allExits {
		out.Bool(x.removed)
	}
}

// ReadProgress leaves any fault in the reader.
func ReadProgress(in *wire.Reader) (p Progress) {
	for range in.Count(8) {
		due := in.F64()
		if due == math.MaxFloat64 {
			due = math.Inf(1)
		}
		p.due = append(p.due, due)
	}
	for range in.Count(4) {
		p.toggles = append(p.toggles, in.Text())
	}
	for range in.Count(1) {
		p.removedExits = append(p.removedExits, in.Bool())
	}
	return p
}

// Stage checks that a progress is of this file, and returns the function that takes it over.
func (s *Instance) Stage(p Progress) (adopt func(), ok bool) {
	if len(p.due) != len(s.timers.list) || len(p.toggles) != len(s.toggles) || len(p.removedExits) != len(s.crowdParts.allExits) {
		return nil, false
	}
	adoptToggles := make([]func(), len(s.toggles))
	for i, state := range s.toggles {
		var err error
		if adoptToggles[i], err = state.decode(p.toggles[i]); err != nil {
			return nil, false
		}
	}
	return func() {
		s.timers.due = 0
		for i, due := range p.due {
			s.timers.list[i].due = due
		}
		for _, adopt := range adoptToggles {
			adopt()
		}
		for i, removed := range p.removedExits {
			s.crowdParts.allExits[i].removed = removed
		}
	}, true
}
