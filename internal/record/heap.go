package record

import "github.com/jostle/jostle/geom"

// The rule for heaps of coincident shapes, which could otherwise make a pair of every two.
// docs/limits.md states it in full.
const (
	// HeapDepth is how many shapes must bury one for it to be heaped. It sets the memory of a heap, whose pairs are
	// most numerous just short of this depth. Bodies that are crushed get this deep only if they collapse altogether.
	HeapDepth = 24

	// HeapPartners is how many heaped partners a heaped shape keeps on each side of it, in the order of
	// their indices. That order is unrelated to where they lie in the heap, so the pairs that are kept
	// push every part of it outward, and it is steady, so they last from step to step.
	HeapPartners = 8

	// BurySize is the least size of a shape that buries another, as a share of that one's.
	BurySize = 0.5
)

// NoProxy is the proxy of a shape that is not awake.
const NoProxy Proxy = -1

// Member is a shape in a dense cluster.
type Member struct {
	Box       geom.AABB // all that it may touch in this step
	Center    geom.Vec
	Inradius  float64 // the radius of the largest circle about Center that fits in the shape
	Class     Class
	Shape     int32
	Proxy     Proxy
	Immovable bool // contacts do not push it
}

// HeapRules answers what a search of a cluster asks about shapes. Workers call it at once.
type HeapRules interface {
	// Fixed describes an item of a tree, but for its box.
	Fixed(item int32) Member

	// Buries reports whether an image of one member lies deep in another, and is not much smaller.
	Buries(top, under *Member, image Image) bool
}

// PairRules answers what the pair stage asks about shapes. Workers call it at once.
type PairRules interface {
	HeapRules

	// Awake describes a proxy, but for its box.
	Awake(Proxy) Member

	// Travel returns how far a proxy is likely to move in each step. It affects only speed.
	Travel(Proxy) geom.Vec

	// SolidRoles returns the roles of the shapes that can collide at all.
	SolidRoles() Roles

	// CanBury reports whether one shape is large enough to bury another.
	CanBury(top, under int32) bool

	// Colliding keeps, in order, the pairs whose shapes can collide.
	Colliding([]Pair) []Pair
}
