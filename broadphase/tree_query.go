package broadphase

import (
	"iter"
	"math"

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

// Within is Overlapping with a callback, which is also given the item's box. It reports whether it reached the end.
func (t *Tree) Within(box *geom.AABB, visit func(item int, bounds *geom.AABB) bool) bool {
	var found collection
	tests := 0
	if !t.collect(box, vicinityItems, &tests, &found) {
		return t.region(t.root, box, &tests, func(item int) bool { return visit(item, &t.nodes[t.leaves[item]].box) })
	}
	for _, leaf := range found.leaves[:found.count] {
		if n := &t.nodes[leaf]; !visit(int(n.label), &n.box) {
			return false
		}
	}
	return true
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

// collection is the leaves that collect has found.
type collection struct {
	leaves [vicinityItems + 1]nodeID
	count  int
}

// collect lists the leaves that overlap a box, or reports that they are more than a limit or too hard to find.
// It goes breadth first, with no branch on an overlap, and takes half the time of region.
func (t *Tree) collect(box *geom.AABB, limit int, tests *int, found *collection) bool {
	var queue [256]nodeID
	queue[0] = t.root
	nodes, head, tail, count := t.nodes, 0, num.OneIf(t.root != 0), 0
	for ; head < tail && tail <= len(queue)-2 && count <= limit; head++ {
		n := &nodes[queue[head]]
		hit, leaf := overlapBit(&n.box, box), num.OneIf(n.isLeaf())
		found.leaves[count], queue[tail], queue[tail+1] = queue[head], n.children[0], n.children[1]
		count, tail = count+hit&leaf, tail+2*(hit&^leaf)
	}
	*tests, found.count = *tests+head, count
	return head == tail && count <= limit
}

// Along is like [Grid.Along]. The tree must not change meanwhile.
func (t *Tree) Along(from, to, halfSize geom.Vec, visit func(item int) (limit float64)) {
	t.AlongFor(nil, from, to, halfSize, visit)
}

// AlongUpTo is Along for a path of which only a fraction is wanted.
func (t *Tree) AlongUpTo(limit float64, from, to, halfSize geom.Vec, visit func(item int) (limit float64)) {
	if p, ok := newPath(from, to, halfSize); ok && t.root != 0 && p.shorten(limit) {
		t.walkFromRoot(&p, nil, visit)
	}
}

// AlongFor is Along for the items that a class meets, or for all if it is nil.
func (t *Tree) AlongFor(class *record.Class, from, to, halfSize geom.Vec, visit func(item int) (limit float64)) {
	if p, ok := newPath(from, to, halfSize); ok && t.root != 0 {
		t.walkFromRoot(&p, class, visit)
	}
}

// walkFromRoot visits the items that a path meets. It starts below the branches of which the path's bounds meet only one
// child, since those are quicker to pass by the bounds.
func (t *Tree) walkFromRoot(p *path, class *record.Class, visit func(item int) float64) {
	id, bounds := t.root, p.swept(0, p.limit)
	for n := &t.nodes[id]; !n.isLeaf(); n = &t.nodes[id] {
		first, second := overlapBit(&t.nodes[n.children[0]].box, &bounds), overlapBit(&t.nodes[n.children[1]].box, &bounds)
		if first == second {
			break
		}
		id = n.children[second&1]
	}
	if _, _, ok := p.meets(&t.nodes[id].box); ok {
		t.walk(id, p, class, visit)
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

// Nearest visits the items whose boxes are near a point, nearer ones first as a rule. Visit returns the square of the
// distance beyond which it wants no more.
func (t *Tree) Nearest(point geom.Vec, visit func(item int) (limitSq float64)) {
	if t.root != 0 {
		t.nearest(t.root, point, math.Inf(1), visit)
	}
}

func (t *Tree) nearest(id nodeID, point geom.Vec, limitSq float64, visit func(item int) float64) float64 {
	n := &t.nodes[id]
	if n.isLeaf() {
		return visit(int(n.label))
	}
	near, far := n.children[0], n.children[1]
	nearSq, farSq := distanceSq(&t.nodes[near].box, point), distanceSq(&t.nodes[far].box, point)
	if farSq < nearSq {
		near, far, nearSq, farSq = far, near, farSq, nearSq
	}
	if nearSq <= limitSq {
		limitSq = t.nearest(near, point, limitSq, visit)
	}
	if farSq <= limitSq {
		limitSq = t.nearest(far, point, limitSq, visit)
	}
	return limitSq
}

func distanceSq(box *geom.AABB, p geom.Vec) float64 {
	return geom.V(min(p.X-box.Min.X, box.Max.X-p.X, 0), min(p.Y-box.Min.Y, box.Max.Y-p.Y, 0)).LenSq()
}
