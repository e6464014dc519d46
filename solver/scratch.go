package solver

import (
	"github.com/jostle/jostle/internal/record"
)

// scratch is one worker's temporary memory. Every worker's is sized for the largest task, since any may get it.
type scratch struct {
	// For finding islands.
	unionFind unionFind
	inner     []rowPair
	others    []int32

	// For routing.
	transfers []transfer
	counts    []int32 // by task: its transfers; zero between uses

	// For packing: the lists of the layer in hand.
	edges, sorted []record.Edge
	bodies        []record.Slot
	anchored      []int32  // the indices in edges of those with a static or kinematic end
	kinds         uint32   // a bit for each kind in edges
	colours       []uint32 // by edge
	usedColours   []uint32 // by row: a bit for the colour of each of its constraints so far
	colourings    [record.KindCount]colouring
	packed        int // tasks, ever

	taskEdges  []record.Edge // of all a task's layers, while they are sorted into those
	taskBodies []record.Slot

	// For solving and refining.
	impacts  impacts
	shocks   shocks
	expected expectedLoads

	data []float64 // the kernels' working data for a bundle; every bundle reuses it, so it stays in cache
	_    [64]byte  // against false sharing
}

// maxEdges returns the most edges that any chunk lists.
func (s *Solver) maxEdges() (most int) {
	for _, edges := range s.edges {
		most = max(most, len(edges))
	}
	return most
}
