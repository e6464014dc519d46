package solver

import (
	"math/bits"

	"github.com/jostle/jostle/internal/record"
)

// Colours are solved in rising order. Constraints to static and kinematic bodies take the highest
// free one, so that they have the last word and a heavy load cannot push a body through the floor.
const (
	overflow    = 0 // for a body with more constraints than there are colours: one to a batch
	colourCount = 33
	otherKind   = colourCount
)

// colour returns the batches for the edges of one kind, or nil if the arena is too small.
// No two constraints of a colour share a dynamic body, so any four of them make a batch.
// moved lists all of their dynamic bodies, except for a seam, where it is empty.
func (s *Solver) colour(w *scratch, edges []record.Edge, kind record.Kind, moved []record.Slot) []record.Lanes {
	var counts [64]uint32
	taken, colours := w.taken, w.colours[:len(edges)]
	for i, e := range edges {
		colour := otherKind
		switch a, b := uint(e.A), uint(e.B); {
		case e.Kind() != kind:
		case a < uint(len(taken)) && b < uint(len(taken)):
			both := taken[a] | taken[b]
			bit := ^both & (both + 1)
			taken[a] |= bit
			taken[b] |= bit
			colour = bits.Len32(bit)
		default: // the higher end is a ghost
			colour = bits.Len32(^taken[min(a, b)])
			taken[min(a, b)] |= uint32(uint64(1) << colour >> 1)
		}
		colours[i] = uint8(colour)
		counts[colour&(len(counts)-1)]++
	}
	for _, slot := range moved {
		taken[slot] = 0
	}
	for i := 0; i < len(edges) && len(moved) == 0; i++ {
		taken[edges[i].A], taken[edges[i].B] = 0, 0
	}

	var next [64]uint32 // by colour: its next lane, counted from the first batch
	batches := counts[overflow]
	for colour := overflow + 1; colour < colourCount; colour++ {
		next[colour] = batches * record.Width
		batches += (counts[colour] + record.Width - 1) / record.Width
	}
	lanes, _, ok := s.lanes.take(int(batches))
	if !ok {
		return nil
	}
	for i, e := range edges {
		colour := colours[i] % uint8(len(next))
		if colour == otherKind {
			continue
		}
		at := next[colour]
		batch, lane := &lanes[at/record.Width], at%record.Width
		batch.A[lane], batch.B[lane], batch.Index[lane] = record.Slot(e.A), record.Slot(e.B), e.Index()
		batch.Count = int32(lane + 1)
		if next[colour] = at + 1; colour == overflow {
			pad(batch)
			next[colour] = at + record.Width
		}
	}
	for _, end := range next[:colourCount] {
		if end%record.Width != 0 {
			pad(&lanes[end/record.Width])
		}
	}
	return lanes
}

func pad(batch *record.Lanes) {
	for lane := batch.Count; lane < record.Width; lane++ {
		batch.A[lane], batch.B[lane], batch.Index[lane] = batch.A[lane-1], batch.B[lane-1], batch.Index[lane-1]
	}
}
