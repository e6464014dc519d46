package record

import (
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
)

// Changes says how this step's proxies and fixed shapes differ from the last step's, so that each stage can mend
// what it keeps.
type Changes struct {
	// All says that too much has changed for mending, or that the chunks have been cut anew. Only Edits and Proxies
	// then hold.
	All bool
	// Edits lists the rows whose bodies are new there, changed or gone, ascending. None crosses the edge of a
	// chunk. The proxies between two edits are kept, in their order.
	Edits []Edit
	// Proxies is how many there are now.
	Proxies int
	// Shifted says that some kept proxies have new numbers, because an edit before them changed the number of shapes.
	Shifted bool
	// Offsets is by old proxy: what to add to its number, or replaced.
	Offsets []int32

	// FixedShapes says, by shape, that it has entered the index of fixed shapes, left it or changed in it. It may be
	// short. Regions holds the bounds of those shapes, before and after.
	FixedShapes []bool
	Regions     []geom.AABB
	// Inactive lists the jointed bodies that changed while they were not awake, or stopped being so.
	Inactive []BodyIndex
}

// Edit is a run of rows, with the proxies that they had and have.
type Edit struct {
	FirstRow, EndRow Row
	Old, New         ProxyRange
}

// ProxyRange is the proxies from First up to, but without, End.
type ProxyRange struct{ First, End Proxy }

// replaced is the offset of a proxy that is not kept.
const replaced = math.MinInt32

// Any reports whether a pair could be affected.
func (c *Changes) Any() bool { return c.All || len(c.Edits)+len(c.Regions) > 0 }

// Renumbered returns the range of old proxies outside which all keep their numbers.
func (c *Changes) Renumbered() ProxyRange {
	switch {
	case len(c.Edits) == 0:
		return ProxyRange{}
	case c.Shifted:
		return ProxyRange{c.Edits[0].Old.First, Proxy(len(c.Offsets))}
	}
	return ProxyRange{c.Edits[0].Old.First, c.Edits[len(c.Edits)-1].Old.End}
}

// Follow returns the number that a pair of the last step has now, or false if either of its shapes has changed.
// It keeps the order of pairs.
func (c *Changes) Follow(p Pair) (Pair, bool) {
	a, b := c.Offsets[p.A()], int32(0)
	if !p.Fixed() {
		b = c.Offsets[p.B()]
	} else if shape := int(p.B()); shape < len(c.FixedShapes) && c.FixedShapes[shape] {
		b = replaced
	}
	return p + Pair(int64(a)<<pairShiftA+int64(b)<<pairShiftB), a != replaced && b != replaced
}

// Carry rearranges in place an array by old proxy into one by new proxy. The elements of new proxies are unspecified.
func Carry[T any](list []T, c *Changes) []T {
	count := Proxy(len(list))
	list = buffer.Extended(list, max(len(list), c.Proxies))
	after := func(i int) []T {
		if i+1 < len(c.Edits) {
			return list[c.Edits[i].Old.End:c.Edits[i+1].Old.First]
		}
		return list[c.Edits[i].Old.End:count]
	}
	// In this order no run overwrites one that has yet to move.
	for i, e := range c.Edits {
		if e.New.End < e.Old.End {
			copy(list[e.New.End:], after(i))
		}
	}
	for i, e := range slices.Backward(c.Edits) {
		if e.New.End > e.Old.End {
			copy(list[e.New.End:], after(i))
		}
	}
	return list[:c.Proxies]
}

// SetOffsets works out Shifted and Offsets from the edits, given how many proxies there were.
func (c *Changes) SetOffsets(before int) {
	c.Offsets = buffer.Extended(c.Offsets, before)
	c.eachRenumbered(func(run []int32, offset int32) {
		c.Shifted = c.Shifted || offset != replaced && len(run) > 0
		for i := range run {
			run[i] = offset
		}
	})
}

// Clear resets the record to no changes, in time proportional to the proxies that were renumbered.
func (c *Changes) Clear() {
	if !c.All {
		c.eachRenumbered(func(run []int32, _ int32) { clear(run) })
	}
	*c = Changes{Edits: c.Edits[:0], Offsets: c.Offsets, Regions: c.Regions[:0], Inactive: c.Inactive[:0]}
}

// eachRenumbered visits each run of Offsets that is not zero, with the value that it should hold.
func (c *Changes) eachRenumbered(visit func(offsets []int32, offset int32)) {
	for i, e := range c.Edits {
		visit(c.Offsets[e.Old.First:e.Old.End], replaced)
		end := Proxy(len(c.Offsets))
		if i+1 < len(c.Edits) {
			end = c.Edits[i+1].Old.First
		}
		if e.New.End != e.Old.End {
			visit(c.Offsets[e.Old.End:end], int32(e.New.End-e.Old.End))
		}
	}
}

// EditsIn returns the edits that begin in a chunk.
func (c *Changes) EditsIn(chunks Chunks, chunk int) []Edit {
	from := func(row int) int {
		i, _ := slices.BinarySearchFunc(c.Edits, Row(row), func(e Edit, row Row) int { return int(e.FirstRow - row) })
		return i
	}
	return c.Edits[from(chunk*chunks.Size):from((chunk+1)*chunks.Size)]
}
