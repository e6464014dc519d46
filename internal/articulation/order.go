package articulation

import "github.com/jostle/jostle/internal/buffer"

// workPerLink is the budget of a factorisation, in products of blocks for each pair of jointed bodies. A tree takes
// 1, a ring 3 and a truss under 10. A wide mesh takes more, but it shares its load among many joints, so iteration serves it.
const workPerLink = 24

// ordering chooses the order in which bodies are eliminated: always one with the fewest neighbours left
// (minimum degree), which for a tree adds no block to the matrix.
type ordering struct {
	nodes    []node
	byDegree [][]bodyIndex // may hold nodes whose degree has changed since
	order    []bodyIndex
	links    int
}

// node is a body in the graph of the matrix.
type node struct {
	neighbours []bodyIndex // once it is eliminated, only those that were left
	degree     int
	place      bodyIndex // in the order, or unplaced
}

const unplaced bodyIndex = -1

func (o *ordering) reset(bodies int) {
	o.nodes, o.order, o.links = buffer.Extended(o.nodes, bodies), o.order[:0], 0
	for i := range o.nodes {
		o.nodes[i] = node{neighbours: o.nodes[i].neighbours[:0], place: unplaced}
	}
	for i := range o.byDegree {
		o.byDegree[i] = o.byDegree[i][:0]
	}
}

// link makes two nodes neighbours, unless they are.
func (o *ordering) link(a, b bodyIndex) {
	if len(o.nodes[b].neighbours) < len(o.nodes[a].neighbours) {
		a, b = b, a
	}
	first, second := &o.nodes[a], &o.nodes[b]
	for _, other := range first.neighbours {
		if other == b {
			return
		}
	}
	first.neighbours, second.neighbours = append(first.neighbours, b), append(second.neighbours, a)
	first.degree++
	second.degree++
	o.links++
}

// enqueue lists a node under its present degree, and returns that.
func (o *ordering) enqueue(n bodyIndex) (degree int) {
	degree = o.nodes[n].degree
	for len(o.byDegree) <= degree {
		o.byDegree = append(o.byDegree, nil)
	}
	o.byDegree[degree] = append(o.byDegree[degree], n)
	return degree
}

// choose places every node, or reports that factoring would be too much work.
func (o *ordering) choose() bool {
	for n := range o.nodes {
		o.enqueue(bodyIndex(n))
	}
	for degree, budget := 0, workPerLink*o.links; len(o.order) < len(o.nodes); {
		waiting := o.byDegree[degree]
		if len(waiting) == 0 {
			degree++
			continue
		}
		n := waiting[len(waiting)-1]
		if o.byDegree[degree] = waiting[:len(waiting)-1]; o.nodes[n].place != unplaced || o.nodes[n].degree != degree {
			continue
		}
		if budget -= degree * (degree + 1) / 2; budget < 0 {
			return false
		}
		for _, other := range o.eliminate(n) {
			degree = min(degree, o.enqueue(other))
		}
	}
	return true
}

// eliminate places a node, links the neighbours that it has left to each other, and returns those.
func (o *ordering) eliminate(n bodyIndex) []bodyIndex {
	it := &o.nodes[n]
	it.place, o.order = bodyIndex(len(o.order)), append(o.order, n)
	left := it.neighbours[:0]
	for _, other := range it.neighbours {
		if o.nodes[other].place == unplaced {
			left = append(left, other)
			o.nodes[other].degree--
		}
	}
	it.neighbours = left
	for i, a := range left {
		for _, b := range left[:i] {
			o.link(a, b)
		}
	}
	return left
}
