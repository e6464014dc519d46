package crowd

import (
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/record"
)

// sight is one worker's scratch memory.
type sight struct {
	record.View
	searches kernel.Searches
	walls    [64]segment
	rows     []int32 // of one chunk
}

// within lists the walkers within reach of a point that leads another, with their offsets from the other.
// It returns their indices in sorted.
func (g *grid) within(s *sight, from, lead Vec, reach float64) []int64 {
	s.From, s.Lead, s.ReachSq, s.Count = from, lead, reach*reach, 0
	center := from.Add(lead)
	left, cols := g.x.cover(center.X, reach)
	row, rows := g.y.cover(center.Y, reach)
	right := min(left+cols, g.x.cells)
	wrapped, runs, total := left+cols-right, 0, int32(0)
	for ; rows > 0; rows-- {
		starts := g.starts[row*g.x.cells:]
		s.Runs[runs], runs, total = record.Run{First: starts[left], End: starts[right]}, runs+1, total+starts[right]-starts[left]
		if wrapped > 0 {
			s.Runs[runs], runs, total = record.Run{First: starts[0], End: starts[wrapped]}, runs+1, total+starts[wrapped]-starts[0]
		}
		if runs+2 > len(s.Runs) || rows == 1 {
			if s.RunCount = runs; !g.space.periodic() && s.Count == 0 && total > 0 && total <= record.MaxSeen {
				s.searches.Sift(&s.View, g.sorted)
			} else {
				kernel.SiftMore(&s.View, g.sorted, g.space.period)
			}
			runs, total = 0, 0
		}
		if row++; row == g.y.cells {
			row = 0
		}
	}
	return s.Index[:s.Count]
}

// drop forgets a neighbour, and keeps the order of the rest.
func (s *sight) drop(i int) {
	for s.Count--; i < s.Count; i++ {
		s.X[i], s.Y[i], s.Index[i] = s.X[i+1], s.Y[i+1], s.Index[i+1]
	}
}
