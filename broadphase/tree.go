package broadphase

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// Tree is a bounding-box tree that changes one item at a time. Items are numbers that the caller
// chooses, from 0 to below 2^28; memory grows with the highest.
//
// It is a binary radix tree on the Morton order of the boxes' rounded centres (Karras 2012), with ties
// split by item. It needs no rebalancing, and its shape, and so the order in which queries report,
// depends on its contents alone and not on how they came to be there.
//
// The zero value is empty.
type Tree struct {
	nodes   []node   // the first is unused, so that 0 means none
	digests []digest // by node; apart, since most queries do not read them
	leaves  []nodeID // by item
	root    nodeID
	free    nodeID // a list linked through parent
	count   int
	journal journal
}

type nodeID int32

type node struct {
	box      geom.AABB
	children [2]nodeID // none in a leaf
	parent   nodeID
	label    int32 // a leaf's item, or the place of the key bit that parts a branch's children
}

// digest describes the items under a node.
type digest struct {
	class     record.Class
	low, high int32 // the least and the greatest
}

func (d *digest) union(other *digest) digest {
	return digest{d.class.Union(&other.class), min(d.low, other.low), max(d.high, other.high)}
}

func (n *node) isLeaf() bool { return n.children[0] == 0 }

// Len returns the number of items.
func (t *Tree) Len() int { return t.count }

// Roles returns those of all the items together.
func (t *Tree) Roles() record.Roles {
	if t.root == 0 {
		return 0
	}
	return t.digests[t.root].class.Is
}

// Class returns that of an item, which must be present.
func (t *Tree) Class(item int) *record.Class { return &t.digests[t.leaves[item]].class }

// Box returns an item's box, and whether the item is present.
func (t *Tree) Box(item int) (geom.AABB, bool) {
	if leaf := t.leaf(item); leaf != 0 {
		return t.nodes[leaf].box, true
	}
	return geom.AABB{}, false
}

func (t *Tree) leaf(item int) nodeID {
	if item < 0 || item >= len(t.leaves) {
		return 0
	}
	return t.leaves[item]
}

// Set inserts an item or moves it. An item out of range, or one whose box holds no point (it is
// inside out or has a NaN), is left absent, as Box will report.
func (t *Tree) Set(item int, box geom.AABB) { t.SetClassed(item, box, record.Class{}) }

// SetClassed is Set for an item that searches by class can find.
func (t *Tree) SetClassed(item int, box geom.AABB, class record.Class) {
	if leaf := t.leaf(item); leaf != 0 && t.nodes[leaf].box == box && t.digests[leaf].class == class {
		return
	}
	t.Remove(item)
	if item < 0 || item >= record.MaxProxies || !proper(&box) {
		return
	}
	if missing := item + 1 - len(t.leaves); missing > 0 {
		t.leaves = append(t.leaves, make([]nodeID, missing)...)
	}
	leaf := t.allocate(node{box: box, label: int32(item)})
	t.leaves[item], t.digests[leaf] = leaf, digest{class, int32(item), int32(item)}
	t.count++
	t.journal.note(&box)
	if t.root == 0 {
		t.root = leaf
		return
	}
	key := t.keyAt(leaf)
	sibling, place := t.siblingFor(key)
	branch := t.allocate(node{box: box.Union(t.nodes[sibling].box), label: place})
	t.digests[branch] = t.digests[leaf].union(&t.digests[sibling])
	t.replace(sibling, branch)
	side := key.bit(place)
	t.nodes[branch].children[side], t.nodes[branch].children[1-side] = leaf, sibling
	t.nodes[leaf].parent, t.nodes[sibling].parent = branch, branch
	t.refit(t.nodes[branch].parent)
}

// siblingFor returns the subtree beside which a new key belongs, and the place that parts them.
func (t *Tree) siblingFor(key treeKey) (nodeID, int32) {
	id := t.root
	for n := &t.nodes[id]; !n.isLeaf(); n = &t.nodes[id] {
		id = n.children[key.bit(n.label)]
	}
	place := key.parting(t.keyAt(id))
	for up := t.nodes[id].parent; up != 0 && t.nodes[up].label < place; up = t.nodes[id].parent {
		id = up
	}
	return id, place
}

// Remove takes an item out, if it is present.
func (t *Tree) Remove(item int) {
	leaf := t.leaf(item)
	if leaf == 0 {
		return
	}
	t.leaves[item] = 0
	t.count--
	t.journal.note(&t.nodes[leaf].box)
	branch := t.nodes[leaf].parent
	t.release(leaf)
	if branch == 0 {
		t.root = 0
		return
	}
	sibling := t.nodes[branch].children[0] ^ t.nodes[branch].children[1] ^ leaf
	t.replace(branch, sibling)
	t.release(branch)
	t.refit(t.nodes[sibling].parent)
}

// Clear removes every item, in time that does not depend on how high they are.
func (t *Tree) Clear() {
	for i := 1; i < len(t.nodes); i++ {
		if n := &t.nodes[i]; n.isLeaf() {
			t.leaves[n.label] = 0
		}
	}
	if t.root != 0 {
		t.journal.note(&t.nodes[t.root].box)
	}
	*t = Tree{nodes: t.nodes[:0], digests: t.digests[:0], leaves: t.leaves, journal: t.journal}
}

// replace hangs heir where old hangs.
func (t *Tree) replace(old, heir nodeID) {
	parent := t.nodes[old].parent
	t.nodes[heir].parent = parent
	switch children := &t.nodes[parent].children; {
	case parent == 0:
		t.root = heir
	case children[0] == old:
		children[0] = heir
	default:
		children[1] = heir
	}
}

// refit corrects the boxes and digests from a branch upward.
func (t *Tree) refit(id nodeID) {
	for id != 0 {
		n := &t.nodes[id]
		box := t.nodes[n.children[0]].box.Union(t.nodes[n.children[1]].box)
		both := t.digests[n.children[0]].union(&t.digests[n.children[1]])
		if box == n.box && both == t.digests[id] {
			return
		}
		n.box, t.digests[id], id = box, both, n.parent
	}
}

func (t *Tree) allocate(n node) nodeID {
	if id := t.free; id != 0 {
		t.free, t.nodes[id] = t.nodes[id].parent, n
		return id
	}
	if len(t.nodes) == 0 {
		t.nodes, t.digests = append(t.nodes, node{}), append(t.digests, digest{})
	}
	t.nodes, t.digests = append(t.nodes, n), append(t.digests, digest{})
	return nodeID(len(t.nodes) - 1)
}

func (t *Tree) release(id nodeID) { t.nodes[id].parent, t.free = t.free, id }
