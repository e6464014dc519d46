package crowd

import (
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/record"
)

// sight is one worker's scratch memory, with the neighbours of the agent that it is steering.
type sight struct {
	record.View
	searches kernel.Searches
	walls    [64]segment
	rows     []int32 // of one chunk
}

// drop forgets a neighbour, and keeps the order of the rest.
func (s *sight) drop(i int) {
	for s.Count--; i < s.Count; i++ {
		s.X[i], s.Y[i], s.Index[i] = s.X[i+1], s.Y[i+1], s.Index[i+1]
	}
}
