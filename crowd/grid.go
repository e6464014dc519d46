package crowd

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
)

// walker is what others see of an agent, in 32 bytes.
type walker struct {
	position  Vec
	heading   vec32
	radius    float32
	room      uint16 // floor.room, in roomUnits
	settledAt uint16 // its goal, if it has settled
}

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
	return i - int64(oneIf(float64(i) > x))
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
	g.sorted = buffer.Sized(g.sorted, int(total))
}

func (g *grid) slot(row int) int32 { return g.starts[g.cells[row]] + g.ranks[row] }

// maxSeen caps the walkers that one search looks at, so a heap of coincident ones costs little.
const maxSeen = 1024

// sight is one worker's scratch memory.
type sight struct {
	nearby  [maxSeen]neighbour
	walls   [64]segment
	rows    []int32 // of one chunk
	touched rank    // keeps the reads that only fill the cache from being compiled away
}

// neighbour is a walker as seen from a point.
type neighbour struct {
	offset     Vec
	gap, width float64 // between the two bodies; the sum of their radii
	index      int32   // in grid.sorted
}

// within lists the walkers within reach of a point that leads another, with their offsets from the other.
func (g *grid) within(s *sight, from, lead Vec, reach float64) []neighbour {
	center := from.Add(lead)
	left, cols := g.x.cover(center.X, reach)
	row, rows := g.y.cover(center.Y, reach)
	right := min(left+cols, g.x.cells)
	wrapped, count := left+cols-right, 0
	for range rows {
		starts := g.starts[row*g.x.cells:]
		count = g.sift(s, count, starts[left], starts[right], from, lead, reach*reach)
		if wrapped > 0 {
			count = g.sift(s, count, starts[0], starts[wrapped], from, lead, reach*reach)
		}
		if row++; row == g.y.cells {
			row = 0
		}
	}
	return s.nearby[:count]
}

// sift adds those of a run that are near enough, with no branch that depends on them.
func (g *grid) sift(s *sight, count int, first, end int32, from, lead Vec, reachSq float64) int {
	run := g.sorted[first:min(end, first+int32(maxSeen-count))]
	if g.space.periodic() {
		for k := range run {
			n, offset := &s.nearby[count], g.space.shortest(run[k].position.Sub(from))
			n.offset, n.index = offset, first+int32(k)
			count += oneIf(offset.Sub(lead).LenSq() < reachSq)
		}
		return count
	}
	for k := range run {
		n, offset := &s.nearby[uint(count)%maxSeen], run[k].position.Sub(from)
		n.offset, n.index = offset, first+int32(k)
		count += oneIf(offset.Sub(lead).LenSq() < reachSq)
	}
	return count
}
