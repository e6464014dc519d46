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
	cl := new(Cluster)
	cl.init(workers, rules, period)
	return cl
}

func (cl *Cluster) init(workers *pool.Pool, rules record.HeapRules, period geom.Vec) {
	cl.space, cl.workers, cl.rules = spaceOf(period), workers, rules
	cl.jobs.classify, cl.jobs.link = cl.classifyTask, cl.linkTask
}

// Reset removes all members.
func (cl *Cluster) Reset() {
	cl.members, cl.tasks, cl.tests = cl.members[:0], cl.tasks[:0], 0
	cl.loose.Clear()
	cl.heaps[0].Clear()
	cl.heaps[1].Clear()
}

// Add makes a shape a member, unless it is one.
func (cl *Cluster) Add(m *record.Member) {
	if cl.loose.leaf(int(m.Shape)) != 0 {
		return
	}
	cl.slots = buffer.Extended(cl.slots, max(len(cl.slots), int(m.Shape)+1))
	cl.slots[m.Shape], cl.members = int32(len(cl.members)), append(cl.members, *m)
	cl.loose.SetClassed(int(m.Shape), m.Box, m.Class)
}

// Gather adds the items of some trees that the present members meet.
func (cl *Cluster) Gather(trees ...*Tree) {
	for _, tree := range trees {
		cl.gatherUnder(tree, tree.root)
		cl.gathered = append(cl.gathered, endOfTree)
	}
	for _, item := range cl.gathered {
		if item == endOfTree {
			trees = trees[1:]
			continue
		}
		m := cl.rules.Fixed(item)
		m.Box, _ = trees[0].Box(int(item))
		cl.Add(&m)
	}
	cl.gathered = cl.gathered[:0]
}

const endOfTree = -1

func (cl *Cluster) gatherUnder(tree *Tree, id nodeID) {
	for ; id != 0 && cl.meets(&tree.digests[id].class, &tree.nodes[id].box); id = tree.nodes[id].children[1] {
		if n := &tree.nodes[id]; n.isLeaf() {
			cl.gathered = append(cl.gathered, n.label)
		} else {
			cl.gatherUnder(tree, n.children[0])
		}
	}
}

// meets reports whether any member may meet a class within a box.
func (cl *Cluster) meets(class *record.Class, box *geom.AABB) bool {
	for _, image := range cl.images {
		s := searchFor(class, cl.facing(box, image))
		none := cl.loose.find(&s, func(int32) bool { return false })
		if cl.tests += s.tests; !none {
			return true
		}
	}
	return false
}

// Search finds the links.
func (cl *Cluster) Search() {
	cl.tasks = buffer.Extended(cl.tasks, (len(cl.members)+membersPerTask-1)/membersPerTask)
	cl.heaped = buffer.Sized(cl.heaped, len(cl.members))
	run(cl.workers, len(cl.tasks), cl.jobs.classify)
	cl.separateHeaps()
	run(cl.workers, len(cl.tasks), cl.jobs.link)
}

func (cl *Cluster) membersOf(task int) (first, end int) {
	return task * membersPerTask, min((task+1)*membersPerTask, len(cl.members))
}

// linkTask finds a pair of loose members from the lower shape, and one of a loose and a heaped member from the loose one.
func (cl *Cluster) linkTask(task, _ int) {
	out := &cl.tasks[task]
	first, end := cl.membersOf(task)
	for a := first; a < end; a++ {
		if cl.heaped[a] {
			out.cuts += num.OneIf(cl.linkHeaped(out, a))
			continue
		}
		m := &cl.members[a]
		for _, image := range cl.images {
			s := searchFor(&m.Class, cl.facing(&m.Box, image))
			link := func(shape int32) bool { return cl.link(out, a, shape, image) }
			cl.heaps[0].find(&s, link)
			cl.heaps[1].find(&s, link)
			s.low = m.Shape + 1
			cl.loose.find(&s, link)
			out.tests += s.tests
		}
	}
}

// link records a link. It returns true, so that it can be a search's visitor.
func (cl *Cluster) link(out *clusterTask, a int, shape int32, image record.Image) bool {
	out.links = append(out.links, record.MovingPair(record.Proxy(a), record.Proxy(cl.slots[shape]), image))
	return true
}

// Tasks returns the number of lists of links.
func (cl *Cluster) Tasks() int { return len(cl.tasks) }

// Links returns one of the lists. A link may be listed twice.
func (cl *Cluster) Links(task int) []record.Pair { return cl.tasks[task].links }

// Ends returns the members of a link, of which a meets an image of b.
func (cl *Cluster) Ends(link record.Pair) (a, b *record.Member, image record.Image) {
	return &cl.members[link.A()], &cl.members[link.B()], link.Image()
}

// Cuts returns how many heaped members had more heaped partners than they keep.
func (cl *Cluster) Cuts() (total int) {
	for i := range cl.tasks {
		total += cl.tasks[i].cuts
	}
	return total
}

// Tests returns how many boxes the last search tested.
func (cl *Cluster) Tests() int {
	total := cl.tests
	for i := range cl.tasks {
		total += cl.tasks[i].tests
	}
	return total
}
