package pairforce

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/store"
)

// hasFixedSite reports whether a static or sleeping site has its box within some image of a region.
func (s *Set) hasFixedSite(region geom.AABB) bool {
	for shift := range s.store.Shifts() {
		box := region.Shift(shift)
		found := false
		s.store.Fixed.Within(&box, func(item int, _ *geom.AABB) bool {
			found = s.rolesOf(store.ShapeIndex(item)).any()
			return !found
		})
		if found {
			return true
		}
	}
	return false
}

// eachFixed visits the pairs that a site makes with static and sleeping ones, which it puts in b. The tree's order
// depends only on its contents, so the order of the visits is the same after a restore.
func (s *Set) eachFixed(a, b *site, visit func(pair)) {
	st, region := s.store, s.around(a, s.reach(a.radius))
	for shift := range st.Shifts() {
		box := region.Shift(shift)
		st.Fixed.Within(&box, func(item int, bounds *geom.AABB) bool {
			if *b = s.siteOf(store.ShapeIndex(item), 0); !b.any() {
				return true
			}
			// A large circle can be in several images of the box. Only that of its nearest image counts.
			p := pair{a: a, b: b, offset: s.offset(a, b)}
			laps := bounds.Center().Sub(a.at.Add(shift)).Sub(p.offset)
			if (st.Period.X == 0 || math.Abs(laps.X) < st.Period.X/2) && (st.Period.Y == 0 || math.Abs(laps.Y) < st.Period.Y/2) && s.match(&p) {
				visit(p)
			}
			return true
		})
	}
}
