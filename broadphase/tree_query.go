package broadphase

import (
	"iter"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// Overlapping yields each item that overlaps box, once. The tree must not change meanwhile.
func (t *Tree) Overlapping(box geom.AABB) iter.Seq[int] {
	return func(yield func(int) bool) {
		tests, box := 0, box
		t.region(t.root, &box, &tests, yield)
	}
}

// region is like table.region, for a subtree.
func (t *Tree) region(id nodeID, box *geom.AABB, tests *int, visit func(item int) bool) bool {
	for id != 0 {
		n := &t.nodes[id]
		*tests++
		switch {
		case !overlap(&n.box, box):
			return true
		case n.isLeaf():
			return visit(int(n.label))
		case !t.region(n.children[0], box, tests, visit):
			return false
		}
		id = n.children[1]
	}
	return true
}

// collect lists the items that overlap a box, or reports that they are too many or too hard to find.
// It goes breadth first, with no branch on an overlap, and takes half the time of region.
func (t *Tree) collect(box *geom.AABB, tests *int, items *[groupFinds + 1]int32) (count int, ok bool) {
	var queue [groupTests]nodeID
	queue[0] = t.root
	nodes, head, tail := t.nodes, 0, num.OneIf(t.root != 0)
	for ; head < tail && tail <= len(queue)-2 && count <= groupFinds; head++ {
		n := &nodes[queue[head]]
		hit, leaf := overlapBit(&n.box, box), num.OneIf(n.isLeaf())
		items[count], queue[tail], queue[tail+1] = n.label, n.children[0], n.children[1]
		count, tail = count+hit&leaf, tail+2*(hit&^leaf)
	}
	*tests += head
	return count, head == tail && count <= groupFinds
}

// Along is like [Grid.Along]. The tree must not change meanwhile.
func (t *Tree) Along(from, to, halfSize geom.Vec, visit func(item int) (limit float64)) {
	t.AlongFor(nil, from, to, halfSize, visit)
}

// AlongFor is Along for the items that a class meets, or for all if it is nil.
func (t *Tree) AlongFor(class *record.Class, from, to, halfSize geom.Vec, visit func(item int) (limit float64)) {
	if p, ok := newPath(from, to, halfSize); ok && t.root != 0 {
		if _, _, ok := p.meets(&t.nodes[t.root].box); ok {
			t.walk(t.root, &p, class, visit)
		}
	}
}

// walk visits a subtree that the path meets, nearer child first, and reports whether any of the
// path is left.
func (t *Tree) walk(id nodeID, p *path, class *record.Class, visit func(item int) float64) bool {
	if class != nil && !class.Meets(&t.digests[id].class) {
		return true
	}
	n := &t.nodes[id]
	if n.isLeaf() {
		return p.shorten(visit(int(n.label)))
	}
	near, far := n.children[0], n.children[1]
	nearEnter, _, nearMet := p.meets(&t.nodes[near].box)
	farEnter, _, farMet := p.meets(&t.nodes[far].box)
	if farEnter < nearEnter {
		near, far, nearMet, farMet, farEnter = far, near, farMet, nearMet, nearEnter
	}
	if nearMet && !t.walk(near, p, class, visit) {
		return false
	}
	return !farMet || farEnter > p.limit || t.walk(far, p, class, visit)
}
