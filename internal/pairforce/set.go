package pairforce

import (
	"math"
	"sync"

	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/soa"
)

// Set holds a world's pair forces.
type Set struct {
	store   *store.Store
	Handles soa.Handles
	laws    []law // by index

	// What follows from the laws.
	live                  []*law  // in the order of their indices. A set of forces has a bit for each
	centerRange, gapRange float64 // the greatest Range of each sort, or -Inf if there is no such law

	// Scratch.
	awake       grid // its sites are by proxy
	lead        float64
	hasSleepers bool
	chunks      []chunkState
	jobs        struct{ locate, apply pool.Job }

	own, fixed site // for AppendLinkedSleepers

	surveying sync.Mutex
	survey    grid // of all sites, for Each
}

// New returns a set with no forces.
func New(st *store.Store) *Set {
	s := &Set{store: st}
	s.jobs.locate, s.jobs.apply = s.locateChunk, s.applyChunk
	return s
}

// Any reports whether there is a force. Without one a step calls nothing else here.
func (s *Set) Any() bool { return len(s.live) > 0 }

// Add adds a force that has been checked.
func (s *Set) Add(def *Def) soa.Handle {
	handle := s.Handles.New()
	s.makeRoom()
	s.Change(handle.Index, def)
	return handle
}

// makeRoom gives every index a law.
func (s *Set) makeRoom() {
	for len(s.laws) < s.Handles.Indices() {
		s.laws = append(s.laws, law{})
	}
}

// Change replaces a force's definition.
func (s *Set) Change(index uint32, def *Def) {
	s.laws[index].set(def)
	s.listLive()
}

// Remove removes a force.
func (s *Set) Remove(handle soa.Handle) {
	s.Handles.Free(handle)
	s.listLive()
}

// Def returns a view of a force's definition.
func (s *Set) Def(index uint32) *Def { return &s.laws[index].Def }

func (s *Set) listLive() {
	s.live, s.centerRange, s.gapRange = s.live[:0], math.Inf(-1), math.Inf(-1)
	for index := range soa.Live[int32](&s.Handles) {
		l := &s.laws[index]
		if s.live = append(s.live, l); l.ByGap {
			s.gapRange = max(s.gapRange, l.Range)
		} else {
			s.centerRange = max(s.centerRange, l.Range)
		}
	}
}

// reach returns the distance between centres beyond which no force acts on two circles whose radii have a given sum.
func (s *Set) reach(radii float64) float64 { return max(s.centerRange, s.gapRange+radii, 0) }

// Margin returns how far outside a shape's box the box of one that it acts on can be.
func (s *Set) Margin(shape store.ShapeIndex) float64 {
	if !s.Any() || s.store.Shapes[shape].Outline.Count != 1 {
		return 0
	}
	return s.reach(0)
}
