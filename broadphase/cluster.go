package broadphase

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
)

// Cluster links the members whose boxes overlap and whose classes meet, and spends next to nothing on those
// that cannot meet. It leaves out only links between two heaped members: see heap.go.
//
// Its use is Reset, then Add and Gather, then Search.
type Cluster struct {
	space
	workers *pool.Pool
	rules   record.HeapRules

	members  []record.Member
	slots    []int32 // by shape: its place in members, if it is one
	heaped   []bool  // by member
	gathered []int32

	// The items of these are shapes. Immovable ones have a heap of their own, so that they do not
	// compete with the rest to be kept.
	loose Tree
	heaps [2]Tree

	tasks []clusterTask
	tests int // made in gathering
	jobs  struct{ classify, link pool.Job }
}

// clusterTask is what the search of a run of members found.
type clusterTask struct {
	links       []record.Pair // of places in members, in either order and perhaps repeated
	tests, cuts int
	_           [64]byte
}

const membersPerTask = 256

// NewCluster returns an empty cluster, given the period of each axis, or 0 if it has none.
func NewCluster(workers *pool.Pool, rules record.HeapRules, period geom.Vec) *Cluster {
	k := new(Cluster)
	k.init(workers, rules, period)
	return k
}

func (k *Cluster) init(workers *pool.Pool, rules record.HeapRules, period geom.Vec) {
	k.space, k.workers, k.rules = spaceOf(period), workers, rules
	k.jobs.classify, k.jobs.link = k.classifyTask, k.linkTask
}

// Reset removes all members.
func (k *Cluster) Reset() {
	k.members, k.tasks, k.tests = k.members[:0], k.tasks[:0], 0
	k.loose.Clear()
	k.heaps[0].Clear()
	k.heaps[1].Clear()
}

// Add makes a shape a member, unless it is one.
func (k *Cluster) Add(m *record.Member) {
	if k.loose.leaf(int(m.Shape)) != 0 {
		return
	}
	k.slots = buffer.Extended(k.slots, max(len(k.slots), int(m.Shape)+1))
	k.slots[m.Shape], k.members = int32(len(k.members)), append(k.members, *m)
	k.loose.SetClassed(int(m.Shape), m.Box, m.Class)
}

// Gather adds the items of some trees that the present members meet.
func (k *Cluster) Gather(trees ...*Tree) {
	for _, tree := range trees {
		k.gatherUnder(tree, tree.root)
		k.gathered = append(k.gathered, endOfTree)
	}
	for _, item := range k.gathered {
		if item == endOfTree {
			trees = trees[1:]
			continue
		}
		m := k.rules.Fixed(item)
		m.Box, _ = trees[0].Box(int(item))
		k.Add(&m)
	}
	k.gathered = k.gathered[:0]
}

const endOfTree = -1

func (k *Cluster) gatherUnder(tree *Tree, id nodeID) {
	for ; id != 0 && k.meets(&tree.digests[id].class, &tree.nodes[id].box); id = tree.nodes[id].children[1] {
		if n := &tree.nodes[id]; n.isLeaf() {
			k.gathered = append(k.gathered, n.label)
		} else {
			k.gatherUnder(tree, n.children[0])
		}
	}
}

// meets reports whether any member may meet a class within a box.
func (k *Cluster) meets(class *record.Class, box *geom.AABB) bool {
	for _, image := range k.images {
		s := searchFor(class, k.facing(box, image))
		none := k.loose.find(&s, func(int32) bool { return false })
		if k.tests += s.tests; !none {
			return true
		}
	}
	return false
}

// Search finds the links.
func (k *Cluster) Search() {
	k.tasks = buffer.Extended(k.tasks, (len(k.members)+membersPerTask-1)/membersPerTask)
	k.heaped = buffer.Sized(k.heaped, len(k.members))
	run(k.workers, len(k.tasks), k.jobs.classify)
	k.separateHeaps()
	run(k.workers, len(k.tasks), k.jobs.link)
}

func (k *Cluster) membersOf(task int) (first, end int) {
	return task * membersPerTask, min((task+1)*membersPerTask, len(k.members))
}

// linkTask finds a pair of loose members from the lower shape, and one of a loose and a heaped member from the loose one.
func (k *Cluster) linkTask(task, _ int) {
	out := &k.tasks[task]
	first, end := k.membersOf(task)
	for a := first; a < end; a++ {
		if k.heaped[a] {
			out.cuts += num.OneIf(k.linkHeaped(out, a))
			continue
		}
		m := &k.members[a]
		for _, image := range k.images {
			s := searchFor(&m.Class, k.facing(&m.Box, image))
			link := func(shape int32) bool { return k.link(out, a, shape, image) }
			k.heaps[0].find(&s, link)
			k.heaps[1].find(&s, link)
			s.low = m.Shape + 1
			k.loose.find(&s, link)
			out.tests += s.tests
		}
	}
}

// link returns true, for searches to go on.
func (k *Cluster) link(out *clusterTask, a int, shape int32, image record.Image) bool {
	out.links = append(out.links, record.MovingPair(record.Proxy(a), record.Proxy(k.slots[shape]), image))
	return true
}

// Tasks returns the number of lists of links.
func (k *Cluster) Tasks() int { return len(k.tasks) }

// Links returns one of the lists. A link may be listed twice.
func (k *Cluster) Links(task int) []record.Pair { return k.tasks[task].links }

// Ends returns the members of a link, of which a meets an image of b.
func (k *Cluster) Ends(link record.Pair) (a, b *record.Member, image record.Image) {
	return &k.members[link.A()], &k.members[link.B()], link.Image()
}

// Cuts returns how many heaped members had more heaped partners than they keep.
func (k *Cluster) Cuts() (total int) {
	for i := range k.tasks {
		total += k.tasks[i].cuts
	}
	return total
}

// Tests returns how many boxes the last search tested.
func (k *Cluster) Tests() int {
	total := k.tests
	for i := range k.tasks {
		total += k.tasks[i].tests
	}
	return total
}
