package cellsort

import (
	"iter"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// Skip is the key of an item that is left out of the sort.
const Skip = -1

// Table is a counting sort of items by cell. The zero value is ready for Reset, which reuses its memory.
type Table struct {
	X, Y Axis

	// Keys holds each item's cell, or Skip. The caller fills it in between Reset and Count.
	Keys []int32
	// Starts is set by Count: the items with key k have the slots from Starts[k] up to Starts[k+1].
	Starts []int32

	ranks []int32 // by item: how many earlier items have its key
}

// Reset sizes the table for two axes and a number of items. Layers is usually 1. Adding n*Cells() to a key puts an
// item in layer n, which is sorted after the layers before it. Runs sees only layer 0.
func (t *Table) Reset(x, y Axis, layers, items int) {
	t.X, t.Y = x, y
	t.Starts = buffer.Sized(t.Starts, layers*t.Cells()+1)
	t.Keys, t.ranks = buffer.Sized(t.Keys, items), buffer.Sized(t.ranks, items)
}

// Cells returns the number of cells in a layer.
func (t *Table) Cells() int { return int(t.X.cells * t.Y.cells) }

// Key returns the cell of a point.
func (t *Table) Key(p geom.Vec) int32 {
	return int32(t.Y.wrap(t.Y.unwrapped(p.Y))*t.X.Cells() + t.X.wrap(t.X.unwrapped(p.X)))
}

// Count is the serial part of the sort: it gives each item a slot. It returns the number of items not skipped.
func (t *Table) Count() int {
	starts, ranks := t.Starts, t.ranks[:len(t.Keys)]
	clear(starts)
	for item, key := range t.Keys {
		if key != Skip {
			ranks[item] = starts[key]
			starts[key]++
		}
	}
	total := int32(0)
	for key, count := range starts {
		starts[key] = total
		total += count
	}
	return int(total)
}

// Slot returns the place in sorted order of an item that was not skipped.
func (t *Table) Slot(item int) int32 { return t.Starts[t.Keys[item]] + t.ranks[item] }

// Block is a rectangle of cells, which may wrap round the table but holds no cell twice.
type Block struct{ column, columns, row, rows int }

// Cover returns the cells that a box overlaps. The periodic images of a point are in its cell only up to rounding, so
// a caller that must find those at the very edge of the box pads it.
func (t *Table) Cover(box geom.AABB) Block {
	left, right := t.X.unwrapped(box.Min.X), t.X.unwrapped(box.Max.X)
	low, high := t.Y.unwrapped(box.Min.Y), t.Y.unwrapped(box.Max.Y)
	return Block{
		column: t.X.wrap(left), columns: int(max(0, min(right-left+1, t.X.cells))),
		row: t.Y.wrap(low), rows: int(max(0, min(high-low+1, t.Y.cells))),
	}
}

// Runs yields the slots of a block's items: one run for each row, or two if the block wraps. A run may be empty.
func (t *Table) Runs(b Block) iter.Seq[record.Run] {
	return func(yield func(record.Run) bool) {
		width := t.X.Cells()
		right := min(b.column+b.columns, width)
		wrapped := b.column + b.columns - right
		for row, rows := b.row, b.rows; rows > 0; rows-- {
			starts := t.Starts[row*width:]
			// One call of yield serves both runs, so that the body of the caller's loop is inlined.
			for from, to := b.column, right; ; from, to = 0, wrapped {
				if !yield(record.Run{First: starts[from], End: starts[to]}) {
					return
				}
				if wrapped == 0 || from == 0 {
					break
				}
			}
			if row++; row == t.Y.Cells() {
				row = 0
			}
		}
	}
}
