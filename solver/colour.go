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
	colourRoom  = 64 // a power of two, so that a mask spares a bounds check
)

// colouring is a task's edges of one kind. No two of a colour share a dynamic body, so any four of
// them make a batch.
type colouring struct {
	kind    record.Kind
	edges   []record.Edge
	colours []uint32           // by edge: its colour, and above that how many of the colour come before it
	counts  [colourRoom]uint32 // by colour
	batches int
}

// assign gives each edge a colour. taken is by row, and must be zero for the edges' ends.
func (c *colouring) assign(taken []uint32) {
	edges, colours := c.edges, c.colours[:len(c.edges)]
	for i := range edges {
		var bit uint32
		if a, b := uint(edges[i].A), uint(edges[i].B); a < uint(len(taken)) && b < uint(len(taken)) {
			takenA, takenB := taken[a], taken[b]
			both := takenA | takenB
			bit = ^both & (both + 1)
			taken[a], taken[b] = takenA|bit, takenB|bit
		} else { // the higher end is a ghost
			bit = uint32(uint64(1) << bits.Len32(^taken[min(a, b)]) >> 1)
			taken[min(a, b)] |= bit
		}
		colours[i] = bit
	}
	c.counts = [colourRoom]uint32{}
	for i, bit := range colours {
		colour := uint32(bits.Len32(bit)) % colourRoom
		rank := c.counts[colour]
		colours[i], c.counts[colour] = rank*colourRoom+colour, rank+1
	}
	batches := c.counts[overflow]
	for _, count := range c.counts[overflow+1 : colourCount] {
		batches += (count + record.Width - 1) / record.Width
	}
	c.batches = int(batches)
}

// fill writes the batches, colour after colour.
func (c *colouring) fill(lanes []record.Lanes) {
	var starts [colourRoom]uint32 // by colour: its first lane, counted from the first batch
	batches := c.counts[overflow]
	for colour := overflow + 1; colour < colourCount; colour++ {
		starts[colour] = batches * record.Width
		batches += (c.counts[colour] + record.Width - 1) / record.Width
	}
	for i := range lanes {
		lanes[i].Count = record.Width
	}
	scatter(c.edges, c.colours, &starts, lanes)
	for i := range c.counts[overflow] {
		pad(&lanes[i], 1)
	}
	for colour := overflow + 1; colour < colourCount; colour++ {
		if end := starts[colour] + c.counts[colour]; end%record.Width != 0 {
			pad(&lanes[end/record.Width], end%record.Width)
		}
	}
}

func scatter(edges []record.Edge, colours []uint32, starts *[colourRoom]uint32, lanes []record.Lanes) {
	edges = edges[:len(colours)]
	for i, place := range colours {
		at := starts[place%colourRoom] + place/colourRoom
		if place%colourRoom == overflow {
			at *= record.Width
		}
		e, batch, lane := &edges[i], &lanes[at/record.Width], at%record.Width
		batch.A[lane] = record.Slot(e.A)
		batch.B[lane] = record.Slot(e.B)
		batch.Index[lane] = e.Index()
	}
}

func pad(batch *record.Lanes, count uint32) {
	batch.Count = int32(count)
	for lane := count; lane < record.Width; lane++ {
		batch.A[lane], batch.B[lane], batch.Index[lane] = batch.A[lane-1], batch.B[lane-1], batch.Index[lane-1]
	}
}
