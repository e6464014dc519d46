package solver

import (
	"math/bits"

	"github.com/jostle/jostle/internal/record"
)

// Colours are solved in rising order. Constraints between dynamic bodies take the lowest free one. Those to
// static and kinematic bodies take the highest, and so are solved last: a heavy load then cannot push a
// body through the floor.
const (
	overflow    = 0  // for a body with more constraints than there are colours; each gets a batch to itself
	colourCount = 33 // overflow, and one for each bit of a uint32
	colourRoom  = 64 // a power of two, so that a mask spares a bounds check
)

// colouring is a greedy graph colouring of a layer's edges of one kind. No two edges of a colour share a
// dynamic body, so any record.Width of them can be solved at once as a batch.
type colouring struct {
	kind    record.Kind
	edges   []record.Edge
	colours []uint32           // by edge: colourRoom times its rank within its colour, plus the colour
	counts  [colourRoom]uint32 // by colour
	batches int
}

// assign gives each edge a colour. used has a bit mask of colours for each row, and must be zero for the edges' ends.
func (c *colouring) assign(used []uint32) {
	edges, colours := c.edges, c.colours[:len(c.edges)]
	for i := range edges {
		var bit uint32
		if a, b := uint(edges[i].A), uint(edges[i].B); a < uint(len(used)) && b < uint(len(used)) {
			usedA, usedB := used[a], used[b]
			both := usedA | usedB
			bit = ^both & (both + 1) // the lowest free colour, or none
			used[a], used[b] = usedA|bit, usedB|bit
		} else { // the higher end is a stand-in: take the highest free colour
			bit = uint32(uint64(1) << bits.Len32(^used[min(a, b)]) >> 1)
			used[min(a, b)] |= bit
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

// scatter writes each edge to the lane that its colour and rank give it.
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

// pad fills a batch's idle lanes with copies of its last real one.
func pad(batch *record.Lanes, count uint32) {
	batch.Count = int32(count)
	for lane := count; lane < record.Width; lane++ {
		batch.A[lane], batch.B[lane], batch.Index[lane] = batch.A[lane-1], batch.B[lane-1], batch.Index[lane-1]
	}
}
