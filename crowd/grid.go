package crowd

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

type walker = record.Walker

// grid holds the walkers in the order of their cells, row by row, so that a search reads a few
// unbroken runs. Both axes wrap around: at the period if there is one, and otherwise wherever the
// table ends, so that a far stray costs nothing.
type grid struct {
	x, y   axis
	space  *space
	starts []int32 // by cell, and one more
	sorted []walker

	// By row of the world.
	walkers []walker
	cells   []int32 // noCell for a body that is not an agent
	ranks   []int32 // within the cell
}

const noCell = -1

// Cells are tall and narrow, in metres, because a search pays more for each run than for its length.
const cellWidth, cellHeight = 0.6, 1.6

type axis struct {
	origin, perCell float64
	cells           int
}

func floorInt(x float64) int64 {
	const limit = 1 << 60
	if !(math.Abs(x) < limit) {
		return limit
	}
	i := int64(x)
	return i - int64(num.OneIf(float64(i) > x))
}

func (a *axis) cellOf(x float64) int {
	at := (x - a.origin) * a.perCell
	if at >= 0 && at < float64(a.cells) {
		return int(at)
	}
	return a.wrap(at)
}

func (a *axis) wrap(at float64) int {
	n := int64(a.cells)
	return int((floorInt(at)%n + n) % n)
}

// cover returns the first of the cells within reach of x, and their number.
func (a *axis) cover(x, reach float64) (first, count int) {
	low, high := (x-reach-a.origin)*a.perCell, (x+reach-a.origin)*a.perCell
	if low >= 0 && high < float64(a.cells) {
		return int(low), int(high) - int(low) + 1
	}
	return a.wrap(low), int(max(0, min(floorInt(high)-floorInt(low)+1, int64(a.cells))))
}

// lay sizes the grid for a number of walkers in a box.
func (g *grid) lay(in *space, box geom.AABB, walkers int) {
	cell, size := geom.V(cellWidth, cellHeight).Scale(in.unit), box.Size()
	most := 4*walkers + 1024
	wanted := func(size, period, cell float64) int {
		if period != 0 {
			return max(1, clampInt(period/cell, most))
		}
		return clampInt(size/cell, most) + 1
	}
	cols, rows := wanted(size.X, in.period.X, cell.X), wanted(size.Y, in.period.Y, cell.Y)
	for int64(cols)*int64(rows) > int64(most) {
		if cols > rows {
			cols = (cols + 1) / 2
		} else {
			rows = (rows + 1) / 2
		}
	}
	fit := func(low, period, cell float64, cells int) axis {
		if period != 0 { // a whole number of tables fits in the period
			tables := max(1, math.Floor(period/cell/float64(cells)))
			return axis{low, tables * float64(cells) / period, cells}
		}
		return axis{low, 1 / cell, cells}
	}
	g.space, g.x, g.y = in, fit(box.Min.X, in.period.X, cell.X, cols), fit(box.Min.Y, in.period.Y, cell.Y, rows)
	if cap(g.starts) <= cols*rows {
		g.starts = buffer.Sized(g.starts, most+1)
	}
	g.starts = g.starts[:cols*rows+1]
}

// rank is the serial part of a counting sort.
func (g *grid) rank() {
	starts, ranks := g.starts, g.ranks[:len(g.cells)]
	clear(starts)
	for row, cell := range g.cells {
		if cell != noCell {
			ranks[row] = starts[cell]
			starts[cell]++
		}
	}
	total := int32(0)
	for cell, count := range starts {
		starts[cell] = total
		total += count
	}
	g.sorted = buffer.Sized(g.sorted, int(total)+record.Width)[:total] // see record.View
}

func (g *grid) slot(row int) int32 { return g.starts[g.cells[row]] + g.ranks[row] }
