package broadphase

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// This file is the one rule by which pairs are ever left out. A member is heaped if record.HeapDepth others that it can
// meet bury it. A heaped member keeps the heaped partners that are next to it in the order of shapes, and a pair of
// two heaped members is dropped if neither keeps it. All of that follows from the shapes at the place alone.

func (cl *Cluster) classifyTask(task, _ int) {
	out := &cl.tasks[task]
	out.links, out.tests, out.cuts = out.links[:0], 0, 0
	first, end := cl.membersOf(task)
	for a := first; a < end; a++ {
		cl.heaped[a] = cl.isHeaped(&cl.members[a], &out.tests)
	}
}

// isHeaped counts awake and fixed shapes apart, and each periodic image, as the searches that find congestion do.
func (cl *Cluster) isHeaped(m *record.Member, tests *int) bool {
	center, key := geom.AABB{Min: m.Center, Max: m.Center}, keyOf(m.Shape, &m.Box, &m.Class)
	for _, image := range cl.images {
		var stacks [2]stack
		buries := func(top *record.Member) bool { return cl.rules.Buries(top, m, image) }
		s := searchFor(&m.Class, cl.facing(&center, image))
		s.near = key
		shallow := cl.loose.find(&s, func(shape int32) bool {
			top := &cl.members[cl.slots[shape]]
			return !stacks[num.OneIf(top.Proxy == record.NoProxy)].add(top, buries)
		})
		if *tests += s.tests; !shallow {
			return true
		}
	}
	return false
}

// stack is the members whose boxes cover another's centre. It is costly to test whether they bury it, so that waits
// until they are enough for a heap.
type stack struct {
	untested      [record.HeapDepth]*record.Member
	count, buried int
}

// add reports whether the stack has become a heap.
func (s *stack) add(top *record.Member, buries func(top *record.Member) bool) bool {
	s.untested[s.count] = top
	for s.count++; s.count > 0 && s.count+s.buried == record.HeapDepth; {
		s.count--
		s.buried += num.OneIf(buries(s.untested[s.count]))
	}
	return s.buried == record.HeapDepth
}

// separateHeaps moves the heaped members to trees of their own.
func (cl *Cluster) separateHeaps() {
	for a, heaped := range cl.heaped {
		if m := &cl.members[a]; heaped {
			cl.loose.Remove(int(m.Shape))
			cl.heaps[num.OneIf(m.Immovable)].SetClassed(int(m.Shape), m.Box, m.Class)
		}
	}
}

// linkHeaped links a heaped member to the heaped partners that it keeps, and reports whether it has others.
func (cl *Cluster) linkHeaped(out *clusterTask, a int) (cut bool) {
	m := &cl.members[a]
	key := keyOf(m.Shape, &m.Box, &m.Class)
	for i := range cl.heaps {
		for _, image := range cl.images {
			var below, above nearest
			s := searchFor(&m.Class, cl.facing(&m.Box, image))
			s.near = key
			cl.heaps[i].find(&s, func(shape int32) bool {
				if shape < m.Shape && below.add(m.Shape-shape) {
					s.low = m.Shape - below.furthestKept()
				} else if shape > m.Shape && above.add(shape-m.Shape) {
					s.high = m.Shape + above.furthestKept()
				}
				return true
			})
			for _, distance := range below.kept() {
				cl.link(out, a, m.Shape-distance, image)
			}
			for _, distance := range above.kept() {
				cl.link(out, a, m.Shape+distance, image)
			}
			out.tests, cut = out.tests+s.tests, cut || below.overflowed() || above.overflowed()
		}
	}
	return cut
}

// nearest keeps the least of some distances in the order of shapes.
type nearest struct {
	sorted [record.HeapPartners + 1]int32 // the last is scratch
	count  int                            // of all that were added
}

// add reports whether there are now more than it keeps.
func (n *nearest) add(distance int32) bool {
	i := len(n.kept())
	for ; i > 0 && n.sorted[i-1] > distance; i-- {
		n.sorted[i] = n.sorted[i-1]
	}
	n.sorted[i] = distance
	n.count++
	return n.overflowed()
}

func (n *nearest) kept() []int32 { return n.sorted[:min(n.count, record.HeapPartners)] }

func (n *nearest) furthestKept() int32 { return n.sorted[record.HeapPartners-1] }

func (n *nearest) overflowed() bool { return n.count > record.HeapPartners }
