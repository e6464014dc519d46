package cellsort

import "math"

// Axis maps a coordinate to a column or a row of a table.
type Axis struct {
	origin float64
	scale  float64 // cells in a unit of length
	cells  int64
	mask   int64 // cells - 1 if cells is a power of two, and otherwise all ones
}

// NewAxis returns an axis of a number of cells, the first of which starts at origin. Any number will do, but a power
// of two is faster if many points lie outside the table.
//
// A period of 0 means none. Otherwise the cells are stretched until a whole number of tables fits in the period, so
// that all the images of a point share a cell. They are smaller than cellSize only if one table exceeds the period.
func NewAxis(origin, period, cellSize float64, cells int) Axis {
	a := Axis{origin: origin, scale: 1 / cellSize, cells: int64(cells), mask: -1}
	if cells&(cells-1) == 0 {
		a.mask = a.cells - 1
	}
	if period != 0 {
		tables := max(1, math.Floor(period/cellSize/float64(cells)))
		a.scale = tables * float64(cells) / period
	}
	return a
}

// Cells returns the number of cells along the axis.
func (a *Axis) Cells() int { return int(a.cells) }

// unwrapped returns the cell of a coordinate on an endless axis.
func (a *Axis) unwrapped(x float64) int64 { return Floor((x - a.origin) * a.scale) }

// wrap brings a cell of an endless axis into the table. The mask spares a power of two the division.
func (a *Axis) wrap(cell int64) int {
	if cell &= a.mask; uint64(cell) >= uint64(a.cells) {
		cell = (cell%a.cells + a.cells) % a.cells
	}
	return int(cell)
}

// Floor rounds down to an integer. It saturates at ±2^60, and takes NaN for the upper limit, because Go converts
// a float that is out of range differently on each platform.
func Floor(x float64) int64 {
	const limit = 1 << 60
	if x < limit {
		if x > -limit {
			return int64(math.Floor(x))
		}
		return -limit
	}
	return limit
}
