package broadphase

import (
	"math"
	"math/bits"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// Tree is a bounding-box tree that changes one item at a time. Items are numbers that the caller
// chooses, from 0 to below 2^28; memory grows with the highest.
//
// It is a binary radix tree on the Morton order of the boxes' centres (Karras 2012), with ties
// split by item. It needs no rebalancing, and its shape, and so the order in which queries report,
// depends on its contents alone and not on how they came to be there.
//
// The zero value is empty.
type Tree struct {
	nodes   []node   // the first is unused, so that 0 means none
	leaves  []nodeID // by item
	root    nodeID
	free    nodeID // a list linked through parent
	count   int
	version uint64 // counts changes
}

type nodeID int32

type node struct {
	box      geom.AABB
	children [2]nodeID // none in a leaf
	parent   nodeID
	label    int32 // a leaf's item, or the place of the key bit that parts a branch's children
}

func (n *node) isLeaf() bool { return n.children[0] == 0 }

// treeKey is read as one number: the bits of x and y in turn, then those of item.
type treeKey struct {
	x, y uint64
	item uint32
}

const itemPlaces = 32

func keyOf(item int32, box *geom.AABB) treeKey {
	return treeKey{ordinal(box.Min.X + box.Max.X), ordinal(box.Min.Y + box.Max.Y), uint32(item)}
}

// ordinal maps numbers to integers in order: in even steps of 2^-27 up to 2^25, and from there
// logarithmically, so that no range need be known in advance.
func ordinal(x float64) uint64 {
	const knee = 0x1p25
	if math.IsNaN(x) { // the centre of a box without ends
		x = 0
	}
	steps := math.Float64bits(math.Abs(x)+knee) - math.Float64bits(knee)
	if x < 0 {
		return 1<<63 - 1 - steps
	}
	return 1<<63 + steps
}

func (k treeKey) bit(place int32) int {
	if place < itemPlaces {
		return int(k.item >> place & 1)
	}
	word := k.y
	if place&1 != 0 {
		word = k.x
	}
	return int(word >> ((place - itemPlaces) >> 1) & 1)
}

// parting returns the highest place at which two keys differ.
func (k treeKey) parting(other treeKey) int32 {
	if k.x == other.x && k.y == other.y {
		return int32(bits.Len32(k.item^other.item) - 1)
	}
	return int32(itemPlaces + max(2*bits.Len64(k.x^other.x)-1, 2*bits.Len64(k.y^other.y)-2))
}

// Len returns the number of items.
func (t *Tree) Len() int { return t.count }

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
func (t *Tree) Set(item int, box geom.AABB) {
	if leaf := t.leaf(item); leaf != 0 && t.nodes[leaf].box == box {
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
	t.leaves[item] = leaf
	t.count++
	t.version++
	if t.root == 0 {
		t.root = leaf
		return
	}
	key := keyOf(int32(item), &box)
	sibling, place := t.siblingFor(key)
	branch := t.allocate(node{box: box.Union(t.nodes[sibling].box), label: place})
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
	place := key.parting(keyOf(t.nodes[id].label, &t.nodes[id].box))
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
	t.version++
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

// refit corrects the boxes from a branch upward.
func (t *Tree) refit(id nodeID) {
	for id != 0 {
		n := &t.nodes[id]
		box := t.nodes[n.children[0]].box.Union(t.nodes[n.children[1]].box)
		if box == n.box {
			return
		}
		n.box, id = box, n.parent
	}
}

func (t *Tree) allocate(n node) nodeID {
	if id := t.free; id != 0 {
		t.free, t.nodes[id] = t.nodes[id].parent, n
		return id
	}
	if len(t.nodes) == 0 {
		t.nodes = append(t.nodes, node{})
	}
	t.nodes = append(t.nodes, n)
	return nodeID(len(t.nodes) - 1)
}

func (t *Tree) release(id nodeID) { t.nodes[id].parent, t.free = t.free, id }
