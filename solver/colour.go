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
)

// colouring is a task's edges of one kind. No two of a colour share a dynamic body, so any four of
// them make a batch.
type colouring struct {
	kind    record.Kind
	edges   []record.Edge
	colours []uint8
	counts  [64]uint32 // by colour; a power of two, so that a mask spares a bounds check
	batches int
}

// assign gives each edge a colour. taken is by row, and must be zero for the edges' ends.
func (c *colouring) assign(taken []uint32) {
	c.counts = [len(c.counts)]uint32{}
	edges, colours := c.edges, c.colours[:len(c.edges)]
	for i := range edges {
		var colour int
		if a, b := uint(edges[i].A), uint(edges[i].B); a < uint(len(taken)) && b < uint(len(taken)) {
			takenA, takenB := taken[a], taken[b]
			both := takenA | takenB
			bit := ^both & (both + 1)
			taken[a], taken[b] = takenA|bit, takenB|bit
			colour = bits.Len32(bit)
		} else { // the higher end is a ghost
			colour = bits.Len32(^taken[min(a, b)])
			taken[min(a, b)] |= uint32(uint64(1) << colour >> 1)
		}
		colours[i] = uint8(colour)
		c.counts[colour&(len(c.counts)-1)]++
	}
	batches := c.counts[overflow]
	for _, count := range c.counts[overflow+1 : colourCount] {
		batches += (count + record.Width - 1) / record.Width
	}
	c.batches = int(batches)
}

// fill writes the batches, colour after colour.
func (c *colouring) fill(lanes []record.Lanes) {
	var next [len(c.counts)]uint32 // by colour: its next lane, counted from the first batch
	batches := c.counts[overflow]
	for colour := overflow + 1; colour < colourCount; colour++ {
		next[colour] = batches * record.Width
		batches += (c.counts[colour] + record.Width - 1) / record.Width
	}
	edges, colours := c.edges, c.colours[:len(c.edges)]
	for i := range edges {
		e, colour := &edges[i], colours[i]%uint8(len(next))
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
}

func pad(batch *record.Lanes) {
	for lane := batch.Count; lane < record.Width; lane++ {
		batch.A[lane], batch.B[lane], batch.Index[lane] = batch.A[lane-1], batch.B[lane-1], batch.Index[lane-1]
	}
}
