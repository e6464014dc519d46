package solver

import (
	"math/bits"

	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// unionFind is a disjoint-set forest over one chunk's rows, counted from its first. A parent is never a
// higher row than its child.
//
// Its loops, like those that colour, avoid storing to an address that comes from a load of the same
// array: the processor would hold back the next loads until it knew that address.
type unionFind struct {
	parents [record.MaxChunk]uint32
	touched [record.MaxChunk]uint8  // 1 for a row with an edge
	roots   [record.MaxChunk]uint32 // of the touched rows, in order
}

type rowPair struct{ low, high uint32 }

// inChunk is the identity on a chunk's rows. It lets the compiler drop a bounds check.
func inChunk(row uint32) uint32 { return row % record.MaxChunk }

// singletons is the parents of a forest in which each row is alone.
var singletons = func() (parents [record.MaxChunk]uint32) {
	for row := range parents {
		parents[row] = uint32(row)
	}
	return parents
}()

func (f *unionFind) parent(row uint32) uint32 { return f.parents[inChunk(row)] }

func (f *unionFind) root(row uint32) uint32 {
	for f.parent(row) != row {
		f.parents[inChunk(row)] = f.parent(f.parent(row))
		row = f.parent(row)
	}
	return row
}

// join unites the rows of each pair, starting from singletons. The first loop gives each row the parent of
// a lower neighbour, which leaves few trees, and flat ones if the pairs are in order. The second loop
// does the unions that remain.
func (f *unionFind) join(pairs []rowPair) {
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
func (f *unionFind) flatten(touched *rowSet, rows []rowLink) (fragments int) {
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
