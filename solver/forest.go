package solver

import (
	"math/bits"

	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// forest is a union-find over one chunk's rows, counted from its first. No parent is above its child.
//
// Its loops, like those that colour, avoid storing to an address that comes from a load of the same
// array: the processor would hold back the next loads until it knew that address.
type forest struct {
	parents [record.MaxChunk]uint32
	touched [record.MaxChunk]uint8
	roots   [record.MaxChunk]uint32 // of the touched rows, in order
}

type rowPair struct{ low, high uint32 }

// inChunk changes no row, but spares a bounds check.
func inChunk(row uint32) uint32 { return row % record.MaxChunk }

var loneRows = func() (parents [record.MaxChunk]uint32) {
	for row := range parents {
		parents[row] = uint32(row)
	}
	return parents
}()

func (f *forest) parent(row uint32) uint32 { return f.parents[inChunk(row)] }

func (f *forest) root(row uint32) uint32 {
	for f.parent(row) != row {
		f.parents[inChunk(row)] = f.parent(f.parent(row))
		row = f.parent(row)
	}
	return row
}

// join starts from lone rows. First each row takes the parent of any lower neighbour, which leaves few
// trees, and flat ones if the pairs are in order. Then few pairs still have anything to join.
func (f *forest) join(pairs []rowPair) {
	for _, p := range pairs {
		f.parents[inChunk(p.high)] = f.parent(p.low)
		f.touched[inChunk(p.low)], f.touched[inChunk(p.high)] = 1, 1
	}
	for _, p := range pairs {
		if a, b := f.parent(f.parent(p.low)), f.parent(f.parent(p.high)); a != b {
			a, b = f.root(a), f.root(b)
			low := min(a, b)
			f.parents[inChunk(a+b-low)] = low
			f.parents[inChunk(f.parent(p.low))], f.parents[inChunk(f.parent(p.high))] = low, low
		}
	}
}

// flatten writes the links of a chunk's rows, and returns the number of fragments among the touched.
func (f *forest) flatten(touched *rowSet, rows []rowLink) (fragments int) {
	clear(rows)
	count := uint32(0)
	for i, word := range touched {
		for ; word != 0; word &= word - 1 {
			row := inChunk(uint32(64*i + bits.TrailingZeros64(word)))
			root := f.parent(f.parent(row))
			if f.parent(root) != root {
				root = f.root(root)
			}
			f.roots[inChunk(count)] = root
			rows[row] = rowLink(row - root)
			fragments += num.OneIf(row == root)
			count++
		}
	}
	for _, root := range f.roots[:count] {
		rows[root]--
	}
	return fragments
}
