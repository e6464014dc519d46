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

const (
	noCell   = -1
	gridCell = 0.9 // metres
)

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

func (a *axis) unwrapped(x float64) int64 { return floorInt((x - a.origin) * a.perCell) }

func (a *axis) wrap(i int64) int {
	if n := int64(a.cells); uint64(i) >= uint64(n) {
		i = (i%n + n) % n
	}
	return int(i)
}

// cover returns the first of the cells within reach of x, and their number.
func (a *axis) cover(x, reach float64) (first, count int) {
	low := a.unwrapped(x - reach)
	return a.wrap(low), int(max(0, min(a.unwrapped(x+reach)-low+1, int64(a.cells))))
}

// lay sizes the grid for a number of walkers in a box.
func (g *grid) lay(in *space, box geom.AABB, walkers int) {
	cell, size := in.metres(gridCell), box.Size()
	most := 4*walkers + 1024
	wanted := func(size, period float64) int {
		if period != 0 {
			return max(1, clampInt(period/cell, most))
		}
		return clampInt(size/cell, most) + 1
	}
	cols, rows := wanted(size.X, in.period.X), wanted(size.Y, in.period.Y)
	for int64(cols)*int64(rows) > int64(most) {
		if cols > rows {
			cols = (cols + 1) / 2
		} else {
			rows = (rows + 1) / 2
		}
	}
	fit := func(low, period float64, cells int) axis {
		if period != 0 { // a whole number of tables fits in the period
			tables := max(1, math.Floor(period/cell/float64(cells)))
			return axis{low, tables * float64(cells) / period, cells}
		}
		return axis{low, 1 / cell, cells}
	}
	g.space, g.x, g.y = in, fit(box.Min.X, in.period.X, cols), fit(box.Min.Y, in.period.Y, rows)
	if cap(g.starts) <= cols*rows {
		g.starts = buffer.Sized(g.starts, most+1)
	}
	g.starts = g.starts[:cols*rows+1]
}

func (g *grid) cellOf(p Vec) int32 {
	return int32(g.y.wrap(g.y.unwrapped(p.Y))*g.x.cells + g.x.wrap(g.x.unwrapped(p.X)))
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
	found  [maxSeen]int32
	nearby [maxSeen]neighbour
}

// within lists the walkers within reach of a point.
func (g *grid) within(s *sight, center Vec, reach float64) []int32 {
	left, cols := g.x.cover(center.X, reach)
	row, rows := g.y.cover(center.Y, reach)
	count := 0
	for range rows {
		starts := g.starts[row*g.x.cells:]
		end := min(left+cols, g.x.cells)
		count = g.sift(s, count, starts[left], starts[end], center, reach*reach)
		if wrapped := left + cols - end; wrapped > 0 {
			count = g.sift(s, count, starts[0], starts[wrapped], center, reach*reach)
		}
		if row++; row == g.y.cells {
			row = 0
		}
	}
	return s.found[:count]
}

// sift adds those of a run that are near enough, with no branch that depends on them.
func (g *grid) sift(s *sight, count int, first, end int32, center Vec, reachSq float64) int {
	run := g.sorted[first:min(end, first+int32(maxSeen-count))]
	if g.space.periodic() {
		for k := range run {
			s.found[count%maxSeen] = first + int32(k)
			count += oneIf(g.space.shortest(run[k].position.Sub(center)).LenSq() < reachSq)
		}
		return count
	}
	for k := range run {
		s.found[uint(count)%maxSeen] = first + int32(k)
		count += oneIf(run[k].position.Sub(center).LenSq() < reachSq)
	}
	return count
}
