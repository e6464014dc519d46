package broadphase

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// classSearch looks in a Tree for the items of a range that overlap a box and meet a class.
type classSearch struct {
	box       geom.AABB
	class     record.Class
	low, high int32   // a visit may narrow the range
	near      treeKey // items with keys like this one tend to come first
	tests     int
}

func searchFor(class *record.Class, box geom.AABB) classSearch {
	return classSearch{box: box, class: *class, high: math.MaxInt32}
}

// find visits what a search looks for until visit returns false, and reports whether it reached the end.
func (t *Tree) find(s *classSearch, visit func(item int32) bool) bool {
	return t.findUnder(t.root, s, visit)
}

func (t *Tree) findUnder(id nodeID, s *classSearch, visit func(item int32) bool) bool {
	for id != 0 {
		n, d := &t.nodes[id], &t.digests[id]
		s.tests++
		if !overlap(&n.box, &s.box) || d.high < s.low || d.low > s.high || !s.class.Meets(&d.class) {
			return true
		}
		if n.isLeaf() {
			return visit(n.label)
		}
		side := s.near.bit(n.label)
		if n.label < itemPlaces {
			side = num.OneIf(int32(uint32(s.near.tie)) > t.digests[n.children[0]].high)
		}
		if !t.findUnder(n.children[side], s, visit) {
			return false
		}
		id = n.children[1-side]
	}
	return true
}

// Meeting visits the items that overlap a box and meet a class until visit returns false, and reports
// whether it reached the end.
func (t *Tree) Meeting(class *record.Class, box geom.AABB, visit func(item int32) bool) bool {
	s := searchFor(class, box)
	return t.find(&s, visit)
}

// WithRole visits the items that overlap a box and have one of some roles, whatever their filters.
func (t *Tree) WithRole(roles record.Roles, box geom.AABB, visit func(item int32)) {
	t.withRole(t.root, roles, &box, visit)
}

func (t *Tree) withRole(id nodeID, roles record.Roles, box *geom.AABB, visit func(item int32)) {
	for ; id != 0 && t.digests[id].class.Is&roles != 0 && overlap(&t.nodes[id].box, box); id = t.nodes[id].children[1] {
		if n := &t.nodes[id]; n.isLeaf() {
			visit(n.label)
		} else {
			t.withRole(n.children[0], roles, box, visit)
		}
	}
}
