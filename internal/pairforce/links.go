package pairforce

import (
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// Two dynamic bodies are linked while a force acts between them. They must sleep and wake together, or one would
// feel a force whose opposite is lost.

// AppendReached appends the sleepers that Locate found in range of awake sites.
func (s *Set) AppendReached(list []record.BodyIndex) []record.BodyIndex {
	for i := range s.chunks {
		list = append(list, s.chunks[i].reached...)
	}
	return list
}

// AppendLinkedSleepers appends the sleepers that are linked to a body where it is now.
func (s *Set) AppendLinkedSleepers(list []record.BodyIndex, body record.BodyIndex) []record.BodyIndex {
	for shape := range s.store.ShapesOf(&s.store.Bodies[body]) {
		if s.own = s.siteOf(shape, 0); s.own.any() {
			list = s.appendSleepers(list, &s.own, &s.fixed)
		}
	}
	return list
}

func (s *Set) appendSleepers(list []record.BodyIndex, a, scratch *site) []record.BodyIndex {
	s.eachFixed(a, scratch, func(p pair) {
		if s.store.BodyAt(p.b.row).IsSleeper() {
			list = append(list, s.store.Env.Body[p.b.row])
		}
	})
	return list
}

// EachLink visits the links that the last Apply found from a chunk's wanted rows. The rows must not have moved since.
func (s *Set) EachLink(chunk int, wanted func(record.Row) bool, visit func(from, to record.Row)) {
	sites, invMass := s.sitesOf(chunk), s.store.Env.InvMass
	for i := range sites {
		if a := &sites[i]; a.any() && invMass[a.row] > 0 && wanted(a.row) {
			s.eachInGrid(&s.awake, a, func(p pair) {
				if invMass[p.b.row] > 0 {
					visit(a.row, p.b.row)
				}
			})
		}
	}
}

// Acts reports whether a force acts between two shapes where they are now.
func (s *Set) Acts(first, second store.ShapeIndex) bool {
	if !s.Any() {
		return false
	}
	a, b := s.siteOf(first, 0), s.siteOf(second, 0)
	return s.match(&pair{a: &a, b: &b, offset: s.offset(&a, &b)})
}
